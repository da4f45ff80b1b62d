//! Checking the script in a document against its lesson's exercise.

use crate::document::{Document, TextBox};
use crate::lesson::{Lesson, exercise::Attempt};
use crate::parse::Refusal;
use std::sync::Arc;

pub struct Marking {
    lesson: Arc<Lesson>,
    pub script: String,
    /// A script that does not compile is refused at once.
    pub attempt: Result<Attempt, Refusal>,
}

/// What has been typed for the exercise, if the lesson has one.
pub fn exercise_script(document: &Document) -> Option<&str> {
    let exercise = document.lesson.exercise.as_ref()?;
    Some(document.typed(TextBox::Setting(exercise.rule.into(), exercise.side)))
}

impl Marking {
    pub(super) fn of(document: &Document) -> Option<Self> {
        let script = exercise_script(document)?;
        let attempt = document.lesson.exercise.as_ref()?.attempt(script);
        Some(Self { lesson: document.lesson.clone(), script: script.into(), attempt })
    }

    /// Whether it still says anything about `document`.
    pub(super) fn is_of(&self, document: &Document) -> bool {
        self.lesson == document.lesson && exercise_script(document) == Some(&self.script)
    }
}
