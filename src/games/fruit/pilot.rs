//! The autopilot: it tries places along the box, and takes the one that looks best.

use super::{
    basket::Basket,
    circles::{Circle, Vec2, vec2},
    constants::{Aim, Constants},
    size::Size,
};

const PLACES: u16 = 40;

/// Where a fruit that falls from `x` first touches something.
pub fn landing<'a>(x: f32, size: Size, circles: impl Iterator<Item = &'a Circle>) -> Vec2 {
    let height_on = |circle: &Circle| {
        let (reach, across) = (circle.radius + size.radius(), circle.position.x - x);
        (across.abs() < reach).then(|| circle.position.y + (reach * reach - across * across).sqrt())
    };
    vec2(x, circles.filter_map(height_on).fold(size.radius(), f32::max))
}

pub fn target(size: Size, basket: &Basket, c: &Constants) -> f64 {
    if c.aim == Aim::OneColumn {
        return c.box_w / 2.0;
    }
    let room = basket.width() - 2.0 * size.radius();
    let places =
        (0..=PLACES).map(|place| size.radius() + room * f32::from(place) / f32::from(PLACES));
    let judged =
        places.map(|x| (merit(landing(x, size, basket.circles().iter()), size, basket), x));
    judged.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, x)| x.into())
}

/// Best is to touch its like, and next best the size above. It is bad to lie high, or to bury smaller fruit.
fn merit(at: Vec2, size: Size, basket: &Basket) -> f32 {
    let neighbours = basket
        .iter()
        .filter(|(_, circle)| circle.position.distance(at) < circle.radius + size.radius() + 3.0);
    let company = neighbours.map(|(fruit, circle)| match fruit.size {
        other if other == size => 1000.0 - (circle.position.x - at.x).abs(),
        other if Some(other) == size.next() => 120.0,
        other if other < size => -80.0,
        _ => 0.0,
    });
    company.sum::<f32>() - at.y
}
