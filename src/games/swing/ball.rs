//! A thrown ball. Under constant gravity its motion has a formula, so each step is exact.

use super::{body::Flight, constants::Constants, events};
use crate::sim::{Event, StateHash, Vec2, vec2};

/// A rebound slower than this, in m/s, is the last: the true bounces would go on for ever.
const REST_SPEED: f64 = 1e-3;

/// Positions are those of the ball's lowest point, with y down and the ground at y = 0.
#[derive(Clone, Debug)]
pub struct Ball {
    pub flight: Flight,
    pub launch: Vec2,
    pub bounces: u32,
    /// Where the first flight ended.
    pub range: Option<Range>,
    /// The top of each flight so far, up to [`Self::APEXES_KEPT`] of them.
    pub apexes: Vec<Vec2>,
    last_apex: Option<f64>,
    pub apex_ratio: Option<f64>,
}

/// The length of a first flight, and what the formula said when it ended.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub measured: f64,
    pub theory: f64,
}

impl Ball {
    const APEXES_KEPT: usize = 4;

    pub fn thrown(launch: Vec2) -> Self {
        Self {
            flight: Flight { position: Vec2::ZERO, velocity: launch },
            launch,
            bounces: 0,
            range: None,
            apexes: Vec::new(),
            last_apex: None,
            apex_ratio: None,
        }
    }

    pub fn height(&self) -> f64 {
        0.0 - self.flight.position.y
    }

    pub fn is_on_ground(&self) -> bool {
        self.flight.position.y == 0.0 && self.flight.velocity.y == 0.0
    }

    pub fn is_at_rest(&self) -> bool {
        self.is_on_ground() && self.flight.velocity.x == 0.0
    }

    pub fn step(&mut self, c: &Constants, events: &mut Vec<Event>) {
        let mut left = c.step_h;
        while !self.is_on_ground() {
            // ANCHOR: impact
            let impact = self.time_to_ground(c);
            if impact > left {
                return self.fly(left, c);
            }
            self.fly(impact, c);
            self.bounce(c, events);
            left -= impact;
            // ANCHOR_END
        }
        self.slide(left, c);
    }

    /// The later root of y + vy·t + g·t²/2 = 0.
    fn time_to_ground(&self, c: &Constants) -> f64 {
        let vy = self.flight.velocity.y;
        let impact_speed = (vy * vy + 2.0 * c.gravity * self.height()).max(0.0).sqrt();
        ((impact_speed - vy) / c.gravity).max(0.0)
    }

    fn fly(&mut self, t: f64, c: &Constants) {
        let to_apex = -self.flight.velocity.y / c.gravity;
        if 0.0 < to_apex && to_apex <= t {
            self.note_apex(self.flight.position + self.flight.velocity * vec2(1.0, 0.5) * to_apex);
        }
        self.flight = self.flight.after(t, c.gravity);
    }

    fn bounce(&mut self, c: &Constants, events: &mut Vec<Event>) {
        let impact = self.flight.velocity.y;
        let rebound = c.restitution * impact;
        self.flight.position.y = 0.0;
        self.flight.velocity.y = if rebound < REST_SPEED { 0.0 } else { -rebound };
        // Friction's push along the ground is in proportion to the ground's push upward.
        self.brake(c.friction * (impact + rebound));

        if self.is_on_ground() && self.apex_ratio.is_none() {
            self.note_apex(self.flight.position);
        }
        let angle = libm::atan2(-self.launch.y, self.launch.x);
        let theory = || self.launch.length_squared() * libm::sin(2.0 * angle) / c.gravity;
        self.range = self
            .range
            .or_else(|| Some(Range { measured: self.flight.position.x, theory: theory() }));
        self.bounces += 1;
        if impact > 0.2 {
            events.push(events::bounce(impact));
        }
    }

    fn slide(&mut self, seconds: f64, c: &Constants) {
        let (before, braking) = (self.flight.velocity.x, c.friction * c.gravity);
        self.brake(braking * seconds);
        let seconds = if braking > 0.0 { seconds.min(before.abs() / braking) } else { seconds };
        self.flight.position.x += (before + self.flight.velocity.x) / 2.0 * seconds;
    }

    /// Takes up to `loss` m/s from the sideways speed.
    fn brake(&mut self, loss: f64) {
        self.flight.velocity.x -= self.flight.velocity.x.clamp(-loss, loss);
    }

    fn note_apex(&mut self, apex: Vec2) {
        let height = 0.0 - apex.y;
        if let Some(before) = self.last_apex.replace(height).filter(|before| *before > 0.0) {
            self.apex_ratio = Some(height / before);
        }
        if self.apexes.len() < Self::APEXES_KEPT {
            self.apexes.push(apex);
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.point(self.flight.position);
        hash.point(self.flight.velocity);
        hash.whole(self.bounces);
    }
}
