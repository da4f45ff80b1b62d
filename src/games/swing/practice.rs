//! The set-ups of the two practice stages, which have one pivot and no course.

use super::{
    body::{Arc, Body, Flight},
    constants::Constants,
};
use crate::sim::{Vec2, maths::heading, vec2};

pub const PIVOT: Vec2 = vec2(0.0, 0.5);
/// A practice grab is shown again after so many seconds.
pub const GRAB_SECONDS: f64 = 2.4;
const ROPE_LENGTH: f64 = 3.5;
/// The body flies to its grab for about this long, and arrives at this speed.
const APPROACH_SECONDS: f64 = 0.5;
const APPROACH_SPEED: f64 = 7.0;

/// The approach takes a whole number of steps, so that the grab comes at exactly the set place.
pub fn approach_seconds(c: &Constants) -> f64 {
    (APPROACH_SECONDS / c.step_h).round() * c.step_h
}

fn at_rest(degrees: f64) -> Arc {
    Arc { pivot: PIVOT, length: ROPE_LENGTH, theta: degrees.to_radians(), omega: 0.0 }
}

pub fn hanging(c: &Constants) -> Body {
    Body::Swinging(at_rest(-c.start_deg))
}

/// The start of the approach is found by flying backward in time from the grab.
pub fn approaching(c: &Constants) -> Body {
    let position = at_rest(c.grab_deg).position();
    let velocity = heading(90.0 + c.dive_deg) * APPROACH_SPEED;
    let at_grab = Flight { position, velocity };
    Body::Flying(at_grab.after(-approach_seconds(c), c.gravity))
}
