//! The layers on the well that show what a player cannot see.

use super::{
    layers::{COUNTS, HOLD, KICKS, NUMBERS, TESTED},
    layout::{all_cells, cell_rect, centre_of, row_rect, well_rect},
    pieces::outline,
};
use crate::games::blocks::{
    constants::{Constants, Fall},
    falling::{Falling, kicks},
    marks::{Marks, Swap, Turn},
    piece::Point,
    round::Round,
    well::{COLUMNS, Cell},
};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, scene::TextSize, vec2};

/// How long a mishap or a turn stays on show.
const SHOWN_SECONDS: f64 = 1.1;

pub fn draw(round: &Round, c: &Constants, scene: &mut Scene) {
    if scene.shows(TESTED)
        && let Some(falling) = round.falling()
    {
        tested(falling, c, scene);
    }
    if scene.shows(NUMBERS) && c.cell * scene.scale > 9.0 {
        numbers(round, c, scene);
    }
    if scene.shows(COUNTS) {
        counts(round, c, scene);
    }
    if scene.shows(KICKS) {
        last_turn(round, c, scene);
    }
    clashes(&round.marks, c, scene);
    if scene.shows(HOLD) {
        refused_hold(round, c, scene);
    }
}

fn last_turn(round: &Round, c: &Constants, scene: &mut Scene) {
    let Some((turn, left)) = round.marks.fading(round.marks.turn, SHOWN_SECONDS) else { return };
    // A plain turn is no longer of interest once the piece has moved on.
    let is_still_there = round.falling().is_some_and(|falling| falling.piece == turn.to);
    if turn.kick != Some(Point::ZERO) || is_still_there {
        tries(turn, left, c, scene);
    }
}

/// Frames the cells that were locked onto filled ones.
fn clashes(marks: &Marks, c: &Constants, scene: &mut Scene) {
    for clash in &marks.clashes {
        let Some((at, left)) = marks.fading(Some(*clash), SHOWN_SECONDS) else { continue };
        let rect = cell_rect(at, c);
        scene.frame(rect, 0.0, Ink::White.faded(2.0 * left).stroke(3.0));
        if at == marks.clashes[0].what {
            let above = vec2(well_rect(c).centre().x, rect.min.y - 2.0 * c.cell);
            scene.label(above, Anchor::Centre, "two in one cell", Ink::Velocity);
        }
    }
}

fn refused_hold(round: &Round, c: &Constants, scene: &mut Scene) {
    let last_swap = round.marks.swaps.front().copied();
    if let Some((Swap::Refused(_), _)) = round.marks.fading(last_swap, 0.5)
        && let Some(falling) = round.falling()
    {
        outline(&falling.piece, Ink::Velocity.stroke(2.5), c, scene);
        let y = (f64::from(falling.piece.bounds().max.y) + 2.0) * c.cell;
        let under = vec2(well_rect(c).centre().x, y);
        scene.label(under, Anchor::Centre, "held already", Ink::Velocity);
    }
}

fn numbers(round: &Round, c: &Constants, scene: &mut Scene) {
    const DIGITS: [&str; 7] = ["1", "2", "3", "4", "5", "6", "7"];
    let covered = round.falling().map(|falling| falling.piece.on_board());
    for at in all_cells(c).filter(|at| covered.is_none_or(|cells| !cells.contains(at))) {
        let (digit, paint) = match round.well.cell(at) {
            Cell::Empty => ("0", c.skin.ink().faded(0.25)),
            Cell::Of(kind) => (DIGITS[kind as usize], Ink::Inset.into()),
            Cell::Rubble => ("8", Ink::White.into()),
        };
        scene.text(centre_of(at, c), Anchor::Centre, TextSize::Small, digit, paint);
    }
}

/// The rows that the piece has just come through, and whether they were looked at.
fn tested(falling: &Falling, c: &Constants, scene: &mut Scene) {
    let piece = falling.piece;
    let rows_back = falling.fell_from - piece.at.y;
    let first_tested = if c.fall == Fall::Checked { rows_back + 1 } else { 1 };
    for rows in first_tested..=1 {
        for at in piece.moved(0, rows).on_board() {
            if at.y < c.rows as i32 && !piece.on_board().contains(&at) {
                let square = Rect::around(centre_of(at, c), Vec2::splat(0.42 * c.cell));
                scene.frame(square, 0.0, Ink::Highlight.stroke(1.3));
            }
        }
    }
    outline(&piece.moved(0, rows_back), c.skin.ink().faded(0.5).stroke(1.0).dashed(), c, scene);
}

fn counts(round: &Round, c: &Constants, scene: &mut Scene) {
    for level in 0..round.well.height() {
        let filled = round.well.filled_in(level);
        let row = row_rect(round.well.flip(level as i32), c);
        let ink = if filled == COLUMNS as u32 { Ink::Highlight } else { Ink::Muted };
        let beside = row.at(vec2(1.1, 0.5));
        scene.text(beside, Anchor::Centre, TextSize::Label, filled.to_string(), ink);
        if filled == COLUMNS as u32 && round.falling().is_some() {
            scene.frame(row, 0.0, Ink::Velocity.stroke(2.5));
            scene.label(row.centre(), Anchor::Centre, "full, and still here", Ink::Velocity);
        }
    }
}

/// Each kick that a turn tried, and whether it fitted.
pub fn tried(turn: Turn, c: &Constants) -> Vec<(Point, bool)> {
    let mut tried = Vec::new();
    for kick in kicks(c) {
        let fits = turn.kick == Some(kick);
        tried.push((kick, fits));
        if fits {
            break;
        }
    }
    tried
}

fn tries(turn: Turn, left: f64, c: &Constants, scene: &mut Scene) {
    let size = Vec2::splat(turn.to.kind.box_size().into()) * c.cell;
    let corner = turn.to.at.as_dvec2() * c.cell;
    scene.frame(
        Rect::spanning(corner, corner + size),
        0.0,
        Ink::Muted.faded(2.0 * left).stroke(1.0),
    );
    // They appear one after another.
    let reached = 1 + ((1.0 - left) * 10.0) as usize;
    let mut tries = tried(turn, c);
    tries.truncate(reached);
    for (place, (kick, fits)) in tries.iter().enumerate() {
        let opacity = if place + 1 == tries.len() { 3.0 * left } else { 0.4 * left };
        let ink = if *fits { Ink::Force } else { Ink::Velocity };
        outline(&turn.to.moved(kick.x, kick.y), ink.faded(opacity).stroke(2.0), c, scene);
    }
}
