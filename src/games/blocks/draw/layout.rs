//! Where things are on the board. The well's top left is at 0, and a cell is `CELL` wide.

use super::layers::{COUNTS, HISTOGRAM, HOLD, KICKS, NEXT, PARABOLAS, RATINGS, SCORE, SWAPS};
use crate::games::blocks::{
    constants::Constants,
    piece::{Point, point},
    well::COLUMNS,
};
use crate::sim::{Overlay, Overlays, Rect, Vec2, vec2};

/// The board keeps room for cells of this size, so that smaller ones look smaller.
const CELL_ROOM: f64 = 24.0;
/// The width of a panel beside the well, in such cells.
pub const PANEL: f64 = 4.0;
/// The panels need this many rows, however low the well is.
const PANEL_ROWS: f64 = 13.0;
/// The table of ratings has a heading, a row for each turn of a piece, and a caption.
const RATINGS_ROWS: f64 = 6.0;

/// The size of a cell's room.
pub fn unit(c: &Constants) -> f64 {
    c.cell.max(CELL_ROOM)
}

pub fn well_rect(c: &Constants) -> Rect {
    Rect::new(0.0, 0.0, f64::from(COLUMNS) * c.cell, f64::from(c.rows) * c.cell)
}

/// The room that is kept for the well.
pub fn room(c: &Constants) -> Rect {
    Rect::around(well_rect(c).centre(), vec2(COLUMNS.into(), c.rows.into()) * unit(c) / 2.0)
}

pub fn centre_of(cell: Point, c: &Constants) -> Vec2 {
    (cell.as_dvec2() + 0.5) * c.cell
}

pub fn cell_rect(cell: Point, c: &Constants) -> Rect {
    Rect::around(centre_of(cell, c), Vec2::splat(c.cell / 2.0))
}

pub fn row_rect(y: i32, c: &Constants) -> Rect {
    Rect::new(0.0, f64::from(y) * c.cell, well_rect(c).max.x, c.cell)
}

pub fn all_cells(c: &Constants) -> impl Iterator<Item = Point> + use<> {
    (0..c.rows as i32).flat_map(|y| (0..COLUMNS).map(move |x| point(x, y)))
}

pub fn view(c: &Constants, overlays: &Overlays) -> Rect {
    let has = |any: &[Overlay]| any.iter().any(|overlay| overlays.contains(overlay.name));
    let mut left = if has(&[HOLD, SCORE, KICKS, HISTOGRAM]) { PANEL + 0.4 } else { 1.0 };
    let mut right = if has(&[NEXT, SWAPS]) { PANEL + 0.4 } else { 1.0 };
    let mut below: f64 = 0.0;
    if has(&[COUNTS]) {
        right += 1.0;
    }
    if has(&[RATINGS]) {
        left = left.max(2.2);
        below = RATINGS_ROWS;
    } else if has(&[PARABOLAS]) {
        below = 3.0;
    }
    if has(&[SCORE, NEXT, HISTOGRAM]) {
        below = below.max(PANEL_ROWS - f64::from(c.rows));
    }
    let foot = 0.4 + 0.075 * (f64::from(c.rows) + below);
    let view = Rect {
        min: room(c).min - vec2(left, 1.1) * unit(c),
        max: room(c).max + vec2(right, below + foot) * unit(c),
    };
    // A narrower board would leave no room for its heading.
    view.grown(Vec2::X * (0.8 * view.size().y - view.size().x).max(0.0) / 2.0)
}
