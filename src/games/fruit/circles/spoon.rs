//! Stirring. A spoon is no body, since one that large would make every cell of the grid as large.

use super::circle::Circle;
use glam::{Vec2, vec2};

/// The share of its depth by which a circle leaves the spoon in a second.
const FIRMNESS: f32 = 14.0;

#[derive(Clone, Copy, Debug)]
pub struct Spoon {
    pub centre: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}

impl Spoon {
    /// A spoon that goes to and fro near the floor of a box. It starts in the middle, and `distance`
    /// is its top speed times the time since then.
    pub fn stirring(distance: f32, speed: f32, radius: f32, width: f32) -> Self {
        let amplitude = (width / 2.0 - radius).max(radius);
        let (sin, cos) = libm::sincosf(distance / amplitude);
        Self {
            centre: vec2(width / 2.0 + amplitude * sin, 1.5 * radius),
            velocity: vec2(speed * cos, 0.0),
            radius,
        }
    }

    /// The velocity with which `circle` gets out of the way, if it is in the way.
    pub fn shove(&self, circle: &Circle) -> Option<Vec2> {
        let offset = circle.position - self.centre;
        let depth = self.radius + circle.radius - offset.length();
        if depth <= 0.0 {
            return None;
        }
        let outward = offset.normalize_or(Vec2::Y);
        // The circle must move outward as fast as the spoon does, and faster if it is deep inside.
        let shortfall = (self.velocity - circle.velocity).dot(outward) + FIRMNESS * depth;
        Some(circle.velocity + outward * shortfall.max(0.0))
    }
}
