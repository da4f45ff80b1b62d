//! The piece in play: how it moves, turns, falls and comes to rest.

use super::{
    constants::{Constants, Fall, Ghost},
    piece::{Kind, Piece, Point, point},
    well::Well,
};

#[derive(Clone, Debug)]
pub struct Falling {
    pub piece: Piece,
    /// The part of a row that it has fallen beyond its own.
    pub part: f64,
    /// How long it has rested, and how often a move has started that again.
    pub rested: f64,
    pub resets: u32,
    /// Only a row below this gives it all of its resets again.
    lowest: i32,
    /// The rows that gravity has taken it, and the time that they took.
    pub fallen: (i32, f64),
    /// Its time in the air since the last of those rows.
    hung: f64,
    /// Where it was before its last fall.
    pub fell_from: i32,
    pub has_tunnelled: bool,
}

/// 0, −1, +1, −2, +2 and so on, and then upward.
pub fn kicks(c: &Constants) -> impl Iterator<Item = Point> + use<> {
    let aside = (1..=c.kick_max as i32).flat_map(|x| [point(-x, 0), point(x, 0)]);
    [Point::ZERO].into_iter().chain(aside).chain((1..=c.floor_kick as i32).map(|y| point(0, -y)))
}

impl Falling {
    pub fn new(kind: Kind) -> Self {
        let piece = Piece::entering(kind);
        Self {
            piece,
            part: 0.0,
            rested: 0.0,
            resets: 0,
            lowest: piece.at.y,
            fallen: (0, 0.0),
            hung: 0.0,
            fell_from: piece.at.y,
            has_tunnelled: false,
        }
    }

    pub fn is_resting(&self, well: &Well) -> bool {
        well.collides(&self.piece.moved(0, 1))
    }

    /// Says whether it fits there.
    pub fn go_to(&mut self, piece: Piece, well: &Well, c: &Constants) -> bool {
        let (is_lifted, has_resets) = (piece.at.y < self.piece.at.y, self.resets < c.lock_resets);
        if well.collides(&piece) || is_lifted && !has_resets {
            return false;
        }
        if piece.at.y > self.piece.at.y {
            self.sink_to(piece.at.y);
        } else if (self.rested > 0.0 || is_lifted) && has_resets {
            (self.rested, self.resets) = (0.0, self.resets + 1);
        }
        self.piece = piece;
        true
    }

    fn sink_to(&mut self, y: i32) {
        self.fell_from = std::mem::replace(&mut self.piece.at.y, y);
        if y > self.lowest {
            (self.rested, self.resets, self.lowest) = (0.0, 0, y);
        }
    }

    /// Returns the kick that made `turned` fit.
    pub fn turn_to(&mut self, turned: Piece, well: &Well, c: &Constants) -> Option<Point> {
        // ANCHOR: kick
        kicks(c).find(|kick| {
            let kicked = turned.moved(kick.x, kick.y);
            self.go_to(kicked, well, c)
        })
        // ANCHOR_END
    }

    /// One step of gravity. Says whether it is time to lock.
    pub fn fall(&mut self, interval: f64, well: &Well, c: &Constants) -> bool {
        if self.is_resting(well) {
            (self.part, self.rested) = (0.0, self.rested + c.step_h);
            return self.rested >= c.lock_delay;
        }
        self.part += c.step_h / interval;
        self.hung += c.step_h;
        let (rows, y) = (self.part as i32, self.piece.at.y);
        if rows > 0 {
            let (landing, floor) =
                (well.landing(self.piece).at.y, y + well.flip(self.piece.bounds()[1].y));
            // ANCHOR: fall
            let new_y = match c.fall {
                Fall::Checked => landing.min(y + rows),
                Fall::Unchecked => floor.min(y + rows),
            };
            // ANCHOR_END
            self.sink_to(new_y);
            self.has_tunnelled |= new_y > landing;
            self.fallen.0 += new_y - y;
            self.fallen.1 += std::mem::take(&mut self.hung);
            self.part = self.part.fract();
        }
        false
    }

    /// Where the board says that it will land.
    pub fn ghost(&self, well: &Well, c: &Constants) -> Piece {
        let (piece, above_the_board) = (self.piece, -1 - self.piece.bounds()[1].y);
        // ANCHOR: ghost
        well.landing(match c.ghost {
            Ghost::FromPiece => piece,
            Ghost::FromTop => piece.moved(0, above_the_board),
        })
        // ANCHOR_END
    }
}
