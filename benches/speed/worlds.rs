//! Worlds beside Lua, LuaJIT and Rust, and how soon a key shows.

use crate::screen::{Screen, median_and_p99};
use crate::{milliseconds, plain_worlds};
use eframe::egui::{Event, Key, Modifiers};
use std::{
    io::Write,
    process::{Command, Stdio},
};
use tweaklab::document::{Preset, Target};
use tweaklab::parse::{Typed, names};
use tweaklab::run::{Board, Side};
use tweaklab::sim::Random;
use tweaklab::world::EXAMPLES;

const STEPS: u64 = 31;

/// An example, the constant for its size, the probe to compare, and the same world in Rust.
type Case = (&'static str, &'static str, &'static str, fn(usize, Random) -> plain_worlds::Step);
const CASES: [(Case, [usize; 2]); 3] = [
    (("Gravity", "STARS", "first x", plain_worlds::gravity), [200, 2000]),
    (("Cloth", "SIDE", "corner", plain_worlds::cloth), [20, 64]),
    (("Gas", "ATOMS", "mean speed", plain_worlds::gas), [200, 2000]),
];

fn world(text: &str) -> Preset {
    Target::from_file("bench.rhai".as_ref(), text.as_bytes()).unwrap().into_preset()
}

fn text_of(example: &str) -> &'static str {
    EXAMPLES.iter().find(|(name, _)| *name == example).unwrap().1
}

fn example(name: &str, constant: &str, size: usize) -> Preset {
    let mut preset = world(text_of(name));
    let mut experiment = preset.experiment();
    let id = names::constant(experiment.schema(), constant).unwrap();
    experiment.set(None, id, &Typed::Number(size as f64)).unwrap();
    preset.set_experiment(experiment);
    preset
}

/// The median milliseconds of a step, and the figure after the last.
fn timed(mut step: impl FnMut(u64) -> f64) -> [f64; 2] {
    let mut figure = 0.0;
    let times = (0..STEPS).map(|number| milliseconds(|| figure = step(number))).collect();
    [median_and_p99(times)[0], figure]
}

fn in_lua(program: &str, name: &str, size: usize) -> [f64; 2] {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/worlds/worlds.lua");
    let mut command = Command::new(program);
    command.args([script, &name.to_lowercase(), &size.to_string(), &STEPS.to_string()]);
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|_| panic!("{program} must be installed"));
    let mut random = Random::new(1);
    let numbers: String = (0..3 * size).map(|_| format!("{}\n", random.unit())).collect();
    // It may have read all that it needs, and gone.
    let _ = child.stdin.take().unwrap().write_all(numbers.as_bytes());
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    let (time, figure) = output.trim().split_once(' ').unwrap();
    [time, figure].map(|number| number.parse().unwrap())
}

fn print_arithmetic() {
    println!("| world | ms a step | Lua 5.4 | LuaJIT | Rust |\n{}|", "| --- ".repeat(5));
    for ((name, constant, probe, plain), sizes) in CASES {
        for size in sizes {
            let experiment = example(name, constant, size).experiment();
            let probe = experiment.probe(probe).unwrap();
            let mut board = Board::new(&experiment, Side::A);
            let [ours, figure] = timed(|number| {
                board.play(&[], board.time_of(number + 1), |_| {});
                board.probe(probe).unwrap()
            });
            let mut plain = plain(size, Random::new(experiment.seed));
            let others = [
                in_lua("lua5.4", name, size),
                in_lua("luajit", name, size),
                timed(|number| plain(number as f64 / 60.0)),
            ];
            let ratios = others.map(|[time, theirs]| {
                assert!(
                    (theirs - figure).abs() < 1e-4,
                    "{name} gives {figure} here, and {theirs} there"
                );
                format!("{:.2}×", time / ours)
            });
            println!("| {name}, {size} | {ours:.3} | {} |", ratios.join(" | "));
        }
    }
}

/// The frame that takes a key, and the next, which compiles the text and draws its first step.
fn key_to_picture(text: &str) -> [f64; 2] {
    let mut screen = Screen::new(world(&format!("{text}\nlet last = 0.1;")));
    let pos = [1880.0, 200.0].into();
    let click = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button: eframe::egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    });
    let key = |key, modifiers| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    screen.frames(30);
    screen.frame(0.0, [vec![Event::PointerMoved(pos)], click.into()].concat());
    screen.frame(0.0, vec![key(Key::End, Modifiers::CTRL)]);
    screen.frame(0.0, vec![key(Key::ArrowLeft, Modifiers::NONE)]);
    let one_key = |_| {
        screen.frames(12);
        let time = screen.frame(1.0 / 60.0, vec![Event::Text("1".into())])
            + screen.frame(1.0 / 60.0, Vec::new());
        let desk = screen.app.workspace().desk().unwrap();
        assert!(desk.document().drafts.is_empty(), "{:?}", desk.document().drafts);
        time
    };
    let times = (0..30).map(one_key).collect();
    assert!(screen.app.workspace().desk().unwrap().playback().run.experiment().log.len() >= 30);
    median_and_p99(times)
}

pub fn print() {
    print_arithmetic();
    println!("\n| in the window | median | p99 |\n| --- | --- | --- |");
    let long = [text_of("Gas"), text_of("Orbit")].concat();
    for text in [text_of("Ball"), &long] {
        let [median, p99] = key_to_picture(text);
        println!(
            "| from a key to its picture, in {} lines | {median:.1} | {p99:.1} |",
            text.lines().count()
        );
    }
    for (name, constant, size) in
        [("Ball", "BOUNCE", 1), ("Cloth", "SIDE", 64), ("Flock", "BIRDS", 1000)]
    {
        let [median, p99] = Screen::new(example(name, constant, size)).frames(600);
        println!("| a frame of {name}, {constant} = {size} | {median:.1} | {p99:.1} |");
    }
    for (what, text) in [
        ("an empty loop", "loop { }"),
        ("a chain of roots and quotients", "let x = 2; loop { x = 1 + 1 / sqrt(x); }"),
        ("sines of large numbers", "let x = 1e300; loop { x = 1e300 + sin(x) * 1e299; }"),
        ("remainders of large numbers", "let x = 1; loop { x = 1 + 1e300 % x; }"),
        (
            "a list emptied from its front",
            "let a = []; for n in 0..500000 { a.push(n); } loop { a.push(a.remove(0)); }",
        ),
        (
            "calls without end",
            "fn f(n) { if n > 30 { 1 } else { f(n + 1) + f(n + 1) } } let x = f(0);",
        ),
    ] {
        let mut board = Board::new(&world(text).experiment(), Side::A);
        let time = milliseconds(|| board.play(&[], board.time_of(1), |_| {}));
        assert!(board.fault().is_some());
        println!("| until it is stopped: {what} | {time:.0} | |");
    }
}
