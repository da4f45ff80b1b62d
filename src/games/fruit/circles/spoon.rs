//! Stirring. A spoon is no body, since one that large would make every cell of the grid as large.

use super::{Circle, Vec2, vec2};

/// The share of its depth by which a circle leaves the spoon in a second.
const FIRMNESS: f32 = 14.0;

#[derive(Clone, Copy, Debug)]
pub struct Spoon {
    pub centre: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
}

impl Spoon {
    /// Going to and fro near the floor of a box, when it has come `distance` from above the middle.
    pub fn on_its_round(distance: f32, speed: f32, radius: f32, width: f32) -> Self {
        let swing = (width / 2.0 - radius).max(radius);
        let (sin, cos) = libm::sincosf(distance / swing);
        Self {
            centre: vec2(width / 2.0 + swing * sin, 1.5 * radius),
            velocity: vec2(speed * cos, 0.0),
            radius,
        }
    }

    /// The velocity with which `circle` gets out of the way, if it is in the way.
    pub fn shove(&self, circle: &Circle) -> Option<Vec2> {
        let offset = circle.position - self.centre;
        let depth = Some(self.radius + circle.radius - offset.length()).filter(|d| *d > 0.0)?;
        let outward = offset.normalize_or(Vec2::Y);
        let shortfall = (self.velocity - circle.velocity).dot(outward) + FIRMNESS * depth;
        Some(circle.velocity + outward * shortfall.max(0.0))
    }
}
