//! The geometry of a ball meeting a rectangle.

use crate::sim::{Rect, Vec2};

/// A ball found overlapping a rectangle.
#[derive(Clone, Copy, Debug)]
pub struct BrickContact {
    pub rect: Rect,
    /// Where the ball's centre was found.
    pub centre: Vec2,
    /// The side of the rectangle that it came from, as −1 or 1 on each axis.
    pub side: Vec2,
    /// How far it must move along each axis to be out on that side.
    pub overlap: Vec2,
    /// The way from the rectangle's nearest point to its centre, or zero if the centre got that far.
    pub away: Vec2,
}

impl BrickContact {
    pub fn new(rect: Rect, from: Vec2, centre: Vec2, radius: f64) -> Self {
        // A ball more than half-way through a thin brick must still leave the way it came.
        let side = (from - rect.centre()).signum();
        // ANCHOR: overlap
        // Each line works out both x and y.
        // They touch when their centres are this far apart.
        let touching = rect.size() / 2.0 + radius;
        // Multiplying by side, -1 or 1, drops the sign.
        let apart = (centre - rect.centre()) * side;
        let overlap = touching - apart;
        // ANCHOR_END

        let nearest = rect.nearest_point(centre);
        let is_on_its_own_side = (centre - nearest).dot(from - nearest) > 0.0;
        let away = if is_on_its_own_side { centre - nearest } else { Vec2::ZERO };
        Self { rect, centre, side, overlap, away }
    }
}

/// Reflects a velocity in a surface: v′ = v − 2 (v · n) n. Only a ball that moves into the surface
/// turns round, so a second check cannot send it back in.
pub fn reflect(velocity: Vec2, normal: Vec2) -> Vec2 {
    let inward = velocity.dot(normal).min(0.0);
    velocity - 2.0 * inward * normal
}

/// When a moving point first enters `rect`, if it starts outside and ever does.
///
/// This is the slab method. On each axis the point is between the rectangle's two sides for a
/// stretch of time, and it is inside the rectangle where those stretches overlap.
pub fn time_to_enter(from: Vec2, velocity: Vec2, rect: Rect) -> Option<f64> {
    let mut enter = f64::NEG_INFINITY;
    let mut leave = f64::INFINITY;
    for axis in 0..2 {
        let to_min = rect.min[axis] - from[axis];
        let to_max = rect.max[axis] - from[axis];
        if velocity[axis] != 0.0 {
            let time_at_min = to_min / velocity[axis];
            let time_at_max = to_max / velocity[axis];
            enter = enter.max(time_at_min.min(time_at_max));
            leave = leave.min(time_at_min.max(time_at_max));
        } else if to_min >= 0.0 || to_max <= 0.0 {
            // The point is outside this slab, and will never move into it.
            return None;
        }
    }
    if 0.0 <= enter && enter < leave { Some(enter) } else { None }
}

/// When a ball first touches the point `corner`, if it ever does.
fn time_to_corner(from: Vec2, velocity: Vec2, radius: f64, corner: Vec2) -> Option<f64> {
    // They touch when |apart + velocity·t| = radius. Squaring that gives a·t² + b·t + c = 0,
    // and the smaller root is the first touch.
    let apart = from - corner;
    let a = velocity.length_squared();
    let half_b = apart.dot(velocity);
    let c = apart.length_squared() - radius * radius;
    let discriminant = half_b * half_b - a * c;
    if discriminant <= 0.0 {
        return None;
    }
    let time = (-half_b - discriminant.sqrt()) / a;
    if time >= 0.0 { Some(time) } else { None }
}

/// When a ball first touches `rect`, or infinity if it never does.
///
/// Its centre then lies on the rectangle grown by the radius (their Minkowski sum). That shape is
/// two crossed rectangles and a circle on each corner.
pub fn time_of_impact(from: Vec2, velocity: Vec2, radius: f64, rect: Rect) -> f64 {
    let mut first = f64::INFINITY;
    for axis in [Vec2::X, Vec2::Y] {
        if let Some(time) = time_to_enter(from, velocity, rect.grown(axis * radius)) {
            first = first.min(time);
        }
    }
    for corner in rect.corners() {
        if let Some(time) = time_to_corner(from, velocity, radius, corner) {
            first = first.min(time);
        }
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Random, maths::heading, vec2};

    const BRICK: Rect = Rect::new(0.0, 0.0, 30.0, 6.0);

    #[test]
    fn the_time_of_impact_is_the_first_touch() {
        let mut random = Random::new(7);
        let mut hits = 0;
        for _ in 0..500 {
            let from = BRICK.centre() + heading(random.between(0.0, 360.0)) * 30.0;
            let velocity = heading(random.between(0.0, 360.0)) * 60.0;
            let gap = |time: f64| {
                let centre = from + velocity * time;
                centre.distance(BRICK.nearest_point(centre)) - 5.0
            };
            let impact = time_of_impact(from, velocity, 5.0, BRICK);
            let clear_until = if impact.is_finite() { impact } else { 1.0 };
            for n in 0..200 {
                assert!(gap(clear_until * f64::from(n) / 200.0) > 0.0);
            }
            if impact.is_finite() {
                assert!(gap(impact).abs() < 1e-9);
                hits += 1;
            }
        }
        assert!(hits > 50);
    }

    #[test]
    fn a_ball_deep_in_a_thin_brick_leaves_the_way_it_came() {
        let contact = BrickContact::new(BRICK, vec2(15.0, 12.0), vec2(15.0, -2.0), 5.0);
        assert_eq!(contact.side.y, 1.0);
        assert_eq!(contact.overlap.y, 13.0);
        assert_eq!(contact.away, Vec2::ZERO);
        assert_eq!(reflect(vec2(0.0, -9.0), Vec2::Y).y, 9.0);
        assert_eq!(reflect(vec2(0.0, 9.0), Vec2::Y).y, 9.0);
    }
}
