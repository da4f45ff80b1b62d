//! What has been counted so far.

use super::{constants::Constants, events, falling::Falling, piece::Point, well::Levels};
use crate::sim::{Event, StateHash};

#[derive(Clone, Copy, Debug)]
pub struct Clear {
    pub lines: u32,
    pub points: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct TimedFall {
    pub level: f64,
    pub seconds_a_row: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub score: f64,
    pub pieces: u64,
    pub lines: u64,
    /// The lines from before the stack last topped out, which count for no level.
    earlier_lines: u64,
    pub top_outs: u32,
    /// Cells that a drill has added, less those that were swept away.
    pub refill: i64,
    pub last_clear: Option<Clear>,
    /// The full rows that the last clear left.
    pub left_full: Levels,
    pub bad_clears: u32,
    /// Cells that were locked onto filled ones.
    pub overlaps: u32,
    pub tunnelled: u32,
    pub interval: Option<f64>,
    /// The last fall that was long enough to time.
    pub timed_fall: Option<TimedFall>,
    pub turns: u32,
    pub kicks: u32,
    pub refusals: u32,
    /// How far below its ghost the last hard drop ended.
    pub ghost_error: Option<i32>,
    pub swaps: u32,
    pub hold_refusals: u32,
}

impl Tally {
    /// The lines decide the level, and the pieces what a drill does next.
    pub fn hash(&self, hash: &mut StateHash) {
        for count in [self.pieces, self.lines, self.earlier_lines] {
            hash.whole(count);
        }
        hash.number(self.score);
    }

    pub fn level(&self, c: &Constants) -> f64 {
        (1 + (self.lines - self.earlier_lines) / u64::from(c.lines_per_level)) as f64
    }

    pub fn turn(&mut self, kick: Option<Point>) -> Event {
        self.turns += 1;
        match kick {
            Some(Point::ZERO) => events::TURN,
            Some(_) => {
                self.kicks += 1;
                events::KICK
            }
            None => {
                self.refusals += 1;
                events::REFUSAL
            }
        }
    }

    pub fn landed(&mut self, falling: &Falling, c: &Constants) {
        /// A shorter fall is mostly rounding.
        const ROWS_MIN: i32 = 4;
        if falling.has_tunnelled {
            self.tunnelled += 1;
        }
        if falling.rows_fallen >= ROWS_MIN {
            let seconds_a_row = falling.seconds_fallen / f64::from(falling.rows_fallen);
            self.timed_fall = Some(TimedFall { level: self.level(c), seconds_a_row });
        }
    }

    pub fn cleared(&mut self, lines: u32, points: f64, left_full: Levels) {
        self.lines += u64::from(lines);
        self.score += points;
        self.last_clear = Some(Clear { lines, points });
        self.left_full = left_full;
        if !left_full.is_empty() {
            self.bad_clears += 1;
        }
    }

    pub fn start_again(&mut self) {
        self.earlier_lines = self.lines;
        self.top_outs += 1;
    }
}
