//! The overlay of a contact. Overlaps are a few pixels deep, so it is shown enlarged.

use crate::games::breakout::{constants::Constants, court::Court, marks::Touch};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, number::rounded, scene::TextSize, vec2};

/// The side of the magnifier's picture, and of the ball in it, in screen points.
const SIDE: f64 = 84.0;
const BALL_R: f64 = 19.0;

pub fn contact(court: &Court, c: &Constants, scene: &mut Scene) {
    let Some(Touch { contact, normal, .. }) = court.marks.touch else { return };
    let (side, line) = (scene.points(SIDE), scene.points(14.0));
    // It sits across the court from the contact, out of the shots' way.
    let view = scene.view.grown(Vec2::splat(-scene.points(8.0)));
    let is_left = contact.centre.x > view.centre().x;
    let left = if is_left { view.min.x } else { view.max.x - side };
    let lens = Rect::new(left, view.at(Vec2::splat(0.2)).y, side, side);
    let panel = Rect { max: lens.max + Vec2::Y * 2.5 * line, ..lens };
    let zoom = scene.points(BALL_R) / c.ball_r;
    let enlarge = |point: Vec2| lens.nearest_point(lens.centre() + (point - contact.centre) * zoom);

    let edge = lens.at(vec2(if is_left { 1.0 } else { 0.0 }, 0.5));
    scene.line([edge, contact.centre], Ink::Muted.faded(0.6).stroke(1.0).dashed());
    scene.ring(contact.centre, c.ball_r + 3.0, Ink::Highlight.stroke(1.2));
    scene.arrow(contact.centre, normal * scene.points(28.0), Ink::Force);

    scene.rect(panel, scene.points(4.0), Ink::Inset.faded(0.94));
    scene.rect(
        Rect::spanning(enlarge(contact.rect.min), enlarge(contact.rect.max)),
        0.0,
        Ink::Steel,
    );
    scene.disc(lens.centre(), scene.points(BALL_R), Ink::White.faded(0.85));
    let ball = Rect::around(contact.centre, Vec2::splat(c.ball_r));
    let [min, max] = [ball.min, ball.max].map(|corner| enlarge(contact.rect.nearest_point(corner)));
    scene.rect(Rect::spanning(min, max), 0.0, Ink::Amber.faded(0.85));
    scene.arrow(lens.centre(), normal * scene.points(38.0), Ink::Force);
    scene.frame(panel, scene.points(4.0), Ink::Muted.faded(0.6).stroke(1.0));

    for (axis, name) in ["x", "y"].into_iter().enumerate() {
        let is_chosen = normal[axis] != 0.0;
        let at = vec2(lens.centre().x, lens.max.y + line * (0.75 + axis as f64));
        let text = format!(
            "{name}: {} px deep",
            rounded((contact.overlap[axis] * 10.0).round() / 10.0, 2)
        );
        scene.text(
            at,
            Anchor::Centre,
            TextSize::Small,
            text,
            if is_chosen { Ink::Force } else { Ink::Muted },
        );
    }
}
