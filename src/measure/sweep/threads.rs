//! A sweep's helpers on the desktop: threads.

use super::{
    Sweep,
    runner::{Outcome, Runner},
};
use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    mpsc::{Receiver, TryRecvError, sync_channel},
};

/// The threads wait once so many outcomes have not been collected, as under a hidden window.
const WAITING_MAX: usize = 8192;

/// Dropping it stops them.
pub(super) struct Helpers {
    outcomes: Receiver<Outcome>,
    is_wanted: Arc<AtomicBool>,
}

pub(super) fn cores() -> usize {
    // Asking the system takes too long to do in every frame.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

impl Helpers {
    /// Gives nothing if the system allows no more threads.
    pub fn start(sweep: &Arc<Sweep>, first_run: u64, count: usize) -> Option<Self> {
        let (sender, outcomes) = sync_channel(WAITING_MAX.min(sweep.run_count() as usize));
        let helpers = Self { outcomes, is_wanted: Arc::new(true.into()) };
        let next_run = Arc::new(AtomicU64::new(first_run));
        for _ in 0..count {
            let mut runner = Runner::new(sweep.clone(), next_run.clone(), 1);
            let (sender, is_wanted) = (sender.clone(), helpers.is_wanted.clone());
            let work = move || {
                runner.work(&|| is_wanted.load(Relaxed), &mut |outcome| _ = sender.send(outcome))
            };
            std::thread::Builder::new().spawn(work).ok()?;
        }
        Some(helpers)
    }

    /// Hands over what has come, and says whether more can.
    pub fn collect(
        &mut self,
        has_time: &dyn Fn() -> bool,
        deliver: &mut dyn FnMut(Outcome),
    ) -> bool {
        loop {
            match self.outcomes.try_recv() {
                Ok(outcome) => deliver(outcome),
                Err(error) => return error == TryRecvError::Empty,
            }
            if !has_time() {
                return true;
            }
        }
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        self.is_wanted.store(false, Relaxed);
    }
}
