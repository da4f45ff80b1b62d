//! The geometry of a ball meeting a rectangle.

use crate::sim::{Rect, Vec2};

/// A ball found overlapping a rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub rect: Rect,
    /// Where the ball's centre was found.
    pub centre: Vec2,
    /// On each axis, −1 or 1 for the side of the rectangle that it came from.
    pub side: Vec2,
    /// How far it must move along each axis to be out on that side.
    pub overlap: Vec2,
    /// From the rectangle's nearest point to its centre. Zero if the centre is inside, or beyond.
    pub away: Vec2,
}

impl Contact {
    pub fn new(rect: Rect, from: Vec2, centre: Vec2, radius: f64) -> Self {
        // A ball more than half-way through a thin brick must still leave the way it came.
        let side = (from - rect.centre()).signum();
        // ANCHOR: overlap
        let reach = rect.size() / 2.0 + radius;
        let apart = centre - rect.centre();
        let overlap = reach - apart * side;
        // ANCHOR_END

        let nearest = rect.nearest_point(centre);
        let is_on_its_own_side = (centre - nearest).dot(from - nearest) > 0.0;
        let away = if is_on_its_own_side { centre - nearest } else { Vec2::ZERO };
        Self { rect, centre, side, overlap, away }
    }
}

/// Only the part of the velocity that points into the surface turns round.
pub fn bounced(velocity: Vec2, normal: Vec2) -> Vec2 {
    velocity - 2.0 * velocity.dot(normal).min(0.0) * normal
}

/// When a point moving from `from` first enters `rect`, if it starts outside and ever does.
pub fn time_to_enter(from: Vec2, velocity: Vec2, rect: Rect) -> Option<f64> {
    let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
    for axis in 0..2 {
        let (near, far) = (rect.min[axis] - from[axis], rect.max[axis] - from[axis]);
        if velocity[axis] != 0.0 {
            let (a, b) = (near / velocity[axis], far / velocity[axis]);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if near >= 0.0 || far <= 0.0 {
            return None;
        }
    }
    (0.0 <= enter && enter < leave).then_some(enter)
}

/// When a ball first touches `rect`. Its centre then lies on the rectangle grown by the radius,
/// which is two crossed rectangles and a circle on each corner.
pub fn time_of_impact(from: Vec2, velocity: Vec2, radius: f64, rect: Rect) -> Option<f64> {
    let sides =
        [Vec2::X, Vec2::Y].map(|axis| time_to_enter(from, velocity, rect.grown(axis * radius)));
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| {
        // |apart + velocity·t| = radius is a quadratic in t.
        let apart = from - rect.at(corner);
        let (a, half_b) = (velocity.length_squared(), apart.dot(velocity));
        let discriminant = half_b * half_b - a * (apart.length_squared() - radius * radius);
        (discriminant > 0.0)
            .then(|| (-half_b - discriminant.sqrt()) / a)
            .filter(|time| *time >= 0.0)
    });
    sides.into_iter().chain(corners).flatten().reduce(f64::min)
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
            assert!((0..200).all(|n| gap(impact.unwrap_or(1.0) * f64::from(n) / 200.0) > 0.0));
            if let Some(time) = impact {
                assert!(gap(time).abs() < 1e-9);
                hits += 1;
            }
        }
        assert!(hits > 50);
    }

    #[test]
    fn a_ball_deep_in_a_thin_brick_leaves_the_way_it_came() {
        let contact = Contact::new(BRICK, vec2(15.0, 12.0), vec2(15.0, -2.0), 5.0);
        assert_eq!((contact.side.y, contact.overlap.y, contact.away), (1.0, 13.0, Vec2::ZERO));
        assert_eq!([-9.0, 9.0].map(|vy| bounced(vec2(0.0, vy), Vec2::Y).y), [9.0, 9.0]);
    }
}
