//! Works through a sweep in the background: on threads where there are any, and else in slices.

use super::{Row, Sweep, row::Outcome};
use crate::run::{Board, Job};
use std::{
    collections::BTreeMap,
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

/// Dropping it cancels the sweep.
pub struct SweepJob {
    shared: Arc<Shared>,
    threads: usize,
    /// The run that the caller's own thread is in the middle of.
    own_run: Option<(u64, Board)>,
}

struct Shared {
    sweep: Sweep,
    runs: u64,
    next_run: AtomicU64,
    is_cancelled: AtomicBool,
    results: Mutex<Results>,
}

/// Outcomes are added up in the order of their runs, whichever thread finishes first. So the sums
/// are the same, to the last bit, for any number of threads.
struct Results {
    rows: Vec<Row>,
    added: u64,
    has_faulted: bool,
    early: BTreeMap<u64, Outcome>,
}

impl Shared {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, current: &mut Option<(u64, Board)>, has_time: impl Fn() -> bool) {
        let goes_on = || !self.is_cancelled.load(Relaxed) && has_time();
        while !self.is_cancelled.load(Relaxed) {
            let Some((run, mut board)) = current.take().or_else(|| self.take_run()) else { return };
            if !board.play_while(&self.sweep.base.log, self.sweep.duration, goes_on) {
                *current = Some((run, board));
                return;
            }
            self.finish(run, self.sweep.outcome(run, &board));
            if !has_time() {
                return;
            }
        }
    }

    fn take_run(&self) -> Option<(u64, Board)> {
        let run = self.next_run.fetch_add(1, Relaxed);
        (run < self.runs).then(|| (run, self.sweep.start(run)))
    }

    fn finish(&self, run: u64, outcome: Outcome) {
        let Results { rows, added, has_faulted, early } = &mut *self.results();
        early.insert(run, outcome);
        while let Some(outcome) = early.remove(added) {
            let is_fault = outcome.measured.is_err();
            rows[(*added % self.sweep.row_count()) as usize].add(outcome, *has_faulted);
            *has_faulted |= is_fault;
            *added += 1;
        }
    }
}

impl SweepJob {
    /// As many as the machine runs at once. A browser has none.
    pub fn threads_available() -> usize {
        // Asking the system takes too long to do in every frame.
        static THREADS: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(0, usize::from));
        *THREADS
    }

    /// With no `threads`, nothing happens but in [`Job::work`].
    pub fn start(sweep: Sweep, threads: usize) -> Self {
        let shared = Arc::new(Shared {
            runs: sweep.row_count() * sweep.trials,
            next_run: AtomicU64::new(0),
            is_cancelled: AtomicBool::new(false),
            results: Mutex::new(Results {
                rows: sweep.empty_rows(),
                added: 0,
                has_faulted: false,
                early: BTreeMap::new(),
            }),
            sweep,
        });
        let mut runner = Self { shared, threads: 0, own_run: None };
        runner.use_threads(threads);
        runner
    }

    /// Starts as many more as it takes to have had `threads`.
    pub fn use_threads(&mut self, threads: usize) {
        while (self.threads as u64) < self.shared.runs.min(threads as u64) {
            let shared = self.shared.clone();
            std::thread::spawn(move || shared.work(&mut None, || true));
            self.threads += 1;
        }
    }

    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    pub fn sweep(&self) -> &Sweep {
        &self.shared.sweep
    }

    /// Runs done, and runs in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.shared.results().added, self.shared.runs)
    }

    pub fn is_finished(&self) -> bool {
        self.progress().0 == self.shared.runs
    }

    pub fn is_running(&self) -> bool {
        !self.is_finished() && !self.shared.is_cancelled.load(Relaxed)
    }

    /// The rows of a finished sweep, with no copy made.
    pub fn into_rows(self) -> Vec<Row> {
        assert!(self.is_finished());
        std::mem::take(&mut self.shared.results().rows)
    }

    /// As they stand so far.
    pub fn rows(&self) -> Vec<Row> {
        self.shared.results().rows.clone()
    }
}

impl Job for SweepJob {
    /// Lends the caller's thread.
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        self.shared.work(&mut self.own_run, has_time);
    }

    fn is_done(&self) -> bool {
        !self.is_running()
    }
}

impl Drop for SweepJob {
    fn drop(&mut self) {
        self.cancel();
    }
}
