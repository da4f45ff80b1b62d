//! How the blocks course looks. Nothing here changes the game. The well's top left is at 0, and a cell is `CELL` wide.

mod effects;
mod overlays;
mod panels;
mod ratings;
mod skin;

use super::{
    Blocks,
    constants::Constants,
    falling::Falling,
    piece::{Piece, Point, point},
    round::{Phase, Round},
    well::{COLUMNS, Cell},
};
use crate::sim::{Ink, Overlay, Overlays, Rect, Rules, Scene, Stroke, Vec2, vec2};

const NUMBERS: Overlay = Overlay { name: "numbers", title: "The array's numbers" };
const TESTED: Overlay = Overlay { name: "tested", title: "The cells tested in a fall" };
const KICKS: Overlay = Overlay { name: "kicks", title: "Each place that a turn tried" };
const COUNTS: Overlay = Overlay { name: "counts", title: "Filled cells in each row" };
const GHOST: Overlay = Overlay { name: "ghost", title: "The ghost" };
const NEXT: Overlay = Overlay { name: "next", title: "The next pieces" };
const HOLD: Overlay = Overlay { name: "hold", title: "The held piece" };
const SCORE: Overlay = Overlay { name: "score", title: "Score, level and lines" };
const SWAPS: Overlay = Overlay { name: "swaps", title: "A log of swaps" };
const HISTOGRAM: Overlay = Overlay { name: "histogram", title: "How often each piece came" };
const PARABOLAS: Overlay = Overlay { name: "parabolas", title: "Some particles' parabolas" };
const RATINGS: Overlay = Overlay { name: "ratings", title: "Each placement's rating" };

pub const OVERLAYS: &[Overlay] = &[
    GHOST, NEXT, HOLD, SCORE, NUMBERS, TESTED, KICKS, COUNTS, SWAPS, HISTOGRAM, PARABOLAS, RATINGS,
];

/// The board keeps room for cells of this size, so that smaller ones look smaller.
const CELL_ROOM: f64 = 24.0;
/// The width of a panel beside the well, in such cells.
const PANEL: f64 = 4.0;
const TURN_SECONDS: f64 = 0.1;

fn unit(c: &Constants) -> f64 {
    c.cell.max(CELL_ROOM)
}

fn well_rect(c: &Constants) -> Rect {
    Rect::new(0.0, 0.0, f64::from(COLUMNS) * c.cell, f64::from(c.rows) * c.cell)
}

/// The room that is kept for the well.
fn room(c: &Constants) -> Rect {
    Rect::around(well_rect(c).centre(), vec2(COLUMNS.into(), c.rows.into()) * unit(c) / 2.0)
}

fn centre_of(cell: Point, c: &Constants) -> Vec2 {
    (cell.as_dvec2() + 0.5) * c.cell
}

pub fn view(c: &Constants, overlays: &Overlays) -> Rect {
    let has = |any: &[Overlay]| any.iter().any(|overlay| overlays.contains(overlay.name));
    let left = if has(&[HOLD, SCORE, KICKS, HISTOGRAM]) { PANEL + 0.4 } else { 1.0 };
    let right = if has(&[NEXT, SWAPS]) { PANEL + 0.4 } else { 1.0 }
        + if has(&[COUNTS]) { 1.0 } else { 0.0 };
    let (left, below) = match has(&[RATINGS]) {
        true => (left.max(2.2), ratings::HEIGHT),
        false => (left, if has(&[PARABOLAS]) { 3.0 } else { 0.0 }),
    };
    // The panels need this many rows, however low the well is.
    let below = if has(&[SCORE, NEXT, HISTOGRAM]) {
        f64::max(below, 13.0 - f64::from(c.rows))
    } else {
        below
    };
    let foot = 0.4 + 0.075 * (f64::from(c.rows) + below);
    let view = Rect {
        min: room(c).min - vec2(left, 1.1) * unit(c),
        max: room(c).max + vec2(right, below + foot) * unit(c),
    };
    // A narrower board would leave no room for its heading.
    view.grown(Vec2::X * (0.8 * view.size().y - view.size().x).max(0.0) / 2.0)
}

pub fn game(game: &Blocks, c: &Constants, rules: &Rules, scene: &mut Scene) {
    let round = &game.round;
    the_well(round, c, scene);
    if scene.is_lively() {
        effects::beam(round, c, scene);
    }
    stack(round, c, scene);
    match round.falling() {
        Some(falling) if game.is_instant(c) => {
            ratings::draw(game, falling.piece.kind, c, rules, scene)
        }
        Some(falling) => {
            if scene.shows(GHOST) {
                let ghost = falling.ghost(&round.well, c);
                let paint = c.skin.paint(Cell::Of(ghost.kind));
                for cell in ghost.on_board() {
                    scene.rect(
                        Rect::around(centre_of(cell, c), Vec2::splat(c.cell / 2.0)),
                        0.0,
                        paint.faded(0.2),
                    );
                }
                outline(&ghost, c.skin.ink().faded(0.8).stroke(1.3).dashed(), c, scene);
            }
            piece_in_play(round, falling, c, scene);
        }
        None => {}
    }
    overlays::draw(round, c, scene);
    panels::draw(round, c, scene);
    effects::over_the_stack(round, c, scene);
}

/// Its rim glows when the stack nears the top.
fn the_well(round: &Round, c: &Constants, scene: &mut Scene) {
    let (rect, rim) = (well_rect(c), 0.18 * c.cell);
    let is_high = round.well.height() as f64 > 0.75 * f64::from(c.rows);
    scene.rect(
        rect.grown(Vec2::splat(rim)),
        1.6 * rim,
        if is_high { Ink::Velocity } else { Ink::Steel }.tinted(-0.3),
    );
    scene.rect(rect, rim, c.skin.ground());
    let pen = c.skin.ink().faded(0.06).stroke(1.0);
    for x in (1..COLUMNS).map(|x| f64::from(x) * c.cell) {
        scene.line([vec2(x, 0.0), vec2(x, rect.max.y)], pen);
    }
    for y in (1..c.rows).map(|y| f64::from(y) * c.cell) {
        scene.line([vec2(0.0, y), vec2(rect.max.x, y)], pen);
    }
}

fn all_cells(c: &Constants) -> impl Iterator<Item = Point> + use<> {
    (0..c.rows as i32).flat_map(|y| (0..COLUMNS).map(move |x| point(x, y)))
}

fn stack(round: &Round, c: &Constants, scene: &mut Scene) {
    for at in all_cells(c) {
        match round.well.cell(at) {
            Cell::Empty => {}
            cell if scene.shows(NUMBERS) => {
                c.skin.plain_cell(cell, centre_of(at, c), c.cell, scene)
            }
            cell => c.skin.cell(cell, centre_of(at, c), c.cell, scene),
        }
    }
    if let Phase::Waiting { seconds, full } = round.phase
        && scene.is_lively()
    {
        let glare = 0.35 + 0.6 * seconds / c.flash_time.max(1e-9);
        for y in full.upward().map(|level| round.well.flip(level as i32)) {
            scene.rect(row_rect(y, c), 0.1 * c.cell, Ink::White.faded(glare));
        }
    }
}

fn row_rect(y: i32, c: &Constants) -> Rect {
    Rect::new(0.0, f64::from(y) * c.cell, well_rect(c).max.x, c.cell)
}

/// A turn is over at once, and only its picture takes time.
fn piece_in_play(round: &Round, falling: &Falling, c: &Constants, scene: &mut Scene) {
    let piece = falling.piece;
    let seconds = if scene.shows(KICKS) { 2.5 * TURN_SECONDS } else { TURN_SECONDS };
    let turn = round.marks.fading(round.marks.turn, seconds).filter(|(turn, _)| {
        turn.to.cells == piece.cells && scene.is_lively() && !scene.shows(TESTED)
    });
    let pivot = Vec2::splat(f64::from(piece.kind.box_size()) / 2.0);
    let arm = |cell: Point| cell.as_dvec2() + 0.5 - pivot;
    let (angle, kick) = match turn {
        Some((turn, left)) if let Some(kick) = turn.kick => {
            let [to, from] = [turn.to, turn.from].map(|piece| arm(piece.cells[0]));
            (
                libm::atan2(to.perp_dot(from), to.dot(from)) * left * left,
                kick.as_dvec2() * left * left,
            )
        }
        _ => (0.0, Vec2::ZERO),
    };
    // ANCHOR: matrix
    let (sin, cos) = libm::sincos(angle);
    let turned = |Vec2 { x, y }| vec2(x * cos - y * sin, x * sin + y * cos);
    // ANCHOR_END
    let glare = Ink::White.faded(0.4 * falling.rested / c.lock_delay.max(1e-9));
    for cell in piece.cells {
        let centre = (piece.at.as_dvec2() - kick + pivot + turned(arm(cell))) * c.cell;
        c.skin.cell(Cell::Of(piece.kind), centre, c.cell, scene);
        if falling.rested > 0.0 {
            scene.rect(Rect::around(centre, Vec2::splat(0.47 * c.cell)), 0.14 * c.cell, glare);
        }
    }
}

/// The edges that no two of its cells share.
fn outline(piece: &Piece, stroke: Stroke, c: &Constants, scene: &mut Scene) {
    let cells = piece.on_board();
    for (cell, way) in cells.iter().flat_map(|cell| {
        Point::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(move |way| (*cell, way))
    }) {
        if !cells.contains(&(cell + way)) {
            let (middle, half) = (
                centre_of(cell, c) + way.as_dvec2() * c.cell / 2.0,
                way.perp().abs().as_dvec2() * c.cell / 2.0,
            );
            scene.line([middle - half, middle + half], stroke);
        }
    }
}
