//! `cargo bench` prints the native tables of docs/performance.md. `cargo bench -- swing` prints only the lessons with
//! that in their names, and `-- jobs`, `-- lab`, `-- worlds`, `-- tuning`, `-- autoplayer` or `-- endings` only those.

mod autoplayer;
mod fruit;
mod jobs;
mod lab;
mod lessons;
#[path = "../../tests/suite/plain_blocks.rs"]
mod plain_blocks;
mod plain_worlds;
mod screen;
mod tuning;
mod worlds;

use std::time::{Duration, Instant};
use tweaklab::run::Job;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// It rests between looks, so that the job's threads have the cores.
fn finish(job: &mut impl Job) {
    while !job.is_done() {
        job.work(&|| true);
        std::thread::sleep(Duration::from_micros(200));
    }
}

fn main() {
    if let Ok(case) = std::env::var(lessons::HOUR_OF) {
        return lessons::an_hour_of(case.parse().unwrap());
    }
    match std::env::args().skip(1).find(|argument| !argument.starts_with('-')).as_deref() {
        Some("autoplayer") => autoplayer::print(),
        Some("endings") => fruit::print(),
        Some("jobs") => jobs::print(),
        Some("lab") => lab::print(),
        Some("worlds") => worlds::print(),
        Some("tuning") => tuning::print(),
        Some(filter) => lessons::print(filter),
        None => {
            autoplayer::print();
            fruit::print();
            jobs::print();
            lab::print();
            worlds::print();
            tuning::print();
            lessons::print("");
        }
    }
}
