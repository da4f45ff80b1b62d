//! The grid behind a world, and the numbers along its edges.

use crate::sim::{
    Anchor, Ink, Rect, Scene, maths::round_spacing, number::rounded, scene::TextSize, vec2,
};

/// The least distance between two lines, in screen points.
const CELL_MIN: f64 = 44.0;

/// Returns the spacing of its lines.
pub fn grid(scene: &mut Scene, has_axes: bool) -> f64 {
    let spacing = round_spacing(scene.points(CELL_MIN));
    scene.grid(spacing);
    let Rect { min, max } = scene.view;
    let axis = Ink::Steel.faded(0.6).stroke(1.0);
    if has_axes && (min.y..max.y).contains(&0.0) {
        scene.line([vec2(min.x, 0.0), vec2(max.x, 0.0)], axis);
    }
    if has_axes && (min.x..max.x).contains(&0.0) {
        scene.line([vec2(0.0, min.y), vec2(0.0, max.y)], axis);
    }
    spacing
}

/// The numbers stand at the top and the left, as the board's own notes are at the bottom.
pub fn scale(scene: &mut Scene, spacing: f64) {
    let Rect { min, max } = scene.view;
    let lines = |from: f64, to: f64| (from / spacing).ceil() as i64..=(to / spacing).floor() as i64;
    let words = |line: i64| rounded(line as f64 * spacing, 11);
    let ink = Ink::Muted.faded(0.8);

    let across = lines(min.x + scene.points(44.0), max.x - scene.points(24.0));
    let is_crowded = across.clone().any(|line| words(line).chars().count() > 6);
    for line in across.filter(|line| !is_crowded || line % 2 == 0) {
        let at = vec2(line as f64 * spacing, min.y + scene.points(11.0));
        scene.text(at, Anchor::Centre, TextSize::Small, words(line), ink);
    }
    for line in lines(min.y + scene.points(28.0), max.y - scene.points(10.0)) {
        let at = vec2(min.x + scene.points(7.0), line as f64 * spacing);
        scene.text(at, Anchor::Left, TextSize::Small, words(-line), ink);
    }
}
