//! A sweep's helpers in a browser: Web Workers, which web/workers.js keeps.

use super::{Sweep, runner::Outcome};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = tweaklabWorkers)]
extern "C" {
    #[wasm_bindgen(js_name = cores)]
    fn core_count() -> usize;
    /// Gives the job's number.
    fn start(
        program: &JsValue,
        bindings: &JsValue,
        order: &str,
        first_run: u32,
        count: usize,
    ) -> u32;
    /// The oldest report that has not been taken.
    fn take(job: u32) -> Option<String>;
    #[wasm_bindgen(js_name = haveFailed)]
    fn have_failed() -> bool;
    fn stop(job: u32);
}

#[wasm_bindgen]
extern "C" {
    /// The address of the JavaScript that loads this program.
    #[wasm_bindgen(thread_local_v2, js_namespace = ["import", "meta"], js_name = url)]
    static BINDINGS: JsValue;
}

/// Dropping it stops them.
pub(super) struct Helpers {
    job: u32,
}

pub(super) fn cores() -> usize {
    core_count()
}

impl Helpers {
    /// Gives nothing if workers cannot do this sweep.
    pub fn start(sweep: &Arc<Sweep>, first_run: u64, count: usize) -> Option<Self> {
        let order = sweep.to_order().filter(|_| !have_failed())?;
        let job = BINDINGS.with(|bindings| {
            start(&wasm_bindgen::module(), bindings, &order, first_run as u32, count)
        });
        Some(Self { job })
    }

    /// Hands over what has come, and says whether more can.
    pub fn collect(
        &mut self,
        has_time: &dyn Fn() -> bool,
        deliver: &mut dyn FnMut(Outcome),
    ) -> bool {
        while let Some(report) = take(self.job) {
            let outcomes: Vec<Outcome> = serde_json::from_str(&report).expect("a worker wrote it");
            outcomes.into_iter().for_each(&mut *deliver);
            if !has_time() {
                break;
            }
        }
        !have_failed()
    }
}

impl Drop for Helpers {
    fn drop(&mut self) {
        stop(self.job);
    }
}
