//! What a player, or the autopilot, can ask of the piece in play.

use super::piece::Way;
use crate::sim::StateHash;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Moves it by one column: −1 is left, and 1 is right.
    Shift(i32),
    Turn(Way),
    /// A soft drop, by one row.
    Down,
    /// A hard drop, all the way.
    Drop,
    Hold,
}

impl Command {
    pub fn hash(self, hash: &mut StateHash) {
        let number: u8 = match self {
            Self::Shift(x) if x < 0 => 1,
            Self::Shift(_) => 2,
            Self::Turn(Way::Clockwise) => 3,
            Self::Turn(Way::Anticlockwise) => 4,
            Self::Down => 5,
            Self::Drop => 6,
            Self::Hold => 7,
        };
        hash.whole(number);
    }
}
