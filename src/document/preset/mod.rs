//! A document as a file of TOML or JSON. docs/presets.md describes it.

mod file;
mod read;
mod recording;
mod write;

use super::{Answers, Document, link};
use crate::parse::{Place, Refusal, text::check_size};
use crate::run::{Experiment, Time};
use std::path::Path;

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub document: Document,
    /// A run that replays as it happened. It ends under the document's settings.
    pub recording: Option<Experiment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Toml,
    /// With no comments, which makes a link a fifth shorter.
    BareToml,
    Json,
}

impl Syntax {
    /// A name with no ending, such as that of a pipe, gets TOML.
    pub fn for_file(name: &Path) -> Result<Self, Refusal> {
        match name.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("toml" | "") => Ok(Self::Toml),
            Some("json") => Ok(Self::Json),
            _ => Err(Refusal::PresetEnding.within(Place::File(name.into()))),
        }
    }
}

impl From<Document> for Preset {
    fn from(document: Document) -> Self {
        Self { document, recording: None }
    }
}

impl Preset {
    pub fn experiment(&self) -> Experiment {
        self.recording.clone().unwrap_or_else(|| self.document.experiment())
    }

    /// Makes it run `experiment`, which is of the same lesson.
    pub fn set_experiment(&mut self, experiment: Experiment) {
        self.document.seed = experiment.seed;
        self.document.settings = experiment.last_settings();
        self.recording = experiment.recorded.is_some().then_some(experiment);
    }

    /// How long it runs when nobody says otherwise.
    pub fn duration(&self) -> Time {
        let recorded = self.recording.as_ref().and_then(|recording| recording.recorded);
        recorded.unwrap_or(self.document.lesson.duration)
    }

    /// Without the answers and the choices under Share, which stay with whoever made it.
    pub fn to_hand_out(mut self) -> Self {
        self.document.answers = Answers::default();
        self.document.offered_in_links = None;
        self
    }

    /// Refuses a preset that would be too large to open again, as one with a long recorded run can be.
    pub fn to_openable_text(&self, syntax: Syntax) -> Result<String, Refusal> {
        let text = self.to_text(syntax);
        match check_size(text.len()) {
            Ok(()) => Ok(text),
            Err(_) if self.recording.is_some() => Err(Refusal::RecordingTooLong),
            Err(refusal) => Err(refusal),
        }
    }

    /// To the web build at `address`, which may be empty. Pinned runs that were played by hand would make it too
    /// long to scan, so they go only where a recorded run does.
    pub fn to_link(&self, address: &str) -> Result<String, Refusal> {
        let mut preset = self.clone();
        preset.document.pins.retain(|pin| self.recording.is_some() || !pin.has_input());
        Ok(link::to_preset(address, &preset.to_openable_text(Syntax::BareToml)?))
    }
}
