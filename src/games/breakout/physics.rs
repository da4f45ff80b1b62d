//! The formulas that the lessons are about, each as one small function. rules.rs lets a script
//! take their place.

use super::{
    constants::Constants,
    layout::{PADDLE_TOP, WIDTH},
};
use crate::sim::{Vec2, vec2};

/// Degrees from straight up, for an `offset` from −1 at the paddle's left end to 1 at its right.
// ANCHOR: bounce_angle
pub fn bounce_angle(offset: f64, c: &Constants) -> f64 {
    offset * c.max_angle
}
// ANCHOR_END

// ANCHOR: pieces
pub fn pieces(length: f64, c: &Constants) -> f64 {
    // 42.000000001 / 21 is still 2.
    (length / c.step_max - 1e-6).ceil()
}
// ANCHOR_END

/// The normal, and how far to push the ball along it, given how deep it is and the side that it came from.
// ANCHOR: face
pub fn face(overlap: Vec2, side: Vec2) -> (Vec2, f64) {
    if overlap.x < overlap.y {
        // It came in by a side.
        (vec2(side.x, 0.0), overlap.x)
    } else {
        // It came from above or below.
        (vec2(0.0, side.y), overlap.y)
    }
}
// ANCHOR_END

/// Sideways acceleration, in px/s².
pub fn spin_force(spin: f64, c: &Constants) -> f64 {
    spin * c.side_push
}

// ANCHOR: speed_ramp
pub fn speed_ramp(broken: u32, c: &Constants) -> f64 {
    // Whole numbers divide downwards.
    let speed_ups = f64::from(broken / c.clear_n);
    let cap = c.speed_max.max(c.ball_speed);
    cap.min(c.ball_speed + speed_ups * c.speed_step)
}
// ANCHOR_END

/// Seconds until a ball reaches the paddle's height, by way of the ceiling if it is rising.
pub fn time_to_land(position: Vec2, velocity: Vec2, c: &Constants) -> f64 {
    let ceiling = c.ball_r;
    let paddle = PADDLE_TOP - c.ball_r;
    let distance = if velocity.y > 0.0 {
        paddle - position.y
    } else {
        (position.y - ceiling) + (paddle - ceiling)
    };
    distance / velocity.y.abs()
}

// ANCHOR: landing_x
pub fn landing_x(x: f64, vx: f64, time: f64, c: &Constants) -> f64 {
    let straight = x + vx * time;
    fold(straight, c.ball_r, WIDTH - c.ball_r)
}
// ANCHOR_END

/// Brings `x` back from a mirrored room into the real one between `left` and `right`.
// ANCHOR: fold
pub fn fold(x: f64, left: f64, right: f64) -> f64 {
    // Two rooms on, it all repeats.
    let room = right - left;
    let along = (x - left).rem_euclid(2.0 * room);
    right - (along - room).abs()
}
// ANCHOR_END

/// Seconds for a blast to travel `distance` brick pitches. `WAVE_DELAY` is the time for half of one.
pub fn fuse_delay(distance: f64, c: &Constants) -> f64 {
    distance * c.wave_delay * 2.0
}
