//! `cargo bench` prints the native tables of docs/performance.md. `cargo bench -- swing` prints only the lessons with
//! that in their names, and `-- jobs`, `-- worlds`, `-- autoplayer` or `-- endings` only those.

mod autoplayer;
mod fruit;
mod jobs;
mod lessons;
#[path = "../../tests/suite/plain_blocks.rs"]
mod plain_blocks;
mod plain_worlds;
mod screen;
mod worlds;

use std::time::Instant;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn main() {
    if let Ok(case) = std::env::var(lessons::HOUR_OF) {
        return lessons::an_hour_of(case.parse().unwrap());
    }
    match std::env::args().skip(1).find(|argument| !argument.starts_with('-')).as_deref() {
        Some("autoplayer") => autoplayer::print(),
        Some("endings") => fruit::print(),
        Some("jobs") => jobs::print(),
        Some("worlds") => worlds::print(),
        Some(filter) => lessons::print(filter),
        None => {
            autoplayer::print();
            fruit::print();
            jobs::print();
            worlds::print();
            lessons::print("");
        }
    }
}
