//! The pile of thousands, its spoon, and the grid that finds its pairs.

use super::{GRID, fruit::skin, shown};
use crate::games::fruit::{
    circles::{Circle, pile::RADII},
    constants::{BroadPhase, Constants},
    crowd::Crowd,
    size::Size,
};
use crate::sim::{Anchor, Ink, Paint, Rect, Scene, Vec2, scene::TextSize, vec2};

/// A smaller circle, in screen points, would vanish. Fewer are then drawn, at this size.
const RADIUS_MIN: f64 = 0.55;
const RADIUS_MEAN: f64 = 8.0;
/// A circle this fast, in px/s, is drawn at its lightest.
const GLOW_SPEED: f32 = 1500.0;

pub fn view(crowd: &Crowd) -> Rect {
    let box_w = f64::from(crowd.world.width());
    let height = (0.8 * f64::from(crowd.start_h)).max(box_w / 2.5).max(250.0);
    let width = (1.03 * box_w).max(1.2 * height);
    // A very wide pile is a thin strip, which must stand clear of the notes at the foot of the board.
    let below = if f64::from(crowd.start_h) < height / 3.0 { 0.3 } else { 0.1 };
    Rect::new((box_w - width) / 2.0, -height, width, (1.0 + below) * height)
}

fn paint(circle: &Circle) -> Paint {
    let size = Size::among(RADII.len() as u32, circle.radius as u64);
    skin(size).tinted((0.5 * (circle.velocity.length() / GLOW_SPEED).min(1.0)).into())
}

pub fn draw(crowd: &Crowd, c: &Constants, scene: &mut Scene) {
    let whole = view(crowd);
    let inside = Rect::new(0.0, whole.min.y, crowd.world.width().into(), -whole.min.y);
    let wall = whole.size().x * 0.008;
    scene.rect(inside.grown(Vec2::splat(wall)), wall, Ink::Steel.tinted(-0.3));
    scene.rect(inside, 0.0, Ink::Inset);

    let (least, in_view) = (scene.points(RADIUS_MIN), scene.view.grown(Vec2::splat(12.0)));
    let shrunk = least / RADIUS_MEAN;
    // Not a multiple of three, or some of the nine colours would be left out.
    let stride = ((shrunk * shrunk) as usize / 3) * 3 + 1;
    for circle in crowd.world.circles().iter().step_by(stride) {
        let at = shown(circle.position);
        if in_view.contains(at) {
            scene.disc(at, f64::from(circle.radius).max(least), paint(circle));
        }
    }
    if let Some(spoon) = crowd.spoon {
        let (at, radius) = (shown(spoon.centre), f64::from(spoon.radius));
        scene.disc(at, radius, Ink::Steel.faded(0.55));
        scene.ring(at, radius, Ink::Text.stroke(2.0));
    }
    let cell = f64::from(crowd.world.last_search().cell_size);
    if scene.shows(GRID) && cell > 0.0 {
        magnified_grid(crowd, cell, c.broad_phase, scene);
    }
}

/// Five cells by five around one circle, with a line to each circle that it is tested against.
fn magnified_grid(crowd: &Crowd, cell: f64, broad_phase: BroadPhase, scene: &mut Scene) {
    let circles = crowd.world.circles();
    let chosen = &circles[crowd.watched];
    let cell_of = |circle: &Circle| (shown(circle.position) / cell).floor();
    let middle = (cell_of(chosen) + 0.5) * cell;

    let (view, margin) = (scene.view, scene.points(10.0));
    let half = 0.23 * view.size().min_element();
    let centre = vec2(view.max.x - half - 2.0 * margin, view.min.y + half + margin);
    let (frame, zoom) = (Rect::around(centre, Vec2::splat(half)), half / (3.0 * cell));
    let place = |circle: &Circle| centre + (shown(circle.position) - middle) * zoom;
    scene.line([middle, frame.at(vec2(0.0, 1.0))], Ink::Text.faded(0.6).stroke(1.0));
    scene.frame(Rect::around(middle, Vec2::splat(3.0 * cell)), 0.0, Ink::White.stroke(1.5));
    scene.rect(frame, margin / 2.0, Ink::Backdrop);
    scene.frame(frame, margin / 2.0, Ink::Steel.stroke(1.0));

    let reach = if broad_phase == BroadPhase::Grid { 1.0 } else { f64::INFINITY };
    let lit = Vec2::splat((reach + 0.5).min(2.5) * cell * zoom);
    scene.rect(Rect::around(centre, lit), 0.0, Ink::Highlight.faded(0.16));
    for line in -2..=3 {
        let (offset, end) = ((f64::from(line) - 0.5) * cell * zoom, 2.5 * cell * zoom);
        for way in [Vec2::X, Vec2::Y] {
            let ends = [-end, end].map(|end| centre + way * end + way.perp().abs() * offset);
            scene.line(ends, Ink::Steel.stroke(1.0));
        }
    }
    let searched = Rect::around(middle, Vec2::splat(2.5 * cell));
    let cells_away = |circle: &Circle| (cell_of(circle) - cell_of(chosen)).abs().max_element();
    let near: Vec<&Circle> =
        circles.iter().filter(|each| searched.contains(shown(each.position))).take(300).collect();
    for circle in &near {
        let opacity = if cells_away(circle) <= reach { 0.9 } else { 0.2 };
        scene.disc(place(circle), f64::from(circle.radius) * zoom, paint(circle).faded(opacity));
    }
    let tested: Vec<_> = near.iter().filter(|each| cells_away(each) <= reach).collect();
    for circle in &tested {
        scene.line([place(chosen), place(circle)], Ink::White.faded(0.8).stroke(1.0));
    }
    scene.disc(place(chosen), f64::from(chosen.radius) * zoom, Ink::White);

    let count = if broad_phase == BroadPhase::Grid { tested.len() } else { circles.len() };
    let words = format!("tested against {}", count.saturating_sub(1));
    let corner = frame.min + vec2(-margin, margin);
    scene.text(corner, Anchor::Right, TextSize::Small, "The white circle is", Ink::Muted);
    scene.text(
        corner + Vec2::Y * scene.points(15.0),
        Anchor::Right,
        TextSize::Label,
        words,
        Ink::Text,
    );
}
