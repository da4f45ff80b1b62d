//! A thrown ball. Under constant gravity its motion has a formula, so each step is exact.

use super::{body::Flight, constants::Constants, events};
use crate::sim::{Event, StateHash, Vec2, vec2};

/// A rebound slower than this, in m/s, is the last: the true bounces would go on for ever.
const REST_SPEED: f64 = 1e-3;
/// A slower impact than this, in m/s, makes no sound.
const AUDIBLE_SPEED: f64 = 0.2;

/// Positions are those of the ball's lowest point, with y down and the ground at y = 0.
#[derive(Clone, Debug)]
pub struct ThrownBall {
    pub flight: Flight,
    /// The velocity with which it was thrown.
    pub launch: Vec2,
    pub bounces: u32,
    /// Where the first flight ended.
    pub range: Option<FirstFlight>,
    /// The top of each flight so far, up to [`Self::APEXES_KEPT`] of them.
    pub apexes: Vec<Vec2>,
    last_apex_height: Option<f64>,
    /// The height of the last flight, over that of the one before.
    pub apex_ratio: Option<f64>,
}

/// The length of a first flight, and what the formula said when it ended.
#[derive(Clone, Copy, Debug)]
pub struct FirstFlight {
    pub measured: f64,
    pub theory: f64,
}

impl ThrownBall {
    const APEXES_KEPT: usize = 4;

    pub fn thrown(launch: Vec2) -> Self {
        Self {
            flight: Flight { position: Vec2::ZERO, velocity: launch },
            launch,
            bounces: 0,
            range: None,
            apexes: Vec::new(),
            last_apex_height: None,
            apex_ratio: None,
        }
    }

    pub fn height(&self) -> f64 {
        // Subtracting from zero gives 0 on the ground, where a minus sign would give −0.
        0.0 - self.flight.position.y
    }

    pub fn is_on_ground(&self) -> bool {
        self.flight.position.y == 0.0 && self.flight.velocity.y == 0.0
    }

    pub fn is_at_rest(&self) -> bool {
        self.is_on_ground() && self.flight.velocity.x == 0.0
    }

    pub fn step(&mut self, c: &Constants, events: &mut Vec<Event>) {
        let mut time_left = c.step_h;
        while !self.is_on_ground() {
            let impact = self.time_to_ground(c);
            if impact > time_left {
                self.fly(time_left, c);
                return;
            }
            self.fly(impact, c);
            self.bounce(c, events);
            time_left -= impact;
        }
        self.slide(time_left, c);
    }

    fn time_to_ground(&self, c: &Constants) -> f64 {
        // A fall from a height h ends at the speed √(vy² + 2gh). Gravity adds g to vy in each
        // second, so reaching that speed takes (impact_speed − vy) / g.
        let vy = self.flight.velocity.y;
        let impact_speed = (vy * vy + 2.0 * c.gravity * self.height()).max(0.0).sqrt();
        ((impact_speed - vy) / c.gravity).max(0.0)
    }

    fn fly(&mut self, t: f64, c: &Constants) {
        let to_apex = -self.flight.velocity.y / c.gravity;
        if 0.0 < to_apex && to_apex <= t {
            // On the way to the apex vy falls evenly to zero, so its mean is half of what it is now.
            let mean_velocity = self.flight.velocity * vec2(1.0, 0.5);
            self.note_apex(self.flight.position + mean_velocity * to_apex);
        }
        self.flight = self.flight.after(t, c.gravity);
    }

    fn bounce(&mut self, c: &Constants, events: &mut Vec<Event>) {
        // ANCHOR: bounce
        let impact_speed = self.flight.velocity.y;
        let rebound_speed = c.restitution * impact_speed;
        // ANCHOR_END
        self.flight.position.y = 0.0;
        self.flight.velocity.y = if rebound_speed < REST_SPEED { 0.0 } else { -rebound_speed };
        // By Coulomb's law of friction, the impulse along the ground is in proportion to the
        // impulse upward. Both are for one kilogram here.
        let normal_impulse = impact_speed + rebound_speed;
        self.brake(c.friction * normal_impulse);

        self.note_bounce(c);
        if impact_speed > AUDIBLE_SPEED {
            events.push(events::bounce(impact_speed));
        }
    }

    fn note_bounce(&mut self, c: &Constants) {
        self.bounces += 1;
        // A ball that does not bounce at all has a second apex of height 0.
        if self.is_on_ground() && self.apex_ratio.is_none() {
            self.note_apex(self.flight.position);
        }
        if self.range.is_none() {
            // A throw at the speed v and the angle α has the range v²·sin 2α / g.
            let angle = libm::atan2(-self.launch.y, self.launch.x);
            let theory = self.launch.length_squared() * libm::sin(2.0 * angle) / c.gravity;
            self.range = Some(FirstFlight { measured: self.flight.position.x, theory });
        }
    }

    /// Friction slows a sliding ball evenly, so it covers its mean speed times the time that it moves.
    fn slide(&mut self, seconds: f64, c: &Constants) {
        let vx_before = self.flight.velocity.x;
        let deceleration = c.friction * c.gravity;
        self.brake(deceleration * seconds);
        let mut moving_for = seconds;
        if deceleration > 0.0 {
            moving_for = seconds.min(vx_before.abs() / deceleration);
        }
        let mean_vx = (vx_before + self.flight.velocity.x) / 2.0;
        self.flight.position.x += mean_vx * moving_for;
    }

    /// Takes up to `loss` m/s from the sideways speed.
    fn brake(&mut self, loss: f64) {
        self.flight.velocity.x -= self.flight.velocity.x.clamp(-loss, loss);
    }

    fn note_apex(&mut self, apex: Vec2) {
        let height = 0.0 - apex.y;
        if let Some(before) = self.last_apex_height
            && before > 0.0
        {
            self.apex_ratio = Some(height / before);
        }
        self.last_apex_height = Some(height);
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
