//! Turns the time between frames into simulated time.

use super::{Board, Run, Time};
use crate::sim::Event;

/// The most real time, in seconds, that one frame makes up for. A longer gap is a pause.
pub const DT_MAX: f64 = 0.05;
/// A run that gets less than this share of its time is falling behind.
const KEEPING_UP: f64 = 0.8;

/// How a slice of time went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slice {
    Played,
    /// There is no point in going on.
    Stopped,
    /// A long step is not ready yet.
    OutOfTime,
}

/// Calls `play` with ever later times up to `goal`, for as long as `has_time` holds. Returns false if the time
/// ran out first.
pub fn in_slices(
    mut now: Time,
    goal: Time,
    step_h: f64,
    has_time: impl Fn() -> bool,
    mut play: impl FnMut(Time) -> Slice,
) -> bool {
    // A step may take nanoseconds or seconds, so slices start short and grow.
    const STEPS_MAX: f64 = 256.0;
    // A hair over one, so that rounding to nanoseconds cannot leave the first without a step.
    let mut steps = 1.001;
    loop {
        now = goal.min(now + Time::from_seconds(steps * step_h));
        match play(now) {
            Slice::Played if now < goal && has_time() => steps = STEPS_MAX.min(steps * 2.0),
            Slice::Played => return now == goal,
            slice => return slice == Slice::Stopped,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Clock {
    pub is_paused: bool,
    /// Simulated seconds to a real second.
    pub pace: f64,
    /// The share of the time asked for that recent frames have got.
    achieved: f64,
    /// Real seconds and steps of board A, both fading with each frame.
    effort: (f64, f64),
}

impl Clock {
    pub fn new(pace: f64) -> Self {
        Self { is_paused: false, pace, achieved: 1.0, effort: (0.0, 0.0) }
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
        if self.is_paused || run.has_stopped() || frame_seconds <= 0.0 {
            return;
        }
        let start = run.now();
        let goal = start + Time::from_seconds(frame_seconds.min(DT_MAX) * self.pace);
        let slice = Time::from_seconds(run.shortest_step());
        let began = web_time::Instant::now();
        let tick = run.boards()[0].tick;
        while run.get_ready(&has_time) {
            run.play(goal.min(run.now() + slice), &mut on_event);
            if run.now() >= goal || run.has_stopped() || !has_time() {
                break;
            }
        }
        let steps = (run.boards()[0].tick - tick) as f64;
        let fading = if steps > 0.0 { 0.95 } else { 1.0 };
        let (seconds, count) = self.effort;
        self.effort = (seconds * fading + began.elapsed().as_secs_f64(), count * fading + steps);
        let share = (run.now() - start).seconds() / (frame_seconds * self.pace);
        self.achieved += (share - self.achieved) * 0.05;
    }

    /// What a step has lately taken on this computer, with its measurements.
    pub fn seconds_a_step(&self) -> Option<f64> {
        (self.effort.1 > 0.0).then(|| self.effort.0 / self.effort.1)
    }

    /// The pace that it really has, if that is well below the one asked for.
    pub fn lagging_pace(&self) -> Option<f64> {
        (!self.is_paused && self.achieved < KEEPING_UP).then_some(self.achieved * self.pace)
    }
}
