//! Timing a pendulum: exactly, with a photogate, and with a stopwatch.

use super::constants::Constants;
use crate::sim::Random;

/// The autopilot times this many whole swings with the stopwatch.
pub const STOPWATCH_SWINGS: u32 = 5;

#[derive(Clone, Debug)]
pub struct Instruments {
    noise: Random,
    /// Passes through the lowest point so far.
    pub passes: u32,
    /// The true time of the last pass, and whether it was to the right.
    pub last_pass: Option<(f64, bool)>,
    half_period: Option<f64>,
    pub period: Option<f64>,
    /// What the photogate made of the first pass.
    gate_start: f64,
    /// The mean of all whole swings, as the photogate saw them.
    pub gate_period: Option<f64>,
    pub stopwatch: Stopwatch,
    /// Whether the autopilot was the last to click the stopwatch.
    pub is_autopilots: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stopwatch {
    Ready,
    Running { since: f64 },
    Stopped { reading: f64 },
}

impl Instruments {
    pub fn new(noise: Random) -> Self {
        Self {
            noise,
            passes: 0,
            last_pass: None,
            half_period: None,
            period: None,
            gate_start: 0.0,
            gate_period: None,
            stopwatch: Stopwatch::Ready,
            is_autopilots: false,
        }
    }

    /// Starts every measurement again.
    pub fn reset(&mut self) {
        *self = Self::new(self.noise.clone());
    }

    pub fn pass(&mut self, time: f64, is_rightward: bool, has_autopilot: bool, c: &Constants) {
        if let Some((before, was_rightward)) = self.last_pass.replace((time, is_rightward)) {
            // Two passes in the same direction are a whole turn over the top.
            let half =
                if was_rightward == is_rightward { (time - before) / 2.0 } else { time - before };
            self.period = Some(half + self.half_period.replace(half).unwrap_or(half));
        }

        // ANCHOR: gate
        let seen = time + c.gate_noise * self.noise.bell();
        let swings = f64::from(self.passes) / 2.0;
        if self.passes == 0 {
            self.gate_start = seen;
        } else if swings.fract() == 0.0 {
            self.gate_period = Some((seen - self.gate_start) / swings);
        }
        // ANCHOR_END

        if has_autopilot && [0, 2 * STOPWATCH_SWINGS].contains(&self.passes) {
            let late = c.reaction * self.noise.bell();
            self.click(time + late);
            self.is_autopilots = true;
        }
        self.passes += 1;
    }

    pub fn click(&mut self, time: f64) {
        self.is_autopilots = false;
        self.stopwatch = match self.stopwatch {
            Stopwatch::Running { since } => Stopwatch::Stopped { reading: time - since },
            Stopwatch::Ready | Stopwatch::Stopped { .. } => Stopwatch::Running { since: time },
        };
    }
}
