//! Finding constants that meet some goals. search.rs is the method.

mod charts;
mod free;
mod goal;
mod job;
mod matching;
mod search;
mod simplex;
mod surface;
mod verdict;

pub use free::Free;
pub use goal::{Aim, Goal};
pub use job::TuneJob;
pub use matching::{Match, MatchJob};
pub use search::Candidate;
pub use verdict::Verdict;

use super::{
    Quantity,
    sweep::{MEASURES_MAX, Measure},
};
use crate::parse::Refusal;
use crate::run::{Experiment, Time};
use crate::sim::Value;
use serde::{Deserialize, Serialize};

const FREE_MAX: usize = 8;
pub const TRIALS: u64 = 100;
/// A search makes some hundred times as many runs.
const TRIALS_MAX: u64 = 10_000;

/// What is asked, as it was typed. A lesson and a preset write it so.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct TuneFields {
    /// Each is `NAME=FROM:TO`.
    pub free: Vec<String>,
    pub goals: Vec<String>,
    pub trials: Option<u64>,
    pub seconds: Option<f64>,
}

/// The same, checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    /// With the free constants at the low ends of their ranges, so that their present values are no part of it.
    base: Experiment,
    pub free: Vec<Free>,
    pub goals: Vec<Goal>,
    trials: u64,
    pub duration: Time,
}

impl Brief {
    /// `measure_of` says how the lesson reads a quantity. Runs last for `duration`, unless the fields say otherwise.
    pub fn new(
        fields: &TuneFields,
        mut base: Experiment,
        measure_of: &dyn Fn(Quantity) -> Measure,
        duration: Time,
    ) -> Result<Self, Refusal> {
        let duration = fields.seconds.map_or(Ok(duration), Time::checked)?;
        let trials = fields.trials.unwrap_or(TRIALS);
        let typed_goals: Vec<&String> =
            fields.goals.iter().filter(|goal| !goal.trim().is_empty()).collect();
        if !(1..=FREE_MAX).contains(&fields.free.len()) {
            return Err(Refusal::FreeCount { max: FREE_MAX });
        } else if !(1..=MEASURES_MAX).contains(&typed_goals.len()) {
            return Err(Refusal::GoalCount { max: MEASURES_MAX });
        } else if !(1..=TRIALS_MAX).contains(&trials) {
            return Err(Refusal::TuneTrials { max: TRIALS_MAX });
        }

        let mut free: Vec<Free> = Vec::new();
        for text in &fields.free {
            let next = Free::parse(&base, text)?;
            if free.iter().any(|each| each.constant == next.constant) {
                return Err(Refusal::GivenTwice(next.constant.name()));
            }
            free.push(next);
        }
        let mut goals: Vec<Goal> = Vec::new();
        for text in typed_goals {
            let next = Goal::parse(text, &base, measure_of, duration)?;
            if let Some(earlier) = goals.iter().find(|goal| goal.contradicts(&next)) {
                return Err(Refusal::GoalsConflict(earlier.text.clone(), next.text));
            }
            goals.push(next);
        }
        for each in &free {
            base.set_throughout(each.constant.into(), None, Value::Number(each.from));
        }
        Ok(Self { base, free, goals, trials, duration })
    }

    /// Whether it asks the same of the same game, wherever the free constants stand now.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        let ranges = |brief: &Self| -> Vec<_> {
            brief.free.iter().map(|free| (free.constant, free.from, free.to)).collect()
        };
        (&self.base, &self.goals, self.trials, self.duration)
            == (&other.base, &other.goals, other.trials, other.duration)
            && ranges(self) == ranges(other)
    }
}
