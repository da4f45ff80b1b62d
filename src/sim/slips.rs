//! What makes an autopilot fallible: each of its moves comes a little late, and a little off.
//!
//! This is a model. Its levels were chosen to spread the games' lengths, and were not fitted to people.

use super::{Constant, Random, constant::Slider};

/// The names of the levels, each with a value.
pub type Levels = [(&'static str, f64); 4];

pub const fn levels(beginner: f64, average: f64, good: f64, expert: f64) -> Levels {
    [("beginner", beginner), ("average", average), ("good", good), ("expert", expert)]
}

/// How the move in hand goes wrong. It follows from the seed and the moves so far, so no state hash needs it.
#[derive(Clone, Debug)]
pub struct Slips {
    random: Random,
    /// From 0.5 to 1.5.
    slowness: f64,
    /// From the bell curve.
    deviations: f64,
}

impl Slips {
    pub fn new(seed: u64) -> Self {
        // Apart from the numbers that a game draws from the same seed.
        const STREAM: u64 = 0x0073_6c69_7073;
        let mut slips = Self { random: Random::new(seed ^ STREAM), slowness: 1.0, deviations: 0.0 };
        slips.next_move();
        slips
    }

    pub fn next_move(&mut self) {
        // One move is slower than usual, and one quicker.
        self.slowness = self.random.between(0.5, 1.5);
        // Most errors are small, and a few are large.
        self.deviations = self.random.bell();
    }

    /// How late this move is, where `PILOT_DELAY` is the mean.
    pub fn delay(&self, pilot_delay: f64) -> f64 {
        pilot_delay * self.slowness
    }

    /// How far off it is, where `PILOT_ERROR` is the standard deviation.
    pub fn error(&self, pilot_error: f64) -> f64 {
        pilot_error * self.deviations
    }
}

impl Constant {
    /// `PILOT_DELAY`. Its slider ends at `slider_max`.
    pub fn pilot_delay(slider_max: f64, levels: &'static Levels) -> Self {
        let slider = Slider::even(0.0, slider_max, slider_max / 50.0);
        Self::number(0.0, "s", 0.0..=5.0, slider).with_named(levels)
    }

    /// `PILOT_ERROR`, in the game's own `unit`.
    pub fn pilot_error(unit: &'static str, slider_max: f64, levels: &'static Levels) -> Self {
        let slider = Slider::even(0.0, slider_max, slider_max / 50.0);
        Self::number(0.0, unit, 0.0..=10.0 * slider_max, slider).with_named(levels)
    }
}
