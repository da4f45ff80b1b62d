//! A body as the solver holds it during a step.

use super::circle::Circle;
use glam::vec2;
use wide::f32x4;

/// Each vector holds x, y, and the way round the rim. Its fourth number is unused.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub velocity: f32x4,
    /// How far it has come since the step began.
    pub displacement: f32x4,
    /// What an impulse of 1 does to the velocity.
    pub inverse_mass: f32x4,
}

impl Motion {
    /// The walls are one more body. Their inverse mass is zero, so nothing can move them.
    const WALLS: Self =
        Self { velocity: f32x4::ZERO, displacement: f32x4::ZERO, inverse_mass: f32x4::ZERO };

    /// The motion of each circle, and then that of the walls.
    pub fn all_of(circles: &[Circle]) -> Vec<Self> {
        let mut motions = Vec::with_capacity(circles.len() + 1);
        motions.extend(circles.iter().map(Self::of));
        motions.push(Self::WALLS);
        motions
    }

    fn of(circle: &Circle) -> Self {
        let rim_speed = circle.spin * circle.radius;
        // A disc has I = mr²/2, so an impulse P at its rim changes the rim's speed by
        // P·r²/I = 2P/m. The rim gives way twice as easily as the centre.
        let inverse_mass = f32x4::from_array([1.0, 1.0, -2.0, 0.0]) * circle.mass.recip();
        Self {
            velocity: f32x4::from_array([circle.velocity.x, circle.velocity.y, rim_speed, 0.0]),
            displacement: f32x4::ZERO,
            inverse_mass,
        }
    }

    pub fn apply_to(&self, circle: &mut Circle) {
        let [vx, vy, rim_speed, _] = self.velocity.to_array();
        let [x, y, rolled, _] = self.displacement.to_array();
        circle.velocity = vec2(vx, vy);
        circle.spin = rim_speed / circle.radius;
        circle.position += vec2(x, y);
        circle.angle += rolled / circle.radius;
    }
}
