//! Whether a recorded run still ends as it did. A fix to the physics may change how its input plays out.

use super::{Board, Experiment};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    AsRecorded,
    Different,
    /// The recording carries no hashes.
    Unknown,
}

impl Ending {
    /// `boards` have been played to the end of `recording`.
    pub fn of(recording: &Experiment, boards: &[Board]) -> Self {
        if recording.ending.is_empty() {
            Self::Unknown
        } else if recording.ending == hashes_of(boards) {
            Self::AsRecorded
        } else {
            Self::Different
        }
    }
}

pub fn hashes_of(boards: &[Board]) -> Vec<u64> {
    boards.iter().map(|board| board.game.hash().bits()).collect()
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::AsRecorded => "This recording ends as it did when it was made.",
            Self::Different => {
                "This recording no longer ends as it did. The physics, or its file, has changed since it was made."
            }
            Self::Unknown => {
                "This recording does not say how it ended. If release 0.1 made it, it may play out differently now."
            }
        })
    }
}
