//! The piece in play: how it moves, turns, falls and comes to rest.

use super::{
    constants::{Constants, Fall, Ghost},
    piece::{Kind, Piece, Point, point},
    well::Well,
};
use crate::sim::StateHash;
use std::cmp::min;

#[derive(Clone, Debug)]
pub struct Falling {
    pub piece: Piece,
    /// The share of a row that it has fallen beyond its own.
    pub row_fraction: f64,
    /// How long it has rested. It locks when this reaches `LOCK_DELAY`.
    pub lock_timer: f64,
    /// How often a move has started that timer again.
    pub lock_resets: u32,
    /// Only a row below this gives it all of its resets again.
    lowest_y: i32,
    /// The rows that gravity has taken it, and the time that they took.
    pub rows_fallen: i32,
    pub seconds_fallen: f64,
    /// Its time in the air since the last of those rows.
    seconds_in_row: f64,
    /// Where it was before its last fall.
    pub fell_from: i32,
    pub has_tunnelled: bool,
}

/// The wall kicks that a turn tries, in order: 0, −1, +1, −2, +2 and so on, and then upward.
pub fn kicks(c: &Constants) -> Vec<Point> {
    let mut kicks = vec![Point::ZERO];
    for x in 1..=c.kick_max as i32 {
        kicks.push(point(-x, 0));
        kicks.push(point(x, 0));
    }
    for y in 1..=c.floor_kick as i32 {
        kicks.push(point(0, -y));
    }
    kicks
}

impl Falling {
    pub fn new(kind: Kind) -> Self {
        let piece = Piece::entering(kind);
        Self {
            piece,
            row_fraction: 0.0,
            lock_timer: 0.0,
            lock_resets: 0,
            lowest_y: piece.at.y,
            rows_fallen: 0,
            seconds_fallen: 0.0,
            seconds_in_row: 0.0,
            fell_from: piece.at.y,
            has_tunnelled: false,
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.piece.hash(hash);
        for number in [self.row_fraction, self.lock_timer, self.lowest_y.into()] {
            hash.number(number);
        }
        hash.whole(self.lock_resets);
    }

    pub fn is_resting(&self, well: &Well) -> bool {
        well.collides(&self.piece.moved(0, 1))
    }

    /// Moves it there if it fits, and says whether it did.
    pub fn go_to(&mut self, piece: Piece, well: &Well, c: &Constants) -> bool {
        let is_lifted = piece.at.y < self.piece.at.y;
        let has_resets_left = self.lock_resets < c.lock_resets;
        // A lift uses up a reset too, or a piece could be kept in the air for ever.
        if well.collides(&piece) || (is_lifted && !has_resets_left) {
            return false;
        }
        if piece.at.y > self.piece.at.y {
            self.sink_to(piece.at.y);
        } else if (self.lock_timer > 0.0 || is_lifted) && has_resets_left {
            self.lock_timer = 0.0;
            self.lock_resets += 1;
        }
        self.piece = piece;
        true
    }

    fn sink_to(&mut self, y: i32) {
        self.fell_from = self.piece.at.y;
        self.piece.at.y = y;
        if y > self.lowest_y {
            self.lowest_y = y;
            self.lock_timer = 0.0;
            self.lock_resets = 0;
        }
    }

    /// Returns the kick that made `turned` fit.
    pub fn turn_to(&mut self, turned: Piece, well: &Well, c: &Constants) -> Option<Point> {
        // ANCHOR: kick
        for kick in kicks(c) {
            let kicked = turned.moved(kick.x, kick.y);
            // go_to moves it only if it fits there.
            if self.go_to(kicked, well, c) {
                return Some(kick);
            }
        }
        // ANCHOR_END
        None
    }

    /// Applies one step of gravity, and says whether it is time to lock.
    pub fn fall(&mut self, interval: f64, well: &Well, c: &Constants) -> bool {
        if self.is_resting(well) {
            self.row_fraction = 0.0;
            // ANCHOR: lock
            // The piece has rested for one more step.
            self.lock_timer += c.step_h;
            // It locks once the lock delay has passed.
            return self.lock_timer >= c.lock_delay;
            // ANCHOR_END
        }
        self.row_fraction += c.step_h / interval;
        self.seconds_in_row += c.step_h;
        let rows = self.row_fraction as i32;
        if rows > 0 {
            self.fall_by(rows, well, c);
            self.row_fraction = self.row_fraction.fract();
        }
        false
    }

    fn fall_by(&mut self, rows: i32, well: &Well, c: &Constants) {
        let y = self.piece.at.y;
        let landing = well.landing(self.piece).at.y;
        let floor = y + well.flip(self.piece.bounds().max.y);
        // ANCHOR: fall
        let wanted = y + rows;
        let new_y = match c.fall {
            // A goes no lower than the landing row.
            Fall::Checked => min(wanted, landing),
            // B goes no lower than the floor.
            Fall::Unchecked => min(wanted, floor),
        };
        // ANCHOR_END
        self.sink_to(new_y);
        if new_y > landing {
            self.has_tunnelled = true;
        }
        self.rows_fallen += new_y - y;
        self.seconds_fallen += self.seconds_in_row;
        self.seconds_in_row = 0.0;
    }

    /// Where the board says that it will land.
    pub fn ghost(&self, well: &Well, c: &Constants) -> Piece {
        let piece = self.piece;
        let above_the_board = piece.moved(0, -1 - piece.bounds().max.y);
        // ANCHOR: ghost
        let start = match c.ghost {
            Ghost::FromPiece => piece,         // A
            Ghost::FromTop => above_the_board, // B
        };
        well.landing(start)
        // ANCHOR_END
    }
}
