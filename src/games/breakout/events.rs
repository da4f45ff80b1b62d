//! What can happen in a step, and how it sounds.

use crate::sim::{Event, Tone};

pub const PADDLE: Event = Event::sounding("paddle", Tone::pluck(262.0, 0.12));
pub const SIDE: Event = Event::sounding("wall", Tone::pluck(196.0, 0.06).at_loudness(0.5));
pub const CONTACT: Event = Event::sounding("hit", Tone::pluck(349.0, 0.07).at_loudness(0.7));
pub const PASSED: Event = Event::sounding("pass-through", Tone::glide(900.0, 300.0, 0.18));
pub const BLAST: Event = Event::sounding("blast", Tone::glide(170.0, 45.0, 0.35));
pub const SPLIT: Event = Event::sounding("multiball", Tone::glide(520.0, 1250.0, 0.2));
pub const MISSED: Event = Event::sounding("miss", Tone::glide(300.0, 90.0, 0.45));
pub const CLEARED: Event = Event::sounding("wall cleared", Tone::glide(392.0, 1568.0, 0.7));

const BROKE: &str = "brick broken";

pub const NAMES: &[&str] = &[
    PADDLE.name,
    SIDE.name,
    CONTACT.name,
    PASSED.name,
    BROKE,
    BLAST.name,
    SPLIT.name,
    MISSED.name,
    CLEARED.name,
];

/// Each brick of a streak rings one note higher up a pentatonic scale.
pub fn broke(streak: u32) -> Event {
    const SCALE: [f64; 8] = [523.0, 587.0, 659.0, 784.0, 880.0, 1047.0, 1175.0, 1319.0];
    let note = (streak as usize).min(SCALE.len() - 1);
    Event::sounding(BROKE, Tone::pluck(SCALE[note], 0.16))
}
