//! The desktop window.

use crate::document::Target;
use crate::parse::{Hint, Refusal};
use crate::picture::fonts;
use crate::platform::{Folder, Host, SystemDialogs, files::Reply, page, png};
use crate::store::BACKUP_BYTES_MAX;
use crate::ui::{App, egui};
use std::path::PathBuf;

pub fn open_window(start: Option<(Target, PathBuf)>) -> Result<(), Refusal> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("tweaklab")
        .with_icon(icon().unwrap_or_default())
        .with_inner_size([1366.0, 768.0])
        .with_min_inner_size([360.0, 480.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|context| {
        let host =
            Host { has_decimal_comma: page::has_decimal_comma(), ..Host::new(Folder::of_user()) };
        let target = start.as_ref().map(|(target, _)| target.clone());
        let mut app = App::new(&context.egui_ctx, host, Box::new(SystemDialogs), target);
        if let Some((target, path)) = start {
            app.watch_lesson_file(&target, path);
        }
        Ok(Box::new(app))
    });
    eframe::run_native("tweaklab", options, create).map_err(|error| {
        let refusal = match error {
            eframe::Error::WinitEventLoop(_) => Refusal::NoDisplay,
            other => Refusal::NoWindow(other.to_string()),
        };
        refusal.with_hint(Hint::RunInstead)
    })
}

fn icon() -> Option<egui::IconData> {
    let png = png::from_svg(include_str!("../../../assets/icon.svg"), fonts::IN_PICTURES).ok()?;
    eframe::icon_data::from_png_bytes(&png).ok()
}

pub fn read_dropped(file: egui::DroppedFileHandle, reply: Reply) {
    reply.send(SystemDialogs::read(file.path(), BACKUP_BYTES_MAX));
}
