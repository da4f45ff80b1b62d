//! A court as one simulated display shows it: the game loop, with the display's clock made visible.

use super::{
    constants::{Constants, GameLoop},
    court::Court,
};
use crate::sim::{StateHash, Step, Vec2};
use std::collections::BTreeMap;

/// Seconds from one stall to the next.
const STALL_EVERY: f64 = 3.0;
/// Times that differ by less than this are the same but for rounding.
const ROUNDING: f64 = 1e-9;
/// A display counts as stalled once it has shown one picture for so many frames.
const STALLED_FRAMES: f64 = 1.5;

#[derive(Clone, Debug)]
pub struct SimulatedDisplay {
    pub court: Court,
    pub hz: f64,
    pub can_stall: bool,
    /// Real time that has passed since the last frame.
    since_frame: f64,
    /// Real time since the last stall.
    since_stall: f64,
    /// Frame time that has not yet been spent on steps.
    accumulator: f64,
    /// The length of the last frame.
    pub frame_time: f64,
    /// Where the ball was at whole seconds of game time, for a display that lags to be compared with.
    pub waypoints: BTreeMap<u64, Vec2>,
}

impl SimulatedDisplay {
    pub fn new(court: Court, hz: f64) -> Self {
        Self {
            court,
            hz,
            can_stall: false,
            since_frame: 0.0,
            since_stall: 0.0,
            accumulator: 0.0,
            frame_time: 1.0 / hz,
            waypoints: BTreeMap::new(),
        }
    }

    /// Lets `STEP_H` of real time pass, and runs the frames that fall within it.
    pub fn pass_time(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        self.court.read_input(step.input);
        if c.game_loop == GameLoop::Direct {
            self.court.step(c.step_h, step);
            return;
        }
        self.since_frame += c.step_h;
        while self.since_frame + ROUNDING >= self.next_frame_time(c) {
            self.frame_time = self.next_frame_time(c);
            self.since_frame -= self.frame_time;
            if self.since_stall >= STALL_EVERY {
                self.since_stall = 0.0;
            } else {
                self.since_stall += self.frame_time;
            }
            self.frame(self.frame_time, step);
        }
    }

    fn frame(&mut self, frame_time: f64, step: &mut Step<Constants>) {
        let c = step.constants;
        if c.game_loop == GameLoop::PerFrame {
            self.court.step(frame_time, step);
            return;
        }
        // ANCHOR: accumulator
        // Save up this frame's time, at most DT_MAX.
        self.accumulator += frame_time.min(c.dt_max);
        // Spend it while there is enough for a step.
        while self.accumulator + ROUNDING >= c.step_h {
            self.court.step(c.step_h, step);
            self.accumulator -= c.step_h;
        }
        // ANCHOR_END
    }

    fn next_frame_time(&self, c: &Constants) -> f64 {
        let usual = 1.0 / self.hz;
        let stalls = self.can_stall && self.since_stall >= STALL_EVERY;
        if stalls { usual + c.stall } else { usual }
    }

    pub fn note_waypoint(&mut self) {
        let marks = &self.court.marks;
        let Some(latest) = marks.path.back() else { return };
        let second = latest.time as u64;
        if !self.waypoints.contains_key(&second)
            && let Some(at) = marks.position_at(second as f64)
        {
            self.waypoints.insert(second, at);
        }
    }

    pub fn forget_waypoints_before(&mut self, second: u64) {
        while self.waypoints.first_key_value().is_some_and(|(oldest, _)| *oldest < second) {
            self.waypoints.pop_first();
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.since_frame > STALLED_FRAMES / self.hz
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.court.hash(hash);
        for number in [self.since_frame, self.since_stall, self.accumulator] {
            hash.number(number);
        }
    }
}
