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

use tweaklab::lab::{Board, Experiment, Player, Run, Time, board::boards_at, names, player::News};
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

/// Lets frames pass until there is nothing left to work out, and returns the last news.
fn settle(player: &mut Player) -> Option<News> {
    let mut news = None;
    while player.progress().is_some() {
        news = player.frame(0.0, |_, _| {}).or(news);
    }
    news
}

fn player_of(experiment: &Experiment) -> Player {
    Player::new(Run::new(experiment.clone(), vec![0]), 1.0)
}

fn constant(experiment: &Experiment, name: &str) -> usize {
    names::constant(experiment.game, name).unwrap()
}
