//! All that a user has made of a lesson, and the forms in which it travels.

pub mod clip;
pub mod code;
mod draft;
pub mod handout;
pub mod link;
mod offered;
mod part;
pub mod preset;
mod target;

pub use draft::TextBox;
pub use offered::{Control, Offered};
pub use part::{Keepsake, Part};
pub use preset::{Preset, Syntax};
pub use target::{TABLE_ENDINGS, Target, WORLD_ENDING, is_a_table};

use crate::lesson::{Lesson, Suggestion};
use crate::measure::{
    Quantity,
    notebook::Notebook,
    plot::Plot,
    sweep::{Measure, Reading},
    tune::{Brief, TuneFields},
};
use crate::parse::Refusal;
use crate::run::{Experiment, Setting, Settings};
use crate::script::DeclaredPlot;
use crate::sim::{ConstantId, RuleId, Schema, number};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// Time never changes it. A run follows it, and its log says when each edit took effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub lesson: Arc<Lesson>,
    pub seed: u64,
    pub settings: Settings,
    /// Text that was typed and is not valid yet. It is kept, but never run.
    pub drafts: BTreeMap<TextBox, String>,
    /// Those that were added to the lesson's.
    pub plots: Vec<Plot>,
    pub notebook: Notebook,
    /// Recordings of runs, whose curves stay on the plots.
    pub pins: Vec<Arc<Experiment>>,
    pub tuning: TuneFields,
    pub name: Option<String>,
    pub note: Option<String>,
    pub report: Report,
    /// The controls that this screen shows.
    pub offered: Offered,
    /// Those that its links show, once they have been chosen under Share.
    pub offered_in_links: Option<Offered>,
    pub answers: Answers,
}

/// They are the student's own, so they are stored but not handed out.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Answers {
    /// The value of the lesson's unknown, as it was typed.
    pub unknown: String,
    /// The seed for whose unknown that value was sent to be checked.
    pub checked_for: Option<u64>,
    /// The script that last solved the exercise.
    pub solution: Option<String>,
}

/// The student's own part of a lab report.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Report {
    pub author: String,
    pub words: String,
}

impl Document {
    pub const PLOTS_MAX: usize = 12;
    pub const PINS_MAX: usize = 3;

    /// Just what the lesson sets up.
    pub fn new(lesson: Arc<Lesson>) -> Self {
        Self {
            seed: lesson.experiment.seed,
            settings: lesson.experiment.settings.clone(),
            drafts: BTreeMap::new(),
            plots: Vec::new(),
            notebook: lesson.notebook.clone(),
            pins: Vec::new(),
            tuning: lesson.tuning.clone(),
            name: None,
            note: None,
            report: Report::default(),
            offered: Offered::default(),
            offered_in_links: None,
            answers: Answers::default(),
            lesson,
        }
    }

    /// The experiment that runs it from time 0.
    pub fn experiment(&self) -> Experiment {
        Experiment { seed: self.seed, ..self.lesson.experiment.afresh(self.settings.clone()) }
    }

    /// With all that its scripts declare.
    pub fn schema(&self) -> &Arc<Schema> {
        self.settings.schema()
    }

    /// The constants that come first: those that were chosen, or else the lesson's and its scripts' own.
    pub fn first_constants(&self) -> Vec<ConstantId> {
        let lesson = &self.lesson;
        let is_first = |id: &ConstantId| {
            let is_new = lesson.sliders.is_empty() || !lesson.experiment.settings.has(*id);
            self.settings.in_the_text(*id).is_some() && is_new
        };
        let experiment = self.experiment();
        let sliders = lesson.sliders.iter().copied().filter(|id| self.settings.has(*id));
        let usual: Vec<ConstantId> =
            sliders.chain(experiment.shown_constants().filter(is_first)).collect();
        self.offered.constants(&experiment, &usual)
    }

    /// The constants that forms offer: the first ones, those that an experiment sets, and those that have been changed.
    pub fn used_constants(&self) -> Vec<ConstantId> {
        let given = &self.lesson.experiment.settings;
        let is_tried = |id: ConstantId| {
            self.lesson.suggestions.iter().any(|each| each.experiment.settings[id] != given[id])
        };
        let is_changed = |id: ConstantId| self.settings[id] != *self.home_of(id);
        let mut used = self.first_constants();
        for id in self.experiment().shown_constants() {
            if !used.contains(&id)
                && self.offers(Control::Constant(id))
                && (is_tried(id) || is_changed(id))
            {
                used.push(id);
            }
        }
        used
    }

    /// What its Tune form asks for.
    pub fn brief(&self) -> Result<Brief, Refusal> {
        Brief::new(
            &self.tuning,
            self.experiment(),
            &|quantity| self.measure_of(quantity),
            self.lesson.duration,
        )
    }

    /// What Reset gives a constant: the lesson's value or, where the user's script has its own, that.
    pub fn home_of(&self, id: ConstantId) -> &Setting {
        let given = &self.lesson.experiment.settings;
        match self.settings.in_the_text(id) {
            Some(written) if given.in_the_text(id) != Some(written) => written,
            _ => &given[id],
        }
    }

    /// The lesson's, those that were added, and one for each value that a script plots and those do not.
    pub fn all_plots(&self) -> Vec<Plot> {
        let given = &self.lesson.plots;
        let is_shown = |plot: &&DeclaredPlot| {
            // A world's lesson that has plots has chosen among those of its own text.
            let is_left_out = self.lesson.game().is_a_world()
                && !given.is_empty()
                && self.lesson.schema().probes.contains_key(&plot.y);
            let is_given = is_left_out || given.iter().any(|each| each.probes().contains(&plot.y));
            !is_given && self.lesson.experiment.shows_probe(plot.y)
        };
        let declared = self.settings.declared_plots().iter().filter(is_shown).map(Plot::declared);
        given.iter().chain(&self.plots).cloned().chain(declared).collect()
    }

    /// How its lesson and its scripts measure a quantity: beside which theory, and by which reading.
    /// Sweeps in the window and on the command line both follow this.
    pub fn measure_of(&self, quantity: Quantity) -> Measure {
        let declared = self.settings.declared_plots().iter().map(Plot::declared);
        let plots = self.lesson.plots.iter().cloned().chain(declared);
        let mut measure = Measure::of(quantity);
        for plotted in plots.map(|plot| plot.measure()).filter(|each| each.quantity == quantity) {
            measure.theory = measure.theory.or(plotted.theory);
            if plotted.reading == Reading::First {
                measure.reading = Reading::First;
            }
        }
        measure
    }

    /// The place of the lesson's stage whose text it has, if it has any's.
    pub fn stage(&self) -> Option<usize> {
        let typed = self.typed(TextBox::Setting(RuleId::WORLD.into(), None));
        self.lesson.stages.iter().position(|stage| stage.text == typed)
    }

    pub fn offers(&self, control: Control) -> bool {
        self.offered.has(control)
            && (control != Control::Code || self.lesson.experiment.allows_scripts())
    }

    /// A name for files made from it, without an extension.
    pub fn file_stem(&self) -> String {
        let own = if self.lesson.is_a_bare_world() { &self.lesson.title } else { &self.lesson.id };
        let name = self.name.as_ref().unwrap_or(own);
        name.chars().take(60).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
    }

    /// Whether the answer is right, if it has been checked against the present unknown.
    pub fn verdict_on_unknown(&self) -> Option<Result<bool, Refusal>> {
        let hidden = self.lesson.experiment.hidden.as_ref()?;
        if self.answers.checked_for != Some(self.seed) {
            return None;
        }
        let unit = &self.lesson.schema().constant(hidden.constant).unit;
        let answer = number::parse(&self.answers.unknown, unit).map_err(Refusal::from);
        Some(answer.map(|answer| hidden.accepts(answer, self.seed)))
    }

    /// Whether it has the settings of one of the lesson's experiments, but for looks and keys that this leaves alone.
    pub fn is_running(&self, suggestion: &Suggestion) -> bool {
        let wanted = &suggestion.experiment.settings;
        let given = &self.lesson.experiment.settings;
        let mut differences = self.settings.differences(wanted);
        differences.all(|(id, _)| id.is_personal(self.lesson.schema()) && wanted[id] == given[id])
    }

    /// The same changes, made to another edition of its lesson. Where that has changed a value too, it wins.
    pub fn under(&self, lesson: &Arc<Lesson>) -> Self {
        let old = Self::new(self.lesson.clone());
        let new = Self::new(lesson.clone());
        let mut document = self.clone();
        document.lesson = lesson.clone();
        for (id, setting) in new.settings.differences(&old.settings) {
            document.settings.put(id, setting.clone());
            // A draft would hide what the file now says.
            if id == RuleId::WORLD.into() {
                document.replace(id, setting.clone());
            }
        }
        if self.seed == old.seed {
            document.seed = new.seed;
        }
        if self.notebook == old.notebook {
            document.notebook = new.notebook;
        }
        if self.tuning == old.tuning {
            document.tuning = new.tuning;
        }
        // The new edition may ask more of a solution.
        document.answers.solution = None;
        document.fit_to_lesson();
        document
    }

    /// Drops what would give its lesson's unknown away. Only work from another edition has any.
    pub fn fit_to_lesson(&mut self) {
        let lesson = self.lesson.clone();
        let given = &lesson.experiment;
        for (id, setting) in given.settings.in_order() {
            if given.check_settable(id).is_err() {
                self.settings.put(id, setting.clone());
            }
        }
        self.pins.retain(|pin| pin.hidden == given.hidden);
        let given = &self.experiment();
        self.plots.retain(|plot| {
            Plot::from_fields(&plot.to_fields(given), given, lesson.duration).is_ok()
        });
        // Only its columns can give anything away, and its rows may be many.
        let checked = Notebook::from_fields(&self.notebook.emptied().to_fields(), given);
        if !checked.as_ref().is_ok_and(|checked| checked.columns() == self.notebook.columns()) {
            self.notebook = Notebook::from_fields(&self.notebook.to_fields(), given)
                .unwrap_or_else(|_| lesson.notebook.clone());
        }
        for offered in [&mut self.offered].into_iter().chain(&mut self.offered_in_links) {
            offered.leave_out_the_unknown(given);
        }
    }
}
