//! The formulas that the lessons are about, each as one small function. rules.rs lets a script
//! take their place.

use super::{
    constants::Constants,
    layout::{PADDLE_TOP, WIDTH},
};
use crate::sim::{Vec2, vec2};

/// Degrees from straight up, for an `offset` from −1 at the paddle's left end to 1 at its right.
pub fn bounce_angle(offset: f64, c: &Constants) -> f64 {
    // ANCHOR: bounce_angle
    // The direction that the ball came from
    // plays no part.
    offset * c.max_angle
    // ANCHOR_END
}

/// How many pieces a move of `length` pixels is cut into.
pub fn pieces(length: f64, c: &Constants) -> f64 {
    // ANCHOR: pieces
    let needed = length / c.step_max;
    // Round up, but let 2.000000001 count as 2.
    (needed - 1e-6).ceil()
    // ANCHOR_END
}

/// The normal, and how far to push the ball along it, given how deep it is and the side that it came from.
pub fn face(overlap: Vec2, side: Vec2) -> (Vec2, f64) {
    // ANCHOR: face
    if overlap.x < overlap.y {
        // Push it out to the left or the right.
        let normal = vec2(side.x, 0.0);
        (normal, overlap.x)
    } else {
        // Push it out upward or downward.
        let normal = vec2(0.0, side.y);
        (normal, overlap.y)
    }
    // ANCHOR_END
}

/// Sideways acceleration, in px/s².
pub fn spin_force(spin: f64, c: &Constants) -> f64 {
    spin * c.side_push
}

/// The ball's speed once so many bricks of this wall are `broken`.
pub fn speed_ramp(broken: u32, c: &Constants) -> f64 {
    let top_speed = c.speed_max.max(c.ball_speed);
    // ANCHOR: speed_ramp
    // Dividing whole numbers rounds down.
    let speed_ups = f64::from(broken / c.clear_n);
    let extra = speed_ups * c.speed_step;
    let speed = c.ball_speed + extra;
    // Take whichever is smaller.
    speed.min(top_speed)
    // ANCHOR_END
}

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

/// Where a ball that is now at `x` will be in `time` seconds, if it meets only the side walls.
pub fn landing_x(x: f64, vx: f64, time: f64, c: &Constants) -> f64 {
    let left = c.ball_r;
    let right = WIDTH - c.ball_r;
    // ANCHOR: landing_x
    // Fly on as if there were no side walls.
    let straight = x + vx * time;
    fold(straight, left, right)
    // ANCHOR_END
}

/// Brings `x` back from a mirrored room into the real one between `left` and `right`.
// ANCHOR: fold
pub fn fold(x: f64, left: f64, right: f64) -> f64 {
    let room = right - left;
    // The rooms repeat in pairs, so keep only
    // the remainder after whole pairs.
    let along = (x - left).rem_euclid(2.0 * room);
    // The right wall is the pair's mirror.
    let from_mirror = (along - room).abs();
    right - from_mirror
}
// ANCHOR_END

/// Seconds for a blast to travel `distance` brick pitches. `WAVE_DELAY` is the time for half of one.
pub fn fuse_delay(distance: f64, c: &Constants) -> f64 {
    distance * c.wave_delay * 2.0
}
