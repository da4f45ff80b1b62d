//! Lessons: Markdown files whose front matter sets up an experiment and states what it must show.

pub mod catalogue;
pub mod claim;
pub mod excerpt;
pub mod exercise;
mod figures;
mod front_matter;
mod heading;
pub mod prose;
mod reader;
mod stage;
mod world_file;

pub use front_matter::FENCE;
pub use stage::Stage;

use crate::measure::tune::TuneFields;
use crate::measure::{notebook::Notebook, plot::Plot};
use crate::run::{Experiment, Time};
use crate::sim::{ConstantId, EventKinds, Overlays, ProbeId, Schema};
use claim::Claim;
use exercise::Exercise;
use prose::Block;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Debug)]
pub struct Lesson {
    /// A game and a name, such as `breakout/tunnelling`.
    pub id: String,
    /// The question that it answers.
    pub title: String,
    /// Its subject in a word or two.
    pub topic: String,
    pub minutes: u32,
    /// How long a run lasts when nobody says otherwise.
    pub duration: Time,
    /// A moment that tells its story in one picture.
    pub still: Time,
    /// Simulated seconds to a real second.
    pub pace: f64,
    pub experiment: Experiment,
    /// The constants that it puts first.
    pub sliders: Vec<ConstantId>,
    pub overlays: Overlays,
    /// The kinds of event that are marked on the timeline.
    pub marks: EventKinds,
    /// The probe shown above each board.
    pub headline: Option<ProbeId>,
    /// The probe whose highest value is remembered.
    pub best: Option<ProbeId>,
    /// Whether the window shows how long a step takes.
    pub stopwatch: bool,
    labels: [String; 2],
    pub plots: Vec<Plot>,
    pub prediction: Option<Prediction>,
    pub suggestions: Vec<Suggestion>,
    pub exercise: Option<Exercise>,
    /// How the notebook starts.
    pub notebook: Notebook,
    /// Whether it is about taking readings.
    pub is_lab: bool,
    /// How the Tune form starts.
    pub tuning: TuneFields,
    pub claims: Vec<Claim>,
    /// Figures in its words that are definitions, or come from elsewhere.
    givens: Vec<f64>,
    pub stages: Vec<Stage>,
    pub prose: Vec<Block>,
    /// The whole file, if it is not built in.
    pub own_text: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prediction {
    pub question: String,
    pub answer: String,
    /// The title of the plot that shows the answer. It is held back until that is asked for.
    pub plot: Option<String>,
}

/// A one-click experiment.
#[derive(Debug)]
pub struct Suggestion {
    pub label: String,
    /// What to look for once it runs.
    pub notice: String,
    /// The title of the plot that shows it.
    pub plot: Option<String>,
    pub experiment: Experiment,
}

impl Lesson {
    /// With all that its own scripts declare.
    pub fn schema(&self) -> &Arc<Schema> {
        self.experiment.schema()
    }

    pub fn game(&self) -> &Arc<Schema> {
        self.experiment.game()
    }

    /// Whether it is a world with no words around it.
    pub fn is_a_bare_world(&self) -> bool {
        self.game().is_a_world()
            && self.prose.is_empty()
            && self.exercise.is_none()
            && self.suggestions.is_empty()
            && self.stages.is_empty()
            && self.prediction.is_none()
    }

    pub fn is_built_in(&self) -> bool {
        self.own_text.is_none()
    }

    /// Where its work is stored, and what follows the `#` on the web. A lesson file may reuse a built-in id.
    pub fn address(&self) -> String {
        if self.is_built_in() { self.id.clone() } else { format!("own/{}", self.id) }
    }
}

/// All of a lesson follows from its text.
impl PartialEq for Lesson {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.own_text == other.own_text
    }
}

impl Eq for Lesson {}
