//! Values in prose that follow the sliders: `{{GRAVITY}}`, `{{b_height}}` or `{{SPEED / 60}}`.

use crate::measure::notebook::B_PREFIX;
use crate::run::{Board, Experiment, Side};
use crate::script::{Formula, source::is_in_a_name};
use crate::sim::{
    ConstantId, ProbeId, Value,
    number::{rounded, with_unit},
};

const DIGITS: usize = 3;
/// For a probe that has no reading yet.
const NOT_YET: &str = "…";

/// Where live values are read from.
#[derive(Clone, Copy)]
pub struct Readings<'a> {
    /// The lesson's, which says what is hidden.
    pub given: &'a Experiment,
    pub boards: &'a [Board],
}

#[derive(Clone, Copy)]
enum Source {
    Constant(Side, ConstantId),
    Probe(Side, ProbeId),
}

impl Readings<'_> {
    /// Gives nothing if it is no formula of the lesson's constants and probes.
    pub fn words_for(&self, live: &str) -> Option<String> {
        if let Some(source) = self.source_of(live) {
            return Some(self.with_its_unit(source).replace(' ', "\u{a0}"));
        }
        let named = |name| Some((name, self.source_of(name)?));
        let (names, sources): (Vec<&str>, Vec<Source>) =
            live.split(|c| !is_in_a_name(c)).filter_map(named).unzip();
        let values: Vec<Option<f64>> =
            sources.into_iter().map(|source| self.number(source)).collect();
        let value = Formula::remembered(live, &names).ok()?.value(&values);
        Some(value.map_or(NOT_YET.into(), |value| rounded(value, DIGITS)))
    }

    /// The names are the lesson's own, so that they stay good whatever becomes of its script.
    fn source_of(&self, name: &str) -> Option<Source> {
        let (side, name) =
            name.strip_prefix(B_PREFIX).map_or((Side::A, name), |name| (Side::B, name));
        let schema = self.given.schema();
        let constant = self.given.shown_constants().find(|id| id.name() == name);
        let probe = || {
            schema
                .probes
                .keys()
                .find(|id| id.name().replace(' ', "_") == name && self.given.shows_probe(**id))
        };
        constant
            .map(|id| Source::Constant(side, id))
            .or_else(|| Some(Source::Probe(side, *probe()?)))
    }

    fn number(&self, source: Source) -> Option<f64> {
        match source {
            Source::Constant(side, id) => self.boards[0].settings[id].on(side).number(),
            Source::Probe(side, id) => self.boards.get(side as usize)?.probe(id),
        }
    }

    fn with_its_unit(&self, source: Source) -> String {
        let schema = self.given.schema();
        let words = match source {
            Source::Constant(side, id) => match self.boards[0].settings[id].on(side) {
                value @ Value::Number(_) => {
                    Some(with_unit(&value.to_string().replace('-', "−"), &schema.constant(id).unit))
                }
                Value::Choice(choice) if !choice.is_empty() => Some(choice.to_string()),
                _ => None,
            },
            Source::Probe(_, id) => {
                self.number(source).map(|value| schema.probe(id).unit.show(value))
            }
        };
        words.unwrap_or(NOT_YET.into())
    }
}
