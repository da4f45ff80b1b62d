//! What a player, or the autopilot, can ask of the piece in play.

use super::piece::Way;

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
