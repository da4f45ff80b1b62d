//! Lessons: Markdown files whose front matter sets up an experiment and states what it must show.

pub mod catalogue;
pub mod claim;
pub mod exercise;
mod front_matter;
pub mod handout;
pub mod prose;
mod target;

pub use target::Opened;

use crate::lab::{
    Board, Experiment, Side, Time,
    notebook::Notebook,
    plot::Plot,
    svg::{self, Heading},
};
use crate::sim::{Constant, EventKinds, Overlays, Value, constant::Kind, number::rounded};
use claim::Claim;
use exercise::Exercise;
use prose::Block;
use serde::Deserialize;

#[derive(Debug)]
pub struct Lesson {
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
    pub sliders: Vec<usize>,
    pub overlays: Overlays,
    /// The kinds of event that are marked on the timeline.
    pub marks: EventKinds,
    /// The probe shown above each board.
    pub headline: Option<usize>,
    /// The probe whose highest value is remembered.
    pub best: Option<usize>,
    /// Whether the window shows how long a step takes.
    pub stopwatch: bool,
    labels: [String; 2],
    pub plots: Vec<Plot>,
    pub prediction: Option<Prediction>,
    pub suggestions: Vec<Suggestion>,
    pub exercise: Option<Exercise>,
    /// How the notebook starts, if the lesson is a lab.
    pub notebook: Option<Notebook>,
    pub claims: Vec<Claim>,
    pub prose: Vec<Block>,
    /// The whole file, if it is not built in.
    pub own_text: Option<String>,
    /// As against being built in, or carried by a preset.
    pub is_from_its_own_file: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prediction {
    pub question: String,
    pub answer: String,
}

/// A one-click experiment.
#[derive(Debug)]
pub struct Suggestion {
    pub label: String,
    /// What to look for once it runs.
    pub notice: String,
    pub experiment: Experiment,
}

impl Lesson {
    pub fn id(&self) -> &str {
        &self.experiment.lesson
    }

    /// Where its work is stored, and what follows the `#` on the web. A lesson file may reuse a built-in id.
    pub fn address(&self) -> String {
        if self.own_text.is_some() { format!("own/{}", self.id()) } else { self.id().into() }
    }

    /// The lesson's own, or else one with columns for its first slider and its headline.
    pub fn first_notebook(&self) -> Notebook {
        self.notebook.clone().unwrap_or_else(|| {
            let (game, mut notebook) = (self.experiment.game, Notebook::default());
            let slider = self
                .sliders
                .iter()
                .find(|index| self.experiment.settings[**index].a.number().is_some());
            let names = slider
                .map(|index| game.settable[*index].name.as_str())
                .into_iter()
                .chain(self.headline.map(|index| game.probes[index].name));
            names.for_each(|name| _ = notebook.add_column(name, &self.experiment));
            notebook
        })
    }

    /// The probe that its plots draw as the theory of `probe`.
    pub fn theory_of(&self, probe: usize) -> Option<usize> {
        self.plots.iter().find_map(|plot| plot.theory_of(probe))
    }

    /// Whether its own sweeps take a probe's first reading, and not its last.
    pub fn sweeps_first(&self, probe: usize) -> bool {
        self.plots.iter().any(|plot| plot.fields.first && plot.probes().next() == Some(probe))
    }

    /// What a picture of `boards` shows.
    pub fn note_on(&self, experiment: &Experiment, boards: &[Board]) -> String {
        let seconds =
            rounded(boards.iter().map(Board::time).fold(Time::ZERO, Time::max).seconds(), 4);
        format!("{} at {seconds} s, with {}", self.id(), experiment.changes_from(&self.experiment))
    }

    /// Whole boards as an SVG picture, with the lesson's own overlays.
    pub fn picture(&self, experiment: &Experiment, boards: &[Board]) -> String {
        let scene = |board: &Board, width| {
            board.scene(board.game.view(&self.overlays), &self.overlays, width)
        };
        svg::boards(
            boards,
            &self.overlays,
            self.note_on(experiment, boards),
            |board| self.heading(board),
            scene,
        )
    }

    /// The lesson's label holds while the boards differ as it set them to. After that, the
    /// label lists how they differ now.
    pub fn heading(&self, board: &Board) -> Heading {
        let (game, side) = (self.experiment.game, board.side);
        let settings = || board.settings.iter().zip(&self.experiment.settings).zip(&game.settable);
        let is_script = |constant: &Constant| matches!(constant.kind, Kind::Script(_));
        let is_as_set = settings().all(|((now, set), constant)| match (&now.b, &set.b) {
            _ if is_script(constant) => now.on(side) == set.on(side),
            (None, None) => true,
            (Some(_), Some(_)) => now.on(side) == set.on(side),
            _ => false,
        });
        let scripted = settings()
            .filter(|((now, _), constant)| is_script(constant) && !now.on(side).text().is_empty());
        let mut differences: Vec<String> =
            scripted.map(|(_, rule)| format!("Your {}", rule.name)).collect();
        // A script may have replaced the very choice in which the boards differ.
        if differences.is_empty() {
            let split =
                settings().filter(|((now, _), constant)| now.b.is_some() && !is_script(constant));
            differences.extend(split.map(|((now, _), constant)| match now.on(side) {
                Value::Text(_) => format!("its own {}", constant.name),
                value => format!("{} = {value}", constant.name),
            }));
        }
        let label = match &self.labels[side as usize] {
            label if is_as_set && !label.is_empty() => label.clone(),
            _ if differences.is_empty()
                && side == Side::B
                && board.settings.iter().all(|each| each.b.is_none()) =>
            {
                "The same as A".into()
            }
            _ if differences.is_empty() => self.topic.clone(),
            _ => differences.join(", "),
        };
        let reading = self.headline.and_then(|probe| {
            let (info, value) = (&game.probes[probe], board.probe(probe)?);
            let name = info.name.replace('_', " ");
            // A bare number means nothing, so its name is never left out.
            Some(match info.unit {
                "" => (String::new(), format!("{name} {}", info.show(value))),
                _ => (name, info.show(value)),
            })
        });
        let (measure, reading) = reading.unwrap_or_default();
        Heading { label, measure, reading }
    }
}
