//! A point mass that flies, swings, or falls inside a slack rope. y is down. rope.rs moves it on.

use crate::sim::{StateHash, Vec2, vec2};
use libm::{cos, sin};
use std::f64::consts::{PI, TAU};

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
    /// The rope's angle in radians from straight down, positive to the right.
    pub theta: f64,
    /// The angular velocity: how fast `theta` grows.
    pub omega: f64,
}

/// The same angle, from −π to π.
pub fn wrapped(theta: f64) -> f64 {
    if theta.abs() <= PI { theta } else { (theta + PI).rem_euclid(TAU) - PI }
}

impl Flight {
    /// The energy of one kilogram, v²/2 + gh, with heights measured from y = `floor`.
    pub fn energy(self, floor: f64, gravity: f64) -> f64 {
        self.velocity.length_squared() / 2.0 + gravity * (floor - self.position.y)
    }

    /// The flight `t` seconds later. The formula is exact, however long that is.
    pub fn after(self, t: f64, gravity: f64) -> Self {
        let Self { position, velocity } = self;
        // ANCHOR: fly
        let g = vec2(0.0, gravity);
        let coast = velocity * t;
        let fall = g * t * t / 2.0;
        let new_position = position + coast + fall;
        let new_velocity = velocity + g * t;
        // ANCHOR_END
        Self { position: new_position, velocity: new_velocity }
    }
}

impl Arc {
    /// The arc through `position`, with the body not yet moving.
    pub fn through(position: Vec2, pivot: Vec2) -> Self {
        let rope = position - pivot;
        Self { pivot, length: rope.length(), theta: libm::atan2(rope.x, rope.y), omega: 0.0 }
    }

    pub fn position(self) -> Vec2 {
        self.pivot + self.length * vec2(sin(self.theta), cos(self.theta))
    }

    pub fn velocity(self) -> Vec2 {
        self.omega * self.length * vec2(cos(self.theta), -sin(self.theta))
    }

    pub fn flight(self) -> Flight {
        Flight { position: self.position(), velocity: self.velocity() }
    }

    /// The rope's pull on one kilogram. It must turn the body (the centripetal force, L·ω²), and
    /// hold the part of its weight that lies along the rope (g·cos θ).
    pub fn tension(self, gravity: f64) -> f64 {
        let Self { length, theta, omega, .. } = self;
        // ANCHOR: tension
        // length * omega² is the same as v² / L.
        let turning = length * omega * omega;
        let holding = gravity * cos(theta);
        turning + holding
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

    pub fn hash(self, hash: &mut StateHash) {
        let flight = self.flight();
        hash.point(flight.position);
        hash.point(flight.velocity);
        if let Some(pivot) = self.pivot() {
            hash.point(pivot);
            hash.whole(matches!(self, Self::Slack { .. }));
        }
    }
}
