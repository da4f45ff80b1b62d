//! Worlds: their words, their limits, and their life as games like the others.

mod editing;
mod files;
mod limits;
mod words;

use crate::{seconds, world};
use tweaklab::run::{Board, board::boards_at};
use tweaklab::world::EXAMPLES;

const BALL: &str = EXAMPLES[0].1;

/// After so many steps of 1/60 s.
fn board_after(text: &str, steps: u32) -> Board {
    boards_at(&world(text), seconds(f64::from(steps) / 60.0 + 1e-6)).remove(0)
}

fn reading(board: &Board, name: &str) -> f64 {
    assert_eq!(board.fault(), None);
    let found = board.readings().find(|(id, _)| id.name() == name);
    found.unwrap().1.unwrap()
}
