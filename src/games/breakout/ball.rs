//! A ball, and the forces on it between collisions.

use super::{constants::Constants, rules};
use crate::sim::{StateHash, Step, Vec2, vec2};
use std::collections::VecDeque;

/// The least share of the speed that is vertical, so that a ball cannot go side to side for ever.
const STEEPNESS_MIN: f64 = 0.2;
/// A squared speed that is off by less than this share is right but for rounding.
const SPEED_TOLERANCE: f64 = 1e-12;
const TRAIL_MAX: usize = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BallState {
    OnPaddle,
    Flying,
    Lost,
}

#[derive(Clone, Debug)]
pub struct Ball {
    /// A number that counts up from one ball to the next.
    pub id: u32,
    pub state: BallState,
    pub position: Vec2,
    pub velocity: Vec2,
    /// The part of the paddle's speed that the ball still carries, in px/s.
    pub spin: f64,
    /// The sideways acceleration in its last step.
    pub push: f64,
    /// Seconds since it appeared.
    pub age: f64,
    /// Pixels flown since it last met the paddle or damaged a brick.
    pub idle_distance: f64,
    /// Steps that ended with its centre inside a brick.
    pub steps_inside: u32,
    /// Whether nothing solid is within reach of this step.
    pub is_in_the_open: bool,
    /// Where the autopilot expected it, shortly before it arrives.
    pub forecast: Option<f64>,
    /// Where its last steps ended, the newest first.
    pub trail: VecDeque<Vec2>,
}

impl Ball {
    pub fn new(id: u32, state: BallState, position: Vec2, velocity: Vec2) -> Self {
        Self {
            id,
            state,
            position,
            velocity,
            spin: 0.0,
            push: 0.0,
            age: 0.0,
            idle_distance: 0.0,
            steps_inside: 0,
            is_in_the_open: false,
            forecast: None,
            trail: VecDeque::new(),
        }
    }

    pub fn is_flying(&self) -> bool {
        self.state == BallState::Flying
    }

    /// Lets spin push the ball sideways for `h` seconds.
    pub fn curve(&mut self, h: f64, step: &mut Step<Constants>) {
        let c = step.constants;
        self.push = rules::spin_force(self.spin, self.velocity, step);
        // ANCHOR: spin
        // The push is the spin times SIDE_PUSH.
        self.velocity.x += self.push * h;
        if self.spin != 0.0 {
            // This share is a little less than 1.
            let share_left = libm::exp(-c.spin_decay * h);
            self.spin *= share_left;
        }
        // ANCHOR_END
    }

    /// Spin may turn the ball, but it must not change its speed or leave it flying level.
    pub fn keep_speed(&mut self, speed: f64) {
        let error = (self.velocity.length_squared() - speed * speed).abs();
        let has_right_speed = error < SPEED_TOLERANCE * speed * speed;
        let is_steep_enough = self.velocity.y.abs() >= STEEPNESS_MIN * speed;
        if has_right_speed && is_steep_enough {
            return;
        }
        let mut direction = self.velocity.normalize_or(Vec2::NEG_Y);
        if direction.y.abs() < STEEPNESS_MIN {
            // A direction has length 1, so x² + y² = 1 gives the sideways part.
            let sideways = (1.0 - STEEPNESS_MIN * STEEPNESS_MIN).sqrt();
            direction = vec2(sideways, STEEPNESS_MIN) * direction.signum();
        }
        self.velocity = direction * speed;
    }

    pub fn extend_trail(&mut self, speed: f64, c: &Constants) {
        let dots = (speed * c.trail_len).round() + 2.0;
        self.trail.push_front(self.position);
        self.trail.truncate((dots as usize).min(TRAIL_MAX));
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.whole(self.state as u8);
        hash.point(self.position);
        hash.point(self.velocity);
        hash.number(self.spin);
        hash.number(self.age);
        hash.number(self.idle_distance);
    }
}
