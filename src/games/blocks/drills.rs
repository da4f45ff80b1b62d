//! The set-ups of the lessons: what lies on the board, and what the autopilot shows before it places a piece.

use super::{
    command::Command,
    constants::{Constants, Stage},
    piece::{Kind, Way, point},
    tally::Tally,
    well::{COLUMNS, Cell, Well, column_bit},
};
use Command::{Down, Drop, Hold, Shift, Turn};

const FIRST_GAP: i32 = 7;
/// Rows with a gap are added whenever the stack is lower than this.
const LOW_STACK: usize = 3;
/// So many pieces go under one roof.
const UNDER_A_ROOF: u64 = 2;
const ROOF_WIDTH: i32 = 6;

#[derive(Clone, Copy, Debug)]
pub struct Cue {
    /// The seconds to wait before the command.
    pub wait: f64,
    pub command: Command,
}

/// The first pieces, where a drill needs certain ones.
pub fn opening(c: &Constants) -> &'static [Kind] {
    match c.stage {
        Stage::Turns => &[Kind::T, Kind::I, Kind::L, Kind::I],
        Stage::Gaps => &[Kind::I],
        _ => &[],
    }
}

fn roof_y(c: &Constants) -> i32 {
    (c.rows as i32 * 2 / 5).max(2)
}

/// −1 if this piece's wall or roof is on the left, and 1 if on the right.
fn side(turn: u64) -> i32 {
    if turn % 2 == 1 { -1 } else { 1 }
}

/// The side of the roof when so many pieces have been placed.
fn roof_side(pieces: u64) -> i32 {
    side(pieces / UNDER_A_ROOF + 1)
}

/// Puts on the board what the drill needs. It is called before each piece enters.
pub fn furnish(well: &mut Well, tally: &mut Tally, c: &Constants) {
    if c.stage == Stage::Gaps && well.height() < LOW_STACK {
        add_rows_with_a_gap(well, tally, c);
    }
    if c.stage == Stage::Overhang && tally.pieces.is_multiple_of(UNDER_A_ROOF) {
        sweep_away(well, tally);
        build_roof(well, tally, c);
    }
}

pub fn sweep_away(well: &mut Well, tally: &mut Tally) {
    tally.refill -= i64::from(well.filled());
    *well = Well::new(well.rows() as u32);
}

fn add_rows_with_a_gap(well: &mut Well, tally: &mut Tally, c: &Constants) {
    let gap = open_column(well, tally.pieces);
    for _ in 0..c.gap_rows.min(c.rows / 2 - 1) {
        well.add_rubble_row(gap);
        tally.refill += i64::from(COLUMNS) - 1;
    }
}

/// A column with nothing in it, if there is one. The search starts somewhere else for each piece.
fn open_column(well: &Well, pieces: u64) -> i32 {
    let start = ((FIRST_GAP as u64 + 3 * pieces) % COLUMNS as u64) as i32;
    for offset in 0..COLUMNS {
        let x = (start + offset) % COLUMNS;
        if well.bits()[..LOW_STACK].iter().all(|row| row & column_bit(x) == 0) {
            return x;
        }
    }
    start
}

fn build_roof(well: &mut Well, tally: &mut Tally, c: &Constants) {
    let roof = (0..ROOF_WIDTH).map(|x| point(x, roof_y(c)));
    let post = (roof_y(c) + 1..c.rows as i32).map(|y| point(0, y));
    for cell in roof.chain(post) {
        let x = if roof_side(tally.pieces) < 0 { cell.x } else { COLUMNS - 1 - cell.x };
        well.fill(point(x, cell.y), Cell::Rubble);
        tally.refill += 1;
    }
}

/// What to do with the next piece, when so many have been placed.
pub fn cues(pieces: u64, c: &Constants) -> Vec<Cue> {
    // These are waits, counted in the autopilot's ordinary presses.
    const QUICKLY: f64 = 0.5;
    const SLOWLY: f64 = 6.0;
    const AFTER_A_REST: f64 = 12.0;
    let mut cues = Vec::new();
    let mut press = |count: i32, command: Command, presses: f64| {
        for _ in 0..count {
            cues.push(Cue { wait: presses / c.pilot_rate, command });
        }
    };
    match c.stage {
        Stage::Turns if pieces == 0 => {
            press(2, Down, QUICKLY);
            press(4, Turn(Way::Clockwise), SLOWLY);
        }
        Stage::Turns => {
            let wall = side(pieces);
            let upright = if wall < 0 { Way::Clockwise } else { Way::Anticlockwise };
            press(1, Down, QUICKLY);
            press(1, Turn(upright), QUICKLY);
            press(6, Shift(wall), QUICKLY);
            press(1, Turn(Way::Clockwise), SLOWLY);
            press(1, Down, AFTER_A_REST);
            press(1, Shift(-wall), QUICKLY);
        }
        Stage::Gaps if pieces == 0 => {
            /// An I that has been turned once stands in this column.
            const UPRIGHT_X: i32 = 5;
            press(2, Down, QUICKLY);
            press(1, Turn(Way::Clockwise), SLOWLY);
            press(FIRST_GAP - UPRIGHT_X, Shift(1), QUICKLY);
            press(1, Drop, SLOWLY);
        }
        Stage::Overhang => {
            let inward = roof_side(pieces);
            press(4, Shift(-inward), QUICKLY);
            press(roof_y(c) + 1, Down, QUICKLY);
            press(5, Shift(inward), QUICKLY);
            press(1, Drop, AFTER_A_REST);
        }
        Stage::Swaps => {
            for _ in 0..3 {
                press(3, Down, QUICKLY);
                press(1, Hold, SLOWLY);
            }
        }
        _ => {}
    }
    cues
}
