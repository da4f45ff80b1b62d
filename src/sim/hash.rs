//! A fingerprint of a game's state that is the same on every platform.

use super::{Random, Vec2, random::scramble};
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateHash {
    bits: u64,
    is_coarse: bool,
}

impl StateHash {
    /// A hash that overlooks differences as small as rounding errors.
    pub fn coarse() -> Self {
        Self { bits: 0, is_coarse: true }
    }

    pub fn whole(&mut self, value: impl Into<u64>) {
        // The rotation carries high bits, such as a sign, down to where the product spreads them.
        self.bits =
            (self.bits.rotate_left(23) ^ value.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 1;
    }

    pub fn number(&mut self, value: f64) {
        // The odd offset keeps round numbers away from the edge between two cells.
        let value = if self.is_coarse { (value * 1e6 + 0.3819).floor() } else { value };
        // Adding zero makes −0 and 0 alike.
        self.whole((value + 0.0).to_bits());
    }

    pub fn point(&mut self, value: Vec2) {
        self.number(value.x);
        self.number(value.y);
    }

    /// A number that is missing differs from any that is there.
    pub fn optional(&mut self, value: Option<f64>) {
        self.whole(value.is_some());
        self.number(value.unwrap_or(0.0));
    }

    pub fn random(&mut self, random: &Random) {
        self.whole(random.clone().bits());
    }

    pub fn bits(self) -> u64 {
        scramble(self.bits)
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.bits())
    }
}
