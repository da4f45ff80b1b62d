//! The autopilot.

use super::{
    ball::Ball,
    constants::{Constants, Pilot},
    layout::{PADDLE_TOP, WIDTH},
    rules,
};
use crate::sim::Step;

/// How long before a ball arrives the autopilot's guess is written down, to be marked later.
pub const FORECAST_SECONDS: f64 = 0.25;

/// The flying ball that will reach the paddle first.
pub fn most_urgent<'a>(balls: &'a [Ball], c: &Constants) -> Option<&'a Ball> {
    balls
        .iter()
        .filter(|ball| ball.is_flying())
        .map(|ball| (rules::time_to_land(ball.position, ball.velocity, c), ball))
        .filter(|(time, _)| time.is_finite() && *time >= 0.0)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, ball)| ball)
}

/// Where the paddle should be to take the next ball at the offset `aim`.
pub fn target(expected_x: Option<f64>, aim: f64, c: &Constants) -> f64 {
    // A paddle that only follows the ball has no time to spare for aiming.
    let can_aim = c.pilot == Pilot::Predict;
    let shift = if can_aim { aim * c.paddle_w / 2.0 } else { 0.0 };
    expected_x.map_or(WIDTH / 2.0, |x| x - shift)
}

pub fn write_forecast(ball: &mut Ball, step: &mut Step<Constants>) {
    let to_fall = PADDLE_TOP - step.constants.ball_r - ball.position.y;
    if ball.forecast.is_none() && (0.0..ball.velocity.y * FORECAST_SECONDS).contains(&to_fall) {
        ball.forecast = Some(step.landing_x(ball));
    }
}
