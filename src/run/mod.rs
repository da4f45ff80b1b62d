//! Playing an experiment on any game: boards side by side, the log, and moving through time.

pub mod board;
pub mod clock;
mod declared;
pub mod ending;
mod experiment;
pub mod hidden;
pub mod job;
mod key_frames;
mod path;
pub mod playback;
pub mod scripts;
mod setting;
mod settings;
mod side;
mod time;
mod timeline;
pub mod trace;

pub use board::Board;
pub use experiment::{Change, Entry, Experiment};
pub use job::Job;
pub use playback::Playback;
pub use setting::{Setting, SettingId};
pub use settings::Settings;
pub use side::Side;
pub use time::Time;
pub use timeline::Run;
