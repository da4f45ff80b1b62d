//! Many runs of one experiment: over values of its constants, and over seeds.

mod job;
mod order;
mod results;
mod runner;
mod table;
#[cfg(not(target_arch = "wasm32"))]
mod threads;
mod variation;
#[cfg(target_arch = "wasm32")]
mod workers;

pub use job::SweepJob;
pub use order::Assignment;
pub use results::{Results, Row, Trial};
pub use runner::Finish;
pub use table::{Detail, SweepTable};
pub use variation::{Variation, Varied, check_size, checked_range};

use super::{Gauge, Quantity};
use crate::parse::{Refusal, names};
use crate::run::{Experiment, Side, Time};
use crate::sim::{ProbeId, Value};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

pub const MEASURES_MAX: usize = 8;
/// Every reading is kept, for the percentiles.
const READINGS_MAX: u64 = 4_000_000;

/// What is read from each run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    pub quantity: Quantity,
    /// A probe for the value that a formula expects.
    pub theory: Option<ProbeId>,
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Reading {
    /// As soon as there is a value. The run ends there, unless another measure needs it.
    First,
    Last,
}

/// How each set-up is tried.
#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub measures: Vec<Measure>,
    pub trials: u64,
    pub duration: Time,
}

/// A point is a value for each varied constant. A row is a point on one board, and a trial is a row with one seed.
#[derive(Clone, Debug)]
pub struct Sweep {
    base: Experiment,
    pub varied: Vec<Varied>,
    /// One point after another.
    values: Vec<Value>,
    /// The points in the order in which they are run.
    order: Vec<u32>,
    /// Each point's place in that order.
    turns: Vec<u32>,
    pub sides: Vec<Side>,
    pub method: Method,
    /// The seeds count up from this.
    pub first_seed: u64,
    /// One for each measure.
    pub gauges: Vec<Gauge>,
}

impl Measure {
    /// The last reading, with nothing to compare it to.
    pub fn of(quantity: impl Into<Quantity>) -> Self {
        Self { quantity: quantity.into(), theory: None, reading: Reading::Last }
    }
}

impl Method {
    pub fn of(measure: Measure, trials: u64, duration: Time) -> Self {
        Self { measures: vec![measure], trials, duration }
    }
}

impl Sweep {
    /// Over every combination of the values of up to two constants. The second changes faster.
    pub fn new(
        base: Experiment,
        variations: &[Variation],
        method: Method,
    ) -> Result<Self, Refusal> {
        let varied = variations.iter().map(|variation| variation.varied).collect();
        match variations {
            [] => Self::at(base, varied, Vec::new(), method),
            [only] => Self::at(base, varied, only.values().into(), method),
            [first, second] if first.varied.overlaps(second.varied) => {
                Err(Refusal::GivenTwice(first.varied.constant.name()))
            }
            [first, second] => {
                let [across, up] = [first, second].map(|variation| variation.values().len());
                check_size(across as u64 * up as u64, method.trials)?;
                let mut values = Vec::new();
                for x in first.values() {
                    values.extend(second.values().iter().flat_map(|y| [x.clone(), y.clone()]));
                }
                let mut sweep = Self::at(base, varied, values, method)?;
                sweep.run_in_order(coarse_first(across, up));
                Ok(sweep)
            }
            _ => Err(Refusal::TooManyVaried),
        }
    }

    /// Over the points that `values` lists, one after another.
    pub fn at(
        mut base: Experiment,
        varied: Vec<Varied>,
        values: Vec<Value>,
        method: Method,
    ) -> Result<Self, Refusal> {
        let points = values.len().checked_div(varied.len()).unwrap_or(1);
        check_size(points as u64, method.trials)?;
        if method.measures.len() > MEASURES_MAX {
            return Err(Refusal::TooManyMeasures { max: MEASURES_MAX });
        } else if (points * method.measures.len()) as u64 * method.trials > READINGS_MAX {
            return Err(Refusal::TooManyReadings);
        }
        for (place, Varied { constant, side }) in varied.iter().enumerate() {
            base.check_settable((*constant).into())?;
            // With the swept constant's present value out of it, moving its slider gives an equal sweep.
            base.set_throughout((*constant).into(), *side, values[place].clone());
            let constant = base.schema().constant(names::constant(base.schema(), constant.name())?);
            if !values[place..].iter().step_by(varied.len()).all(|value| constant.allows(value)) {
                return Err(Refusal::ValuesOutdated(constant.id));
            }
        }
        let gauges = method.measures.iter().map(|measure| measure.quantity.gauge(&base));
        Ok(Self {
            gauges: gauges.collect::<Result<_, _>>()?,
            sides: base.sides().into(),
            first_seed: base.seed,
            order: (0..points as u32).collect(),
            turns: (0..points as u32).collect(),
            base,
            varied,
            values,
            method,
        })
    }

    fn run_in_order(&mut self, order: Vec<u32>) {
        for (turn, point) in (0..).zip(&order) {
            self.turns[*point as usize] = turn;
        }
        self.order = order;
    }

    /// Leaves the other board out.
    pub fn on(mut self, side: Side) -> Self {
        self.sides = vec![side];
        self
    }

    /// What the varied constants are varied around.
    pub fn base(&self) -> &Experiment {
        &self.base
    }

    pub fn row_count(&self) -> usize {
        self.order.len() * self.sides.len()
    }

    pub fn run_count(&self) -> u64 {
        self.row_count() as u64 * self.method.trials
    }

    /// A row's value of each varied constant.
    pub fn values_of(&self, row: usize) -> &[Value] {
        &self.values[row / self.sides.len() * self.varied.len()..][..self.varied.len()]
    }

    pub fn side_of(&self, row: usize) -> Side {
        self.sides[row % self.sides.len()]
    }

    pub fn seed_of(&self, trial: u64) -> u64 {
        (self.first_seed + trial) & Experiment::SEED_MAX
    }

    /// Runs go through every row before the next seed, so that the whole picture appears early.
    fn row_and_trial(&self, run: u64) -> (usize, u64) {
        let turn = (run % self.row_count() as u64) as usize;
        let sides = self.sides.len();
        (self.order[turn / sides] as usize * sides + turn % sides, run / self.row_count() as u64)
    }

    /// The run that is a row's first trial.
    fn first_run_of(&self, row: usize) -> usize {
        let sides = self.sides.len();
        self.turns[row / sides] as usize * sides + row % sides
    }

    pub fn experiment(&self, row: usize, trial: u64) -> Experiment {
        let mut experiment = self.base.clone();
        for (varied, value) in self.varied.iter().zip(self.values_of(row)) {
            experiment.settings.set(varied.constant, varied.side, value.clone());
        }
        if let Some(hidden) = &mut experiment.hidden {
            hidden.seed = Some(self.base.seed);
        }
        experiment.seed = self.seed_of(trial);
        experiment
    }
}

/// All else follows from these.
impl PartialEq for Sweep {
    fn eq(&self, other: &Self) -> bool {
        (&self.base, &self.varied, &self.values) == (&other.base, &other.varied, &other.values)
            && (&self.sides, &self.method) == (&other.sides, &other.method)
            && self.first_seed == other.first_seed
    }
}

/// Of `count` values in a line, every `stride`th and the last.
pub fn is_on_coarse_grid(index: usize, count: usize, stride: usize) -> bool {
    index.is_multiple_of(stride) || index + 1 == count
}

/// The points of a grid, such that each coarser grid within it is whole before the next finer one is begun.
fn coarse_first(across: usize, up: usize) -> Vec<u32> {
    let coarseness = |index: usize, count: usize| {
        if index + 1 == count { usize::BITS } else { index.trailing_zeros() }
    };
    let mut order: Vec<u32> = (0..(across * up) as u32).collect();
    order.sort_unstable_by_key(|point| {
        let [x, y] = [*point as usize / up, *point as usize % up];
        (Reverse(coarseness(x, across).min(coarseness(y, up))), *point)
    });
    order
}
