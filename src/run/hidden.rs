//! A constant that a lesson draws from the seed, for the student to find.
//!
//! Its value is never among an experiment's settings: only a board is given it. So nothing that
//! shows or saves settings can give it away.

use crate::sim::{ConstantId, ProbeId, Random};
use std::{ops::RangeInclusive, sync::Arc};

#[derive(Clone, Debug, PartialEq)]
pub struct Hidden {
    pub constant: ConstantId,
    pub range: RangeInclusive<f64>,
    /// The share by which an answer may be off.
    pub tolerance: f64,
    /// The only probes that give readings. Most others are the secret in disguise.
    pub probes: Arc<[ProbeId]>,
    /// Takes the place of the run's seed, so that the trials of a sweep share one unknown.
    pub seed: Option<u64>,
}

impl Hidden {
    pub fn value(&self, seed: u64) -> f64 {
        // Apart from the numbers that a game draws from the same seed.
        const STREAM: u64 = 0x6869_6464_656e;
        Random::new(self.seed.unwrap_or(seed) ^ STREAM)
            .between(*self.range.start(), *self.range.end())
    }

    pub fn accepts(&self, answer: f64, seed: u64) -> bool {
        (answer - self.value(seed)).abs() <= self.tolerance * self.value(seed).abs()
    }
}
