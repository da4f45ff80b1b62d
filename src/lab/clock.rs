//! Turns the time between frames into simulated time.

use super::{Board, Run, Time};
use crate::sim::Event;

/// The most real time, in seconds, that one frame makes up for. A longer gap is a pause.
pub const DT_MAX: f64 = 0.05;
/// A run that gets less than this share of its time is falling behind.
const KEEPING_UP: f64 = 0.8;

#[derive(Clone, Debug)]
pub struct Clock {
    pub is_paused: bool,
    /// Simulated seconds to a real second.
    pub pace: f64,
    /// The share of the time asked for that recent frames have got.
    achieved: f64,
}

impl Clock {
    pub fn new(pace: f64) -> Self {
        Self { is_paused: false, pace, achieved: 1.0 }
    }

    /// Plays a frame's worth of `run`, or as much as fits while `has_time` holds. What does not
    /// fit is dropped, so a slow machine runs slower and stays responsive.
    pub fn frame(
        &mut self,
        run: &mut Run,
        frame_seconds: f64,
        has_time: impl Fn() -> bool,
        mut on_event: impl FnMut(&Board, Event),
    ) {
        if self.is_paused || run.is_over() || frame_seconds <= 0.0 {
            return;
        }
        let start = run.now();
        let goal = start + Time::from_seconds(frame_seconds.min(DT_MAX) * self.pace);
        let slice =
            Time::from_seconds(run.boards().iter().map(|board| board.step_h).fold(1.0, f64::min));
        loop {
            run.play(goal.min(run.now() + slice), &mut on_event);
            if run.now() >= goal || run.is_over() || !has_time() {
                break;
            }
        }
        let share = (run.now() - start).seconds() / (frame_seconds * self.pace);
        self.achieved += (share - self.achieved) * 0.05;
    }

    /// The pace that it really has, if that is well below the one asked for.
    pub fn lagging_pace(&self) -> Option<f64> {
        (!self.is_paused && self.achieved < KEEPING_UP).then_some(self.achieved * self.pace)
    }
}
