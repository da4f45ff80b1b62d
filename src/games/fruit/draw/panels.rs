//! What is shown beside the box.

use super::{
    fruit::{self, FruitLook},
    layout::SIDE,
};
use crate::games::fruit::{
    basket::Basket, constants::Constants, game::FruitGame, merging::Merging, size::Size,
};
use crate::sim::{Anchor, Ink, Rect, Scene, Tone, Vec2, number::rounded, scene::TextSize, vec2};

fn title(text: impl Into<String>, at: Vec2, scene: &mut Scene) {
    scene.text(at, Anchor::Centre, TextSize::Small, text, Ink::Muted);
}

pub fn next_and_score(game: &FruitGame, c: &Constants, scene: &mut Scene) {
    let at = vec2(-SIDE / 2.0, -c.line_h);
    title("Next", at - Vec2::Y * 70.0, scene);
    fruit::draw(FruitLook::of(game.hand.next), at, game.hand.next.radius().into(), scene);

    let at = vec2(-SIDE / 2.0, -c.line_h * 0.74);
    let score = rounded(game.merging.score.round(), 9);
    title("Score", at - Vec2::Y * scene.points(20.0), scene);
    scene.text(at, Anchor::Centre, TextSize::Banner, score, Ink::Text);
}

/// The length of a combo, and a bar for the time that is left to make it longer.
pub fn combo(merging: &Merging, c: &Constants, scene: &mut Scene) {
    const BAR_W: f64 = 130.0;
    let Some(last) = merging.last else { return };
    if merging.combo < 2 {
        return;
    }
    let at = vec2(-SIDE / 2.0, -c.line_h * 0.48);
    title("Combo", at - Vec2::Y * scene.points(22.0), scene);
    let length = format!("× {}", merging.combo);
    scene.text(at, Anchor::Centre, TextSize::Banner, length, Ink::Highlight);

    let share_left = (1.0 - last.age / c.combo_window.max(1e-9)).max(0.0);
    let corner = at + vec2(-BAR_W / 2.0, scene.points(17.0));
    let thickness = scene.points(5.0);
    let bar = |share: f64| Rect::new(corner.x, corner.y, BAR_W * share, thickness);
    scene.rect(bar(1.0), thickness / 2.0, Ink::Inset);
    scene.rect(bar(share_left), thickness / 2.0, Ink::Highlight);
}

/// The sizes that have been reached are lit.
pub fn sizes(basket: &Basket, c: &Constants, scene: &mut Scene) {
    let largest = basket.fruit.iter().map(|fruit| fruit.size).max();
    // The row of sizes grows and shrinks with the height of the box.
    let unit = (c.line_h + 50.0) / 600.0;
    let mut at = vec2(c.box_w + SIDE / 2.0, -c.line_h - 45.0);
    title("Sizes", at - Vec2::Y * 25.0, scene);
    for size in Size::all() {
        let is_reached = largest.is_some_and(|largest| size <= largest);
        let radius = (12.0 + 2.7 * size.number()) * unit;
        at.y += radius + 2.0 * unit;
        fruit::draw(FruitLook { is_dimmed: !is_reached, ..FruitLook::of(size) }, at, radius, scene);
        at.y += radius + 2.0 * unit;
    }
}

/// A bar shows the overlap that each pass found. `present` counts from 1, and 0 is the fall.
pub fn passes(
    overlaps: &[f32],
    present: usize,
    magnified: f64,
    ink: Ink,
    c: &Constants,
    scene: &mut Scene,
) {
    let room = Rect::new(c.box_w + 40.0, -c.line_h * 0.8, SIDE - 70.0, c.line_h * 0.6);
    let top = room.at(vec2(0.5, 0.0));
    let line = Vec2::Y * scene.points(13.0);
    let name = if present == 0 { "The fall".into() } else { format!("Pass {present}") };
    scene.text(top - line * 4.2, Anchor::Centre, TextSize::Label, name, ink);
    title(format!("moves × {magnified}"), top - line * 3.0, scene);
    title("Left to undo", top - line * 0.8, scene);

    // The longest bar is divided by, so it must not be zero.
    let most = overlaps.iter().copied().fold(1e-9, f32::max);
    let pitch = room.size().y / overlaps.len().max(8) as f64;
    for (index, overlap) in overlaps.iter().enumerate() {
        let width = room.size().x * f64::from(overlap / most);
        let bar = Rect::new(room.min.x, room.min.y + pitch * index as f64, width, pitch * 0.7);
        let opacity = if index + 1 == present { 1.0 } else { 0.45 };
        scene.rect(bar, 3.0, Ink::Board.faded(opacity));
    }
}

/// The second hundredth of a second of the very samples that are played.
pub fn wave(tone: Tone, scene: &mut Scene) {
    const RATE: u32 = 12_000;
    const SHOWN: usize = RATE as usize / 100;
    const ROOM: Rect = Rect::new(20.0 - SIDE, -140.0, SIDE - 55.0, 110.0);
    scene.rect(ROOM, 8.0, Ink::Inset);
    let above = ROOM.at(vec2(0.5, 0.0)) - Vec2::Y * scene.points(10.0);
    title(format!("{:.0} Hz", tone.from_hz), above, scene);

    let samples = tone.samples(RATE);
    let mut points = Vec::new();
    for (index, sample) in samples[SHOWN..2 * SHOWN].iter().enumerate() {
        points.push(ROOM.at(vec2(index as f64 / SHOWN as f64, 0.5 - 1.6 * f64::from(*sample))));
    }
    scene.line(points, Ink::Force.stroke(1.3));
}
