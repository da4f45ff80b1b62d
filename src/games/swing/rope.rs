//! One step of a body, and what its rope does: it swings, goes slack, or snaps taut.

use super::{
    body::{Arc, Body, Flight, wrapped},
    constants::{Constants, Moving, Rope},
    events, rules,
};
use crate::sim::{Step, Vec2};
use std::f64::consts::{FRAC_PI_2, PI};

/// A rope shorter than this, in metres, has no direction to speak of, and does not catch.
pub const LENGTH_MIN: f64 = 0.05;
/// A rope that a faulty rule stretches stops at twice this length.
const LENGTH_MAX: f64 = 100.0;
/// Halving a step so many times leaves a trillionth of it.
const BISECTIONS: u32 = 40;

/// What the rope did by itself during a step, and at which angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RopeEvent {
    WentSlack(f64),
    SnappedTaut(f64),
    WentOverTheTop,
    ReachedLevel,
}

impl Body {
    pub fn step(&mut self, step: &mut Step<Constants>) -> Option<RopeEvent> {
        let c = step.constants;
        match *self {
            Self::Flying(flight) => {
                *self = Self::Flying(flight.after(c.step_h, c.gravity));
                None
            }
            Self::Swinging(arc) => self.swing(arc, step),
            Self::Slack { flight, pivot, length } => self.fall_inside(flight, pivot, length, step),
        }
    }

    fn swing(&mut self, before: Arc, step: &mut Step<Constants>) -> Option<RopeEvent> {
        let c = step.constants;
        let mut after = rules::integrate(before, c.step_h, step);
        if c.moving == Moving::AddVelocity {
            after = moved_in_a_line(before, after, c.step_h);
        }
        let is_over_the_top = after.theta.abs() > PI;
        after.theta = wrapped(after.theta);
        *self = Self::Swinging(after);

        if c.rope == Rope::Real && after.tension(c.gravity) < 0.0 {
            Some(self.go_slack(before, after, step))
        } else if c.rope == Rope::LetGo && after.theta.abs() > FRAC_PI_2 {
            Some(RopeEvent::ReachedLevel)
        } else if is_over_the_top {
            Some(RopeEvent::WentOverTheTop)
        } else {
            None
        }
    }

    /// The rope went slack part of the way through the step, and the body fell for the rest.
    fn go_slack(&mut self, before: Arc, after: Arc, step: &mut Step<Constants>) -> RopeEvent {
        let c = step.constants;
        // A straight line between the two tensions crosses zero after this time.
        let tension_before = before.tension(c.gravity).max(0.0);
        let tension_after = after.tension(c.gravity);
        let taut_for = c.step_h * tension_before / (tension_before - tension_after);

        let last = rules::integrate(before, taut_for, step);
        let flight = last.flight().after(c.step_h - taut_for, c.gravity);
        *self = Self::Slack { flight, pivot: last.pivot, length: last.length };
        step.events.push(events::SLACK);
        RopeEvent::WentSlack(wrapped(last.theta))
    }

    fn fall_inside(
        &mut self,
        flight: Flight,
        pivot: Vec2,
        length: f64,
        step: &mut Step<Constants>,
    ) -> Option<RopeEvent> {
        let c = step.constants;
        let is_slack_at = |t: f64| flight.after(t, c.gravity).position.distance(pivot) <= length;
        if is_slack_at(c.step_h) {
            *self = Self::Slack { flight: flight.after(c.step_h, c.gravity), pivot, length };
            return None;
        }
        let slack_for = bisect(c.step_h, is_slack_at);

        // The jerk takes away the speed along the rope, and leaves the rest.
        let at_jerk = flight.after(slack_for, c.gravity);
        let theta = Arc::through(at_jerk.position, pivot).theta;
        let omega = rules::tangential(at_jerk.velocity, theta, length);
        let arc = Arc { pivot, length, theta, omega };
        *self = Self::Swinging(rules::integrate(arc, c.step_h - slack_for, step));
        step.events.push(events::TAUT);
        Some(RopeEvent::SnappedTaut(theta))
    }
}

/// The faulty way to swing, which moves the body along its new velocity. Seen from the old place,
/// the tangent at the new angle points into the circle, so the rope does not keep its length.
fn moved_in_a_line(before: Arc, after: Arc, h: f64) -> Arc {
    let position = before.position() + after.velocity() * h;
    let mut moved = Arc::through(position, before.pivot);
    moved.omega = after.omega;
    moved.length = moved.length.clamp(LENGTH_MIN, 2.0 * before.length.min(LENGTH_MAX));
    moved
}

/// Closes in on the moment at which the rope becomes straight, by halving the step again and again.
fn bisect(h: f64, is_slack_at: impl Fn(f64) -> bool) -> f64 {
    let mut last_slack = 0.0;
    let mut first_taut = h;
    for _ in 0..BISECTIONS {
        let middle = (last_slack + first_taut) / 2.0;
        if is_slack_at(middle) {
            last_slack = middle;
        } else {
            first_taut = middle;
        }
    }
    first_taut
}
