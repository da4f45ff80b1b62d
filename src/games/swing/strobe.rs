//! Where something was at even intervals, as under a strobe light. Only drawing uses it.

use crate::sim::Vec2;
use std::collections::VecDeque;

/// Seconds between two dots.
const INTERVAL: f64 = 0.05;
/// Times that differ by less than this are the same but for rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug, Default)]
pub struct Strobe {
    /// The positions, the newest first.
    pub dots: VecDeque<Vec2>,
    waited: f64,
}

impl Strobe {
    /// Adds a dot if one is due, and keeps at most `count`. It asks for the position only then.
    pub fn pass_time(&mut self, seconds: f64, count: usize, position: impl FnOnce() -> Vec2) {
        self.waited += seconds;
        if self.waited + ROUNDING >= INTERVAL {
            self.waited = (self.waited - INTERVAL).clamp(0.0, INTERVAL);
            self.dots.push_front(position());
            self.dots.truncate(count);
        }
    }
}
