//! Frames of the app, timed.

use crate::milliseconds;
use eframe::egui::{self, Key};
use std::hint::black_box;
use tweaklab::document::{Preset, Target};
use tweaklab::platform::{Folder, Host, SystemDialogs};
use tweaklab::ui::App;

/// The real app with no window: all of a frame but the graphics card's part.
pub struct Screen {
    ctx: egui::Context,
    pub app: App,
    time: f64,
    _store: tempfile::TempDir,
}

impl Screen {
    pub fn new(preset: Preset) -> Self {
        let (ctx, store) = (egui::Context::default(), tempfile::tempdir().unwrap());
        let app = App::new(
            &ctx,
            Host::new(Folder::at(Some(store.path().into()))),
            Box::new(SystemDialogs),
            Some(Target::Preset(preset.into())),
        );
        Self { ctx, app, time: 0.0, _store: store }
    }

    /// Returns the milliseconds that it took.
    pub fn frame(&mut self, seconds: f64, events: Vec<egui::Event>) -> f64 {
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

    pub fn frames(&mut self, count: usize) -> [f64; 2] {
        median_and_p99((0..count).map(|_| self.frame(1.0 / 60.0, Vec::new())).collect())
    }
}

pub fn median_and_p99(mut times: Vec<f64>) -> [f64; 2] {
    times.sort_by(f64::total_cmp);
    [times[times.len() / 2], times[times.len() * 99 / 100]]
}

pub fn stroke(key: Key) -> [egui::Event; 2] {
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: Default::default(),
    })
}
