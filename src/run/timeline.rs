//! An experiment in progress: its boards, its past, and the edits and input that it logs as it goes.

use super::clock::{Slice, in_slices};
use super::{
    Board, Change, Entry, Experiment, Setting, SettingId, Settings, Time,
    ending::hashes_of,
    key_frames::KeyFrames,
    trace::{Overview, Recent},
};
use crate::sim::{Button, Event, InputEvent, ProbeId};

pub struct Run {
    experiment: Experiment,
    boards: Vec<Board>,
    traces: Vec<Trace>,
    /// The probes that are also traced step by step.
    watched: Vec<ProbeId>,
    key_frames: KeyFrames,
    /// Whether there is a script at any time of the run.
    is_scripted: bool,
    now: Time,
    /// The furthest that it has got, or that its recording goes.
    end: Time,
}

#[derive(Clone)]
pub struct Trace {
    pub overview: Overview,
    pub recent: Recent,
}

impl Trace {
    fn record(&mut self, board: &Board) {
        self.overview.record(board);
        self.recent.record(board);
    }
}

impl Run {
    pub fn new(experiment: Experiment, watched: Vec<ProbeId>) -> Self {
        let mut boards = Board::all_of(&experiment);
        boards.iter_mut().for_each(|board| board.rules.watch());
        let trace = Trace { overview: Overview::default(), recent: Recent::new(&watched) };
        let mut run = Self {
            traces: vec![trace; boards.len()],
            key_frames: KeyFrames::new(&boards),
            is_scripted: experiment.has_scripts(),
            end: experiment.recorded.unwrap_or_default(),
            experiment,
            boards,
            watched,
            now: Time::ZERO,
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

    /// Those that the present moment runs under.
    pub fn settings(&self) -> &Settings {
        &self.boards[0].settings
    }

    pub fn watched(&self) -> &[ProbeId] {
        &self.watched
    }

    /// The experiment that replays all of it.
    pub fn recording(&self) -> Experiment {
        let mut recording = self.experiment.clone();
        if recording.recorded.replace(self.end) != Some(self.end) {
            recording.ending.clear();
        }
        recording
    }

    /// The same, with how it ends. That may take a replay.
    pub fn recording_to_keep(&self) -> Experiment {
        let mut recording = self.recording();
        if recording.ending.is_empty() {
            let mut boards = if self.now == self.end {
                self.boards.clone()
            } else {
                self.boards_before(self.end)
            };
            for board in &mut boards {
                board.play(&recording.log, self.end, |_| {});
            }
            recording.ending = hashes_of(&boards);
        }
        recording
    }

    /// Whether it stands where its recording ends.
    pub fn is_at_recorded_end(&self) -> bool {
        self.experiment
            .recorded
            .is_some_and(|end| self.now == end || self.now < end && self.is_over())
    }

    pub fn shortest_step(&self) -> f64 {
        self.boards.iter().map(|board| board.step_h).fold(f64::INFINITY, f64::min)
    }

    /// Copies of the boards from a moment not long before `time`.
    pub fn boards_before(&self, time: Time) -> Vec<Board> {
        self.key_frames.at_or_before(time).1.to_vec()
    }

    /// Roughly what it keeps for going back.
    pub fn bytes_kept(&self) -> usize {
        self.key_frames.bytes()
    }

    pub fn is_over(&self) -> bool {
        self.boards.iter().all(|board| board.game.is_over())
    }

    pub fn is_faulted(&self) -> bool {
        self.boards.iter().any(|board| board.rules.fault.is_some())
    }

    /// Whether it can go no further.
    pub fn has_stopped(&self) -> bool {
        self.is_over() || self.is_faulted()
    }

    pub fn start(&mut self, experiment: Experiment) {
        *self = Self::new(experiment, std::mem::take(&mut self.watched));
    }

    pub fn get_ready(&mut self, has_time: impl Fn() -> bool) -> bool {
        Board::all_get_ready(&mut self.boards, has_time)
    }

    /// Plays on to `goal`, and hands over each event on the way.
    pub fn play(&mut self, goal: Time, mut on_event: impl FnMut(&Board, Event)) {
        while !self.is_faulted() {
            let due = self.key_frames.next_due();
            // With scripts, the boards go a step at a time, so that a fault in one stops both at once.
            let reach = if self.is_scripted {
                self.now + Time::from_seconds(self.shortest_step())
            } else {
                goal
            };
            self.now = goal.min(due).min(reach);
            for (board, trace) in self.boards.iter_mut().zip(&mut self.traces) {
                board.play(&self.experiment.log, self.now, |board| {
                    trace.record(board);
                    board.events().iter().for_each(|event| on_event(board, *event));
                });
            }
            let planned = self.now;
            if let Some(faulted) = self.boards.iter().find(|board| board.rules.fault.is_some()) {
                self.now = faulted.time();
            } else if self.is_over() {
                let ended = self.boards.iter().map(Board::time).fold(Time::ZERO, Time::max);
                let last_entry = self.experiment.log.last().map_or(Time::ZERO, |entry| entry.time);
                self.now = self.now.min(ended.max(last_entry));
            }
            self.end = self.end.max(self.now);
            if self.now == due {
                self.key_frames.push(&self.boards);
            }
            if self.now == goal || self.now < planned {
                return;
            }
        }
    }

    /// Plays on toward `goal` while `has_time` holds, and says whether it got there, or has stopped.
    pub fn play_while(&mut self, goal: Time, has_time: &dyn Fn() -> bool) -> bool {
        in_slices(self.now, goal, self.shortest_step(), has_time, |time| {
            if !self.get_ready(has_time) {
                return Slice::OutOfTime;
            }
            self.play(time, |_, _| {});
            if self.has_stopped() { Slice::Stopped } else { Slice::Played }
        })
    }

    /// Goes to any moment, by replaying from a key frame before it.
    pub fn seek(&mut self, time: Time) {
        self.rewind_for(time);
        self.play(time, |_, _| {});
    }

    /// Goes to the key frame from which playing to `time` also fills the recent traces.
    pub fn rewind_for(&mut self, time: Time) {
        let (now, boards) = self.key_frames.at_or_before(time - self.traces[0].recent.reach());
        (self.now, self.boards) = (now, boards.to_vec());
        for (board, trace) in self.boards.iter().zip(&mut self.traces) {
            trace.recent = Recent::new(&self.watched);
            trace.record(board);
        }
    }

    /// Traces these probes step by step from the next seek on.
    pub fn watch(&mut self, probes: Vec<ProbeId>) {
        self.traces.iter_mut().for_each(|trace| trace.recent = Recent::new(&probes));
        self.watched = probes;
    }

    /// The end of the step of board A that is so many on from `time`, or back.
    pub fn steps_from(&self, time: Time, steps: i64) -> Time {
        let a = &self.boards[0];
        a.time_of(a.tick_at(time).saturating_add_signed(steps))
    }

    /// Makes these settings have held all along, and goes back to time 0 with the input kept.
    pub fn set_throughout(&mut self, edits: Vec<(SettingId, Setting)>) {
        let mut experiment = self.experiment.clone();
        for (id, setting) in edits {
            experiment.put_throughout(id, setting);
        }
        let end = self.end;
        self.start(experiment);
        self.end = end;
    }

    /// Logs a change at the end of the run. It acts once the run is played to there.
    pub fn log(&mut self, change: Change) {
        self.is_scripted |= matches!(change, Change::Edit(SettingId::Script(_), _));
        self.experiment.ending.clear();
        self.experiment.log.push(Entry { time: self.end, change });
    }

    /// Makes the present the end of the run, and leaves the run to be played up to there again.
    /// The input that was to come is dropped. The edits that were to come act from now.
    pub fn cut_off_the_future(&mut self) {
        let now = self.now;
        let last = self.experiment.last_settings();
        let present = self.settings().clone();
        let input = self.boards[0].input.clone();
        let log = &mut self.experiment.log;
        log.truncate(log.partition_point(|entry| entry.time <= now));
        self.key_frames.forget_after(now);
        self.end = now;
        self.experiment.ending.clear();

        // Whoever takes over is not holding what was held then.
        for button in Button::ALL.into_iter().filter(|button| input.is_held(*button)) {
            self.log(Change::Input(InputEvent::Release(button)));
        }
        for (id, setting) in last.differences(&present) {
            self.log(Change::Edit(id, setting.clone()));
        }

        let mut replay_from = now;
        for (board, trace) in self.boards.iter().zip(&mut self.traces) {
            let unrecorded = trace.overview.forget_after(board.tick);
            replay_from = replay_from.min(board.time_of(unrecorded));
        }
        self.rewind_for(replay_from);
    }
}
