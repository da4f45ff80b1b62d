//! Breakout rolls no dice. Whatever varies comes from a table, entered at a place given by the seed.

use crate::sim::{Random, StateHash};

/// Degrees from straight up.
const LAUNCH_ANGLES: &[f64] = &[24.0, -31.0, 17.0, -22.0, 35.0, -14.0, 28.0, -37.0];
/// Where on the paddle the autopilot takes the ball, from −1 to 1.
const AIMS: &[f64] =
    &[0.45, -0.7, 0.2, 0.8, -0.35, 0.6, -0.12, -0.85, 0.33, -0.55, 0.08, 0.72, -0.26];
const SPLIT_ANGLES: &[f64] = &[-40.0, 32.0, -18.0, 51.0, 12.0, -55.0, 25.0];

/// A place in a table, which goes back to the start after the end.
#[derive(Clone, Debug)]
pub struct Cycle {
    table: &'static [f64],
    index: usize,
}

#[derive(Clone, Debug)]
pub struct Tables {
    pub launch_angle: Cycle,
    pub aim: Cycle,
    pub split_angle: Cycle,
    phase: f64,
}

impl Cycle {
    fn new(table: &'static [f64], random: &mut Random) -> Self {
        Self { table, index: random.below(table.len()) }
    }

    pub fn current(&self) -> f64 {
        self.table[self.index]
    }

    // ANCHOR: table
    pub fn take(&mut self) -> f64 {
        let value = self.table[self.index];
        // Move on, and after the last, start again.
        self.index += 1;
        self.index %= self.table.len();
        value
    }
    // ANCHOR_END
}

impl Tables {
    pub fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self {
            launch_angle: Cycle::new(LAUNCH_ANGLES, &mut random),
            aim: Cycle::new(AIMS, &mut random),
            split_angle: Cycle::new(SPLIT_ANGLES, &mut random),
            phase: random.unit(),
        }
    }

    /// Gives numbers from 0 to 1. Steps of the golden ratio spread any run of them evenly.
    pub fn next_phase(&mut self) -> f64 {
        self.phase = (self.phase + std::f64::consts::GOLDEN_RATIO).fract();
        self.phase
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for cycle in [&self.launch_angle, &self.aim, &self.split_angle] {
            hash.whole(cycle.index as u64);
        }
        hash.number(self.phase);
    }
}
