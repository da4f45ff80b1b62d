//! Running the simulation to see whether a claim holds.

use super::{Case, Claim, Expected, Failure, Relation, Tolerance, Until, Verdict};
use crate::measure::Gauge;
use crate::run::{Board, Experiment, Job, Time};

/// A claim being measured.
pub struct Measurement {
    claim: Claim,
    /// As far as it has got.
    pub verdict: Verdict,
    run: Option<CaseRun>,
}

/// One seed of the case in hand.
struct CaseRun {
    /// There is none if the case lacks a name that the claim's formula has.
    gauge: Option<Gauge>,
    boards: Vec<Board>,
    now: Time,
    /// Unknown while it waits for `until`.
    end: Option<Time>,
    next_test: Time,
    earlier_seeds: u64,
    earlier_sum: f64,
}

impl CaseRun {
    fn new(claim: &Claim, case: &Case, earlier_seeds: u64, earlier_sum: f64) -> Self {
        let seed = (case.experiment.seed + earlier_seeds) & Experiment::SEED_MAX;
        Self {
            gauge: claim.quantity.gauge(&case.experiment).ok(),
            boards: Board::all_of(&Experiment { seed, ..case.experiment.clone() }),
            now: Time::ZERO,
            end: claim.until.is_none().then_some(claim.duration),
            next_test: claim.every.unwrap_or(Time::NEVER),
            earlier_seeds,
            earlier_sum,
        }
    }

    /// Over this seed and those before it.
    fn sum(&self, claim: &Claim) -> Option<f64> {
        Some(self.earlier_sum + self.gauge.as_ref()?.read(&self.boards[claim.side as usize])?)
    }

    fn mean(&self, claim: &Claim) -> Option<f64> {
        Some(self.sum(claim)? / (self.earlier_seeds + 1) as f64)
    }

    /// Takes one step of the claim's board, and says whether the case has held to its end.
    fn step(&mut self, claim: &Claim, case: &Case) -> Result<bool, Failure> {
        let board = &self.boards[claim.side as usize];
        if let (None, Some(Until { probe, value, after })) = (self.end, claim.until) {
            if board.probe(probe).is_some_and(|reading| reading >= value) {
                self.end = Some(self.now + after);
            } else if self.now >= claim.duration || board.has_stopped() {
                return Err(Failure::NeverReached { probe, value, seconds: self.now.seconds() });
            }
        }
        let next_step = board.time_of(board.tick_at(self.now) + 1);
        self.now = match self.end {
            None => next_step,
            Some(end) if board.has_stopped() => end,
            Some(end) => end.min(next_step),
        };
        for board in &mut self.boards {
            board.play(&[], self.now, |_| {});
        }
        if let Some(fault) = self.boards.iter().find_map(Board::fault) {
            return Err(Failure::Script(fault));
        }

        let has_ended = self.end == Some(self.now);
        let seeds = self.earlier_seeds + 1;
        if has_ended
            && seeds < claim.trials
            && let Some(sum) = self.sum(claim)
        {
            *self = Self::new(claim, case, seeds, sum);
            return Ok(false);
        }
        if has_ended || self.now >= self.next_test {
            self.next_test = self.next_test + claim.every.unwrap_or_default();
            for (relation, expected) in &case.tests {
                self.test(claim, *relation, *expected)?;
            }
        }
        Ok(has_ended)
    }

    fn test(&self, claim: &Claim, relation: Relation, expected: Expected) -> Result<(), Failure> {
        let seconds = self.now.seconds();
        let expected = match expected {
            Expected::Number(number) => Some(number),
            Expected::Probe(side, probe) => self.boards[side as usize].probe(probe),
        };
        let (Some(measured), Some(expected), Some(gauge)) =
            (self.mean(claim), expected, &self.gauge)
        else {
            return Err(Failure::NothingToMeasure { seconds });
        };
        let margin = match claim.tolerance {
            Tolerance::Absolute(amount) => amount,
            Tolerance::Share(share) => share * expected.abs(),
        };
        if relation.holds(measured, expected, margin) {
            return Ok(());
        }
        let unit = gauge.info.unit.clone();
        Err(Failure::Missed { measured, relation, expected, margin, unit, seconds })
    }
}

impl Job for Measurement {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        let Self { claim, verdict, .. } = self;
        while let Some(case) = claim.cases.get(verdict.measured.len()) {
            let run = self.run.get_or_insert_with(|| CaseRun::new(claim, case, 0, 0.0));
            let outcome = run.step(claim, case);
            if outcome != Ok(false) {
                verdict.measured.push(run.mean(claim));
                self.run = None;
            }
            if let Err(failure) = outcome {
                verdict.failure.get_or_insert(match case.label.clone() {
                    Some(case) => Failure::With { case, failure: failure.into() },
                    None => failure,
                });
            }
            if !has_time() {
                return;
            }
        }
    }

    fn is_done(&self) -> bool {
        self.verdict.measured.len() == self.claim.cases.len()
    }
}

impl Claim {
    pub fn measure(&self) -> Verdict {
        let mut measurement = self.measurement(|_| {});
        measurement.finish();
        measurement.verdict
    }

    /// `change` is made to the experiment of each case.
    pub fn measurement(&self, change: impl Fn(&mut Experiment)) -> Measurement {
        let mut claim = self.clone();
        for case in &mut claim.cases {
            change(&mut case.experiment);
        }
        Measurement { claim, verdict: Verdict { measured: Vec::new(), failure: None }, run: None }
    }
}
