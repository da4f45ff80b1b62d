//! What the last few seconds have left on the court, for drawing only.

use super::{contact::Contact, level::Tile};
use crate::sim::{GridPlace, Vec2};
use std::collections::VecDeque;

pub const PATH_SECONDS: f64 = 3.5;
/// The path gets no more points than this in a second, however short the step.
const PATH_RATE: f64 = 240.0;
const CHECKS_MAX: usize = 180;
const FLASHES_MAX: usize = 64;
/// A contact stays under the magnifier long enough to be read.
const CONTACT_SECONDS: f64 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The id of the oldest ball.
    pub followed: u32,
    /// Where it has been. In each of these lists the newest comes last.
    pub path: VecDeque<Footprint>,
    /// Where it was checked against the bricks.
    pub checks: VecDeque<Footprint>,
    pub flashes: VecDeque<Flash>,
    pub touch: Option<Touch>,
}

#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    pub ball: u32,
    pub time: f64,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub time: f64,
    pub contact: Contact,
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
        travel: f64,
    },
    /// A piece that began at `from` crossed a brick unseen.
    Passed {
        from: Vec2,
    },
    Missed,
}

fn push_within<T>(list: &mut VecDeque<T>, limit: usize, item: T) {
    if list.len() == limit {
        list.pop_front();
    }
    list.push_back(item);
}

impl Marks {
    pub fn extend_path(&mut self, step: Footprint) {
        if self.path.back().is_none_or(|last| step.time - last.time > 0.99 / PATH_RATE) {
            while self.path.pop_front_if(|old| step.time - old.time > PATH_SECONDS).is_some() {}
            self.path.push_back(step);
        }
    }

    pub fn check(&mut self, check: Footprint) {
        if check.ball == self.followed {
            push_within(&mut self.checks, CHECKS_MAX, check);
        }
    }

    pub fn flash(&mut self, time: f64, at: Vec2, kind: FlashKind) {
        push_within(&mut self.flashes, FLASHES_MAX, Flash { time, at, kind });
    }

    pub fn touch(&mut self, touch: Touch) {
        if self.touch.is_none_or(|shown| touch.time - shown.time >= CONTACT_SECONDS) {
            self.touch = Some(touch);
        }
    }

    /// Where the path was at `time`, if it reaches back that far.
    pub fn position_at(&self, time: f64) -> Option<Vec2> {
        let index = self.path.partition_point(|step| step.time < time);
        let (before, after) = (self.path.get(index.checked_sub(1)?)?, self.path.get(index)?);
        Some(before.at.lerp(after.at, (time - before.time) / (after.time - before.time)))
    }
}
