//! The autopilot. Like a player, all that it can do is press the one key.

use super::{
    body::{Body, Flight},
    constants::{Constants, Stage},
    runner::{Runner, approach_seconds},
    track::ABYSS,
};

/// It lets go of a swing that gets nowhere after this many seconds.
const PATIENCE: f64 = 2.0;
/// A shorter rope than this, in metres, whips round too fast to aim with.
const COMFORTABLE_LENGTH: f64 = 2.5;

pub fn presses(runner: &Runner, c: &Constants) -> bool {
    match runner.body {
        _ if c.stage == Stage::Hang => false,
        Body::Flying(_) if c.stage == Stage::Grab => {
            (runner.time - approach_seconds(c)).abs() < c.step_h / 2.0
        }
        Body::Flying(flight) => wants_to_grab(runner, flight, c),
        Body::Swinging(arc) => {
            let has_peaked = arc.theta > 0.05 && arc.omega * arc.length < 1.5;
            arc.theta >= c.release_deg.to_radians() || has_peaked || runner.since_change > PATIENCE
        }
        Body::Slack { .. } => true,
    }
}

fn wants_to_grab(runner: &Runner, flight: Flight, c: &Constants) -> bool {
    let (position, seen) = (flight.position, flight.after(-c.late, c.gravity));
    if flight.velocity.y <= 0.0 {
        return false;
    }
    let Some((_, pivot)) = runner.target(position, c) else { return false };
    let rope = position - pivot;
    // At its closest to the pivot, all of the body's velocity lies along the arc, and none is lost.
    let is_past_closest = (seen.position - pivot).dot(seen.velocity) >= 0.0
        && rope.y > 0.5
        && rope.length() > COMFORTABLE_LENGTH;
    Runner::can_grab(position, pivot, c) && (is_past_closest || position.y > ABYSS - 3.0)
}
