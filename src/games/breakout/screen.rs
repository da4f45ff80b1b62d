//! A court as one simulated display shows it: the game loop, with the display's clock made visible.

use super::{
    constants::{Constants, GameLoop},
    court::Court,
};
use crate::sim::{StateHash, Step};

/// Seconds from one stall to the next.
const STALL_EVERY: f64 = 3.0;
/// Times that differ by less than this are the same but for rounding.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct Screen {
    pub court: Court,
    pub hz: f64,
    can_stall: bool,
    /// Real time that has passed since the last frame.
    waited: f64,
    /// Real time since the last stall.
    smooth: f64,
    /// Frame time that has not yet been spent on steps.
    unspent: f64,
    pub frame_time: f64,
}

impl Screen {
    pub fn new(court: Court, hz: f64, can_stall: bool) -> Self {
        Self { court, hz, can_stall, waited: 0.0, smooth: 0.0, unspent: 0.0, frame_time: 1.0 / hz }
    }

    /// Lets `STEP_H` of real time pass, and runs the frames that fall within it.
    pub fn wait(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        if c.game_loop == GameLoop::Direct {
            return self.court.step(c.step_h, step);
        }
        self.waited += c.step_h;
        while self.waited + ROUNDING >= self.next_frame_time(c) {
            self.frame_time = self.next_frame_time(c);
            self.waited -= self.frame_time;
            self.smooth =
                if self.smooth >= STALL_EVERY { 0.0 } else { self.smooth + self.frame_time };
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
        self.unspent += frame_time.min(c.dt_max);
        while self.unspent + ROUNDING >= c.step_h {
            self.court.step(c.step_h, step);
            self.unspent -= c.step_h;
        }
        // ANCHOR_END
    }

    fn next_frame_time(&self, c: &Constants) -> f64 {
        let stalls = self.can_stall && self.smooth >= STALL_EVERY;
        1.0 / self.hz + if stalls { c.stall } else { 0.0 }
    }

    pub fn is_stalled(&self) -> bool {
        self.waited > 1.5 / self.hz
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.court.hash(hash);
        for number in [self.waited, self.smooth, self.unspent] {
            hash.number(number);
        }
    }
}
