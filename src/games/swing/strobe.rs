//! Where something was at even intervals, as under a strobe light. For drawing only.

use crate::sim::Vec2;
use std::collections::VecDeque;

const INTERVAL: f64 = 0.05;

#[derive(Clone, Debug, Default)]
pub struct Strobe {
    /// The newest first.
    pub dots: VecDeque<Vec2>,
    waited: f64,
}

impl Strobe {
    /// Keeps at most `count` dots.
    pub fn wait(&mut self, seconds: f64, count: usize, position: impl FnOnce() -> Vec2) {
        self.waited += seconds;
        if self.waited + 1e-9 >= INTERVAL {
            self.waited = (self.waited - INTERVAL).clamp(0.0, INTERVAL);
            self.dots.push_front(position());
            self.dots.truncate(count);
        }
    }
}
