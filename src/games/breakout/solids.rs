//! Looking for what a ball can run into.

use super::{
    ball::Ball,
    constants::Constants,
    contact::{self, BrickContact},
    court::Court,
    layout::{PADDLE_TOP, WIDTH},
};
use crate::sim::{GridPlace, Rect, Vec2};

/// A brick or a fixture.
#[derive(Clone, Copy)]
pub struct Solid {
    pub rect: Rect,
    /// Its place in the wall, if it is a brick.
    pub cell: Option<GridPlace>,
}

impl Court {
    /// The solids that may touch `area`.
    pub fn solids_in(&self, area: Rect) -> impl Iterator<Item = Solid> {
        let bricks = self.wall.bricks_in(area);
        let bricks =
            bricks.map(|(cell, _)| Solid { rect: self.wall.cell_rect(cell), cell: Some(cell) });
        let fixtures = self.fixtures.iter().filter(move |rect| rect.overlaps(area));
        let fixtures = fixtures.map(|rect| Solid { rect: *rect, cell: None });
        bricks.chain(fixtures)
    }

    pub fn has_solids_in(&self, area: Rect) -> bool {
        self.fixtures.iter().any(|fixture| fixture.overlaps(area)) || self.wall.has_bricks_in(area)
    }

    pub fn is_inside_a_solid(&self, point: Vec2) -> bool {
        self.solids_in(Rect::spanning(point, point)).any(|solid| solid.rect.contains(point))
    }

    /// Of the solids that a ball overlaps, the one that is nearest to its centre.
    pub fn deepest_solid(&self, centre: Vec2, radius: f64) -> Option<Solid> {
        let mut deepest = None;
        // Comparing the squares of distances saves a square root.
        let mut least = radius * radius;
        for solid in self.solids_in(Rect::around(centre, Vec2::splat(radius))) {
            let distance_squared = centre.distance_squared(solid.rect.nearest_point(centre));
            if distance_squared < least {
                least = distance_squared;
                deepest = Some(solid);
            }
        }
        deepest
    }

    /// How a ball that came from `from` overlaps a solid.
    pub fn contact_with(
        &self,
        solid: Solid,
        from: Vec2,
        centre: Vec2,
        radius: f64,
    ) -> BrickContact {
        let mut contact = BrickContact::new(solid.rect, from, centre, radius);
        let Some(cell) = solid.cell else { return contact };
        // A face is no way out if the ball was never beyond it, or if another brick lies against it.
        let beyond = from - solid.rect.nearest_point(from);
        let is_x_shut = beyond.x == 0.0 || self.wall.is_face_covered(cell, contact.side * Vec2::X);
        let is_y_shut = beyond.y == 0.0 || self.wall.is_face_covered(cell, contact.side * Vec2::Y);
        // That way, the ball counts as a pixel deeper than the other, so that the rule takes the other.
        let Vec2 { x, y } = contact.overlap;
        if is_x_shut && !is_y_shut {
            contact.overlap.x = x.max(y + 1.0);
        } else if is_y_shut && !is_x_shut {
            contact.overlap.y = y.max(x + 1.0);
        }
        contact
    }

    /// Whether the straight line between two points enters a solid.
    pub fn crosses_a_solid(&self, from: Vec2, to: Vec2) -> bool {
        // With `to - from` as the velocity, the line ends at time 1.
        self.solids_in(Rect::spanning(from, to)).any(|solid| {
            contact::time_to_enter(from, to - from, solid.rect).is_some_and(|time| time < 1.0)
        })
    }

    /// Seconds until the ball next touches anything, or `horizon` if that is sooner.
    pub fn time_to_impact(&self, ball: &Ball, horizon: f64, c: &Constants) -> f64 {
        let from = ball.position;
        let to = from + ball.velocity * horizon;
        let swept = Rect::spanning(from, to).grown(Vec2::splat(c.ball_r));
        let mut first = horizon;
        for solid in self.solids_in(swept) {
            first = first.min(contact::time_of_impact(from, ball.velocity, c.ball_r, solid.rect));
        }

        // The ball's centre stays one radius from the sides, the ceiling and the paddle's top.
        let room = Rect::new(0.0, 0.0, WIDTH, PADDLE_TOP).grown(Vec2::splat(-c.ball_r));
        let to_min = (room.min - from) / ball.velocity;
        let to_max = (room.max - from) / ball.velocity;
        for time in [to_min.x, to_min.y, to_max.x, to_max.y] {
            if time > 0.0 {
                first = first.min(time);
            }
        }
        first
    }
}
