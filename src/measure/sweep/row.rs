//! Adding up the trials of a sweep.

use crate::parse::Refusal;
use crate::run::Side;

/// What the trials of one value on one board have come to. There may be two million, so it is kept small.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub value: Option<f64>,
    pub side: Side,
    pub measured: Statistics,
    theory_mean: f64,
    theory_count: u32,
    /// Trials that ended with nothing to measure.
    pub empty: u32,
    /// Trials whose game was over before the time was up.
    pub over: u32,
    /// Trials that were meant to be whole games, and were still going then.
    pub cut_short: u32,
    pub faults: u32,
    /// Only the row with the first fault of the whole sweep has this.
    pub first_fault: Option<Box<Refusal>>,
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
    pub(super) fn new(value: Option<f64>, side: Side) -> Self {
        Self { value, side, ..Self::default() }
    }

    pub(super) fn add(&mut self, outcome: Outcome, has_faulted_before: bool) {
        match outcome.measured {
            Ok(Some(value)) => self.measured.add(value),
            Ok(None) => self.empty += 1,
            Err(fault) => {
                self.faults += 1;
                if !has_faulted_before {
                    self.first_fault = Some(fault.into());
                }
                return;
            }
        }
        if let Some(value) = outcome.theory {
            self.theory_count += 1;
            self.theory_mean += (value - self.theory_mean) / f64::from(self.theory_count);
        }
        self.over += u32::from(outcome.is_over);
        self.cut_short += u32::from(outcome.is_cut_short);
    }

    pub fn theory(&self) -> Option<f64> {
        (self.theory_count > 0).then_some(self.theory_mean)
    }

    /// The trials that have ended, however they did.
    pub fn runs(&self) -> u64 {
        self.measured.count + u64::from(self.empty + self.faults)
    }
}
