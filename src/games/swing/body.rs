//! A point mass that flies, swings, or falls inside a slack rope. y is down.

use super::{
    constants::{Constants, Moving, Rope},
    events, rules,
};
use crate::sim::{StateHash, Step, Vec2, vec2};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// A rope shorter than this, in metres, has no direction to speak of, and does not catch.
pub const LENGTH_MIN: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    Flying(Flight),
    Swinging(Arc),
    Slack { flight: Flight, pivot: Vec2, length: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    pub position: Vec2,
    pub velocity: Vec2,
}

/// Keeping the angle, and not the position, is what keeps the rope's length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    pub pivot: Vec2,
    pub length: f64,
    /// From straight down, positive to the right.
    pub theta: f64,
    pub omega: f64,
}

/// What the rope did by itself during a step, and at which angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    WentSlack(f64),
    SnappedTaut(f64),
    WentOverTheTop,
    ReachedLevel,
}

/// The same angle, from −π to π.
pub fn wrapped(theta: f64) -> f64 {
    if theta.abs() <= PI { theta } else { (theta + PI).rem_euclid(TAU) - PI }
}

impl Flight {
    /// For each kilogram, with heights measured from y = `floor`.
    pub fn energy(self, floor: f64, gravity: f64) -> f64 {
        self.velocity.length_squared() / 2.0 + gravity * (floor - self.position.y)
    }

    /// Exact, for any `t`.
    pub fn after(self, t: f64, gravity: f64) -> Self {
        // ANCHOR: fly
        let g = vec2(0.0, gravity);
        let position = self.position + self.velocity * t + g * t * t / 2.0;
        let velocity = self.velocity + g * t;
        // ANCHOR_END
        Self { position, velocity }
    }
}

impl Arc {
    /// Through `position`, and not yet moving.
    pub fn through(position: Vec2, pivot: Vec2) -> Self {
        let rope = position - pivot;
        Self { pivot, length: rope.length(), theta: libm::atan2(rope.x, rope.y), omega: 0.0 }
    }

    pub fn position(self) -> Vec2 {
        self.pivot + self.length * vec2(libm::sin(self.theta), libm::cos(self.theta))
    }

    pub fn velocity(self) -> Vec2 {
        self.omega * self.length * vec2(libm::cos(self.theta), -libm::sin(self.theta))
    }

    pub fn flight(self) -> Flight {
        Flight { position: self.position(), velocity: self.velocity() }
    }

    /// For each kilogram: what turns the body, and what holds up its weight.
    pub fn tension(self, gravity: f64) -> f64 {
        // ANCHOR: tension
        let turning = self.length * self.omega * self.omega;
        turning + gravity * libm::cos(self.theta)
        // ANCHOR_END
    }
}

impl Body {
    pub fn flight(self) -> Flight {
        match self {
            Self::Flying(flight) | Self::Slack { flight, .. } => flight,
            Self::Swinging(arc) => arc.flight(),
        }
    }

    pub fn arc(self) -> Option<Arc> {
        if let Self::Swinging(arc) = self { Some(arc) } else { None }
    }

    pub fn pivot(self) -> Option<Vec2> {
        match self {
            Self::Flying(_) => None,
            Self::Swinging(Arc { pivot, .. }) | Self::Slack { pivot, .. } => Some(pivot),
        }
    }

    pub fn step(&mut self, step: &mut Step<Constants>) -> Option<Change> {
        let (h, gravity) = (step.constants.step_h, step.constants.gravity);
        match *self {
            Self::Flying(flight) => {
                *self = Self::Flying(flight.after(h, gravity));
                None
            }
            Self::Swinging(arc) => self.swing(arc, step),
            Self::Slack { flight, pivot, length } => self.fall_inside(flight, pivot, length, step),
        }
    }

    fn swing(&mut self, before: Arc, step: &mut Step<Constants>) -> Option<Change> {
        let (c, h) = (step.constants, step.constants.step_h);
        let mut after = step.integrate(before, h);
        if c.moving == Moving::AddVelocity {
            // Seen from the old place, the tangent at the new angle points into the circle.
            let moved = Arc::through(before.position() + after.velocity() * h, before.pivot);
            after = Arc {
                omega: after.omega,
                length: moved.length.clamp(LENGTH_MIN, 2.0 * before.length.min(100.0)),
                ..moved
            };
        }
        let is_over_the_top = after.theta.abs() > PI;
        after.theta = wrapped(after.theta);
        *self = Self::Swinging(after);

        match c.rope {
            Rope::Real if after.tension(c.gravity) < 0.0 => {
                // It went slack part of the way through the step, and fell for the rest.
                let tension = before.tension(c.gravity).max(0.0);
                let taut_for = h * tension / (tension - after.tension(c.gravity));
                let last = step.integrate(before, taut_for);
                *self = Self::Slack {
                    flight: last.flight().after(h - taut_for, c.gravity),
                    pivot: last.pivot,
                    length: last.length,
                };
                step.events.push(events::SLACK);
                Some(Change::WentSlack(wrapped(last.theta)))
            }
            Rope::LetGo if after.theta.abs() > FRAC_PI_2 => Some(Change::ReachedLevel),
            _ => is_over_the_top.then_some(Change::WentOverTheTop),
        }
    }

    fn fall_inside(
        &mut self,
        flight: Flight,
        pivot: Vec2,
        length: f64,
        step: &mut Step<Constants>,
    ) -> Option<Change> {
        let (h, gravity) = (step.constants.step_h, step.constants.gravity);
        let is_inside = |t: f64| flight.after(t, gravity).position.distance(pivot) <= length;
        if is_inside(h) {
            *self = Self::Slack { flight: flight.after(h, gravity), pivot, length };
            return None;
        }
        // Halving the step again and again closes in on the moment when the rope is straight.
        let (mut early, mut late) = (0.0, h);
        for _ in 0..40 {
            let middle = (early + late) / 2.0;
            if is_inside(middle) { early = middle } else { late = middle }
        }
        // The jerk takes away the speed along the rope, and leaves the rest.
        let Flight { position, velocity } = flight.after(late, gravity);
        let theta = Arc::through(position, pivot).theta;
        let arc = Arc { pivot, length, theta, omega: rules::tangential(velocity, theta, length) };
        *self = Self::Swinging(step.integrate(arc, h - late));
        step.events.push(events::TAUT);
        Some(Change::SnappedTaut(theta))
    }

    pub fn hash(self, hash: &mut StateHash) {
        let Flight { position, velocity } = self.flight();
        for point in [position, velocity].into_iter().chain(self.pivot()) {
            hash.point(point);
        }
    }
}
