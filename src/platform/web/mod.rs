//! The browser side.

mod address;
mod dialogs;
pub mod page;
mod png;
mod speaker;
mod storage;

pub use {
    address::Address,
    dialogs::SystemDialogs,
    png::{SvgPainter, make_way, png_from_svg, unpack_picture},
    speaker::Speaker,
    storage::BrowserStorage,
};

use wasm_bindgen::{JsCast, JsValue};

/// Seconds to leave between saves: none, as a page can be closed with no warning.
pub const SAVE_REST: f64 = 0.0;

/// A page is given a file's bytes and not its place, so it has nothing to watch.
pub struct Watch;

impl Watch {
    pub fn start(_: std::path::PathBuf, _: usize, _: super::files::Reply) -> Self {
        Self
    }
}

fn window() -> web_sys::Window {
    web_sys::window().expect("the app runs in a page")
}

fn message_of(error: JsValue) -> String {
    error
        .dyn_ref::<js_sys::Error>()
        .map_or_else(|| format!("{error:?}"), |error| error.message().into())
}
