//! A notebook's column, and where its numbers come from.

use crate::parse::{names, table::Heading};
use crate::run::{Board, Experiment, Side, scripts};
use crate::sim::{ConstantId, ProbeId, number::titled};
use unicode_xid::UnicodeXID;

/// Marks a column that is read from board B.
pub const B_PREFIX: &str = "b_";
/// Makes a column of the run's time. The bare word is free for a student's own numbers.
pub const TIME_KEY: &str = "run.time";

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub unit: String,
    pub source: Source,
    /// What makes this column again when it is typed.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Constant(Side, ConstantId),
    Probe(Side, ProbeId),
    Time,
    Formula(String),
    Typed,
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_xid_start) && text.chars().all(char::is_xid_continue)
}

/// The parts of `name [unit] = formula`.
pub(super) struct Named<'a> {
    pub name: &'a str,
    pub unit: Option<&'a str>,
    pub formula: &'a str,
}

/// Reads `name` or `name [unit]`.
fn with_its_unit(text: &str) -> Option<(&str, Option<&str>)> {
    let in_brackets = text.trim().strip_suffix(']').and_then(|text| text.split_once('['));
    let (name, unit) = in_brackets.map_or((text, None), |(name, unit)| (name, Some(unit.trim())));
    is_name(name.trim()).then_some((name.trim(), unit))
}

/// A formula with no name is its own.
pub(super) fn named(text: &str) -> Named<'_> {
    match text.split_once('=') {
        Some((left, formula))
            if !formula.starts_with('=')
                && let Some((name, unit)) = with_its_unit(left) =>
        {
            Named { name, unit, formula: formula.trim() }
        }
        _ => Named { name: text.trim(), unit: None, formula: text.trim() },
    }
}

impl Column {
    /// A constant's or a probe's name, a formula, or else a name for numbers that are typed in.
    pub(super) fn new(text: &str, experiment: &Experiment) -> Self {
        let text = text.trim();
        let column = |name: &str, unit: Option<&str>, source, text: String| Self {
            name: name.into(),
            unit: unit.unwrap_or_default().into(),
            source,
            text,
        };
        let in_full = |name: &str, unit: Option<&str>| {
            unit.map_or(name.into(), |unit| format!("{name} [{unit}]"))
        };
        if text == TIME_KEY {
            return column("time", Some("s"), Source::Time, text.into());
        } else if let Some(column) = Self::reading(text, experiment) {
            return column;
        } else if let Some((name, unit)) = with_its_unit(text) {
            return column(name, unit, Source::Typed, in_full(name, unit));
        }
        let Named { name, unit, formula } = named(text);
        let text =
            if name == text { text.into() } else { format!("{} = {formula}", in_full(name, unit)) };
        column(name, unit, Source::Formula(formula.into()), text)
    }

    /// Of a table that was brought in. Its name may be that of a probe too.
    pub(super) fn typed(Heading { name, unit }: &Heading, experiment: &Experiment) -> Self {
        Self::new(&format!("{name} [{unit}]"), experiment)
    }

    /// For a table that leaves the app.
    pub fn heading(&self) -> String {
        match &self.source {
            Source::Formula(formula) if *formula != self.name => {
                titled(&format!("{} = {formula}", self.name), &self.unit)
            }
            _ => titled(&self.name, &self.unit),
        }
    }

    fn reading(text: &str, experiment: &Experiment) -> Option<Self> {
        let schema = experiment.schema();
        let (side, prefix, bare) = match text.strip_prefix(B_PREFIX) {
            Some(bare) => (Side::B, B_PREFIX, bare),
            None => (Side::A, "", text),
        };
        let constant = scripts::constant_by_key(schema, bare).ok().filter(|constant| {
            let is_a_key = scripts::is_a_constant_key(bare);
            (is_name(bare) || is_a_key)
                && constant.is_number()
                && experiment.shows_constant(constant.id)
        });
        // A probe that the lesson hides can never be read, so its name is free for the student's own numbers.
        let own_probe = names::probe(schema, bare)
            .ok()
            .filter(|id| is_name(bare) && experiment.shows_probe(*id));
        // Where a constant and a probe differ only in their letter case, the case decides.
        let own_probe = own_probe.filter(|id| constant.is_none() || id.name() == bare);

        if let Some(id) = own_probe.or_else(|| scripts::plot_by_key(bare)) {
            return Some(Self {
                // A formula can use only a name that is one word.
                name: format!(
                    "{prefix}{}",
                    if schema.is_a_world() { id.name().replace(' ', "_") } else { id.to_string() }
                ),
                unit: schema.probe(id).unit.symbol().into(),
                source: Source::Probe(side, id),
                text: format!("{prefix}{}", experiment.key_of(id)),
            });
        }
        let id = constant?.id;
        // A script's slider stays in the notebook even while it is not in the script.
        let key = scripts::constant_key(id, experiment.game().constants.contains_key(&id));
        Some(Self {
            name: format!("{prefix}{id}"),
            unit: schema.constant(id).unit.clone(),
            source: Source::Constant(side, id),
            text: format!("{prefix}{key}"),
        })
    }

    /// What to type for a column of this probe: its name, if that is enough.
    pub fn name_to_offer(id: ProbeId, experiment: &Experiment) -> String {
        let name = id.name().replace(' ', "_");
        let is_enough = Self::new(&name, experiment).source == Source::Probe(Side::A, id);
        if is_enough { name } else { experiment.key_of(id) }
    }

    pub fn is_formula(&self) -> bool {
        matches!(self.source, Source::Formula(_))
    }

    /// What the boards show now, if it is a column of readings.
    pub(super) fn read(&self, boards: &[Board]) -> Option<f64> {
        match self.source {
            Source::Constant(side, id) => boards[0].settings[id].on(side).number(),
            Source::Probe(side, id) => {
                boards.get(side as usize)?.probe(id).filter(|value| value.is_finite())
            }
            Source::Time => Some(boards[0].time().seconds()),
            Source::Formula(_) | Source::Typed => None,
        }
    }
}
