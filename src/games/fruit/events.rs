//! What can happen in a step, and how it sounds.

use super::size::Size;
use crate::sim::{Event, Tone};

const MERGE: &str = "merge";
pub const DROP: Event = Event::sounding("drop", Tone::glide(330.0, 220.0, 0.07).at_loudness(0.4));
pub const BOUNCE: Event = Event::sounding("bounce", Tone::glide(190.0, 110.0, 0.1));
pub const COMBO: Event = Event { name: "combo", tone: None };
pub const GAME_OVER: Event = Event::sounding("game over", Tone::glide(392.0, 90.0, 0.8));

pub const NAMES: &[&str] = &[DROP.name, BOUNCE.name, MERGE, COMBO.name, GAME_OVER.name];

pub fn merge(size: Size) -> Event {
    Event::sounding(MERGE, size.tone())
}
