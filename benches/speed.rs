//! `cargo bench` prints the tables of docs/performance.md.

#[path = "../tests/suite/plain_blocks.rs"]
mod plain_blocks;

use eframe::egui::{self, Key};
use std::{hint::black_box, process::Command, time::Instant};
use tweaklab::games::blocks::piece::Kind;
use tweaklab::lab::{
    Board, Experiment, Run, Side, Time, board::boards_at, plot::Plot, scripts, sweep::Runner,
};
use tweaklab::lesson::{Opened, catalogue};
use tweaklab::platform::{Store, SystemDialogs};
use tweaklab::sim::{
    Random, Value,
    number::{round, rounded},
};
use tweaklab::ui::App;

/// The real app with no window: all of a frame but the graphics card's part.
struct Screen {
    ctx: egui::Context,
    app: App,
    time: f64,
    _store: tempfile::TempDir,
}

impl Screen {
    fn new(opened: Opened) -> Self {
        let (ctx, store) = (egui::Context::default(), tempfile::tempdir().unwrap());
        let app = App::new(
            &ctx,
            Store::in_folder(store.path().into()),
            Box::new(SystemDialogs),
            Some(opened),
        );
        Self { ctx, app, time: 0.0, _store: store }
    }

    /// Returns the milliseconds that it took.
    fn frame(&mut self, seconds: f64, events: Vec<egui::Event>) -> f64 {
        self.time += seconds;
        let screen_rect =
            Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0)));
        let input =
            egui::RawInput { screen_rect, time: Some(self.time), events, ..Default::default() };
        milliseconds(|| {
            let mut output = self.ctx.run_ui(input, |ui| self.app.frame(ui));
            black_box(self.ctx.tessellate(std::mem::take(&mut output.shapes), 1.0));
            output.drop_without_applying_deltas();
        })
    }

    fn frames(&mut self, count: usize) -> [f64; 2] {
        median_and_p99((0..count).map(|_| self.frame(1.0 / 60.0, Vec::new())).collect())
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn median_and_p99(mut times: Vec<f64>) -> [f64; 2] {
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[times.len() * 99 / 100]]
}

fn real_times(opened: &Opened) -> f64 {
    let once = |_| {
        // A game may be over before the time is up.
        let mut played = 0.0;
        let taken = milliseconds(|| {
            played = boards_at(&opened.experiment, Time::from_seconds(200.0))[0].time().seconds()
        });
        played * 1e3 / taken
    };
    (0..3).map(once).fold(0.0, f64::max)
}

/// Until each of the lesson's sweeps is complete, the slowest of them, on this many threads.
fn sweep_milliseconds(opened: &Opened, threads: usize) -> Option<f64> {
    let time = |sweep| {
        milliseconds(|| {
            let mut runner = Runner::start(sweep, threads - 1);
            while runner.is_running() {
                runner.work(|| true);
            }
        })
    };
    opened
        .lesson
        .plots
        .iter()
        .filter_map(|plot| plot.sweep(opened.experiment.clone()))
        .map(time)
        .reduce(f64::max)
}

fn slowest_seek(opened: &Opened) -> f64 {
    let mut run = Run::new(opened.experiment.clone(), Plot::watched(&opened.lesson.plots));
    run.play(Time::from_seconds(600.0), |_, _| {});
    let mut random = Random::new(1);
    (0..200)
        .map(|_| milliseconds(|| run.seek(Time::from_seconds(random.between(0.0, 600.0)))))
        .fold(0.0, f64::max)
}

/// Plays an hour in a process of its own, and prints the 99th percentile of a frame and the peak of memory.
fn an_hour_of(opened: Opened) {
    let mut screen = Screen::new(opened);
    while screen
        .app
        .player()
        .is_some_and(|player| player.now().seconds() < 3600.0 && !player.run.is_over())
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

fn stroke(key: Key) -> [egui::Event; 2] {
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Default::default(),
    })
}

fn cases() -> Vec<(String, Opened)> {
    let large = format!(
        "lesson = 'breakout/multiball'\n[constants]\nBALL_MAX = 200\nBALL_R = 2\nLEVEL = '''\n{}'''",
        format!("{}\n", "12+4".repeat(16)).repeat(64)
    );
    let lessons = catalogue::all()
        .iter()
        .map(|lesson| (format!("`{}`", lesson.id()), Opened::lesson(lesson.clone())));
    let scripted = |id: &str| {
        let mut opened = Opened::lesson(catalogue::find(id).unwrap().clone());
        let Experiment { game, settings, .. } = &mut opened.experiment;
        for (index, rule) in game.about.rules.iter().enumerate() {
            let text = scripts::built_in(game, rule, settings, Side::A);
            settings[game.script_setting(index)].a = Value::Text(text.into());
        }
        (format!("`{id}`, every rule scripted"), opened)
    };
    lessons
        .chain(["breakout/corner-normal", "swing/pendulum"].map(scripted))
        .chain([("64×64 bricks, 200 balls".into(), Opened::from_bytes(large.as_bytes()).unwrap())])
        .collect()
}

/// Pieces a second on 10×20 with Dellacherie's weights: through the whole lab, and by the plain version.
fn autoplayer() {
    const PIECES: f64 = 3e6;
    const PLAIN_PIECES: usize = 30_000;
    let text = "lesson = 'blocks/autoplayer'\nb = {}\nconstants = { ROWS = 20, PACE = 10000 }";
    let experiment = Opened::from_bytes(text.as_bytes()).unwrap().experiment;
    let mut board = Board::new(&experiment, Side::A);
    let taken = milliseconds(|| board.play(&[], Time::from_seconds(PIECES / 1e4), |_| {}));
    let fast = board.probe(experiment.probe("pieces").unwrap()).unwrap() / taken;

    let (mut grid, mut random) = (vec![[false; 10]; 20], Random::new(1));
    let weights = [-1.0, 1.0, -1.0, -1.0, -4.0, -1.0];
    let plain = PLAIN_PIECES as f64
        / milliseconds(|| {
            for _ in 0..PLAIN_PIECES {
                let rating = |placed: &plain_blocks::Placed| -> f64 {
                    placed
                        .features()
                        .take(6)
                        .zip(weights)
                        .map(|(value, weight)| value * weight)
                        .sum()
                };
                let rated = plain_blocks::placements(&grid, Kind::ALL[random.below(7)])
                    .into_iter()
                    .map(|placed| (rating(&placed), placed));
                grid = rated.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1.grid;
            }
        });
    println!(
        "\nAutoplayer: {:.2} million pieces a second, {:.0}× the plain version\n",
        fast / 1e3,
        fast / plain
    );
}

fn main() {
    const HOUR_OF: &str = "TWEAKLAB_BENCH_HOUR_OF";
    if let Ok(index) = std::env::var(HOUR_OF) {
        return an_hour_of(cases().swap_remove(index.parse().unwrap()).1);
    }
    // `cargo bench -- swing` measures only the runs with that in their names.
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    if "blocks/autoplayer".contains(&filter) {
        autoplayer();
    }
    println!(
        "| run | frame, median | frame, p99 | p99 after an hour | MB after an hour | slowest seek | sweep, 1 thread | sweep, 2 | no window, × real time |"
    );
    println!("{}|", "| --- ".repeat(9));
    for (index, (name, opened)) in
        cases().into_iter().enumerate().filter(|(_, (name, _))| name.contains(&filter))
    {
        let [median, p99] = Screen::new(opened.clone()).frames(1800);
        // Scripts add no memory over time, and an hour of them would take minutes.
        let mut child = Command::new(std::env::current_exe().unwrap());
        let is_plain = !opened.experiment.has_scripts();
        let hour = if is_plain {
            child.env(HOUR_OF, index.to_string()).output().unwrap().stdout
        } else {
            b" | ".into()
        };
        let [one, two] = [1, 2].map(|threads| {
            sweep_milliseconds(&opened, threads).map_or("".into(), |time| format!("{time:.0}"))
        });
        let (hour, seek) = (
            String::from_utf8_lossy(&hour),
            if is_plain { format!("{:.1}", slowest_seek(&opened)) } else { String::new() },
        );
        println!(
            "| {name} | {median:.2} | {p99:.2} | {hour} | {seek} | {one} | {two} | {} |",
            rounded(round(real_times(&opened), 2), 2)
        );
    }
}
