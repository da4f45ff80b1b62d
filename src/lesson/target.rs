//! Opening whatever was named, dropped or pasted: a lesson or a preset.

use super::{Lesson, catalogue, front_matter::FENCE};
use crate::lab::{
    Experiment, Refusal, document,
    preset::{self, Label, Preset, Syntax},
};
use std::sync::Arc;

/// An experiment, with the lesson that it belongs to.
#[derive(Clone, Debug)]
pub struct Opened {
    pub lesson: Arc<Lesson>,
    pub experiment: Experiment,
    pub name: Option<String>,
    pub note: Option<String>,
}

impl Opened {
    pub fn lesson(lesson: Arc<Lesson>) -> Self {
        Self { experiment: lesson.experiment.clone(), lesson, name: None, note: None }
    }

    /// The content of a preset file or a lesson file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        let text = document::decode(bytes)?;
        if text.trim_start().starts_with(FENCE) {
            return Ok(Self::lesson(Arc::new(Lesson::parse(&text)?)));
        }
        let preset = Preset::parse(&text)?;
        let lesson = match &preset.label.lesson_text {
            Some(text) => {
                Arc::new(Lesson::parse(text).map_err(|refusal| refusal.within("lesson_text"))?)
            }
            None => catalogue::find(&preset.lesson)?.clone(),
        };
        let experiment = preset.laid_over(&lesson.experiment)?;
        Ok(Self { lesson, experiment, name: preset.label.name, note: preset.label.note })
    }

    /// Whether it is just what its lesson sets up.
    pub fn is_untouched(&self) -> bool {
        self.experiment == self.lesson.experiment && self.name.is_none() && self.note.is_none()
    }

    /// The same changes, made to another edition of its lesson.
    pub fn carried_over_to(self, lesson: &Arc<Lesson>) -> Self {
        let (old, mut experiment) = (&self.lesson.experiment, lesson.experiment.clone());
        for (index, setting) in self.experiment.settings.into_iter().enumerate() {
            if setting != old.settings[index] {
                experiment.settings[index] = setting;
            }
        }
        if self.experiment.seed != old.seed {
            experiment.seed = self.experiment.seed;
        }
        Self { lesson: lesson.clone(), experiment, name: self.name, note: self.note }
    }

    /// A name for files made from it, without an extension.
    pub fn file_stem(&self) -> String {
        let name = self.name.as_deref().unwrap_or(self.lesson.id());
        name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
    }

    pub fn to_preset(&self, syntax: Syntax) -> String {
        let label = Label {
            name: self.name.clone(),
            note: self.note.clone(),
            lesson_text: self.lesson.own_text.clone(),
        };
        preset::write(&self.experiment, &label, syntax)
    }
}
