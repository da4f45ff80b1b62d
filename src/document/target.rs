//! Opening whatever was named, dropped or pasted: a lesson, a world or a preset.

use super::{
    Document, Preset,
    link::{self, Link},
};
use crate::lesson::{FENCE, Lesson, catalogue};
use crate::parse::{Hint, Refusal, Typed, text};
use crate::sim::RuleId;
use std::{path::Path, sync::Arc};

pub const WORLD_ENDING: &str = "rhai";
pub const TABLE_ENDINGS: [&str; 3] = ["csv", "tsv", "dat"];

#[derive(Clone, Debug)]
pub enum Target {
    /// It opens with whatever work was left on it.
    Lesson(Arc<Lesson>),
    /// Of a `.rhai` file. Its text takes the place of whatever was typed there.
    World { lesson: Arc<Lesson>, text: String },
    /// It replaces the work on its lesson.
    Preset(Box<Preset>),
}

/// Whether a file, or pasted text, is meant as a table of measurements, and so is no target.
pub fn is_a_table(name: &Path, bytes: &[u8]) -> bool {
    /// So many lines are looked at.
    const SAMPLE: usize = 300;
    let ending = name.extension().unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
        Some(ending) if TABLE_ENDINGS.contains(&ending) => return true,
        Some("txt" | "") => {}
        _ => return false,
    }
    let Ok(text) = text::decode_file(bytes) else { return false };
    let lines: Vec<&str> =
        text.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE).collect();
    let is_of_numbers = |line: &&&str| {
        line.contains(|c: char| c.is_ascii_digit()) && !line.contains(['=', '(', '{'])
    };
    let is_of_a_target = |line: &&str| {
        line.starts_with(['{', '`'])
            || line.starts_with(FENCE)
            || line.to_lowercase().starts_with("lesson") && line.contains('=')
    };
    2 * lines.iter().filter(is_of_numbers).count() >= lines.len().max(2)
        && !lines.iter().any(is_of_a_target)
        && Link::parse(&text).is_none()
}

impl Target {
    /// Takes into a lesson the pictures that lie beside its file.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn with_pictures_beside(self, file: &Path) -> Result<Self, Refusal> {
        let Self::Lesson(lesson) = &self else { return Ok(self) };
        let Some(text) = lesson.own_text.as_ref().filter(|text| text.contains("![")) else {
            return Ok(self);
        };
        let read = |name: &Path| {
            crate::platform::disk::read(&file.with_file_name(name), text::BYTES_MAX).ok()
        };
        let whole = crate::lesson::prose::with_pictures(text, read);
        text::check_size(whole.len())?;
        Ok(Self::Lesson(Lesson::parse(&whole)?.into()))
    }

    /// Only its name tells a world's file from any other.
    pub fn from_file(name: &Path, bytes: &[u8]) -> Result<Self, Refusal> {
        if !name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(WORLD_ENDING)) {
            return Self::from_bytes(bytes);
        }
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let text = text::decode_file(bytes)?;
        // With a mistake, the lesson is a blank page, and the text will be a draft on it.
        let lesson = Lesson::of_world(&stem, &stem, &text)
            .or_else(|_| Lesson::of_world(&stem, &stem, ""))?;
        Ok(Self::World { lesson: lesson.into(), text })
    }

    /// Refuses a world that has a mistake, for where there is no editor to mend it in.
    pub fn ready_to_run(self) -> Result<Self, Refusal> {
        if let Self::World { lesson, text } = &self {
            Typed::Text(text.clone()).script_for(lesson.game(), RuleId::WORLD)?;
        }
        Ok(self)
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
            Err(refusal) if ["keep(", "circle("].iter().any(|word| text.contains(word)) => {
                Err(refusal.with_hint(Hint::WorldEnding))
            }
            Err(refusal) => Err(refusal),
        }
    }

    pub fn into_preset(self) -> Preset {
        match self {
            Self::Lesson(lesson) | Self::World { lesson, .. } => Document::new(lesson).into(),
            Self::Preset(preset) => *preset,
        }
    }
}
