//! What can happen in a step, and how it sounds.

use crate::sim::{Event, Tone};

const CLEAR: &str = "clear";
pub const TURN: Event = Event::sounding("turn", Tone::glide(520.0, 660.0, 0.04).at_loudness(0.35));
pub const KICK: Event = Event::sounding("kick", Tone::glide(440.0, 880.0, 0.07).at_loudness(0.5));
pub const REFUSAL: Event =
    Event::sounding("refusal", Tone::glide(150.0, 120.0, 0.09).at_loudness(0.6));
pub const HOLD: Event = Event::sounding("hold", Tone::glide(660.0, 440.0, 0.09).at_loudness(0.5));
pub const LOCK: Event = Event::sounding("lock", Tone::glide(200.0, 100.0, 0.08));
/// A piece or a row has ended up where it should not.
pub const MISHAP: Event = Event { name: "mishap", tone: None };
pub const LEVEL_UP: Event =
    Event::sounding("level up", Tone::glide(523.0, 1568.0, 0.4).at_loudness(0.6));
pub const TOP_OUT: Event = Event::sounding("top out", Tone::glide(392.0, 90.0, 0.8));

pub const NAMES: &[&str] = &[
    TURN.name,
    KICK.name,
    REFUSAL.name,
    HOLD.name,
    LOCK.name,
    CLEAR,
    MISHAP.name,
    LEVEL_UP.name,
    TOP_OUT.name,
];

/// The more lines, the higher and the longer.
pub fn clear(lines: u32) -> Event {
    let lines = f64::from(lines);
    Event::sounding(CLEAR, Tone::glide(440.0, 440.0 + 160.0 * lines, 0.12 + 0.06 * lines))
}
