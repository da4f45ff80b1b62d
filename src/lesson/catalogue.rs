//! The built-in lessons, embedded from lessons/ by build.rs.

use super::Lesson;
use crate::parse::{NameOf, Refusal, names};
use crate::sim::Schema;
use crate::{games, world};
use std::sync::{Arc, LazyLock};

include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

/// The games, and then the one whose lessons are worlds.
pub fn courses() -> impl Iterator<Item = &'static Arc<Schema>> {
    games::all().iter().chain([world::sandbox()])
}

/// Course by course, and in each by file name.
pub fn all() -> &'static [Arc<Lesson>] {
    static ALL: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
        let parse = |(path, text): &(&str, &str)| {
            let lesson = Lesson::parse(&text.replace("\r\n", "\n"))
                .unwrap_or_else(|refusal| panic!("{path}: {refusal}"));
            Arc::new(Lesson { own_text: None, ..lesson })
        };
        let mut lessons: Vec<_> = LESSONS.iter().map(parse).collect();
        lessons.sort_by_key(|lesson| courses().position(|game| game == lesson.game()));
        lessons
    });
    &ALL
}

pub fn course(game: &Schema) -> Vec<&'static Arc<Lesson>> {
    all().iter().filter(|lesson| **lesson.game() == *game).collect()
}

pub fn find(id: &str) -> Result<&'static Arc<Lesson>, Refusal> {
    names::find(NameOf::Lesson, id, all(), |lesson| &lesson.id)
}

/// The built-in lesson so many places after this one, or before it.
pub fn neighbour(lesson: &Lesson, places: isize) -> Option<Arc<Lesson>> {
    let index = all().iter().position(|each| std::ptr::eq(&**each, lesson))?;
    all().get(index.checked_add_signed(places)?).cloned()
}
