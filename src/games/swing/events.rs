//! What can happen in a step, and how it sounds.

use crate::sim::{Event, Tone};

const BOUNCE: &str = "bounce";
pub const BOTTOM: Event =
    Event::sounding("lowest point", Tone::pluck(880.0, 0.03).at_loudness(0.3));
pub const SLACK: Event = Event { name: "slack", tone: None };
pub const TAUT: Event = Event::sounding("taut", Tone::pluck(110.0, 0.2));
pub const GRAB: Event = Event::sounding("grab", Tone::glide(300.0, 520.0, 0.1));
pub const RELEASE: Event =
    Event::sounding("release", Tone::glide(440.0, 760.0, 0.16).at_loudness(0.6));
pub const COIN: Event = Event::sounding("coin", Tone::glide(1175.0, 1400.0, 0.1).at_loudness(0.6));
pub const MAGNET: Event = Event::sounding("magnet", Tone::glide(392.0, 1175.0, 0.4));
pub const FELL: Event = Event::sounding("fall", Tone::glide(420.0, 80.0, 0.7));

pub const NAMES: &[&str] = &[
    BOUNCE,
    BOTTOM.name,
    SLACK.name,
    TAUT.name,
    GRAB.name,
    RELEASE.name,
    COIN.name,
    MAGNET.name,
    FELL.name,
];

/// A faster impact is louder.
pub fn bounce(impact_speed: f64) -> Event {
    /// An impact at this speed, in m/s, is as loud as any.
    const LOUDEST_SPEED: f64 = 6.0;
    let loudness = (impact_speed / LOUDEST_SPEED).min(1.0);
    Event::sounding(BOUNCE, Tone::glide(190.0, 110.0, 0.12).at_loudness(loudness))
}
