//! Simulated time, in whole nanoseconds, so that boards with different steps share one log.

use crate::parse::Refusal;
use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u64);

impl Time {
    pub const ZERO: Self = Self(0);
    /// Later than any moment of a run.
    pub const NEVER: Self = Self(u64::MAX);
    const SECONDS_MAX: f64 = 1e9;

    pub const fn from_seconds(seconds: f64) -> Self {
        Self((seconds * 1e9 + 0.5) as u64)
    }

    /// For seconds that someone has given.
    pub fn checked(seconds: f64) -> Result<Self, Refusal> {
        if !(0.0..=Self::SECONDS_MAX).contains(&seconds) {
            return Err(Refusal::Time { max: Self::SECONDS_MAX });
        }
        Ok(Self::from_seconds(seconds))
    }

    pub fn seconds(self) -> f64 {
        self.0 as f64 / 1e9
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// Stops at zero.
impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
