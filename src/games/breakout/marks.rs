//! What the last few seconds have left on the court, for drawing only.

use super::{contact::BrickContact, level::Tile};
use crate::sim::{GridPlace, Vec2};
use std::collections::VecDeque;

pub const PATH_SECONDS: f64 = 3.5;
/// The path gets no more points than this in a second, however short the step.
const PATH_RATE: f64 = 240.0;
/// It is a little short, so that rounding cannot make a step of just that length miss its point.
const PATH_INTERVAL: f64 = 0.99 / PATH_RATE;
const CHECKS_MAX: usize = 180;
const FLASHES_MAX: usize = 64;
/// A contact stays under the magnifier long enough to be read.
const CONTACT_SECONDS: f64 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct CourtMarks {
    /// The id of the oldest ball.
    pub followed: u32,
    /// Where it has been. In each of these lists the newest comes last.
    pub path: VecDeque<Footprint>,
    /// Where it was checked against the bricks.
    pub checks: VecDeque<Footprint>,
    pub flashes: VecDeque<Flash>,
    /// The contact under the magnifier.
    pub contact: Option<ShownContact>,
}

#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub ball: u32,
    pub time: f64,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub struct ShownContact {
    pub time: f64,
    pub contact: BrickContact,
    pub normal: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub struct Flash {
    pub time: f64,
    pub at: Vec2,
    pub kind: FlashKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FlashKind {
    Paddle,
    Contact,
    Broke {
        cell: GridPlace,
        tile: Tile,
        points: u32,
    },
    /// Its last fuse burns for so many seconds.
    Blast {
        duration: f64,
    },
    /// A piece that began at `from` crossed a brick unseen.
    Passed {
        from: Vec2,
    },
    Missed,
}

/// Adds `item`, and drops the oldest if the list is full.
fn push_within<T>(list: &mut VecDeque<T>, limit: usize, item: T) {
    if list.len() == limit {
        list.pop_front();
    }
    list.push_back(item);
}

impl CourtMarks {
    pub fn extend_path(&mut self, footprint: Footprint) {
        let now = footprint.time;
        let is_due = self.path.back().is_none_or(|last| now - last.time > PATH_INTERVAL);
        if !is_due {
            return;
        }
        while self.path.front().is_some_and(|oldest| now - oldest.time > PATH_SECONDS) {
            self.path.pop_front();
        }
        self.path.push_back(footprint);
    }

    pub fn add_check(&mut self, check: Footprint) {
        if check.ball == self.followed {
            push_within(&mut self.checks, CHECKS_MAX, check);
        }
    }

    pub fn flash(&mut self, time: f64, at: Vec2, kind: FlashKind) {
        push_within(&mut self.flashes, FLASHES_MAX, Flash { time, at, kind });
    }

    pub fn show_contact(&mut self, new: ShownContact) {
        if self.contact.is_none_or(|shown| new.time - shown.time >= CONTACT_SECONDS) {
            self.contact = Some(new);
        }
    }

    /// Where the path was at `time`, if it reaches back that far.
    pub fn position_at(&self, time: f64) -> Option<Vec2> {
        let index = self.path.partition_point(|footprint| footprint.time < time);
        let before = self.path.get(index.checked_sub(1)?)?;
        let after = self.path.get(index)?;
        let share = (time - before.time) / (after.time - before.time);
        Some(before.at.lerp(after.at, share))
    }
}
