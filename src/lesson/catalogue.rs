//! The built-in lessons, embedded from lessons/ by build.rs.

use super::Lesson;
use crate::games;
use crate::lab::{Refusal, names};
use crate::sim::GameKind;
use std::sync::{Arc, LazyLock};

/// Lines of a game's source, between an `ANCHOR` comment and its end.
#[derive(Debug, PartialEq)]
pub struct Excerpt {
    pub name: &'static str,
    pub file: &'static str,
    pub code: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// Course by course, and in each by file name.
pub fn all() -> &'static [Arc<Lesson>] {
    static ALL: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
        let parse = |(path, text): &(&str, &str)| {
            let lesson = Lesson::parse(&text.replace("\r\n", "\n"))
                .unwrap_or_else(|refusal| panic!("{path}: {refusal}"));
            Arc::new(Lesson { own_text: None, ..lesson })
        };
        let mut lessons: Vec<_> = LESSONS.iter().map(parse).collect();
        lessons.sort_by_key(|lesson| {
            games::all().iter().position(|game| game == lesson.experiment.game)
        });
        lessons
    });
    &ALL
}

pub fn course(game: &GameKind) -> Vec<&'static Arc<Lesson>> {
    all().iter().filter(|lesson| lesson.experiment.game == game).collect()
}

pub fn find(id: &str) -> Result<&'static Arc<Lesson>, Refusal> {
    names::find("lesson", id, all().iter().map(|lesson| lesson.id())).map(|index| &all()[index])
}

/// The built-in lesson so many places after this one, or before it.
pub fn neighbour(lesson: &Lesson, places: isize) -> Option<Arc<Lesson>> {
    let index = all().iter().position(|each| std::ptr::eq(&**each, lesson))?;
    all().get(index.checked_add_signed(places)?).cloned()
}
