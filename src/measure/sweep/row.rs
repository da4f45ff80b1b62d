//! Adding up the trials of a sweep.

use crate::parse::Refusal;
use crate::run::Side;

/// What the trials of one value on one board have come to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub value: Option<f64>,
    pub side: Side,
    pub measured: Statistics,
    pub theory: Statistics,
    /// Trials that ended with nothing to measure.
    pub empty: u64,
    /// Trials whose game was over before the time was up.
    pub over: u64,
    /// Trials that were meant to be whole games, and were still going then.
    pub cut_short: u64,
    pub faults: u64,
    pub first_fault: Option<Refusal>,
}

/// Welford's running mean and spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Statistics {
    pub count: u64,
    mean: f64,
    squares: f64,
}

/// How one trial ended on one board.
#[derive(Debug)]
pub(super) struct Outcome {
    pub measured: Result<Option<f64>, Refusal>,
    pub theory: Option<f64>,
    pub is_over: bool,
    pub is_cut_short: bool,
}

impl Statistics {
    fn add(&mut self, value: f64) {
        self.count += 1;
        let offset = value - self.mean;
        self.mean += offset / self.count as f64;
        self.squares += offset * (value - self.mean);
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The sample's standard deviation, which for one trial is 0.
    pub fn sd(&self) -> Option<f64> {
        (self.count > 0).then(|| (self.squares / (self.count - 1).max(1) as f64).sqrt())
    }
}

impl Row {
    pub(super) fn add(&mut self, outcome: Outcome) {
        match outcome.measured {
            Ok(Some(value)) => self.measured.add(value),
            Ok(None) => self.empty += 1,
            Err(fault) => {
                self.faults += 1;
                self.first_fault.get_or_insert(fault);
                return;
            }
        }
        if let Some(value) = outcome.theory {
            self.theory.add(value);
        }
        self.over += u64::from(outcome.is_over);
        self.cut_short += u64::from(outcome.is_cut_short);
    }

    pub fn is_begun(&self) -> bool {
        self.measured.count + self.empty + self.faults > 0
    }
}
