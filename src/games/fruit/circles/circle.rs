//! A circle, and the walls of its box.

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub position: Vec2,
    pub velocity: Vec2,
    /// How far it has turned, in radians anticlockwise.
    pub angle: f32,
    /// Its angular velocity.
    pub spin: f32,
    pub radius: f32,
    pub mass: f32,
}

/// For the floor and each wall: the direction into it, and how far it lies that way.
pub fn walls(width: f32) -> [(Vec2, f32); 3] {
    [(Vec2::NEG_Y, 0.0), (Vec2::NEG_X, 0.0), (Vec2::X, width)]
}

impl Circle {
    /// A circle at rest, with a mass of its radius squared.
    pub fn new(position: Vec2, radius: f32) -> Self {
        let mass = radius * radius;
        Self { position, velocity: Vec2::ZERO, angle: 0.0, spin: 0.0, radius, mass }
    }

    pub fn top(&self) -> f32 {
        self.position.y + self.radius
    }

    /// Pushes it out of any wall that it is in, and bounces it off.
    pub fn keep_inside(&mut self, width: f32, restitution: f32) {
        for (outward, distance) in walls(width) {
            let depth = self.position.dot(outward) + self.radius - distance;
            if depth > 0.0 {
                let closing = self.velocity.dot(outward).max(0.0);
                self.position -= outward * depth;
                self.velocity -= outward * (1.0 + restitution) * closing;
            }
        }
    }

    /// The last resort for a pile that absurd constants have crushed. This puts a circle back into the
    /// box, and says whether it had escaped.
    pub fn return_to_box(&mut self, width: f32) -> bool {
        let has_escaped = self.position.y < 0.0 || !(0.0..width).contains(&self.position.x);
        if has_escaped {
            self.keep_inside(width, 0.0);
        }
        has_escaped
    }
}
