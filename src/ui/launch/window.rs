//! The desktop window.

use crate::lab::{Refusal, document::BYTES_MAX, fonts};
use crate::lesson::Opened;
use crate::platform::{Store, SystemDialogs, files::Reply, png};
use crate::ui::{App, egui};
use std::path::PathBuf;

pub fn open_window(start: Option<(Opened, PathBuf)>) -> Result<(), Refusal> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("tweaklab")
        .with_icon(icon().unwrap_or_default())
        .with_inner_size([1366.0, 768.0])
        .with_min_inner_size([360.0, 480.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|context| {
        let (opened, path) = start.unzip();
        let mut app =
            App::new(&context.egui_ctx, Store::of_user(), Box::new(SystemDialogs), opened);
        path.into_iter().for_each(|path| app.watch_lesson_file(path));
        Ok(Box::new(app))
    });
    eframe::run_native("tweaklab", options, create).map_err(|error| {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) => "there is no display to open a window on".into(),
            other => format!("the window cannot be opened ({other})"),
        };
        Refusal(format!(
            "{cause}. `tweaklab run TARGET` needs none; `tweaklab --help` shows the rest"
        ))
    })
}

fn icon() -> Option<egui::IconData> {
    let png = png::from_svg(include_str!("../../../assets/icon.svg"), fonts::IN_PICTURES).ok()?;
    eframe::icon_data::from_png_bytes(&png).ok()
}

pub fn read_dropped(file: egui::DroppedFileHandle, reply: Reply) {
    reply.send(SystemDialogs::read(file.path(), BYTES_MAX));
}
