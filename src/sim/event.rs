//! Things that happen during a step, and the sounds that go with them.

use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub name: &'static str,
    pub tone: Option<Tone>,
}

/// A plucked note that glides from one pitch to another as it dies away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub from_hz: f64,
    pub to_hz: f64,
    pub seconds: f64,
    /// From 0 to 1.
    pub loudness: f64,
}

impl Event {
    pub const fn sounding(name: &'static str, tone: Tone) -> Self {
        Self { name, tone: Some(tone) }
    }
}

/// A set of a game's kinds of event, by their places in its list of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventKinds(u32);

impl EventKinds {
    /// With any that a script adds later.
    pub const ALL: Self = Self(u32::MAX);

    pub fn of(events: &[Event], names: &[&str]) -> Self {
        events
            .iter()
            .filter_map(|event| names.iter().position(|name| *name == event.name))
            .collect()
    }

    pub fn has(self, kind: usize) -> bool {
        self.0 & 1 << kind != 0
    }

    pub fn toggle(&mut self, kind: usize) {
        self.0 ^= 1 << kind;
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl FromIterator<usize> for EventKinds {
    fn from_iter<I: IntoIterator<Item = usize>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind))
    }
}

impl Tone {
    pub const fn pluck(hz: f64, seconds: f64) -> Self {
        Self::glide(hz, hz, seconds)
    }

    pub const fn glide(from_hz: f64, to_hz: f64, seconds: f64) -> Self {
        Self { from_hz, to_hz, seconds, loudness: 1.0 }
    }

    pub const fn at_loudness(self, loudness: f64) -> Self {
        Self { loudness, ..self }
    }

    pub fn samples(self, rate: u32) -> Vec<f32> {
        const PEAK: f64 = 0.22;
        // Starting or ending abruptly would click.
        const ATTACK_SECONDS: f64 = 0.003;
        let sample = |index: u32| {
            let time = f64::from(index) / f64::from(rate);
            let progress = time / self.seconds;
            let phase = TAU * time * (self.from_hz + (self.to_hz - self.from_hz) * progress / 2.0);
            let left = 1.0 - progress;
            let envelope = (time / ATTACK_SECONDS).min(1.0) * left * left;
            let wave = libm::sin(phase) + 0.35 * left * libm::sin(2.0 * phase);
            (PEAK * self.loudness * envelope * wave) as f32
        };
        (0..(self.seconds * f64::from(rate)) as u32).map(sample).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_has_its_pitch_and_no_click() {
        let samples = Tone::pluck(440.0, 0.5).samples(48_000);
        let cycles = samples.windows(2).filter(|pair| pair[0] <= 0.0 && pair[1] > 0.0).count();
        assert_eq!(cycles, 220);
        assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 1e-4);
    }
}
