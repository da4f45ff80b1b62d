//! A state hash covers all that decides what happens next, and a recording says how it ends.

use crate::cli::Shell;
use crate::computer::Computer;
use crate::{hashes_at, open, seconds};
use tweaklab::document::Syntax;
use tweaklab::lesson::catalogue;
use tweaklab::run::{Experiment, board::boards_at, ending::Ending};
use tweaklab::sim::Button;
use tweaklab::workspace::{Command, News, Play, Transport};

#[test]
fn runs_that_hash_alike_go_on_alike() {
    for lesson in catalogue::all().iter().filter(|lesson| lesson.experiment.hidden.is_none()) {
        let seeded = |seed| Experiment { seed, ..lesson.experiment.clone() };
        let later =
            |seed| -> Vec<_> { boards_at(&seeded(seed), seconds(6.0))[0].readings().collect() };
        if hashes_at(&seeded(1), seconds(0.0)) == hashes_at(&seeded(2), seconds(0.0)) {
            assert_eq!(later(1), later(2), "{}", lesson.id);
        }
    }
}

#[test]
fn a_bomb_does_not_hash_as_a_plain_brick() {
    let hash = |level: &str| {
        let text = format!("lesson = 'breakout/play'\nconstants = {{ LEVEL = {level:?} }}");
        hashes_at(&open(text).experiment(), seconds(0.0))
    };
    assert!(hash("1") != hash("B") && hash("1") != hash("#") && hash("11") != hash("1\n1"));
}

#[test]
fn a_turn_that_waits_for_the_next_piece_is_in_the_hash() {
    let hash = |last: &str| {
        let log = format!(
            "'0 player', '0.1 press action', '0.11 release action', '0.12 press {last}', '0.125 release {last}'"
        );
        let text = format!(
            "lesson = 'blocks/play'\nconstants = {{ ENTRY_DELAY = 1 }}\nrun = {{ seconds = 1, log = [{log}] }}"
        );
        hashes_at(&open(text).experiment(), seconds(0.5))
    };
    assert_ne!(hash("up"), hash("back"));
}

/// A second of play, saved after going back to its middle.
fn recording() -> String {
    let mut tab = Computer::default().open("fruit/gravity");
    for _ in 0..20 {
        tab.apply(Command::Play(Play::Press(Button::Action, None)));
        tab.apply(Command::Play(Play::Release(Button::Action)));
        tab.0.frame(0.05);
    }
    tab.apply(Command::Transport(Transport::Seek(seconds(0.3))));
    tab.rest();
    tab.desk().preset(true).to_text(Syntax::Toml)
}

fn under_other_physics(recording: &str) -> String {
    recording.replace("GRAVITY = 2200.0", "GRAVITY = 2200.1")
}

#[test]
fn the_app_says_when_a_recording_no_longer_ends_as_it_did() {
    let recording = recording();
    let older = std::fs::read_to_string(crate::stored("format-1-run.toml")).unwrap();
    for (text, expected) in [
        (&recording, None),
        (&under_other_physics(&recording), Some(Ending::Different)),
        (&older, Some(Ending::Unknown)),
    ] {
        let mut tab = Computer::default().start();
        tab.open_text(text);
        tab.apply(Command::Transport(Transport::SeekToEnd));
        tab.rest();
        let mut news = tab.0.take_news();
        news.retain(|news| matches!(news, News::Ending(_)));
        assert_eq!(news, Vec::from_iter(expected.map(News::Ending)));
    }
}

#[test]
fn run_says_when_a_recording_no_longer_ends_as_it_did() {
    let shell = Shell::new();
    let recording = recording();
    shell.write("same.toml", &recording);
    shell.write("other.toml", &under_other_physics(&recording));
    assert_eq!(shell.json("run same.toml --seconds 5")["as_recorded"], true);
    assert_eq!(shell.json("run other.toml")["as_recorded"], false);
    assert_eq!(shell.run("run same.toml").error, "");
    assert!(shell.run("run other.toml").error.contains("no longer ends as it did"));

    assert_eq!(
        ["same", "other"]
            .map(|name| shell.run(&format!("check {name}.toml")).error.contains("recorded run")),
        [false, true]
    );

    // A change that is asked for makes another run, which ends in its own way.
    assert_eq!(shell.run("run same.toml --seed 2").error, "");
    shell.run("export same.toml --set GRAVITY=900 -o changed.toml");
    assert_eq!(shell.json("run changed.toml")["as_recorded"], true);
}
