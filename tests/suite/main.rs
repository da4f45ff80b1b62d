//! All tests from outside the library, in one program so that they link once.

mod blocks;
mod catalogue;
mod cli;
mod fuzz;
mod links;
mod notebook;
mod pile;
mod plain_blocks;
mod presets;
mod properties;
mod scripts;
mod sweeps;
mod time;
#[cfg(feature = "gui")]
mod ui;

use tweaklab::lab::{Board, Experiment, Time, board::boards_at, names};
use tweaklab::lesson::{Opened, catalogue as lessons};

fn lesson(id: &str) -> Opened {
    Opened::lesson(lessons::find(id).unwrap().clone())
}

fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds)
}

fn hashes(boards: &[Board]) -> Vec<String> {
    boards.iter().map(|board| board.game.hash().to_string()).collect()
}

fn hashes_at(experiment: &Experiment, time: Time) -> Vec<String> {
    hashes(&boards_at(experiment, time))
}

fn constant(experiment: &Experiment, name: &str) -> usize {
    names::constant(experiment.game, name).unwrap()
}
