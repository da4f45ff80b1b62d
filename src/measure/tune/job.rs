//! Makes the runs that a search asks for.

use super::{
    Brief, Verdict,
    search::{Candidate, Found, Phase, Request, Search},
};
use crate::measure::sweep::{Method, Results, Sweep, SweepJob};
use crate::parse::Refusal;
use crate::run::{Job, Side};
use crate::sim::Value;

/// Dropping it cancels the search.
pub struct TuneJob {
    pub brief: Brief,
    search: Search,
    helpers: usize,
    in_hand: Option<(Request, SweepJob)>,
    earlier_runs: u64,
    /// Why the first candidate that gave nothing gave nothing.
    first_trouble: Option<Refusal>,
    /// Set once it is done.
    pub verdict: Option<Result<Verdict, Refusal>>,
}

impl TuneJob {
    pub fn new(brief: Brief, helpers: usize) -> Self {
        let aims = brief.goals.iter().map(|goal| goal.aim).collect();
        let search = Search::new(brief.free.clone(), aims, brief.trials);
        Self {
            brief,
            search,
            helpers,
            in_hand: None,
            earlier_runs: 0,
            first_trouble: None,
            verdict: None,
        }
    }

    /// Every candidate so far, in order.
    pub fn tried(&self) -> &[Candidate] {
        &self.search.tried
    }

    pub fn progress_in_words(&self) -> String {
        let doing = match self.in_hand.as_ref().map(|(request, _)| request.phase) {
            None | Some(Phase::Scanning) => "Scanning the ranges",
            Some(Phase::Searching) => "Searching",
            Some(Phase::Refining) => "Refining with more seeds",
            Some(Phase::Judging) => "Judging on fresh seeds",
        };
        format!("{doing}… {} runs", self.runs())
    }

    pub fn runs(&self) -> u64 {
        self.earlier_runs + self.in_hand.as_ref().map_or(0, |(_, job)| job.results().done())
    }

    fn ask_the_search(&mut self) {
        match self.search.go() {
            Ok(found) => self.verdict = Some(self.verdict_on(found)),
            Err(request) => match self.sweep_for(&request) {
                Ok(sweep) => self.in_hand = Some((request, SweepJob::new(sweep, self.helpers))),
                Err(refusal) => self.verdict = Some(Err(refusal)),
            },
        }
    }

    fn verdict_on(&mut self, found: Found) -> Result<Verdict, Refusal> {
        let trouble =
            || self.first_trouble.take().expect("a candidate with no estimates has its trouble");
        Verdict::of(&self.brief, found).ok_or_else(trouble)
    }

    fn sweep_for(&self, request: &Request) -> Result<Sweep, Refusal> {
        let Brief { base, free, goals, duration, .. } = &self.brief;
        let method = Method {
            measures: goals.iter().map(|goal| goal.measure).collect(),
            trials: request.seeds.end - request.seeds.start,
            duration: *duration,
        };
        let varied = free.iter().map(|free| free.constant.into()).collect();
        let values = request.candidates.iter().flatten().copied().map(Value::Number).collect();
        let mut sweep = Sweep::at(base.clone(), varied, values, method)?.on(Side::A);
        sweep.first_seed += request.seeds.start;
        Ok(sweep)
    }

    fn take_in(&mut self, request: Request, results: &Results) {
        self.earlier_runs += results.done();
        for (row, values) in request.candidates.into_iter().enumerate() {
            let seeds = request.seeds.clone();
            let mut candidate = Candidate {
                values,
                seeds,
                estimates: None,
                is_noisy: false,
                cut_short: 0,
                empty: 0,
            };
            let mut estimates = Vec::new();
            for (place, goal) in self.brief.goals.iter().enumerate() {
                let summed = results.row(row, place);
                candidate.is_noisy |= summed.measured.sd() > Some(0.0);
                candidate.cut_short = summed.cut_short;
                candidate.empty = candidate.empty.max(summed.empty);
                // Or the search would favour values at which only a few lucky runs count.
                let has_enough =
                    request.phase == Phase::Judging || summed.empty <= summed.measured.count();
                match (summed.measured.estimate(goal.average), &results.first_fault) {
                    (_, Some(fault)) if summed.faults > 0 => {
                        self.first_trouble.get_or_insert(Refusal::CandidatesFault(fault.clone()));
                    }
                    (Some(estimate), _) if has_enough => estimates.push(estimate),
                    _ => {
                        _ = self
                            .first_trouble
                            .get_or_insert(Refusal::SeldomAValue(goal.measure.quantity.name()))
                    }
                }
            }
            candidate.estimates = Some(estimates).filter(|all| all.len() == self.brief.goals.len());
            self.search.add(candidate);
        }
    }
}

impl Job for TuneJob {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        while !self.is_done() {
            if self.in_hand.is_none() {
                self.ask_the_search();
            }
            if let Some((_, job)) = &mut self.in_hand {
                job.work(has_time);
            }
            let Some((request, job)) = self.in_hand.take_if(|(_, job)| job.is_done()) else {
                return;
            };
            self.take_in(request, job.results());
            self.ask_the_search();
            if !has_time() {
                return;
            }
        }
    }

    fn is_done(&self) -> bool {
        self.verdict.is_some()
    }
}
