//! Waiting for many runs, with a bar that shows only on a terminal.

use super::args::RunOptions;
use crate::measure::sweep::{Results, Sweep, SweepJob};
use crate::run::{Job, job::budget};
use indicatif::{ProgressBar, ProgressStyle};
use std::time::Duration;

const BAR: &str = "{wide_bar} {percent:>3} %, {eta} left";

impl RunOptions {
    pub fn helpers(&self) -> usize {
        self.threads.map_or(SweepJob::cores(), usize::from)
    }
}

pub fn bar(length: u64) -> ProgressBar {
    ProgressBar::new(length)
        .with_style(ProgressStyle::with_template(BAR).expect("the template is valid"))
}

/// `report` is called now and then.
pub fn wait_for<J: Job>(job: &mut J, template: &str, mut report: impl FnMut(&mut J, &ProgressBar)) {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    while !job.is_done() {
        job.work(&budget(50));
        report(job, &bar);
        std::thread::sleep(Duration::from_micros(300));
    }
    bar.finish_and_clear();
}

/// It says so at once if every row has had a run, and a measure has had no value yet.
pub fn run_to_the_end(sweep: Sweep, options: &RunOptions) -> Results {
    let mut job = SweepJob::new(sweep, options.helpers());
    let mut is_checked = false;
    wait_for(&mut job, BAR, |job, bar| {
        let results = job.results();
        bar.set_length(results.sweep.run_count());
        bar.set_position(results.done());
        if !is_checked
            && !results.is_whole()
            && results.done() >= 100.max(results.sweep.row_count() as u64)
        {
            is_checked = true;
            if let Some(quantity) = results.never_measured() {
                bar.suspend(|| {
                    eprintln!(
                        "tweaklab: none of the first {} runs gave {quantity} a value",
                        results.done()
                    )
                });
            }
        }
    });
    job.into_results()
}
