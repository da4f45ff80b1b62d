//! The paddle, and the ways in which it is moved.

use super::{
    constants::Constants,
    layout::{PADDLE_H, PADDLE_TOP, WIDTH},
};
use crate::sim::{Button, Input, Rect, maths::ease};

/// The paddle catches a ball this many pixels beyond each end.
pub const LIP: f64 = 3.0;
/// A pointer moves in jumps, so its speed is averaged at this rate, per second.
const SMOOTHING: f64 = 30.0;
/// The fastest that the paddle counts as moving, in px/s, so that a flick gives no absurd spin.
const VELOCITY_MAX: f64 = 900.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    Autopilot,
    /// The keys ask for a direction: −1, 0 or 1.
    Keys(f64),
    Pointer(f64),
}

#[derive(Clone, Debug)]
pub struct Paddle {
    pub x: f64,
    /// Where it was at the start of this step.
    pub previous_x: f64,
    pub velocity: f64,
}

impl Steering {
    pub fn from_input(input: &Input) -> Self {
        if !input.by_player {
            Self::Autopilot
        } else if let Some(pointer) = input.pointer {
            Self::Pointer(pointer.x)
        } else {
            Self::Keys(input.axis(Button::Left, Button::Right))
        }
    }
}

impl Paddle {
    pub fn new(x: f64) -> Self {
        Self { x, previous_x: x, velocity: 0.0 }
    }

    pub fn move_to(&mut self, x: f64, h: f64, c: &Constants) {
        self.previous_x = self.x;
        self.x = x.clamp(c.paddle_w / 2.0, WIDTH - c.paddle_w / 2.0);
        let velocity = ((self.x - self.previous_x) / h).clamp(-VELOCITY_MAX, VELOCITY_MAX);
        self.velocity += (velocity - self.velocity) * ease(SMOOTHING, h);
    }

    pub fn ease_to(&mut self, target: f64, h: f64, c: &Constants) {
        let share = ease(c.follow_ease, h);
        self.move_to(self.x + (target - self.x) * share, h, c);
    }

    /// Whether it is under `x`, or swept past there during this step.
    pub fn covers(&self, x: f64, c: &Constants) -> bool {
        let reach = c.paddle_w / 2.0 + LIP;
        let left = self.x.min(self.previous_x) - reach;
        let right = self.x.max(self.previous_x) + reach;
        left <= x && x <= right
    }

    /// Where `x` is on the paddle, from −1 at the left end to 1 at the right.
    pub fn offset(&self, x: f64, c: &Constants) -> f64 {
        // ANCHOR: offset
        // x is the ball, and self.x the paddle's centre.
        let half_width = c.paddle_w / 2.0;
        let offset = (x - self.x) / half_width;
        // Keep it between -1 and 1.
        offset.clamp(-1.0, 1.0)
        // ANCHOR_END
    }

    pub fn rect(&self, c: &Constants) -> Rect {
        Rect::new(self.x - c.paddle_w / 2.0, PADDLE_TOP, c.paddle_w, PADDLE_H)
    }
}
