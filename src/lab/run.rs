//! An experiment in progress: its boards, its past, and the edits and input that it logs as it goes.

use super::{
    Board, Change, Experiment, Setting, Time,
    experiment::Entry,
    key_frames::KeyFrames,
    trace::{History, Recent},
};
use crate::sim::{Event, InputEvent};

pub struct Run {
    experiment: Experiment,
    boards: Vec<Board>,
    traces: Vec<Trace>,
    /// The probes that are also traced step by step.
    watched: Vec<usize>,
    key_frames: KeyFrames,
    now: Time,
    /// The furthest that it has got.
    end: Time,
}

#[derive(Clone)]
pub struct Trace {
    pub history: History,
    pub recent: Recent,
}

impl Trace {
    fn record(&mut self, board: &Board) {
        self.history.record(board);
        self.recent.record(board);
    }
}

impl Run {
    pub fn new(experiment: Experiment, watched: Vec<usize>) -> Self {
        let boards = Board::all_of(&experiment);
        let trace = Trace {
            history: History::new(experiment.game.probes.len()),
            recent: Recent::new(&watched),
        };
        let mut run = Self {
            traces: vec![trace; boards.len()],
            key_frames: KeyFrames::new(&boards),
            experiment,
            boards,
            watched,
            now: Time::ZERO,
            end: Time::ZERO,
        };
        run.seek(Time::ZERO);
        run
    }

    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub fn traces(&self) -> &[Trace] {
        &self.traces
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn end(&self) -> Time {
        self.end
    }

    /// The constants as they stand now.
    pub fn settings(&self) -> &[Setting] {
        &self.boards[0].settings
    }

    /// The experiment that runs the present constants from time 0.
    pub fn as_it_stands(&self) -> Experiment {
        let Experiment { lesson, game, is_paired, seed, .. } = &self.experiment;
        let (lesson, settings) = (lesson.clone(), self.settings().to_vec());
        Experiment { lesson, game, is_paired: *is_paired, seed: *seed, settings, log: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.boards.iter().all(|board| board.game.is_over())
    }

    pub fn start(&mut self, experiment: Experiment) {
        *self = Self::new(experiment, std::mem::take(&mut self.watched));
    }

    /// Plays on to `goal`, and hands over each event on the way.
    pub fn play(&mut self, goal: Time, mut on_event: impl FnMut(&Board, Event)) {
        loop {
            let due = self.key_frames.next_due();
            self.now = goal.min(due);
            for (board, trace) in self.boards.iter_mut().zip(&mut self.traces) {
                board.play(&self.experiment.log, self.now, |board| {
                    trace.record(board);
                    board.events().iter().for_each(|event| on_event(board, *event));
                });
            }
            if self.is_over() {
                let ended = self.boards.iter().map(Board::time).fold(Time::ZERO, Time::max);
                let last_entry = self.experiment.log.last().map_or(Time::ZERO, |entry| entry.time);
                self.now = self.now.min(ended.max(last_entry));
            }
            self.end = self.end.max(self.now);
            if self.now < due {
                return;
            }
            self.key_frames.push(&self.boards);
        }
    }

    /// Goes to any moment, by replaying from a key frame before it.
    pub fn seek(&mut self, time: Time) {
        self.replay(time, time);
    }

    fn replay(&mut self, from: Time, to: Time) {
        let from = from.min(to - self.traces[0].recent.reach());
        let (now, boards) = self.key_frames.at_or_before(from);
        (self.now, self.boards) = (now, boards.to_vec());
        for (board, trace) in self.boards.iter().zip(&mut self.traces) {
            trace.recent = Recent::new(&self.watched);
            trace.record(board);
        }
        self.play(to, |_, _| {});
    }

    /// Moves by whole steps of board A.
    pub fn step_by(&mut self, steps: i64) {
        let a = &self.boards[0];
        let goal = a.time_of(a.tick_at(self.now).saturating_add_signed(steps));
        if goal > self.now { self.play(goal, |_, _| {}) } else { self.seek(goal) }
    }

    pub fn input(&mut self, event: InputEvent) {
        self.log(Change::Input(event));
    }

    /// Changes a constant from now on, or starts again if it cannot change during a run.
    pub fn set(&mut self, index: usize, setting: Setting) {
        if self.settings()[index] == setting {
            return;
        }
        let mut changed = self.as_it_stands();
        changed.settings[index] = setting.clone();
        let restarts = self.experiment.game.constants[index].restarts;
        if restarts || changed.sides() != self.experiment.sides() {
            self.start(changed);
        } else {
            self.log(Change::Constant(index, setting));
        }
    }

    /// Acting in the past starts a new future.
    fn log(&mut self, change: Change) {
        let now = self.now;
        if now < self.end {
            let log = &mut self.experiment.log;
            log.truncate(log.partition_point(|entry| entry.time <= now));
            self.key_frames.forget_after(now);
            self.end = now;
            let boards = self.boards.iter().zip(&mut self.traces);
            let unrecorded =
                boards.map(|(board, trace)| board.time_of(trace.history.forget_after(board.tick)));
            let from = unrecorded.fold(now, Time::min);
            self.replay(from, now);
        }
        self.experiment.log.push(Entry { time: now, change });
        self.play(now, |_, _| {});
    }
}
