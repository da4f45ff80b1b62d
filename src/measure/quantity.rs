//! What can be measured in a run: a probe, how long the run lasted, or a formula of those and the constants.

use crate::parse::{Place, Refusal, names};
use crate::run::{Board, Experiment};
use crate::script::Formula;
use crate::sim::{ConstantId, ProbeId, ProbeInfo, Unit, constant::same_name, id::intern};
use std::{fmt, sync::Arc};

const SECONDS: &str = "seconds";
/// `formula.wind / 2` is that formula, even while no script plots a wind.
const FORMULA_PREFIX: &str = "formula.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Probe(ProbeId),
    Seconds,
    Formula(&'static str),
}

/// A quantity that is ready to be read from the boards of one experiment.
#[derive(Clone)]
pub struct Gauge {
    /// Its name and its unit.
    pub info: ProbeInfo,
    /// One for a plain quantity, and one for each name that a formula could use.
    terms: Vec<Term>,
    formula: Option<Arc<Formula>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Term {
    Probe(ProbeId),
    Seconds,
    Constant(ConstantId),
}

impl Quantity {
    /// As someone typed it, or as [`Self::key`] wrote it.
    pub fn parse(experiment: &Experiment, typed: &str) -> Result<Self, Refusal> {
        let typed = typed.trim();
        if let Some(text) = typed.strip_prefix(FORMULA_PREFIX) {
            return Ok(Self::Formula(intern(text)));
        }
        let is_a_name = typed.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_a_term = terms_of(experiment).iter().any(|term| term.name() == typed);
        match experiment.probe(typed) {
            Ok(probe) => Ok(Self::Probe(probe)),
            Err(_) if same_name(typed, SECONDS) => Ok(Self::Seconds),
            Err(refusal) if is_a_name && !is_a_term => Err(refusal),
            Err(_) => {
                compile(typed, &terms_of(experiment))?;
                Ok(Self::Formula(intern(typed)))
            }
        }
    }

    /// The text by which [`Self::parse`] finds it, whatever becomes of the scripts.
    pub fn key(self, experiment: &Experiment) -> String {
        match self {
            Self::Probe(probe) => experiment.key_of(probe),
            Self::Formula(text) if Self::parse(experiment, text) != Ok(self) => {
                format!("{FORMULA_PREFIX}{text}")
            }
            _ => self.name().into(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Probe(probe) => probe.name(),
            Self::Seconds => SECONDS,
            Self::Formula(text) => text,
        }
    }

    pub fn gauge(self, experiment: &Experiment) -> Result<Gauge, Refusal> {
        let described = |unit, meaning: &str| ProbeInfo {
            label: Some(self.name()),
            unit,
            meaning: meaning.into(),
            ..ProbeInfo::plotted(ProbeId::new(self.name()))
        };
        Ok(match self {
            Self::Probe(probe) => {
                let settings = experiment.last_settings();
                let info = settings.schema().probe(settings.proper_id(probe)).into_owned();
                Gauge { info, terms: vec![Term::Probe(probe)], formula: None }
            }
            Self::Seconds => {
                let info = described(Unit::Symbol("s".into()), "How long the run lasted");
                Gauge { info, terms: vec![Term::Seconds], formula: None }
            }
            Self::Formula(text) => {
                let terms = terms_of(experiment);
                let formula = compile(text, &terms)?;
                let info = match formula.gives_truth() {
                    true => described(Unit::Share, "The share of runs at whose end this is true"),
                    false => described(Unit::Symbol(String::new()), "Worked out as a run ends"),
                };
                Gauge { info, terms, formula: Some(formula) }
            }
        })
    }
}

impl From<ProbeId> for Quantity {
    fn from(probe: ProbeId) -> Self {
        Self::Probe(probe)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Gauge {
    /// `None` while there is nothing to measure.
    pub fn read(&self, board: &Board) -> Option<f64> {
        let Some(formula) = &self.formula else { return self.terms[0].read(board) };
        // Some probes are slow, so only those that it mentions are read.
        let mut values = vec![None; self.terms.len()];
        for place in formula.names_used() {
            values[*place] = self.terms[*place].read(board);
        }
        formula.value(&values)
    }

    /// Whether it depends on how long the run lasted.
    pub fn is_timed(&self) -> bool {
        let used = self.formula.as_ref().map_or(&[0][..], |formula| formula.names_used());
        used.iter().any(|place| self.terms[*place] == Term::Seconds)
    }
}

impl fmt::Debug for Gauge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.info.fmt(f)
    }
}

impl Term {
    fn name(&self) -> &'static str {
        match self {
            Self::Probe(probe) => probe.name(),
            Self::Seconds => SECONDS,
            Self::Constant(constant) => constant.name(),
        }
    }

    fn read(self, board: &Board) -> Option<f64> {
        match self {
            Self::Probe(probe) => board.probe(probe),
            Self::Seconds => Some(board.time().seconds()),
            Self::Constant(constant) => board.settings[constant].on(board.side).number(),
        }
    }
}

/// Where two have one name, a formula means the later: a probe wins.
fn terms_of(experiment: &Experiment) -> Vec<Term> {
    let last = experiment.afresh(experiment.last_settings());
    let numbers = last.shown_constants().filter(|id| last.schema().constant(*id).is_number());
    let mut terms: Vec<Term> = numbers.map(Term::Constant).collect();
    terms.push(Term::Seconds);
    terms.extend(last.shown_probes().into_iter().map(Term::Probe));
    terms
}

fn compile(text: &str, terms: &[Term]) -> Result<Arc<Formula>, Refusal> {
    let names: Vec<&str> = terms.iter().map(Term::name).collect();
    Formula::remembered(text, &names)
        .map_err(|message| Refusal::Formula(message).within(Place::Formula(names::shortened(text))))
}
