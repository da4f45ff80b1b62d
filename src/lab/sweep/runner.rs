//! Works through a sweep in the background: on threads where there are any, and else in slices.

use super::{Outcome, Row, Sweep};
use crate::lab::Board;
use std::{
    collections::BTreeMap,
    sync::{
        Arc, LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

/// Dropping it cancels the sweep.
pub struct Runner {
    shared: Arc<Shared>,
    threads: usize,
    /// The job that the caller's own thread is in the middle of.
    own_job: Option<(u64, Board)>,
}

struct Shared {
    sweep: Sweep,
    jobs: u64,
    next_job: AtomicU64,
    is_cancelled: AtomicBool,
    results: Mutex<Results>,
}

/// Outcomes are added up in the order of their jobs, whichever thread finishes first. So the sums
/// are the same, to the last bit, for any number of threads.
struct Results {
    rows: Vec<Row>,
    added: u64,
    early: BTreeMap<u64, Outcome>,
}

impl Shared {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, current: &mut Option<(u64, Board)>, has_time: impl Fn() -> bool) {
        let goes_on = || !self.is_cancelled.load(Relaxed) && has_time();
        while !self.is_cancelled.load(Relaxed) {
            let Some((job, mut board)) = current.take().or_else(|| self.take_job()) else { return };
            if !board.play_while(&self.sweep.base.log, self.sweep.duration, goes_on) {
                return *current = Some((job, board));
            }
            self.finish(job, self.sweep.outcome(job, &board));
            if !has_time() {
                return;
            }
        }
    }

    fn take_job(&self) -> Option<(u64, Board)> {
        let job = self.next_job.fetch_add(1, Relaxed);
        (job < self.jobs).then(|| (job, self.sweep.start(job)))
    }

    fn finish(&self, job: u64, outcome: Outcome) {
        let Results { rows, added, early } = &mut *self.results();
        early.insert(job, outcome);
        while let Some(outcome) = early.remove(added) {
            rows[(*added % self.sweep.row_count()) as usize].add(outcome);
            *added += 1;
        }
    }
}

impl Runner {
    /// As many as the machine runs at once. A browser has none.
    pub fn threads_available() -> usize {
        // Asking the system takes too long to do in every frame.
        static THREADS: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(0, usize::from));
        *THREADS
    }

    /// With no `threads`, nothing happens but in [`Self::work`].
    pub fn start(sweep: Sweep, threads: usize) -> Self {
        let shared = Arc::new(Shared {
            jobs: sweep.row_count() * sweep.trials,
            next_job: AtomicU64::new(0),
            is_cancelled: AtomicBool::new(false),
            results: Mutex::new(Results {
                rows: sweep.empty_rows(),
                added: 0,
                early: BTreeMap::new(),
            }),
            sweep,
        });
        let mut runner = Self { shared, threads: 0, own_job: None };
        runner.use_threads(threads);
        runner
    }

    /// Starts as many more as it takes to have had `threads`.
    pub fn use_threads(&mut self, threads: usize) {
        while (self.threads as u64) < self.shared.jobs.min(threads as u64) {
            let shared = self.shared.clone();
            std::thread::spawn(move || shared.work(&mut None, || true));
            self.threads += 1;
        }
    }

    /// Lends the caller's thread, for as long as `has_time` holds.
    pub fn work(&mut self, has_time: impl Fn() -> bool) {
        self.shared.work(&mut self.own_job, has_time);
    }

    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Relaxed);
    }

    pub fn sweep(&self) -> &Sweep {
        &self.shared.sweep
    }

    /// Jobs done, and jobs in all.
    pub fn progress(&self) -> (u64, u64) {
        (self.shared.results().added, self.shared.jobs)
    }

    pub fn is_finished(&self) -> bool {
        self.progress().0 == self.shared.jobs
    }

    pub fn is_running(&self) -> bool {
        !self.is_finished() && !self.shared.is_cancelled.load(Relaxed)
    }

    /// As they stand so far.
    pub fn rows(&self) -> Vec<Row> {
        self.shared.results().rows.clone()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.cancel();
    }
}
