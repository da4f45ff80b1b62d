//! The window and the web page, in egui. Widgets read the workspace, and queue [`Action`]s to change it.

mod action;
mod app;
mod export;
mod home;
mod launch;
mod notices;
mod page;
mod painter;
mod presets;
mod sheets;
mod shortcuts;
mod sound;
pub mod theme;
mod top_bar;
mod view;
pub mod widgets;

pub use app::App;
#[cfg(target_arch = "wasm32")]
pub use launch::open_page;
#[cfg(not(target_arch = "wasm32"))]
pub use launch::open_window;
pub use page::{ChartView, Pick};

use action::Action;
use eframe::egui;
