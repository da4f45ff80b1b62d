//! Works through a sweep: on helpers, which are threads or a browser's workers, or else in slices.

#[cfg(not(target_arch = "wasm32"))]
use super::threads::{Helpers, cores};
#[cfg(target_arch = "wasm32")]
use super::workers::{Helpers, cores};
use super::{
    Results, Sweep,
    runner::{Outcome, Runner},
};
use crate::run::Job;
use std::{collections::BTreeMap, sync::Arc};

/// Nothing happens before the first [`Job::work`]. Dropping it cancels the sweep.
pub struct SweepJob {
    results: Results,
    /// Outcomes are taken in the order of their runs, whichever helper finishes first. So the results
    /// are the same, to the last bit, for any number of helpers.
    early: BTreeMap<u64, Outcome>,
    helpers: usize,
    crew: Crew,
}

enum Crew {
    /// None is at work yet.
    Wanted,
    Helpers(Helpers),
    /// The caller lends its own thread.
    Caller(Box<Runner>),
    Gone,
}

impl SweepJob {
    /// As many threads as the machine runs at once.
    pub fn cores() -> usize {
        cores()
    }

    /// One core is left for the frames, if there is more than one.
    pub fn helpers_beside_a_window() -> usize {
        cores().saturating_sub(1).max(1)
    }

    pub fn new(sweep: Sweep, helpers: usize) -> Self {
        Self {
            results: Results::new(sweep.into()),
            early: BTreeMap::new(),
            helpers,
            crew: Crew::Wanted,
        }
    }

    /// Stops its helpers until the next [`Job::work`]. The runs that they had in hand are made again then.
    pub fn pause(&mut self) {
        if matches!(self.crew, Crew::Helpers(_)) {
            self.early.clear();
            self.crew = Crew::Wanted;
        }
    }

    pub fn cancel(&mut self) {
        self.crew = Crew::Gone;
    }

    pub fn sweep(&self) -> &Sweep {
        &self.results.sweep
    }

    /// As they stand so far.
    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn into_results(self) -> Results {
        self.results
    }

    fn go_on_alone(&self) -> Crew {
        let next_run = Arc::new(self.results.done().into());
        Crew::Caller(Runner::new(self.results.sweep.clone(), next_run, 1).into())
    }
}

impl Job for SweepJob {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        if matches!(self.crew, Crew::Wanted) {
            let first_run = self.results.done();
            let count = (self.sweep().run_count() - first_run).min(self.helpers as u64) as usize;
            let helpers = (count > 0)
                .then(|| Helpers::start(&self.results.sweep, first_run, count))
                .flatten();
            self.crew = helpers.map_or_else(|| self.go_on_alone(), Crew::Helpers);
        }
        let Self { results, early, crew, .. } = self;
        let mut deliver = |outcome: Outcome| {
            early.insert(outcome.run, outcome);
            while let Some(next) = early.remove(&results.done()) {
                results.add(next);
            }
        };
        let mut has_failed = false;
        match crew {
            Crew::Helpers(helpers) => has_failed = !helpers.collect(has_time, &mut deliver),
            Crew::Caller(runner) => _ = runner.work(has_time, &mut deliver),
            Crew::Wanted | Crew::Gone => {}
        }
        if self.results.is_whole() {
            self.crew = Crew::Gone;
        } else if has_failed {
            self.early.clear();
            self.crew = self.go_on_alone();
        }
    }

    fn is_done(&self) -> bool {
        matches!(self.crew, Crew::Gone)
    }
}
