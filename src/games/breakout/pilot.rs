//! The autopilot.

use super::{
    ball::Ball,
    constants::{Constants, PilotStyle},
    layout::{PADDLE_TOP, WIDTH},
    physics, rules,
};
use crate::sim::{Slips, StateHash, Step};
use std::collections::VecDeque;

/// How long before a ball arrives the autopilot's guess is written down, to be marked later.
pub const FORECAST_SECONDS: f64 = 0.25;

/// What stands between where the paddle should be, and where the autopilot moves it.
#[derive(Clone, Debug)]
pub struct Reflexes {
    /// A move lasts until a ball is caught or missed.
    pub slips: Slips,
    /// The targets that it has seen lately, each with its time. The first is the one that it acts on.
    seen: VecDeque<(f64, f64)>,
}

impl Reflexes {
    pub fn new(seed: u64) -> Self {
        Self { slips: Slips::new(seed), seen: VecDeque::new() }
    }

    /// Where it moves the paddle at `time`, when the right place is `target`.
    pub fn react(&mut self, target: f64, time: f64, c: &Constants) -> f64 {
        // ANCHOR: slips
        // Most errors are small, and a few are large.
        let error = self.slips.error(c.pilot_error);
        let target = target + error;
        // From 0.5 to 1.5 times the usual delay.
        let delay = self.slips.delay(c.pilot_delay);
        // ANCHOR_END
        if delay == 0.0 {
            self.seen.clear();
            return target;
        }
        self.seen.push_back((time, target));
        let noticed_until = time - delay;
        while self.seen.get(1).is_some_and(|(seen_at, _)| *seen_at <= noticed_until) {
            self.seen.pop_front();
        }
        self.seen[0].1
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for (_, target) in &self.seen {
            hash.number(*target);
        }
    }
}

/// The flying ball that will reach the paddle first.
pub fn most_urgent<'a>(balls: &'a [Ball], c: &Constants) -> Option<&'a Ball> {
    let mut urgent = None;
    let mut soonest = f64::INFINITY;
    for ball in balls {
        if !ball.is_flying() {
            continue;
        }
        let time = physics::time_to_land(ball.position, ball.velocity, c);
        if 0.0 <= time && time < soonest {
            soonest = time;
            urgent = Some(ball);
        }
    }
    urgent
}

/// Where the paddle should be to take the next ball at the offset `aim`.
pub fn target(expected_x: Option<f64>, aim: f64, c: &Constants) -> f64 {
    let Some(x) = expected_x else { return WIDTH / 2.0 };
    match c.pilot {
        PilotStyle::Predict => x - aim * c.paddle_w / 2.0,
        // A paddle that only follows the ball has no time to spare for aiming.
        PilotStyle::Follow => x,
    }
}

/// Notes where the autopilot expects the ball, once it is `FORECAST_SECONDS` from the paddle.
pub fn write_forecast(ball: &mut Ball, step: &mut Step<Constants>) {
    let to_fall = PADDLE_TOP - step.constants.ball_r - ball.position.y;
    let is_near = 0.0 <= to_fall && to_fall < ball.velocity.y * FORECAST_SECONDS;
    if ball.forecast.is_none() && is_near {
        ball.forecast = Some(rules::landing_x(ball.position, ball.velocity, step));
    }
}
