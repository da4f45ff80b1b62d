//! All tests from outside the library, in one program so that they link once.

mod blocks;
mod breakout;
mod catalogue;
mod cli;
mod code;
mod computer;
mod fits;
mod fruit;
mod fuzz;
mod hashes;
mod keeping;
mod lab;
mod language;
mod links;
mod notebook;
mod pictures;
mod pile;
mod plain_blocks;
mod presets;
mod properties;
mod prose;
mod scripts;
mod sweeps;
mod tables;
mod time;
mod tuning;
#[cfg(feature = "gui")]
mod ui;
mod workspace;
mod worlds;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use tweaklab::document::{Preset, Target};
use tweaklab::lesson::{Lesson, catalogue as lessons};
use tweaklab::parse::{Typed, names};
use tweaklab::run::{
    Board, Experiment, Playback, Run, Setting, SettingId, Side, Time, board::boards_at,
    playback::Arrival,
};
use tweaklab::sim::ConstantId;

fn lesson(id: &str) -> Arc<Lesson> {
    lessons::find(id).unwrap().clone()
}

/// A file or folder as a release has stored it.
fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)
}

fn experiment_of(id: &str) -> Experiment {
    lesson(id).experiment.clone()
}

/// A preset, a lesson file or a link, or the words of its refusal.
fn try_to_open(bytes: impl AsRef<[u8]>) -> Result<Preset, String> {
    let target = Target::from_bytes(bytes.as_ref());
    target.map(Target::into_preset).map_err(|refusal| refusal.to_string())
}

fn open(bytes: impl AsRef<[u8]>) -> Preset {
    try_to_open(bytes).unwrap()
}

/// A world as its file opens, or the words of its refusal.
fn try_world(text: &str) -> Result<Preset, String> {
    let target =
        Target::from_file(Path::new("test.rhai"), text.as_bytes()).and_then(Target::ready_to_run);
    target.map(Target::into_preset).map_err(|refusal| refusal.to_string())
}

fn world(text: &str) -> Experiment {
    try_world(text).unwrap().experiment()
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

/// A probe of board A.
fn reading_at(experiment: &Experiment, time: f64, probe: &str) -> f64 {
    boards_at(experiment, seconds(time))[0].probe(experiment.probe(probe).unwrap()).unwrap()
}

/// Lets frames pass until there is nothing left to work out, and returns where that led.
fn settle(playback: &mut Playback) -> Option<Arrival> {
    let mut arrival = None;
    while playback.progress().is_some() {
        arrival = playback.frame(0.0, &|| true, |_, _| {}).or(arrival);
    }
    arrival
}

fn playback_of(experiment: &Experiment) -> Playback {
    let watched = experiment.schema().probes.keys().take(1).copied().collect();
    Playback::new(Run::new(experiment.clone(), watched), 1.0)
}

/// As an edit of the document does.
fn edit(playback: &mut Playback, id: impl Into<SettingId>, setting: Setting) {
    let running = playback.run.experiment();
    let mut wanted = running.afresh(running.last_settings());
    wanted.settings.put(id, setting);
    playback.follow(wanted);
}

fn constant(experiment: &Experiment, name: &str) -> ConstantId {
    names::constant(experiment.schema(), name).unwrap()
}

fn set_rule(
    experiment: &mut Experiment,
    side: Option<Side>,
    rule: &str,
    text: &str,
) -> Result<(), String> {
    let rule = names::rule(experiment.schema(), rule).unwrap();
    experiment.set(side, rule, &Typed::Text(text.into())).map_err(|refusal| refusal.to_string())
}
