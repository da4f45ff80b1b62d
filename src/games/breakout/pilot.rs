//! The autopilot.

use super::{
    ball::Ball,
    constants::{Constants, PilotStyle},
    layout::{PADDLE_TOP, WIDTH},
    physics, rules,
};
use crate::sim::Step;

/// How long before a ball arrives the autopilot's guess is written down, to be marked later.
pub const FORECAST_SECONDS: f64 = 0.25;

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
