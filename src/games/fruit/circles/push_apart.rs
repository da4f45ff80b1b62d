//! The simplest solver: move, and then push whatever overlaps apart. It has no friction and no memory.

use super::{circle::Circle, grid, settings::SolverSettings, world::World};
use glam::Vec2;

/// A push can start a new overlap, so pairs this near are listed too. Leaving them out makes a pile shiver.
const GAP: f32 = 16.0;

impl World {
    /// Each pass undoes `share` of each overlap. This returns the overlap that each pass found,
    /// summed over the pairs.
    pub fn push_apart(&mut self, settings: &SolverSettings, passes: u32, share: f32) -> Vec<f32> {
        let h = settings.step_h;
        let gravity = settings.gravity;
        let width = self.width();
        let circles = self.circles_mut();
        for circle in circles.iter_mut() {
            // ANCHOR: fall
            // Gravity adds to the stored velocity,
            circle.velocity.y -= gravity * h;
            // and that velocity moves the circle.
            circle.position += circle.velocity * h;
            // ANCHOR_END
        }

        let pairs = grid::near_pairs(circles, GAP, width);
        let mut overlap_by_pass = Vec::with_capacity(passes as usize);
        for _ in 0..passes {
            let mut overlap = 0.0;
            for pair in &pairs {
                let [a, b] = circles.get_disjoint_mut(*pair).expect("a pair is two circles");
                overlap += separate(a, b, share, settings.restitution);
            }
            for circle in circles.iter_mut() {
                circle.keep_inside(width, settings.restitution);
            }
            overlap_by_pass.push(overlap);
        }
        overlap_by_pass
    }
}

/// Pushes two circles apart, bounces them with the restitution `e`, and returns how deep they overlapped.
fn separate(a: &mut Circle, b: &mut Circle, share: f32, e: f32) -> f32 {
    let overlap = a.radius + b.radius - a.position.distance(b.position);
    if overlap <= 0.0 {
        return 0.0;
    }
    let normal = (b.position - a.position).normalize_or(Vec2::X);
    // This is the impulse that changes the speed between the two by 1.
    let reduced_mass = 1.0 / (1.0 / a.mass + 1.0 / b.mass);

    // ANCHOR: push
    let push = normal * overlap * share;
    // The lighter circle moves further.
    a.position -= push * reduced_mass / a.mass;
    b.position += push * reduced_mass / b.mass;
    // ANCHOR_END

    // ANCHOR: impulse
    let relative = a.velocity - b.velocity;
    let closing = relative.dot(normal);
    if closing > 0.0 {
        let j = (1.0 + e) * closing * reduced_mass;
        a.velocity -= normal * j / a.mass;
        b.velocity += normal * j / b.mass;
    }
    // ANCHOR_END
    overlap
}
