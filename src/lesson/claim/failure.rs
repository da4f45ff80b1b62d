//! Why a claim does not hold, with the words for it.

use crate::parse::Refusal;
use crate::sim::{
    ProbeId, Unit,
    number::{rounded, with_unit},
};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Near,
    ApartFrom,
    AtLeast,
    AtMost,
    MoreThan,
    LessThan,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// In one of the cases of `vary`.
    With {
        case: String,
        failure: Box<Self>,
    },
    /// A script is refused, or has stopped the run.
    Script(Refusal),
    NeverReached {
        probe: ProbeId,
        value: f64,
        seconds: f64,
    },
    NothingToMeasure {
        seconds: f64,
    },
    Missed {
        measured: f64,
        relation: Relation,
        expected: f64,
        margin: f64,
        unit: Unit,
        seconds: f64,
    },
    /// An exercise's starter must fall short.
    SolvedAlready,
    EndsOtherwise,
}

impl Relation {
    pub(super) fn holds(self, measured: f64, expected: f64, margin: f64) -> bool {
        match self {
            Self::Near => (measured - expected).abs() <= margin,
            Self::ApartFrom => (measured - expected).abs() > margin,
            Self::AtLeast => measured >= expected,
            Self::AtMost => measured <= expected,
            Self::MoreThan => measured > expected + margin,
            Self::LessThan => measured < expected - margin,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::With { case, failure } => write!(f, "with {case}, {failure}"),
            Self::Script(refusal) => refusal.fmt(f),
            Self::NeverReached { probe, value, seconds } => {
                write!(f, "{probe} had not reached {value} after {} s", rounded(*seconds, 4))
            }
            Self::NothingToMeasure { seconds } => {
                write!(f, "there was nothing to measure at {} s", rounded(*seconds, 4))
            }
            Self::Missed { measured, relation, expected, margin, unit, seconds } => {
                let (factor, symbol) = unit.shown_as();
                let gap = with_unit(&rounded(margin * factor, 4), symbol);
                let wanted = match relation {
                    Relation::Near if *margin == 0.0 => "exactly".into(),
                    Relation::Near => format!("within {gap} of"),
                    Relation::ApartFrom => format!("further than {gap} from"),
                    Relation::AtLeast => "at least".into(),
                    Relation::AtMost => "at most".into(),
                    Relation::MoreThan if *margin == 0.0 => "more than".into(),
                    Relation::MoreThan => format!("over {gap} more than"),
                    Relation::LessThan if *margin == 0.0 => "less than".into(),
                    Relation::LessThan => format!("over {gap} less than"),
                };
                let [measured, expected] = told_apart([measured * factor, expected * factor])
                    .map(|text| with_unit(&text, symbol));
                write!(
                    f,
                    "it was {measured} at {} s, not {wanted} {expected}",
                    rounded(*seconds, 4)
                )
            }
            Self::EndsOtherwise => {
                f.write_str("the physics, or the file, has changed since it was made")
            }
            Self::SolvedAlready => f.write_str("it meets the goal already"),
        }
    }
}

/// In a few digits, unless those would make the two look the same.
fn told_apart(pair: [f64; 2]) -> [String; 2] {
    let short = pair.map(|value| rounded(value, 4));
    if short[0] != short[1] { short } else { pair.map(|value| value.to_string()) }
}
