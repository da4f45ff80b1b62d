//! The overlay of checked positions: all that the game ever sees of a flight.

use crate::games::breakout::{
    constants::{Constants, Stage},
    court::Court,
    layout::THIN_ROW_Y,
    marks::{Flash, FlashKind, Footprint},
    tally::CheckedMove,
    test_stages,
};
use crate::sim::{Anchor, Ink, Scene, Vec2, number::rounded, vec2};

/// A check stays on show for so many seconds, or at the thin row for so many shots.
const SHOWN_SECONDS: f64 = 0.6;
const SHOWN_SHOTS: f64 = 3.0;

pub fn checked_positions(court: &Court, c: &Constants, scene: &mut Scene) {
    let Some(last_move) = court.tally.last_move else { return };
    rings(court, last_move, c, scene);

    let is_outcome =
        |flash: &&Flash| matches!(flash.kind, FlashKind::Passed { .. } | FlashKind::Contact);
    let Some(outcome) = court.marks.flashes.iter().rfind(is_outcome) else { return };
    if court.time - outcome.time > shown_seconds(c) {
        return;
    }
    let side = LabelSide::with_more_room(outcome.at, c, scene);
    if let FlashKind::Passed { from } = outcome.kind {
        passed_through(from, outcome.at, &side, c, scene);
    } else if c.stage == Stage::ThinRow {
        caught(court, outcome.at, last_move, &side, c, scene);
    }
}

fn shown_seconds(c: &Constants) -> f64 {
    if c.stage == Stage::ThinRow {
        SHOWN_SHOTS * test_stages::shot_interval(c)
    } else {
        SHOWN_SECONDS
    }
}

/// Each check is a ring that fades. Rings that stand apart are drawn boldly, and joined.
fn rings(court: &Court, last_move: CheckedMove, c: &Constants, scene: &mut Scene) {
    let are_apart = last_move.piece.is_none_or(|piece| piece > 2.0 * c.ball_r);
    let opacity = if are_apart { 1.0 } else { 0.6 };
    let width = if are_apart { 1.6 } else { 1.0 };

    let mut previous: Option<&Footprint> = None;
    for check in &court.marks.checks {
        let before = previous.filter(|before| before.ball == check.ball);
        previous = Some(check);
        let life = 1.0 - (court.time - check.time) / shown_seconds(c);
        // At the thin row, the way back would be drawn over the way up.
        let is_on_way_back =
            c.stage == Stage::ThinRow && before.is_some_and(|before| before.at.y < check.at.y);
        if life <= 0.0 || is_on_way_back {
            continue;
        }
        let paint = Ink::Board.faded(life * life * opacity);
        scene.ring(check.at, c.ball_r, paint.stroke(width));
        if are_apart && let Some(before) = before {
            scene.line([before.at, check.at], paint.faded(0.6).stroke(1.0).dashed());
        }
    }
}

/// The side of the ball on which its labels go.
struct LabelSide {
    /// −1 for the left, and 1 for the right.
    sign: f64,
    anchor: Anchor,
    ball_r: f64,
}

impl LabelSide {
    fn with_more_room(at: Vec2, c: &Constants, scene: &Scene) -> Self {
        if at.x > scene.view.centre().x + 1.0 {
            Self { sign: -1.0, anchor: Anchor::Right, ball_r: c.ball_r }
        } else {
            Self { sign: 1.0, anchor: Anchor::Left, ball_r: c.ball_r }
        }
    }

    /// The place that is so many screen points from the edge of a ball.
    fn beside(&self, centre: Vec2, points: f64, scene: &Scene) -> Vec2 {
        centre + Vec2::X * self.sign * (self.ball_r + scene.points(points))
    }
}

/// A bracket marks the piece in which the ball crossed a brick unseen.
fn passed_through(from: Vec2, to: Vec2, side: &LabelSide, c: &Constants, scene: &mut Scene) {
    let bracket = [
        side.beside(from, 5.0, scene),
        side.beside(from, 11.0, scene),
        side.beside(to, 11.0, scene),
        side.beside(to, 5.0, scene),
    ];
    scene.line(bracket, Ink::Text.stroke(1.2));

    let middle =
        if c.stage == Stage::ThinRow { vec2(from.x, THIN_ROW_Y) } else { from.midpoint(to) };
    let at = side.beside(middle, 18.0, scene);
    let clearance = Vec2::Y * (c.brick_h / 2.0 + scene.points(14.0));
    let length = format!("{} px, unchecked", rounded(from.distance(to), 3));
    scene.label(at - clearance, side.anchor, "passed through", Ink::Board);
    scene.label(at + clearance, side.anchor, length, Ink::Text);
}

/// The ball is shown where the thin row sent it back, with the checks that it took.
fn caught(
    court: &Court,
    at: Vec2,
    last_move: CheckedMove,
    side: &LabelSide,
    c: &Constants,
    scene: &mut Scene,
) {
    let is_in_view = court.balls.iter().any(|ball| scene.view.contains(ball.position));
    scene.disc(at, c.ball_r, Ink::White.faded(if is_in_view { 0.35 } else { 1.0 }));
    scene.arrow(at + Vec2::Y * c.ball_r, Vec2::Y * scene.points(44.0), Ink::Velocity);

    let text = match last_move.piece {
        Some(piece) => format!("{} × {} px", last_move.checks, rounded(piece, 3)),
        None => "exact impact".into(),
    };
    let below = at + Vec2::Y * scene.points(26.0);
    scene.label(side.beside(below, 16.0, scene), side.anchor, text, Ink::Text);
}
