//! `cargo bench` prints the tables of docs/performance.md.

use eframe::egui;
use std::{hint::black_box, time::Instant};
use tweaklab::lab::{Time, board::boards_at};
use tweaklab::lesson::{Opened, catalogue};
use tweaklab::platform::{Store, SystemDialogs};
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
    let fastest = (0..3).map(|_| {
        milliseconds(|| drop(black_box(boards_at(&opened.experiment, Time::from_seconds(600.0)))))
    });
    600.0 * 1e3 / fastest.fold(f64::INFINITY, f64::min)
}

fn main() {
    let large = format!(
        "lesson = 'breakout/multiball'\n[constants]\nBALL_MAX = 200\nBALL_R = 2\nLEVEL = '''\n{}'''",
        format!("{}\n", "12+4".repeat(16)).repeat(64)
    );
    let large =
        ("64×64 bricks, 200 balls".to_owned(), Opened::from_bytes(large.as_bytes()).unwrap());
    let lessons = catalogue::all()
        .iter()
        .map(|lesson| (format!("`{}`", lesson.id()), Opened::lesson(lesson.clone())));

    println!(
        "| run | frame, median ms | frame, p99 ms | no window, × real time |\n| --- | --- | --- | --- |"
    );
    for (name, opened) in lessons.chain([large]) {
        let [median, p99] = Screen::new(opened.clone()).frames(1800);
        println!("| {name} | {median:.2} | {p99:.2} | {:.0} |", real_times(&opened));
    }
}
