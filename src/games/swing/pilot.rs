//! The autopilot. Like a player, all that it can do is press the one key.

use super::{
    body::{Arc, Body, Flight},
    constants::{Constants, Stage},
    practice::approach_seconds,
    runner::Runner,
    track::ABYSS,
};
use crate::sim::{Slips, StateHash};

/// How long it waits on the ledge.
const WAIT_SECONDS: f64 = 0.4;
/// It lets go of a swing that gets nowhere after this many seconds.
const PATIENCE: f64 = 2.0;
/// A swing has peaked if it is past this angle, in radians, and slower than this speed, in m/s.
const PEAK_THETA_MIN: f64 = 0.05;
const PEAK_SPEED_MAX: f64 = 1.5;
/// A shorter rope than this, in metres, whips round too fast to aim with.
const COMFORTABLE_LENGTH: f64 = 2.5;
/// It likes to be at least so many metres below the pivot.
const COMFORTABLE_DEPTH: f64 = 0.5;
/// So many metres above the abyss, it grabs whatever it can.
const LAST_CHANCE: f64 = 3.0;

/// What stands between wanting to press the key, and pressing it.
#[derive(Clone, Debug)]
pub struct Reflexes {
    slips: Slips,
    /// Seconds until a press that it has decided on.
    press_in: Option<f64>,
}

impl Reflexes {
    pub fn new(seed: u64) -> Self {
        Self { slips: Slips::new(seed), press_in: None }
    }

    /// For the next attempt, which must not repeat the slips of this one.
    pub fn at_rest(&self) -> Self {
        Self { slips: self.slips.clone(), press_in: None }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        if let Some(seconds) = self.press_in {
            hash.number(seconds);
        }
    }
}

pub fn presses(runner: &mut Runner, c: &Constants) -> bool {
    let Reflexes { slips, press_in } = &runner.reflexes;
    let press_in = match press_in {
        Some(seconds) => seconds - c.step_h,
        None if wants_to_press(runner, slips.error(c.pilot_error), c) => slips.delay(c.pilot_delay),
        None => return false,
    };
    let is_due = press_in < c.step_h / 2.0;
    runner.reflexes.press_in = (!is_due).then_some(press_in);
    if is_due {
        runner.reflexes.slips.next_move();
    }
    is_due
}

/// It takes itself to be `error` metres further along its path than it is.
fn wants_to_press(runner: &Runner, error: f64, c: &Constants) -> bool {
    if !runner.has_started {
        return runner.time >= WAIT_SECONDS;
    }
    if c.stage == Stage::Hang {
        return false;
    }
    match runner.body {
        Body::Flying(_) if c.stage == Stage::Grab => {
            (runner.time - approach_seconds(c)).abs() < c.step_h / 2.0
        }
        Body::Flying(flight) => wants_to_grab(runner, flight, error, c),
        Body::Swinging(arc) => {
            let seen = Arc { theta: arc.theta + error / arc.length, ..arc };
            wants_to_let_go(runner, seen, c)
        }
        Body::Slack { .. } => true,
    }
}

fn wants_to_let_go(runner: &Runner, arc: Arc, c: &Constants) -> bool {
    let is_far_enough = arc.theta >= c.release_deg.to_radians();
    let has_peaked = arc.theta > PEAK_THETA_MIN && arc.omega * arc.length < PEAK_SPEED_MAX;
    is_far_enough || has_peaked || runner.since_grab_or_release > PATIENCE
}

fn wants_to_grab(runner: &Runner, flight: Flight, error: f64, c: &Constants) -> bool {
    let is_rising = flight.velocity.y <= 0.0;
    if is_rising {
        return false;
    }
    let Some((_, pivot)) = runner.pivot_in_reach(flight.position, c) else { return false };
    // The autopilot sees the world `LATE` seconds late.
    let mut seen = flight.after(-c.late, c.gravity);
    seen.position += seen.velocity.normalize_or_zero() * error;
    // At its closest to the pivot, all of the body's velocity lies along the arc, and none is lost.
    let is_past_closest = (seen.position - pivot).dot(seen.velocity) >= 0.0;
    let rope = flight.position - pivot;
    let is_comfortable = rope.y > COMFORTABLE_DEPTH && rope.length() > COMFORTABLE_LENGTH;
    let is_last_chance = flight.position.y > ABYSS - LAST_CHANCE;
    (is_past_closest && is_comfortable) || is_last_chance
}
