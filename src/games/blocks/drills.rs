//! The set-ups of the lessons: what lies on the board, and what the autopilot shows before it places a piece.

use super::{
    constants::{Constants, Stage},
    piece::{Kind, Way, point},
    round::{Command, Round},
    well::{COLUMNS, Cell},
};
use Command::{Down, Drop, Hold, Shift, Turn};

const FIRST_GAP: i32 = 7;
/// So many pieces go under one roof.
const UNDER_A_ROOF: u64 = 2;

/// A command, and the seconds to wait before it.
pub type Cue = (f64, Command);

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

/// Called before each piece enters.
pub fn furnish(round: &mut Round, c: &Constants) {
    let pieces = round.tally.pieces;
    match c.stage {
        Stage::Gaps if round.well.height() < 3 => {
            // Under a column that is open, if there is one.
            let filled = round.well.bits()[..3].iter().fold(0, |filled, row| filled | row);
            let columns =
                (0..COLUMNS as u64).map(|n| ((FIRST_GAP as u64 + 3 * pieces + n) % 10) as i32);
            let gap = columns.min_by_key(|x| filled & 2 << x != 0).unwrap_or(FIRST_GAP);
            for _ in 0..c.gap_rows.min(c.rows / 2 - 1) {
                round.well.underpin(gap);
                round.tally.refill += i64::from(COLUMNS) - 1;
            }
        }
        Stage::Overhang if pieces.is_multiple_of(UNDER_A_ROOF) => {
            round.sweep_away();
            let roof = (0..6).map(|x| point(x, roof_y(c)));
            let post = (roof_y(c) + 1..c.rows as i32).map(|y| point(0, y));
            for cell in roof.chain(post) {
                let x =
                    if side(pieces / UNDER_A_ROOF + 1) < 0 { cell.x } else { COLUMNS - 1 - cell.x };
                round.well.fill(point(x, cell.y), Cell::Rubble);
                round.tally.refill += 1;
            }
        }
        _ => {}
    }
}

/// What to do with the next piece, when so many have been placed.
pub fn cues(pieces: u64, c: &Constants) -> Vec<Cue> {
    let quickly = |count: i32, command| vec![(0.5 / c.pilot_rate, command); count as usize];
    let slowly = |command| vec![(6.0 / c.pilot_rate, command)];
    let turn = slowly(Turn(Way::Clockwise));
    match c.stage {
        Stage::Turns if pieces == 0 => [quickly(2, Down), turn.repeat(4)].concat(),
        Stage::Turns => {
            let upright = Turn(if side(pieces) < 0 { Way::Clockwise } else { Way::Anticlockwise });
            let away = quickly(1, Shift(-side(pieces)));
            let rest = vec![(12.0 / c.pilot_rate, Down)];
            [
                quickly(1, Down),
                quickly(1, upright),
                quickly(6, Shift(side(pieces))),
                turn,
                rest,
                away,
            ]
            .concat()
        }
        Stage::Gaps if pieces == 0 => {
            [quickly(2, Down), turn, quickly(FIRST_GAP - 5, Shift(1)), slowly(Drop)].concat()
        }
        Stage::Overhang => {
            let inward = side(pieces / UNDER_A_ROOF + 1);
            let (out, down, under) = (
                quickly(4, Shift(-inward)),
                quickly(roof_y(c) + 1, Down),
                quickly(5, Shift(inward)),
            );
            [out, down, under, vec![(12.0 / c.pilot_rate, Drop)]].concat()
        }
        Stage::Swaps => [quickly(3, Down), slowly(Hold)].concat().repeat(3),
        _ => Vec::new(),
    }
}
