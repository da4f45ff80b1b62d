//! Opening whatever was named, dropped or pasted: a lesson, a world or a preset.

use super::{
    Document, Preset,
    link::{self, Link},
};
use crate::lesson::{FENCE, Lesson, catalogue};
use crate::parse::{Hint, Refusal, text};
use std::{path::Path, sync::Arc};

pub const WORLD_ENDING: &str = "rhai";

#[derive(Clone, Debug)]
pub enum Target {
    /// It opens with whatever work was left on it.
    Lesson(Arc<Lesson>),
    /// It replaces the work on its lesson.
    Preset(Box<Preset>),
}

impl Target {
    /// Only its name tells a world's file from any other.
    pub fn from_file(name: &Path, bytes: &[u8]) -> Result<Self, Refusal> {
        if !name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(WORLD_ENDING)) {
            return Self::from_bytes(bytes);
        }
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self::Lesson(Lesson::of_world(&stem, &stem, &text::decode_file(bytes)?)?.into()))
    }

    /// A link, or the content of a preset file or a lesson file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        let text = text::decode_file(bytes)?;
        Link::parse(&text).map_or_else(|| Self::from_text(&text), Self::from_link)
    }

    pub fn from_link(link: Link) -> Result<Self, Refusal> {
        match link {
            Link::Lesson(id) => catalogue::find(&id).cloned().map(Self::Lesson),
            Link::Preset(packed) => Self::from_text(&text::decode(&link::unpack(&packed)?)?),
        }
    }

    fn from_text(text: &str) -> Result<Self, Refusal> {
        if text.trim_start().starts_with(FENCE) {
            return Ok(Self::Lesson(Lesson::parse(text)?.into()));
        }
        let has_a_fence = || text.lines().any(|line| line == FENCE || line == "---");
        match Preset::parse(text) {
            Ok(preset) => Ok(Self::Preset(preset.into())),
            Err(refusal @ Refusal::Within { .. }) => Err(refusal),
            Err(refusal) if has_a_fence() => Err(refusal.with_hint(Hint::LessonFence)),
            Err(refusal) if text.contains("keep(") => Err(refusal.with_hint(Hint::WorldEnding)),
            Err(refusal) => Err(refusal),
        }
    }

    pub fn into_preset(self) -> Preset {
        match self {
            Self::Lesson(lesson) => Document::new(lesson).into(),
            Self::Preset(preset) => *preset,
        }
    }
}
