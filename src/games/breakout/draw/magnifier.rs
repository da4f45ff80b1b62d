//! The overlay of a contact. Overlaps are a few pixels deep, so it is shown enlarged.

use crate::games::breakout::{
    constants::Constants, contact::BrickContact, court::Court, marks::ShownContact,
};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, number::rounded, scene::TextSize, vec2};

/// The side of the magnifier's picture, and of the ball in it, in screen points.
const SIDE: f64 = 84.0;
const BALL_R: f64 = 19.0;
/// The height of a line of text under the picture, in screen points.
const LINE: f64 = 14.0;

pub fn contact(court: &Court, c: &Constants, scene: &mut Scene) {
    let Some(ShownContact { contact, normal, .. }) = court.marks.contact else { return };
    // The lens sits across the court from the contact, out of the shots' way.
    let side = scene.points(SIDE);
    let view = scene.view.grown(Vec2::splat(-scene.points(8.0)));
    let is_left = contact.centre.x > view.centre().x;
    let left = if is_left { view.min.x } else { view.max.x - side };
    let lens = Rect::new(left, view.at(Vec2::splat(0.2)).y, side, side);

    let near_edge = lens.at(vec2(if is_left { 1.0 } else { 0.0 }, 0.5));
    scene.line([near_edge, contact.centre], Ink::Muted.faded(0.6).stroke(1.0).dashed());
    scene.ring(contact.centre, c.ball_r + 3.0, Ink::Highlight.stroke(1.2));
    scene.arrow(contact.centre, normal * scene.points(28.0), Ink::Force);

    let panel = Rect { min: lens.min, max: lens.max + Vec2::Y * 2.5 * scene.points(LINE) };
    scene.rect(panel, scene.points(4.0), Ink::Inset.faded(0.94));
    enlarged(&contact, lens, c, scene);
    scene.arrow(lens.centre(), normal * scene.points(38.0), Ink::Force);
    scene.frame(panel, scene.points(4.0), Ink::Muted.faded(0.6).stroke(1.0));
    depths(&contact, normal, lens, scene);
}

/// The brick, the ball, and in amber the box in which they overlap.
fn enlarged(contact: &BrickContact, lens: Rect, c: &Constants, scene: &mut Scene) {
    let zoom = scene.points(BALL_R) / c.ball_r;
    let enlarge = |point: Vec2| lens.nearest_point(lens.centre() + (point - contact.centre) * zoom);
    let brick = contact.rect;
    let ball = Rect::around(contact.centre, Vec2::splat(c.ball_r));
    let overlap_min = enlarge(brick.nearest_point(ball.min));
    let overlap_max = enlarge(brick.nearest_point(ball.max));
    scene.rect(Rect::spanning(enlarge(brick.min), enlarge(brick.max)), 0.0, Ink::Steel);
    scene.disc(lens.centre(), scene.points(BALL_R), Ink::White.faded(0.85));
    scene.rect(Rect::spanning(overlap_min, overlap_max), 0.0, Ink::Amber.faded(0.85));
}

/// The overlap on each axis. The one that the ball was pushed out along is lit.
fn depths(contact: &BrickContact, normal: Vec2, lens: Rect, scene: &mut Scene) {
    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        let at = vec2(lens.centre().x, lens.max.y + scene.points(LINE) * (0.75 + axis as f64));
        let to_a_tenth = (contact.overlap[axis] * 10.0).round() / 10.0;
        let text = format!("{name}: {} px deep", rounded(to_a_tenth, 2));
        let ink = if normal[axis] != 0.0 { Ink::Force } else { Ink::Muted };
        scene.text(at, Anchor::Centre, TextSize::Small, text, ink);
    }
}
