//! The parts of a document. Undo, the history and the merging of two tabs' work all go part by part.

use super::{Document, TextBox};
use crate::measure::{notebook::Notebook, plot::Plot};
use crate::run::{Experiment, SettingId};
use crate::sim::Value;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The text of a lesson that is not built in.
    Lesson,
    Notebook,
    Note,
    Report,
    /// On both boards, with its drafts.
    Setting(SettingId),
    Seed,
    Plots,
    Pins,
    Tuning,
    Name,
    Controls,
    LinkControls,
    Answer,
    Solution,
}

/// Something that took typing or measuring, and so must never be left with no copy.
#[derive(Clone, Copy, Debug)]
pub enum Keepsake<'a> {
    /// A script, a level, a draft, a note or a lesson.
    Text(&'a str),
    /// Its readings mean something only with the seed of their unknown, if there is one.
    Notebook(&'a Notebook, Option<u64>),
    Plot(&'a Plot),
    Pin(&'a Experiment),
}

impl Part {
    /// Its name in the store.
    pub fn key(self) -> String {
        match self {
            Self::Lesson => "lesson".into(),
            Self::Notebook => "notebook".into(),
            Self::Note => "note".into(),
            Self::Report => "report".into(),
            Self::Setting(SettingId::Constant(id)) => format!("constant-{id}"),
            Self::Setting(SettingId::Script(id)) => format!("rule-{id}"),
            Self::Seed => "seed".into(),
            Self::Plots => "plots".into(),
            Self::Pins => "pins".into(),
            Self::Tuning => "tuning".into(),
            Self::Name => "name".into(),
            Self::Controls => "controls".into(),
            Self::LinkControls => "link-controls".into(),
            Self::Answer => "answer".into(),
            Self::Solution => "solution".into(),
        }
    }

    pub fn of(text_box: TextBox) -> Self {
        match text_box {
            TextBox::Setting(id, _) => Self::Setting(id),
            TextBox::Result => Self::Notebook,
        }
    }
}

impl Keepsake<'_> {
    pub fn contains(self, other: Keepsake) -> bool {
        match (self, other) {
            (Self::Text(text), Keepsake::Text(other)) => text == other,
            (Self::Notebook(notebook, seed), Keepsake::Notebook(other, other_seed)) => {
                seed == other_seed && notebook.contains(other)
            }
            (Self::Plot(plot), Keepsake::Plot(other)) => plot == other,
            (Self::Pin(pin), Keepsake::Pin(other)) => pin == other,
            _ => false,
        }
    }
}

impl Document {
    /// Those that take the most work come first.
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::Lesson, Part::Notebook, Part::Note, Part::Report];
        parts.extend(self.settings.scripts().map(|(id, _)| Part::Setting(id.into())));
        parts.extend(self.settings.constants().map(|(id, _)| Part::Setting(id.into())));
        parts.extend([Part::Seed, Part::Plots, Part::Pins, Part::Tuning, Part::Name]);
        parts.extend([Part::Controls, Part::LinkControls, Part::Answer, Part::Solution]);
        parts
    }

    /// The parts that `other`, a document of the same lesson, has otherwise.
    pub fn differences(&self, other: &Self) -> Vec<Part> {
        let only_others = other.settings.constants().filter(|(id, _)| !self.settings.has(*id));
        let parts =
            self.parts().into_iter().chain(only_others.map(|(id, _)| Part::Setting(id.into())));
        let differs = |part: &Part| {
            matches!(part, Part::Setting(id) if self.settings.differs_in(*id, &other.settings))
                || !self.agrees_on(*part, other)
        };
        parts.filter(differs).collect()
    }

    pub fn agrees_on(&self, part: Part, other: &Self) -> bool {
        let is_same = match part {
            Part::Lesson => self.lesson == other.lesson,
            Part::Notebook => self.notebook == other.notebook,
            Part::Note => self.note == other.note,
            Part::Report => self.report == other.report,
            Part::Setting(id) => self.settings[id] == other.settings[id],
            Part::Seed => self.seed == other.seed,
            Part::Plots => self.plots == other.plots,
            Part::Pins => self.pins == other.pins,
            Part::Tuning => self.tuning == other.tuning,
            Part::Name => self.name == other.name,
            Part::Controls => self.offered == other.offered,
            Part::LinkControls => self.offered_in_links == other.offered_in_links,
            Part::Answer => {
                self.answers.unknown == other.answers.unknown
                    && self.answers.checked_for == other.answers.checked_for
            }
            Part::Solution => self.answers.solution == other.answers.solution,
        };
        is_same && self.drafts_of(part).eq(other.drafts_of(part))
    }

    pub fn drafts_of(&self, part: Part) -> impl Iterator<Item = (&TextBox, &String)> {
        self.drafts.iter().filter(move |(text_box, _)| Part::of(**text_box) == part)
    }

    /// Gives it these parts as `other` has them.
    pub fn take_from(&mut self, other: &Self, parts: &[Part]) {
        // A script comes before the constants that it declares.
        for part in parts.iter().collect::<BTreeSet<_>>() {
            match *part {
                Part::Lesson => self.lesson = other.lesson.clone(),
                Part::Notebook => self.notebook = other.notebook.clone(),
                Part::Note => self.note = other.note.clone(),
                Part::Report => self.report = other.report.clone(),
                Part::Setting(id) => self.settings.put(id, other.settings[id].clone()),
                Part::Seed => self.seed = other.seed,
                Part::Plots => self.plots = other.plots.clone(),
                Part::Pins => self.pins = other.pins.clone(),
                Part::Tuning => self.tuning = other.tuning.clone(),
                Part::Name => self.name = other.name.clone(),
                Part::Controls => self.offered = other.offered.clone(),
                Part::LinkControls => self.offered_in_links = other.offered_in_links.clone(),
                Part::Answer => {
                    self.answers.unknown = other.answers.unknown.clone();
                    self.answers.checked_for = other.answers.checked_for;
                }
                Part::Solution => self.answers.solution = other.answers.solution.clone(),
            }
            self.drafts.retain(|text_box, _| Part::of(*text_box) != *part);
            self.drafts
                .extend(other.drafts_of(*part).map(|(text_box, text)| (*text_box, text.clone())));
        }
        if !self.lesson.is_built_in() {
            self.fit_to_lesson();
        }
    }

    /// Readings of an unknown mean nothing under another seed, so there the notebook and the seed go together.
    pub fn with_ties(&self, parts: &[Part]) -> Vec<Part> {
        const TIED: [Part; 2] = [Part::Notebook, Part::Seed];
        let mut parts = parts.to_vec();
        if self.lesson.experiment.hidden.is_some() && parts.iter().any(|part| TIED.contains(part)) {
            parts.retain(|part| !TIED.contains(part));
            parts.extend(TIED);
        }
        parts
    }

    /// All in it that the lesson cannot give back.
    pub fn keepsakes(&self) -> Vec<Keepsake<'_>> {
        let mut texts: Vec<&str> = self.drafts.values().map(String::as_str).collect();
        for (_, setting) in self.settings.differences(&self.lesson.experiment.settings) {
            let values = setting.values().filter(|value| matches!(value, Value::Text(_)));
            texts.extend(values.map(Value::text));
        }
        texts.retain(|text| !text.is_empty() && !self.is_from_the_lesson(text));
        texts.extend(self.note.as_deref());
        texts.extend(Some(self.report.words.as_str()).filter(|words| !words.is_empty()));
        let own_goals = self
            .tuning
            .goals
            .iter()
            .filter(|goal| !goal.is_empty() && !self.lesson.tuning.goals.contains(goal));
        texts.extend(own_goals.map(String::as_str));
        texts.extend(self.lesson.own_text.as_deref());

        let mut keepsakes: Vec<Keepsake> = texts.into_iter().map(Keepsake::Text).collect();
        keepsakes.extend(self.plots.iter().map(Keepsake::Plot));
        keepsakes.extend(self.pins.iter().map(|pin| Keepsake::Pin(pin)));
        if !self.lesson.notebook.contains(&self.notebook) {
            let unknown = self.lesson.experiment.hidden.as_ref().map(|_| self.seed);
            keepsakes.push(Keepsake::Notebook(&self.notebook, unknown));
        }
        keepsakes
    }

    fn is_from_the_lesson(&self, text: &str) -> bool {
        let exercise = self.lesson.exercise.as_ref();
        exercise.is_some_and(|exercise| exercise.starter == text || exercise.solution == text)
            || self.lesson.stages.iter().any(|stage| stage.text == text)
    }

    /// Whether `next` lacks anything of the user's own.
    pub fn loses_work_to(&self, next: &Self) -> bool {
        let kept = next.keepsakes();
        let is_lost = |keepsake: Keepsake| !kept.iter().any(|each| each.contains(keepsake));
        let is_suggested = self.lesson.suggestions.iter().any(|each| self.is_running(each));
        let loses_a_constant = self
            .settings
            .constants()
            .any(|(id, setting)| setting != self.home_of(id) && *setting != next.settings[id]);
        self.keepsakes().into_iter().any(is_lost) || loses_a_constant && !is_suggested
    }
}
