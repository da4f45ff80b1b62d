//! The simplest solver: move, and then push whatever overlaps apart. It has no friction and no memory.

use super::{Circle, Settings, Vec2, World, grid};

/// A push can start a new overlap, so pairs this near are listed too. Leaving them out makes a pile shiver.
const GAP: f32 = 16.0;

impl World {
    /// Each pass undoes `share` of each overlap. Returns the overlap that each pass found, summed over the pairs.
    pub fn push_apart(&mut self, settings: &Settings, passes: u32, share: f32) -> Vec<f32> {
        let (width, Settings { step_h: h, gravity, restitution, .. }) = (self.width, *settings);
        let circles = self.circles_mut();
        for circle in circles.iter_mut() {
            // ANCHOR: fall
            circle.velocity.y -= gravity * h;
            circle.position += circle.velocity * h;
            // ANCHOR_END
        }
        let pairs = grid::near_pairs(circles, GAP, width);
        let pass = |_| {
            let mut found = 0.0;
            for pair in &pairs {
                let [a, b] = circles.get_disjoint_mut(*pair).expect("a pair is two circles");
                found += separate(a, b, share, restitution);
            }
            circles.iter_mut().for_each(|circle| circle.keep_inside(width, restitution));
            found
        };
        (0..passes).map(pass).collect()
    }
}

/// Returns how deep they overlapped.
fn separate(a: &mut Circle, b: &mut Circle, share: f32, e: f32) -> f32 {
    let depth = a.radius + b.radius - a.position.distance(b.position);
    if depth <= 0.0 {
        return 0.0;
    }
    let normal = (b.position - a.position).normalize_or(Vec2::X);
    let mass = 1.0 / (1.0 / a.mass + 1.0 / b.mass);

    // ANCHOR: push
    let push = normal * depth * share * mass;
    a.position -= push / a.mass;
    b.position += push / b.mass;
    // ANCHOR_END

    let closing = (a.velocity - b.velocity).dot(normal);
    if closing > 0.0 {
        // ANCHOR: impulse
        let j = (1.0 + e) * closing * mass;
        a.velocity -= normal * j / a.mass;
        b.velocity += normal * j / b.mass;
        // ANCHOR_END
    }
    depth
}

impl Circle {
    pub fn keep_inside(&mut self, width: f32, restitution: f32) {
        for (outward, distance) in super::walls(width) {
            let depth = self.position.dot(outward) + self.radius - distance;
            if depth > 0.0 {
                self.position -= outward * depth;
                self.velocity -=
                    outward * (1.0 + restitution) * self.velocity.dot(outward).max(0.0);
            }
        }
    }
}
