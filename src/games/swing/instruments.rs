//! Timing a pendulum: exactly, with a photogate, and with a stopwatch.

use super::constants::Constants;
use crate::sim::Random;
use crate::sim::StateHash;

/// The autopilot times this many whole swings with the stopwatch.
pub const STOPWATCH_SWINGS: u32 = 5;

#[derive(Clone, Debug)]
pub struct Instruments {
    noise: Random,
    /// Passes through the lowest point so far.
    pub passes: u32,
    pub last_pass: Option<Pass>,
    half_period: Option<f64>,
    /// The true time of the last whole swing.
    pub period: Option<f64>,
    /// What the photogate made of the first pass.
    gate_start: f64,
    /// The mean of all whole swings, as the photogate saw them.
    pub gate_period: Option<f64>,
    pub stopwatch: Stopwatch,
    /// Whether the autopilot was the last to click the stopwatch.
    pub is_timed_by_autopilot: bool,
}

/// A pass of the bob through its lowest point.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// The true time, with no noise.
    pub time: f64,
    pub is_rightward: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stopwatch {
    Ready,
    Running { since: f64 },
    Stopped { reading: f64 },
}

impl Instruments {
    /// They decide nothing of the swing, but their readings are what a lab is about.
    pub fn hash(&self, hash: &mut StateHash) {
        hash.random(&self.noise);
        hash.whole(self.passes);
        hash.number(self.gate_start);
        hash.optional(self.gate_period);
        match self.stopwatch {
            Stopwatch::Ready => {}
            Stopwatch::Running { since } => hash.number(-since),
            Stopwatch::Stopped { reading } => hash.number(reading),
        }
    }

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
            is_timed_by_autopilot: false,
        }
    }

    /// Starts every measurement again.
    pub fn reset(&mut self) {
        *self = Self::new(self.noise.clone());
    }

    pub fn whole_swings(&self) -> u32 {
        self.passes.saturating_sub(1) / 2
    }

    pub fn note_pass(&mut self, pass: Pass, has_autopilot: bool, c: &Constants) {
        self.time_exactly(pass);
        self.time_by_gate(pass.time, c);
        if has_autopilot {
            self.time_by_thumb(pass.time, c);
        }
        self.passes += 1;
    }

    fn time_exactly(&mut self, pass: Pass) {
        if let Some(before) = self.last_pass {
            let mut half = pass.time - before.time;
            // Two passes in the same direction are a whole turn over the top.
            if before.is_rightward == pass.is_rightward {
                half /= 2.0;
            }
            let half_before = self.half_period.unwrap_or(half);
            self.period = Some(half + half_before);
            self.half_period = Some(half);
        }
        self.last_pass = Some(pass);
    }

    fn time_by_gate(&mut self, time: f64, c: &Constants) {
        let error = c.gate_noise * self.noise.bell();
        let seen = time + error;
        let passes = f64::from(self.passes);
        if self.passes == 0 {
            self.gate_start = seen;
        } else if self.passes.is_multiple_of(2) {
            // ANCHOR: gate
            // The bob passes twice in each swing.
            let swings = passes / 2.0;
            let total_time = seen - self.gate_start;
            let period = total_time / swings;
            // ANCHOR_END
            self.gate_period = Some(period);
        }
    }

    /// The autopilot clicks the stopwatch a little early or late, as a person would.
    fn time_by_thumb(&mut self, time: f64, c: &Constants) {
        if self.passes == 0 || self.passes == 2 * STOPWATCH_SWINGS {
            let error = c.reaction * self.noise.bell();
            self.click(time + error);
            self.is_timed_by_autopilot = true;
        }
    }

    pub fn click(&mut self, time: f64) {
        self.is_timed_by_autopilot = false;
        self.stopwatch = match self.stopwatch {
            Stopwatch::Running { since } => Stopwatch::Stopped { reading: time - since },
            Stopwatch::Ready | Stopwatch::Stopped { .. } => Stopwatch::Running { since: time },
        };
    }
}
