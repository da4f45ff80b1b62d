//! What people do now and then, through the window and the command line, at a usual size and at ten times it.

use crate::milliseconds;
use crate::screen::{Screen, stroke};
use eframe::egui::{Event, Key};
use serde_json::json;
use std::{fs, path::Path, process::Command};
use tweaklab::document::Target;

const SECONDS: [u32; 2] = [60, 600];

/// A preset with a run in which the pointer never rests.
fn played(seconds: u32) -> String {
    let point = |n: u32| {
        format!(
            "{:.4} point {:.3} 300",
            f64::from(n) / 60.0,
            200.0 + 150.0 * libm::sin(f64::from(n) / 37.0)
        )
    };
    let log: Vec<String> =
        ["0 press pointer".into()].into_iter().chain((0..60 * seconds).map(point)).collect();
    json!({ "lesson": "breakout/spin", "run": { "seconds": seconds, "log": log } }).to_string()
}

/// The best of three.
pub fn command(line: &str, folder: &Path) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tweaklab"));
    command.args(line.split(' ')).current_dir(folder);
    (0..3)
        .map(|_| milliseconds(|| assert!(command.output().unwrap().status.success(), "{line}")))
        .fold(f64::MAX, f64::min)
}

fn commands(seconds: u32) -> Vec<(&'static str, f64)> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.json"), played(seconds)).unwrap();
    fs::write(folder.path().join("rule"), "spin * 14 + sin(vx / 40)").unwrap();
    [
        ("`list`", "list"),
        ("`run`", "run p.json"),
        ("`run --rule`", "run p.json --rule spin_force=rule"),
        ("`run --csv`", "run p.json --csv t.csv"),
        (
            "`sweep`, 100 runs",
            "sweep p.json --vary BALL_SPEED=200:900:10 --trials 10 --measure score",
        ),
        ("`export`", "export p.json -o q.toml"),
        ("`export --link`", "export p.json --link -o link"),
        ("`run` of that link", "run link"),
        ("`shot`, as PNG", &format!("shot p.json --at {seconds} -o s.png")),
    ]
    .map(|(name, line)| (name, command(line, folder.path())))
    .into()
}

fn window(seconds: u32) -> Vec<(&'static str, f64)> {
    let open = |text: &str| Target::from_bytes(text.as_bytes()).unwrap().into_preset();
    let (preset, mut screen) = (played(seconds), None);
    let start = milliseconds(|| {
        _ = screen.insert(Screen::new(open("#breakout/spin"))).frame(0.0, Vec::new())
    });
    let (mut screen, link) = (screen.unwrap(), open(&preset).to_link("").unwrap());
    screen.frames(60);
    let longest_frame = |(name, events): (_, Vec<Event>)| {
        let first = screen.frame(1.0 / 60.0, events);
        (name, (0..90).map(|_| screen.frame(1.0 / 60.0, Vec::new())).fold(first, f64::max))
    };
    let jobs = [
        ("window: open a preset", vec![Event::Paste(preset)]),
        ("window: seek to its end", stroke(Key::End).into()),
        ("window: open its link", vec![Event::Paste(link)]),
        ("window: share", stroke(Key::L).into()),
    ];
    [("window: start, to the first frame", start)]
        .into_iter()
        .chain(jobs.map(longest_frame))
        .collect()
}

pub fn print() {
    let [usual, large] = SECONDS.map(|seconds| [commands(seconds), window(seconds)].concat());
    println!("| job | 1 minute of play | 10 minutes |\n| --- | --- | --- |");
    for ((name, usual), (_, large)) in usual.into_iter().zip(large) {
        println!("| {name} | {usual:.0} | {large:.0} |");
    }
    println!();
}
