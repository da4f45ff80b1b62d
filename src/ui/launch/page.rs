//! The web page. web/index.html holds the canvas, and the function that shows a failure.

use crate::document::Target;
use crate::platform::{
    BrowserStorage, Host, SystemDialogs,
    files::{Outcome, Reply},
    page,
};
use crate::run::board::boards_at;
use crate::ui::{App, egui};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = tweaklabStarted)]
    fn report_started();
    #[wasm_bindgen(js_name = tweaklabFailed)]
    fn report_failure(cause: &str);
}

pub fn open_page() {
    // A worker runs the same program, and has no page.
    if web_sys::window().is_none() {
        return;
    }
    // eframe's hook, which comes later, calls this one too.
    std::panic::set_hook(Box::new(|panic| report_failure(&panic.to_string())));
    spawn_local(async {
        let canvas =
            web_sys::window().and_then(|window| window.document()?.get_element_by_id("app"));
        let canvas = canvas.expect("the page has its canvas").unchecked_into();
        BrowserStorage::load().await;
        let create: eframe::AppCreator = Box::new(|context| {
            let ctx = context.egui_ctx.clone();
            let storage = BrowserStorage::new(move || ctx.request_repaint());
            let host = Host { has_decimal_comma: page::has_decimal_comma(), ..Host::new(storage) };
            Ok(Box::new(App::new(&context.egui_ctx, host, Box::new(SystemDialogs), None)))
        });
        match eframe::WebRunner::new().start(canvas, Default::default(), create).await {
            Ok(()) => report_started(),
            Err(error) => {
                report_failure(&error.as_string().unwrap_or_else(|| format!("{error:?}")))
            }
        }
    });
}

pub fn read_dropped(file: egui::DroppedFileHandle, reply: Reply) {
    spawn_local(async move {
        let name = file.path().to_string_lossy().into_owned();
        reply.send(match file.bytes_async().await {
            Ok(bytes) => Outcome::Read { name, bytes, path: None },
            Err(error) => Outcome::Failed(format!("{name} cannot be read: {error}")),
        });
    });
}

/// Each board's state hash at the end of a preset's run, to compare with `tweaklab run`.
#[wasm_bindgen(js_name = stateHashes)]
pub fn state_hashes(preset: &str) -> Result<Vec<String>, JsError> {
    let preset = Target::from_bytes(preset.as_bytes())?.into_preset();
    Ok(boards_at(&preset.experiment(), preset.duration())
        .iter()
        .map(|board| board.game.hash().to_string())
        .collect())
}
