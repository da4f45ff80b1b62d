//! Each lesson as it runs: frames, memory, seeks and sweeps.

use crate::milliseconds;
use crate::screen::{Screen, stroke};
use eframe::egui::Key;
use std::process::Command;
use tweaklab::document::{Document, Preset};
use tweaklab::lesson::catalogue;
use tweaklab::measure::{plot::Plot, sweep::SweepJob};
use tweaklab::run::{Run, Side, Time, board::boards_at, scripts};
use tweaklab::sim::{
    Random, Value,
    number::{round, rounded},
};

pub const HOUR_OF: &str = "TWEAKLAB_BENCH_HOUR_OF";

fn real_times(preset: &Preset) -> f64 {
    let once = |_| {
        // A game may be over before the time is up.
        let mut played = 0.0;
        let taken = milliseconds(|| {
            played = boards_at(&preset.experiment(), Time::from_seconds(200.0))[0].time().seconds()
        });
        played * 1e3 / taken
    };
    (0..2).map(once).fold(0.0, f64::max)
}

/// Until each of the lesson's sweeps is complete, the slowest of them, on this many threads.
fn sweep_milliseconds(preset: &Preset, threads: usize) -> Option<f64> {
    let time = |sweep| milliseconds(|| super::finish(&mut SweepJob::new(sweep, threads)));
    preset
        .document
        .lesson
        .plots
        .iter()
        .filter_map(|plot| plot.sweep(&preset.experiment())?.ok())
        .map(time)
        .reduce(f64::max)
}

fn slowest_seek(preset: &Preset) -> f64 {
    let mut run = Run::new(preset.experiment(), Plot::watched(&preset.document.lesson.plots));
    run.play(Time::from_seconds(600.0), |_, _| {});
    let mut random = Random::new(1);
    (0..100)
        .map(|_| milliseconds(|| run.seek(Time::from_seconds(random.between(0.0, 600.0)))))
        .fold(0.0, f64::max)
}

/// Plays an hour in a process of its own, and prints the 99th percentile of a frame and the peak of memory.
pub fn an_hour_of(case: usize) {
    let mut screen = Screen::new(cases().swap_remove(case).1);
    while screen
        .app
        .workspace()
        .desk()
        .map(|desk| desk.playback())
        .is_some_and(|playback| playback.now().seconds() < 3600.0 && !playback.run.is_over())
    {
        // N advances by 0.1 s, so a frame full of them passes the time quickly.
        screen.frame(0.0, [Key::N; 100].into_iter().flat_map(stroke).collect());
    }
    screen.frame(0.0, stroke(Key::P).into());
    let [_, p99] = screen.frames(600);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok()
    });
    print!("{p99:.2} | {}", peak.map_or("-".into(), |kilobytes| format!("{:.0}", kilobytes / 1e3)));
}

fn cases() -> Vec<(String, Preset)> {
    let large = format!(
        "lesson = 'breakout/multiball'\n[constants]\nBALL_MAX = 200\nBALL_R = 2\nLEVEL = '''\n{}'''",
        format!("{}\n", "12+4".repeat(16)).repeat(64)
    );
    let lessons = catalogue::all()
        .iter()
        .map(|lesson| (format!("`{}`", lesson.id), Document::new(lesson.clone()).into()));
    let scripted = |id: &str| {
        let mut document = Document::new(catalogue::find(id).unwrap().clone());
        for rule in document.lesson.schema().rules {
            let text = scripts::built_in(rule, &document.settings, Side::A);
            document.settings.set(rule.id(), None, Value::Text(text.into()));
        }
        (format!("`{id}`, every rule scripted"), document.into())
    };
    lessons
        .chain(["breakout/corner-normal", "swing/pendulum"].map(scripted))
        .chain([("64×64 bricks, 200 balls".into(), Preset::parse(&large).unwrap())])
        .collect()
}

pub fn print(filter: &str) {
    println!(
        "| run | frame, median | frame, p99 | p99 after an hour | MB after an hour | slowest seek | sweep, 1 thread | sweep, 2 | no window, × real time |"
    );
    println!("{}|", "| --- ".repeat(9));
    for (index, (name, preset)) in
        cases().into_iter().enumerate().filter(|(_, (name, _))| name.contains(filter))
    {
        let [median, p99] = Screen::new(preset.clone()).frames(1200);
        // Scripts add no memory over time, and an hour of them would take minutes.
        let mut child = Command::new(std::env::current_exe().unwrap());
        let is_plain = !preset.experiment().has_scripts();
        let hour = if is_plain {
            child.env(HOUR_OF, index.to_string()).output().unwrap().stdout
        } else {
            b" | ".into()
        };
        let [one, two] = [1, 2].map(|threads| {
            sweep_milliseconds(&preset, threads).map_or("".into(), |time| format!("{time:.0}"))
        });
        let (hour, seek) = (
            String::from_utf8_lossy(&hour),
            if is_plain { format!("{:.1}", slowest_seek(&preset)) } else { String::new() },
        );
        println!(
            "| {name} | {median:.2} | {p99:.2} | {hour} | {seek} | {one} | {two} | {} |",
            rounded(round(real_times(&preset), 2), 2)
        );
    }
}
