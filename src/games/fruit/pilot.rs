//! The autopilot: it tries places along the box, and takes the one that looks best.

use super::{
    basket::Basket,
    circles::{Circle, Vec2, vec2},
    constants::{Aim, Constants},
    size::Size,
};

/// The box's width is cut into so many parts, and each cut is tried.
const PLACES: u16 = 40;
/// Fruit that would lie this close, in px, count as neighbours.
const NEIGHBOUR_GAP: f32 = 3.0;
/// What each kind of neighbour is worth. Each pixel of height costs 1.
const TWIN_MERIT: f32 = 1000.0;
const NEXT_SIZE_MERIT: f32 = 120.0;
const BURYING_COST: f32 = 80.0;

/// Where a fruit that falls from `x` first touches something.
pub fn landing(x: f32, size: Size, circles: &[Circle]) -> Vec2 {
    let mut y = size.radius();
    for circle in circles {
        let reach = circle.radius + size.radius();
        let across = circle.position.x - x;
        if across.abs() < reach {
            // The centres are `reach` apart when they touch, so Pythagoras gives the height.
            let up = (reach * reach - across * across).sqrt();
            y = y.max(circle.position.y + up);
        }
    }
    vec2(x, y)
}

/// Where to drop a fruit. Of equally good places, it takes the rightmost.
pub fn target(size: Size, basket: &Basket, c: &Constants) -> f64 {
    if c.aim == Aim::OneColumn {
        return c.box_w / 2.0;
    }
    let room = basket.width() - 2.0 * size.radius();
    let mut best_x = 0.0;
    let mut best_merit = f32::NEG_INFINITY;
    for place in 0..=PLACES {
        let x = size.radius() + room * f32::from(place) / f32::from(PLACES);
        let merit = merit(landing(x, size, basket.circles()), size, basket);
        if merit >= best_merit {
            best_merit = merit;
            best_x = x;
        }
    }
    best_x.into()
}

/// It is best to touch a twin, and next best the size above. It is bad to lie high, or to bury
/// smaller fruit.
fn merit(at: Vec2, size: Size, basket: &Basket) -> f32 {
    let mut merit = 0.0;
    for (other, circle) in basket.iter() {
        let reach = circle.radius + size.radius() + NEIGHBOUR_GAP;
        if circle.position.distance(at) >= reach {
            continue;
        }
        let off_centre = (circle.position.x - at.x).abs();
        // ANCHOR: merit
        if other.size == size {
            // A twin is best hit squarely.
            merit += TWIN_MERIT - off_centre;
        } else if Some(other.size) == size.next() {
            merit += NEXT_SIZE_MERIT;
        } else if other.size < size {
            merit -= BURYING_COST;
        }
        // ANCHOR_END
    }
    merit - at.y
}
