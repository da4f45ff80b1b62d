//! The window and the web page, in egui.

mod app;
mod bench;
mod export;
mod find;
mod help;
mod home;
mod launch;
mod luck;
mod memory;
mod notices;
mod page;
mod painter;
mod presets;
mod share;
mod shortcuts;
mod sound;
pub mod theme;
mod top_bar;
pub mod widgets;

pub use app::App;
#[cfg(target_arch = "wasm32")]
pub use launch::open_page;
#[cfg(not(target_arch = "wasm32"))]
pub use launch::open_window;
pub use page::chart::{ChartView, Pick};

use crate::lab::Side;
use crate::lesson::{Lesson, Opened};
use eframe::egui;
use std::sync::Arc;

/// Something asked of the app as a whole. Widgets queue these, and the app acts after the frame is laid out.
enum Action {
    GoHome,
    /// Goes to a lesson, with whatever work was left there.
    Visit(Arc<Lesson>),
    /// Replaces the work on its lesson.
    Open(Box<Opened>),
    OpenText(String),
    OpenFile,
    SaveFile,
    SavePreset(Box<Opened>),
    SaveHandout,
    CopyPreset,
    Share,
    /// To the lesson before or after.
    TurnPage(isize),
    GoToConstant(usize),
    TogglePresenting,
    TogglePredicting,
    /// Esc, when nothing nearer wants it.
    Leave,
    Export(export::Export),
    Show(Sheet),
    Say(String),
    /// Puts other text in a script's place or, with none, the built-in rule.
    ReplaceScript {
        setting: usize,
        side: Option<Side>,
        text: Option<String>,
    },
    ToggleLargeCode,
    ToggleSound,
    SetTheme(memory::ThemeChoice),
    SetMotion(memory::MotionChoice),
}

/// A card that lies over the whole screen.
enum Sheet {
    Help,
    Find(find::Find),
    Share,
    Paste { text: String, error: Option<String> },
}
