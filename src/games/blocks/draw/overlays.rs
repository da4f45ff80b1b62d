//! The layers on the well that show what a player cannot see.

use super::{
    COUNTS, HOLD, KICKS, NUMBERS, TESTED, all_cells, centre_of, outline, row_rect, well_rect,
};
use crate::games::blocks::{
    constants::{Constants, Fall},
    falling::{Falling, kicks},
    marks::{Swap, Turn},
    piece::Point,
    round::Round,
    well::{COLUMNS, Cell},
};
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, scene::TextSize, vec2};

/// How long a mishap or a turn stays on show.
pub const SHOWN_SECONDS: f64 = 1.1;

pub fn draw(round: &Round, c: &Constants, scene: &mut Scene) {
    let marks = &round.marks;
    if let Some(falling) = round.falling().filter(|_| scene.shows(TESTED)) {
        tested(falling, c, scene);
    }
    if scene.shows(NUMBERS) && c.cell * scene.scale > 9.0 {
        numbers(round, c, scene);
    }
    if scene.shows(COUNTS) {
        counts(round, c, scene);
    }
    if let Some((turn, left)) =
        marks.fading(marks.turn, SHOWN_SECONDS).filter(|_| scene.shows(KICKS))
    {
        // A plain turn is no longer of interest once the piece has moved on.
        if turn.kick != Some(Point::ZERO)
            || round.falling().is_some_and(|falling| falling.piece == turn.to)
        {
            tries(turn, left, c, scene);
        }
    }
    for (at, left) in
        marks.clashes.iter().filter_map(|clash| marks.fading(Some(*clash), SHOWN_SECONDS))
    {
        let rect = Rect::around(centre_of(at, c), Vec2::splat(c.cell / 2.0));
        scene.frame(rect, 0.0, Ink::White.faded(2.0 * left).stroke(3.0));
        if at == marks.clashes[0].what {
            scene.label(
                vec2(well_rect(c).centre().x, rect.min.y - 2.0 * c.cell),
                Anchor::Centre,
                "two in one cell",
                Ink::Velocity,
            );
        }
    }
    let swap = marks.fading(marks.swaps.front().copied(), 0.5).filter(|_| scene.shows(HOLD));
    if let Some(((Swap::Refused(_), _), falling)) = swap.zip(round.falling()) {
        outline(&falling.piece, Ink::Velocity.stroke(2.5), c, scene);
        let under =
            vec2(well_rect(c).centre().x, (f64::from(falling.piece.bounds()[1].y) + 2.0) * c.cell);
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
    let rows = if c.fall == Fall::Checked { falling.fell_from + 1 - piece.at.y..=1 } else { 1..=1 };
    let cells = rows.flat_map(|rows| piece.moved(0, rows).on_board());
    for at in cells.filter(|at| at.y < c.rows as i32 && !piece.on_board().contains(at)) {
        scene.frame(
            Rect::around(centre_of(at, c), Vec2::splat(0.42 * c.cell)),
            0.0,
            Ink::Highlight.stroke(1.3),
        );
    }
    outline(
        &piece.moved(0, falling.fell_from - piece.at.y),
        c.skin.ink().faded(0.5).stroke(1.0).dashed(),
        c,
        scene,
    );
}

fn counts(round: &Round, c: &Constants, scene: &mut Scene) {
    for level in 0..round.well.height() {
        let (filled, row) =
            (round.well.filled_in(level), row_rect(round.well.flip(level as i32), c));
        let ink = if filled == COLUMNS as u32 { Ink::Highlight } else { Ink::Muted };
        scene.text(
            row.at(vec2(1.1, 0.5)),
            Anchor::Centre,
            TextSize::Label,
            filled.to_string(),
            ink,
        );
        if filled == COLUMNS as u32 && round.falling().is_some() {
            scene.frame(row, 0.0, Ink::Velocity.stroke(2.5));
            scene.label(row.centre(), Anchor::Centre, "full, and still here", Ink::Velocity);
        }
    }
}

/// Each kick that a turn tried, and whether it fitted.
pub fn tried(turn: Turn, c: &Constants) -> impl Iterator<Item = (Point, bool)> {
    let count =
        kicks(c).position(|kick| Some(kick) == turn.kick).map_or(usize::MAX, |place| place + 1);
    kicks(c).take(count).map(move |kick| (kick, Some(kick) == turn.kick))
}

fn tries(turn: Turn, left: f64, c: &Constants, scene: &mut Scene) {
    let size = Vec2::splat(turn.to.kind.box_size().into()) * c.cell;
    let corner = turn.to.at.as_dvec2() * c.cell;
    scene.frame(
        Rect::spanning(corner, corner + size),
        0.0,
        Ink::Muted.faded(2.0 * left).stroke(1.0),
    );
    // One after another.
    let reached = 1 + ((1.0 - left) * 10.0) as usize;
    let tries: Vec<_> = tried(turn, c).take(reached).collect();
    for (place, (kick, fits)) in tries.iter().enumerate() {
        let opacity = if place + 1 == tries.len() { 3.0 * left } else { 0.4 * left };
        let ink = if *fits { Ink::Force } else { Ink::Velocity };
        outline(&turn.to.moved(kick.x, kick.y), ink.faded(opacity).stroke(2.0), c, scene);
    }
}
