//! The overlay of checked positions: all that the game ever sees of a flight.

use crate::games::breakout::{
    constants::{Constants, Stage},
    court::Court,
    layout::THIN_ROW_Y,
    marks::{Flash, FlashKind},
    range,
};
use crate::sim::{Anchor, Ink, Scene, Vec2, number::rounded, vec2};

pub fn checked_positions(court: &Court, c: &Constants, scene: &mut Scene) {
    let Some(last_move) = court.tally.last_move else { return };
    let is_range = c.stage == Stage::ThinRow;
    let memory = if is_range { 3.0 * range::shot_interval(c) } else { 0.6 };
    let sparse = last_move.piece.is_none_or(|piece| piece > 2.0 * c.ball_r);

    let mut previous: Option<(u32, Vec2)> = None;
    for check in &court.marks.checks {
        let from = previous.replace((check.ball, check.at)).filter(|(ball, _)| *ball == check.ball);
        let life = 1.0 - (court.time - check.time) / memory;
        // On the range the way back would be drawn over the way up.
        if life <= 0.0 || is_range && from.is_some_and(|(_, from)| from.y < check.at.y) {
            continue;
        }
        let paint = Ink::Board.faded(life * life * if sparse { 1.0 } else { 0.6 });
        scene.ring(check.at, c.ball_r, paint.stroke(if sparse { 1.6 } else { 1.0 }));
        if let Some((_, from)) = from.filter(|_| sparse) {
            scene.line([from, check.at], paint.faded(0.6).stroke(1.0).dashed());
        }
    }

    let is_outcome =
        |flash: &&Flash| matches!(flash.kind, FlashKind::Passed { .. } | FlashKind::Contact);
    let Some(outcome) = court.marks.flashes.iter().rfind(is_outcome) else { return };
    if court.time - outcome.time > memory {
        return;
    }
    // Labels go on the side that has more room.
    let (side, anchor) = if outcome.at.x > scene.view.centre().x + 1.0 {
        (-1.0, Anchor::Right)
    } else {
        (1.0, Anchor::Left)
    };
    let beside = |at: Vec2, points: f64| at + Vec2::X * side * (c.ball_r + scene.points(points));
    let piece = last_move.piece.map(|piece| rounded(piece, 3));
    if let FlashKind::Passed { from } = outcome.kind {
        let bracket = [
            beside(from, 5.0),
            beside(from, 11.0),
            beside(outcome.at, 11.0),
            beside(outcome.at, 5.0),
        ];
        let middle = if is_range { vec2(from.x, THIN_ROW_Y) } else { from.midpoint(outcome.at) };
        let clear = Vec2::Y * (c.brick_h / 2.0 + scene.points(14.0));
        let at = beside(middle, 18.0);
        scene.line(bracket, Ink::Text.stroke(1.2));
        scene.label(at - clear, anchor, "passed through", Ink::Board);
        scene.label(
            at + clear,
            anchor,
            format!("{} px, unchecked", rounded(from.distance(outcome.at), 3)),
            Ink::Text,
        );
    } else if is_range {
        let text = piece
            .map_or("exact impact".into(), |piece| format!("{} × {piece} px", last_move.checks));
        let at = beside(outcome.at + Vec2::Y * scene.points(26.0), 16.0);
        let has_left = !court.balls.iter().any(|ball| scene.view.contains(ball.position));
        scene.disc(outcome.at, c.ball_r, Ink::White.faded(if has_left { 1.0 } else { 0.35 }));
        scene.arrow(outcome.at + Vec2::Y * c.ball_r, Vec2::Y * scene.points(44.0), Ink::Velocity);
        scene.label(at, anchor, text, Ink::Text);
    }
}
