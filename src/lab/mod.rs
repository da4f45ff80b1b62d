//! Experiments on any game: boards side by side, time, plots, presets and pictures.

pub mod board;
pub mod camera;
pub mod chart;
pub mod clock;
pub mod document;
pub mod experiment;
pub mod fonts;
pub mod hidden;
mod key_frames;
pub mod link;
pub mod markup;
pub mod names;
pub mod notebook;
pub mod offered;
pub mod path;
pub mod player;
pub mod plot;
pub mod preset;
pub mod run;
pub mod scripts;
pub mod svg;
pub mod sweep;
pub mod table;
pub mod time;
pub mod trace;

pub use board::Board;
pub use experiment::{Change, Experiment, Setting, Side};
pub use player::Player;
pub use run::Run;
pub use time::Time;

/// Input that was refused, with the reason in words for the person who gave it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl Refusal {
    /// Says where the fault lies: a file, a line or a constant.
    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

/// Returns early with a formatted [`Refusal`].
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::lab::Refusal(format!($($message)*)).into())
    };
}
