//! What a sweep's runs have given so far.

use super::{Finish, Sweep, runner::Outcome};
use crate::measure::{Quantity, Statistics};
use crate::parse::Refusal;
use std::sync::Arc;

/// There may be two million runs, so each is kept in a few numbers, in the order of the runs.
#[derive(Clone)]
pub struct Results {
    pub sweep: Arc<Sweep>,
    /// Each run's readings, and then how long it lasted. NaN stands for no value.
    numbers: Vec<f64>,
    finishes: Vec<Finish>,
    pub first_fault: Option<String>,
}

/// One run.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// Counted from 0 in its row.
    pub number: u64,
    pub finish: Finish,
    numbers: &'a [f64],
}

/// What some trials come to, in one measure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub measured: Statistics,
    pub theory: Option<f64>,
    /// Trials that ended with nothing to measure.
    pub empty: usize,
    pub over: usize,
    pub cut_short: usize,
    pub faults: usize,
}

impl Trial<'_> {
    /// Of the measure at that place.
    pub fn value(&self, measure: usize) -> Option<f64> {
        Some(self.numbers[measure]).filter(|value| !value.is_nan())
    }

    pub fn seconds(&self) -> f64 {
        self.numbers[self.numbers.len() - 1]
    }
}

impl Row {
    /// The trials that have ended, however they did.
    pub fn runs(&self) -> usize {
        self.measured.count() + self.empty + self.faults
    }
}

impl Results {
    pub fn new(sweep: Arc<Sweep>) -> Self {
        Self { sweep, numbers: Vec::new(), finishes: Vec::new(), first_fault: None }
    }

    pub(super) fn add(&mut self, outcome: Outcome) {
        self.numbers.extend(outcome.readings.iter().map(|reading| reading.unwrap_or(f64::NAN)));
        self.numbers.push(outcome.seconds);
        self.finishes.push(outcome.finish);
        self.first_fault = self.first_fault.take().or(outcome.fault);
    }

    /// How many runs have ended.
    pub fn done(&self) -> u64 {
        self.finishes.len() as u64
    }

    pub fn is_whole(&self) -> bool {
        self.done() == self.sweep.run_count()
    }

    /// How many ended in that way.
    pub fn count_of(&self, finish: Finish) -> usize {
        self.finishes.iter().filter(|each| **each == finish).count()
    }

    /// How many gave a measure a value.
    fn count_with_value(&self, measure: usize) -> usize {
        self.numbers.chunks(self.width()).filter(|numbers| !numbers[measure].is_nan()).count()
    }

    /// How many ended with no fault, and yet with nothing to measure.
    pub fn count_empty(&self, measure: usize) -> usize {
        self.finishes.len() - self.count_with_value(measure) - self.count_of(Finish::Fault)
    }

    /// A quantity that no run has given a value.
    pub fn never_measured(&self) -> Option<Quantity> {
        let mut measures = self.sweep.method.measures.iter().enumerate();
        measures
            .find(|(place, _)| self.count_with_value(*place) == 0)
            .map(|(_, measure)| measure.quantity)
    }

    /// What has gone wrong with the runs, if anything has.
    pub fn trouble(&self) -> Option<Refusal> {
        match &self.first_fault {
            Some(first) => Some(Refusal::RunsFaulted {
                count: self.count_of(Finish::Fault),
                first: first.clone(),
            }),
            None => self.never_measured().map(|quantity| Refusal::NoValue(quantity.name())),
        }
    }

    /// How many numbers a run has.
    fn width(&self) -> usize {
        self.theory_place(self.sweep.gauges.len()) + 1
    }

    fn theory_place(&self, measure: usize) -> usize {
        let measures = &self.sweep.method.measures;
        measures.len() + measures[..measure].iter().filter(|each| each.theory.is_some()).count()
    }

    /// Those of a row that have ended.
    pub fn trials(&self, row: usize) -> impl Iterator<Item = Trial<'_>> + Clone {
        let width = self.width();
        let runs =
            (self.sweep.first_run_of(row)..self.finishes.len()).step_by(self.sweep.row_count());
        (0..).zip(runs).map(move |(number, run)| Trial {
            number,
            finish: self.finishes[run],
            numbers: &self.numbers[run * width..][..width],
        })
    }

    pub fn row(&self, row: usize, measure: usize) -> Row {
        self.sum_up(self.trials(row), measure)
    }

    pub fn sum_up<'a>(
        &self,
        trials: impl Iterator<Item = Trial<'a>> + Clone,
        measure: usize,
    ) -> Row {
        let statistics =
            |place| Statistics::of(trials.clone().filter_map(|trial| trial.value(place)));
        let count = |finish| trials.clone().filter(|trial| trial.finish == finish).count();
        let measured = statistics(measure);
        let has_theory = self.sweep.method.measures[measure].theory.is_some();
        Row {
            theory: has_theory.then(|| statistics(self.theory_place(measure)).mean()).flatten(),
            empty: trials.clone().count() - measured.count() - count(Finish::Fault),
            over: count(Finish::GameOver),
            cut_short: count(Finish::CutShort),
            faults: count(Finish::Fault),
            measured,
        }
    }
}
