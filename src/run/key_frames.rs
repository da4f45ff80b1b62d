//! Copies of the boards from along a run, so that any moment is a short replay away.

use super::{Board, Time};

/// When there are this many, every other one is dropped.
const COUNT_MAX: usize = 256;
/// Likewise when they take this much memory.
const BYTES_MAX: usize = 64 << 20;
const FIRST_SPACING: Time = Time::from_seconds(1.0);

pub struct KeyFrames {
    /// Frame `n` is at `n × spacing`.
    frames: Vec<Vec<Board>>,
    spacing: Time,
}

impl KeyFrames {
    pub fn new(start: &[Board]) -> Self {
        Self { frames: vec![start.to_vec()], spacing: FIRST_SPACING }
    }

    pub fn next_due(&self) -> Time {
        Time(self.spacing.0 * self.frames.len() as u64)
    }

    /// `boards` must be at [`Self::next_due`].
    pub fn push(&mut self, boards: &[Board]) {
        self.frames.push(boards.to_vec());
        if self.frames.len() > COUNT_MAX || self.bytes() > BYTES_MAX {
            self.frames = std::mem::take(&mut self.frames).into_iter().step_by(2).collect();
            self.spacing = self.spacing + self.spacing;
        }
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().flatten().map(|board| board.game.bytes()).sum()
    }

    pub fn at_or_before(&self, time: Time) -> (Time, &[Board]) {
        let index = (time.0 / self.spacing.0).min(self.frames.len() as u64 - 1);
        (Time(index * self.spacing.0), &self.frames[index as usize])
    }

    pub fn forget_after(&mut self, time: Time) {
        self.frames.truncate((time.0 / self.spacing.0) as usize + 1);
    }
}
