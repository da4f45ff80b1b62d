//! What has been counted and measured so far. The probes read it; the physics never does.

use crate::sim::{Rect, Vec2};

/// A shot is stuck once this many steps have ended with its centre inside a brick.
pub const STUCK_STEPS: u32 = 6;
/// Sideways travel is measured this long after a bounce.
pub const TRAVEL_SECONDS: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub struct CourtTally {
    pub score: u32,
    /// Bricks broken since the ball last left the paddle.
    pub streak: u32,
    pub catches: u32,
    pub misses: u32,
    /// Contacts with anything brick-like, breakable or not.
    pub contacts: u32,
    /// Times that the ball's centre crossed a brick unseen.
    pub passes: u32,
    /// Contacts that took a hit point.
    pub hits: u32,
    pub broken: u32,
    pub cleared: u32,
    /// Bombs set off by other bombs.
    pub chained: u32,
    /// Seconds from the last blast to the break of a brick beside it.
    pub side_delay: Option<f64>,
    /// Test shots that have ended.
    pub shots: u32,
    pub stuck_shots: u32,
    pub last_move: Option<CheckedMove>,
    /// The furthest that a ball was pushed out of a brick.
    pub push_max: f64,
    pub last_bounce: Option<PaddleBounce>,
    /// How far the ball went sideways in the `TRAVEL_SECONDS` after that bounce.
    pub travel: Option<f64>,
    pub forecast_errors: Mean,
}

/// How a ball's move in one step was checked.
#[derive(Clone, Copy, Debug)]
pub struct CheckedMove {
    pub checks: u32,
    /// The distance between checks, unless they were made at the exact impacts.
    pub piece: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct PaddleBounce {
    pub ball: u32,
    pub time: f64,
    pub at: Vec2,
    pub offset: f64,
    pub paddle: Rect,
    /// Degrees from straight up.
    pub angle: f64,
    /// Where the ball was when the step of the bounce ended.
    pub end_of_step: Option<Vec2>,
}

#[derive(Clone, Debug, Default)]
pub struct Mean {
    pub last: Option<f64>,
    sum: f64,
    count: u32,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        self.last = Some(value);
        self.sum += value;
        self.count += 1;
    }

    pub fn value(&self) -> Option<f64> {
        if self.count > 0 { Some(self.sum / f64::from(self.count)) } else { None }
    }
}

impl CourtTally {
    /// Follows the ball that last left the paddle, to measure how far it goes sideways.
    pub fn measure_travel(&mut self, ball: u32, position: Vec2, now: f64, h: f64) {
        let Some(bounce) = &mut self.last_bounce else { return };
        if bounce.ball != ball {
            return;
        }
        let start = *bounce.end_of_step.get_or_insert(position);
        let is_nearest_step = (now - bounce.time - TRAVEL_SECONDS).abs() <= h / 2.0;
        if is_nearest_step {
            self.travel = Some(position.x - start.x);
        }
    }
}
