//! A piece: in play, as a ghost, in outline, and small.

use super::{
    layers::{KICKS, TESTED},
    layout::{cell_rect, centre_of},
};
use crate::games::blocks::{
    constants::Constants,
    falling::Falling,
    piece::{Bounds, Piece, Point},
    round::Round,
    well::Cell,
};
use crate::sim::{Ink, Rect, Scene, Stroke, Vec2, vec2};

const TURN_SECONDS: f64 = 0.1;

/// How far a piece's picture lags behind its last turn.
#[derive(Default)]
struct Lag {
    angle: f64,
    kick: Vec2,
}

/// The middle of the box in which a piece turns.
fn pivot(piece: Piece) -> Vec2 {
    Vec2::splat(f64::from(piece.kind.box_size()) / 2.0)
}

/// The way from the pivot to the middle of one of its cells.
fn arm(piece: Piece, cell: Point) -> Vec2 {
    cell.as_dvec2() + 0.5 - pivot(piece)
}

/// A turn is over at once, and only its picture takes time.
fn lag(piece: Piece, round: &Round, scene: &Scene) -> Lag {
    let seconds = if scene.shows(KICKS) { 2.5 * TURN_SECONDS } else { TURN_SECONDS };
    let is_animated = scene.is_lively() && !scene.shows(TESTED);
    if let Some((turn, left)) = round.marks.fading(round.marks.turn, seconds)
        && let Some(kick) = turn.kick
        && turn.to.cells == piece.cells
        && is_animated
    {
        let to = arm(piece, turn.to.cells[0]);
        let from = arm(piece, turn.from.cells[0]);
        let angle = libm::atan2(to.perp_dot(from), to.dot(from));
        return Lag { angle: angle * left * left, kick: kick.as_dvec2() * left * left };
    }
    Lag::default()
}

fn rotated(Vec2 { x, y }: Vec2, angle: f64) -> Vec2 {
    // ANCHOR: matrix
    let (sin, cos) = libm::sincos(angle);
    let new_x = x * cos - y * sin;
    let new_y = x * sin + y * cos;
    // ANCHOR_END
    vec2(new_x, new_y)
}

pub fn in_play(round: &Round, falling: &Falling, c: &Constants, scene: &mut Scene) {
    let piece = falling.piece;
    let Lag { angle, kick } = lag(piece, round, scene);
    // A resting piece grows brighter until it locks.
    let glare = Ink::White.faded(0.4 * falling.lock_timer / c.lock_delay.max(1e-9));
    for cell in piece.cells {
        let centre =
            (piece.at.as_dvec2() - kick + pivot(piece) + rotated(arm(piece, cell), angle)) * c.cell;
        c.skin.cell(Cell::Of(piece.kind), centre, c.cell, scene);
        if falling.lock_timer > 0.0 {
            scene.rect(Rect::around(centre, Vec2::splat(0.47 * c.cell)), 0.14 * c.cell, glare);
        }
    }
}

pub fn ghost(ghost: Piece, c: &Constants, scene: &mut Scene) {
    let paint = c.skin.paint(Cell::Of(ghost.kind));
    for cell in ghost.on_board() {
        scene.rect(cell_rect(cell, c), 0.0, paint.faded(0.2));
    }
    outline(&ghost, c.skin.ink().faded(0.8).stroke(1.3).dashed(), c, scene);
}

/// Draws the edges that no two of its cells share.
pub fn outline(piece: &Piece, stroke: Stroke, c: &Constants, scene: &mut Scene) {
    let cells = piece.on_board();
    for cell in cells {
        for way in [Point::X, Point::NEG_X, Point::Y, Point::NEG_Y] {
            if !cells.contains(&(cell + way)) {
                let middle = centre_of(cell, c) + way.as_dvec2() * c.cell / 2.0;
                let half = way.perp().abs().as_dvec2() * c.cell / 2.0;
                scene.line([middle - half, middle + half], stroke);
            }
        }
    }
}

/// Draws a piece with cells of that `size`, around `centre`.
pub fn small(piece: Piece, centre: Vec2, size: f64, c: &Constants, scene: &mut Scene) {
    let Bounds { min, max } = piece.bounds();
    for cell in piece.on_board() {
        let at = centre + (cell.as_dvec2() - (min + max).as_dvec2() / 2.0) * size;
        c.skin.cell(Cell::Of(piece.kind), at, size, scene);
    }
}
