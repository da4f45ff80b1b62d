//! What has been counted so far.

use super::{constants::Constants, events, falling::Falling, piece::Point, well::Levels};
use crate::sim::Event;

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
    /// The lines and the points of the last clear, and the full rows that it left.
    pub last_clear: Option<(u32, f64)>,
    pub left_full: Levels,
    pub bad_clears: u32,
    /// Cells that were locked onto filled ones.
    pub overlaps: u32,
    pub tunnelled: u32,
    pub interval: Option<f64>,
    /// The level, and the seconds a row, of the last long fall.
    pub timed_fall: Option<(f64, f64)>,
    pub turns: u32,
    pub kicks: u32,
    pub refusals: u32,
    /// How far below its ghost the last hard drop ended.
    pub ghost_error: Option<i32>,
    pub swaps: u32,
    pub hold_refusals: u32,
}

impl Tally {
    pub fn level(&self, c: &Constants) -> f64 {
        (1 + (self.lines - self.earlier_lines) / u64::from(c.lines_per_level)) as f64
    }

    pub fn turn(&mut self, kick: Option<Point>) -> Event {
        self.turns += 1;
        self.kicks += u32::from(kick.is_some_and(|kick| kick != Point::ZERO));
        self.refusals += u32::from(kick.is_none());
        match kick {
            None => events::REFUSAL,
            Some(Point::ZERO) => events::TURN,
            Some(_) => events::KICK,
        }
    }

    pub fn landed(&mut self, falling: &Falling, c: &Constants) {
        /// A shorter fall is mostly rounding.
        const ROWS_MIN: i32 = 4;
        self.tunnelled += u32::from(falling.has_tunnelled);
        if let (rows @ ROWS_MIN.., seconds) = falling.fallen {
            self.timed_fall = Some((self.level(c), seconds / f64::from(rows)));
        }
    }

    pub fn cleared(&mut self, lines: u32, points: f64, left_full: Levels) {
        self.lines += u64::from(lines);
        self.score += points;
        self.bad_clears += u32::from(left_full != Levels::default());
        (self.last_clear, self.left_full) = (Some((lines, points)), left_full);
    }

    pub fn start_again(&mut self) {
        (self.earlier_lines, self.top_outs) = (self.lines, self.top_outs + 1);
    }
}
