//! The pile of thousands, its spoon, and the grid that finds its pairs.

use super::{fruit::skin, layers::GRID, layout::on_board};
use crate::games::fruit::{
    big_pile::BigPile,
    circles::{Circle, pile::RADII},
    constants::{BroadPhase, Constants},
    size::Size,
};
use crate::sim::{Anchor, Ink, Paint, Rect, Scene, Vec2, scene::TextSize, vec2};

/// A smaller circle, in screen points, would vanish. Fewer are then drawn, at this size.
const RADIUS_MIN: f64 = 0.55;
const RADIUS_MEAN: f64 = 8.0;
/// A circle this fast, in px/s, is drawn at its lightest.
const GLOW_SPEED: f32 = 1500.0;
/// The magnifier's frame is so many cells from its middle, and its grid so many.
const FRAME_CELLS: f64 = 3.0;
const GRID_CELLS: f64 = 2.5;
/// It shows no more circles than this.
const MAGNIFIED_MAX: usize = 300;

pub fn view(big_pile: &BigPile) -> Rect {
    let box_w = f64::from(big_pile.world.width());
    let height = (0.8 * f64::from(big_pile.start_h)).max(box_w / 2.5).max(250.0);
    let width = (1.03 * box_w).max(1.2 * height);
    // A very wide pile is a thin strip, which must stand clear of the notes at the foot of the board.
    let below = if f64::from(big_pile.start_h) < height / 3.0 { 0.3 } else { 0.1 };
    Rect::new((box_w - width) / 2.0, -height, width, (1.0 + below) * height)
}

fn paint(circle: &Circle) -> Paint {
    let size = Size::among(RADII.len() as u32, circle.radius as u64);
    let glow = (circle.velocity.length() / GLOW_SPEED).min(1.0);
    skin(size).tinted(f64::from(0.5 * glow))
}

pub fn draw(big_pile: &BigPile, c: &Constants, scene: &mut Scene) {
    let whole = view(big_pile);
    let inside = Rect::new(0.0, whole.min.y, big_pile.world.width().into(), -whole.min.y);
    let wall = whole.size().x * 0.008;
    scene.rect(inside.grown(Vec2::splat(wall)), wall, Ink::Steel.tinted(-0.3));
    scene.rect(inside, 0.0, Ink::Inset);

    circles(big_pile.world.circles(), scene);
    if let Some(spoon) = big_pile.spoon {
        let at = on_board(spoon.centre);
        scene.disc(at, spoon.radius.into(), Ink::Steel.faded(0.55));
        scene.ring(at, spoon.radius.into(), Ink::Text.stroke(2.0));
    }
    let cell_size = f64::from(big_pile.world.last_search().cell_size);
    if scene.shows(GRID) && cell_size > 0.0 {
        magnifier(big_pile, cell_size, c.broad_phase, scene);
    }
}

fn circles(circles: &[Circle], scene: &mut Scene) {
    let radius_min = scene.points(RADIUS_MIN);
    // A circle that is drawn n times too wide covers the area of n² circles, so the rest are skipped.
    let enlarged = radius_min / RADIUS_MEAN;
    let covered = (enlarged * enlarged) as usize;
    // The stride must not be a multiple of three, or some of the nine colours would be left out.
    let stride = covered / 3 * 3 + 1;
    let in_view = scene.view.grown(Vec2::splat(12.0));
    for circle in circles.iter().step_by(stride) {
        let at = on_board(circle.position);
        if in_view.contains(at) {
            scene.disc(at, f64::from(circle.radius).max(radius_min), paint(circle));
        }
    }
}

/// Five cells by five around one circle, with a line to each circle that it is tested against.
fn magnifier(big_pile: &BigPile, cell_size: f64, broad_phase: BroadPhase, scene: &mut Scene) {
    let circles = big_pile.world.circles();
    let watched = &circles[big_pile.watched];
    let cell_of = |circle: &Circle| (on_board(circle.position) / cell_size).floor();
    let middle = (cell_of(watched) + 0.5) * cell_size;

    // The frame is in the top right corner, and a line joins it to what it shows.
    let margin = scene.points(10.0);
    let half = 0.23 * scene.view.size().min_element();
    let centre = vec2(scene.view.max.x - half - 2.0 * margin, scene.view.min.y + half + margin);
    let frame = Rect::around(centre, Vec2::splat(half));
    let framed = Rect::around(middle, Vec2::splat(FRAME_CELLS * cell_size));
    scene.line([middle, frame.at(vec2(0.0, 1.0))], Ink::Text.faded(0.6).stroke(1.0));
    scene.frame(framed, 0.0, Ink::White.stroke(1.5));
    scene.rect(frame, margin / 2.0, Ink::Backdrop);
    scene.frame(frame, margin / 2.0, Ink::Steel.stroke(1.0));

    // The search reaches so many cells beyond the watched circle's own.
    let reach = if broad_phase == BroadPhase::Grid { 1.0 } else { f64::INFINITY };
    let zoom = half / (FRAME_CELLS * cell_size);
    magnified_cells(centre, cell_size, zoom, reach, scene);

    let magnified = |circle: &Circle| centre + (on_board(circle.position) - middle) * zoom;
    let on_grid = Rect::around(middle, Vec2::splat(GRID_CELLS * cell_size));
    let near = circles.iter().filter(|circle| on_grid.contains(on_board(circle.position)));
    let mut tested = Vec::new();
    for circle in near.take(MAGNIFIED_MAX) {
        let cells_away = (cell_of(circle) - cell_of(watched)).abs().max_element();
        let is_tested = cells_away <= reach;
        let paint = paint(circle).faded(if is_tested { 0.9 } else { 0.2 });
        scene.disc(magnified(circle), f64::from(circle.radius) * zoom, paint);
        if is_tested {
            tested.push(circle);
        }
    }
    for circle in &tested {
        scene.line([magnified(watched), magnified(circle)], Ink::White.faded(0.8).stroke(1.0));
    }
    scene.disc(magnified(watched), f64::from(watched.radius) * zoom, Ink::White);

    // The watched circle is among those counted, but is not tested against itself.
    let count = if broad_phase == BroadPhase::Grid { tested.len() } else { circles.len() };
    caption(frame.min + vec2(-margin, margin), count.saturating_sub(1), scene);
}

/// The lines of the grid, with the cells that are searched lit.
fn magnified_cells(centre: Vec2, cell_size: f64, zoom: f64, reach: f64, scene: &mut Scene) {
    let lit = Vec2::splat((reach + 0.5).min(GRID_CELLS) * cell_size * zoom);
    scene.rect(Rect::around(centre, lit), 0.0, Ink::Highlight.faded(0.16));
    let end = GRID_CELLS * cell_size * zoom;
    let stroke = Ink::Steel.stroke(1.0);
    for line in -2..=3 {
        let offset = (f64::from(line) - 0.5) * cell_size * zoom;
        scene.line([centre + vec2(-end, offset), centre + vec2(end, offset)], stroke);
        scene.line([centre + vec2(offset, -end), centre + vec2(offset, end)], stroke);
    }
}

fn caption(at: Vec2, tests: usize, scene: &mut Scene) {
    let below = at + Vec2::Y * scene.points(15.0);
    scene.text(at, Anchor::Right, TextSize::Small, "The white circle is", Ink::Muted);
    scene.text(below, Anchor::Right, TextSize::Label, format!("tested against {tests}"), Ink::Text);
}
