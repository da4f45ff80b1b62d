//! Where the middle of the runner's view goes.

use super::{
    body::Flight,
    constants::{Constants, Stage},
    practice,
    track::ABYSS,
};
use crate::sim::{Vec2, maths::ease, vec2};

/// How fast the camera closes on its target, per second.
const EASE_RATE: f64 = 6.0;
/// It looks ahead by this share of the view's height, and by so many seconds of travel.
const LEAD_SHARE: f64 = 0.2;
const LEAD_SECONDS: f64 = 0.16;
/// It looks below the body by this share of the view's height.
const DROP_SHARE: f64 = 0.3;
/// A view that is less high than this, in metres, is lifted by this share of what it lacks.
const USUAL_VIEW_H: f64 = 10.5;
const LIFT_SHARE: f64 = 0.4;
/// The view shows at most so many metres of the abyss.
const ABYSS_SHOWN: f64 = 0.4;

/// The camera one step later.
pub fn follow(camera: Vec2, flight: Flight, c: &Constants) -> Vec2 {
    camera + (target(flight, c) - camera) * ease(EASE_RATE, c.step_h)
}

pub fn target(flight: Flight, c: &Constants) -> Vec2 {
    match c.stage {
        Stage::Hang => practice::PIVOT + Vec2::Y * 0.27 * c.view_h,
        Stage::Grab => practice::PIVOT + vec2(1.2, 0.39 * c.view_h),
        _ => ahead_of(flight, c),
    }
}

fn ahead_of(flight: Flight, c: &Constants) -> Vec2 {
    let x = flight.position.x + LEAD_SHARE * c.view_h + LEAD_SECONDS * flight.velocity.x;
    let lift = (USUAL_VIEW_H - c.view_h).max(0.0) * LIFT_SHARE;
    let y = flight.position.y + DROP_SHARE * c.view_h - lift;
    let lowest = ABYSS + ABYSS_SHOWN - c.view_h / 2.0;
    vec2(x, lowest.min(y))
}
