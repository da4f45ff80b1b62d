//! Moves a run through time for someone watching. Whatever might take long is spread over frames.

use super::{
    Board, Change, Experiment, Run, SettingId, Settings, Side, Time,
    clock::{Clock, Slice, in_slices},
    job::budget,
    path::{self, Path},
};
use crate::sim::{Event, EventKinds, InputEvent, Overlays, ProbeId, Rect, Scene, StateHash};
use std::cell::Cell;

/// Ghosts must be made before an edit acts, so they cannot wait for later frames. They get this many milliseconds.
const GHOST_BUDGET: u64 = 24;
/// How long a ghost goes on beside the run.
const GHOST_LIFE: Time = Time::from_seconds(20.0);

pub struct Playback {
    pub run: Run,
    pub clock: Clock,
    /// Pauses at the next event of these kinds.
    pub pause_on: Option<EventKinds>,
    journey: Option<Journey>,
    /// Where a journey was going when a script's fault stopped it. The next edit goes there again.
    goal_before_fault: Option<Time>,
    search: Option<Search>,
    /// Each board's path as it was before the last edit made while paused.
    ghosts: Vec<Path>,
    /// Each board's path from the moment given.
    previews: Option<(Time, Vec<Path>)>,
}

/// The run is on its way to `goal`. Until it arrives, the boards that it left stay on show.
struct Journey {
    goal: Time,
    settings: Settings,
    left: Vec<Board>,
}

/// A replay that looks for the first difference between A and B.
struct Search {
    boards: Vec<Board>,
    now: Time,
    limit: Time,
}

/// Where a frame has brought the run to a halt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrival {
    PausedOn(&'static str, Side),
    /// Someone had the controls at that point, and may not be holding them now.
    EndOfReplay,
    FirstDifference(Time),
    NoDifferenceBy(Time),
}

impl Playback {
    pub fn new(run: Run, pace: f64) -> Self {
        Self {
            run,
            clock: Clock::new(pace),
            pause_on: None,
            journey: None,
            goal_before_fault: None,
            search: None,
            ghosts: Vec::new(),
            previews: None,
        }
    }

    pub fn now(&self) -> Time {
        self.journey.as_ref().map_or(self.run.now(), |journey| journey.goal)
    }

    pub fn end(&self) -> Time {
        self.run.end().max(self.now())
    }

    /// Those that the moment on show runs under.
    pub fn settings(&self) -> &Settings {
        self.journey.as_ref().map_or(self.run.settings(), |journey| &journey.settings)
    }

    pub fn boards(&self) -> &[Board] {
        self.journey.as_ref().map_or(self.run.boards(), |journey| &journey.left)
    }

    /// Whether this moment is happening for the first time, and is no replay.
    pub fn is_at_end(&self) -> bool {
        self.journey.is_none() && self.run.now() == self.run.end()
    }

    /// How far it has got with something that takes more than a frame, from 0 to 1.
    pub fn progress(&self) -> Option<f64> {
        let journey = self.journey.as_ref().map(|journey| (self.run.now(), journey.goal));
        let (now, goal) =
            journey.or(self.search.as_ref().map(|search| (search.now, search.limit)))?;
        Some(now.seconds() / goal.seconds())
    }

    /// Paused, held at a fault until the script is mended, or at the end of a world that has stopped itself.
    pub fn is_still(&self) -> bool {
        let is_a_stopped_world = self.run.is_over() && self.run.experiment().game().is_a_world();
        self.clock.is_paused || self.run.is_faulted() || is_a_stopped_world
    }

    pub fn needs_frames(&self) -> bool {
        self.progress().is_some() || !self.clock.is_paused && !self.run.has_stopped()
    }

    /// Lets `seconds` pass, or gets on with a journey or a search, for as long as `has_time` holds.
    pub fn frame(
        &mut self,
        seconds: f64,
        has_time: &dyn Fn() -> bool,
        on_event: impl FnMut(&Board, Event),
    ) -> Option<Arrival> {
        let arrival = if self.search.is_some() {
            self.search_on(has_time)
        } else if self.journey.is_some() {
            None
        } else {
            self.play(seconds, has_time, on_event)
        };
        self.travel(has_time);
        self.look_ahead(has_time);
        arrival
    }

    fn play(
        &mut self,
        mut seconds: f64,
        has_time: &dyn Fn() -> bool,
        mut on_event: impl FnMut(&Board, Event),
    ) -> Option<Arrival> {
        // A frame of a replay stops at its end.
        let is_replay = !self.is_at_end();
        if is_replay {
            let to_end = (self.run.end() - self.run.now()).seconds() + 1e-9;
            seconds = seconds.min(to_end / self.clock.pace);
        }
        let pause_on = self.pause_on.unwrap_or_default();
        let arrival = Cell::new(None);
        let goes_on = || has_time() && arrival.get().is_none();
        self.clock.frame(&mut self.run, seconds, goes_on, |board, event| {
            on_event(board, event);
            if arrival.get().is_none()
                && EventKinds::of(&[event], &board.settings.schema().events).overlaps(pause_on)
            {
                arrival.set(Some(Arrival::PausedOn(event.name, board.side)));
            }
        });
        if is_replay && self.is_at_end() && self.run.boards()[0].input.by_player {
            arrival.set(Some(Arrival::EndOfReplay));
        }
        if arrival.get().is_some() {
            self.clock.is_paused = true;
            self.pause_on = None;
        }
        arrival.get()
    }

    pub fn start(&mut self, experiment: Experiment) {
        self.run.start(experiment);
        self.goal_before_fault = None;
        self.journey = None;
        self.search = None;
        self.previews = None;
        self.ghosts.clear();
    }

    pub fn seek(&mut self, time: Time) {
        // As at the end of a replay: whoever had the controls there may not be holding them now.
        self.clock.is_paused |=
            time >= self.end() && !self.is_at_end() && self.run.experiment().has_input();
        let left = self.boards().to_vec();
        let is_just_ahead =
            (self.run.now()..=self.run.now() + Time::from_seconds(1.0)).contains(&time);
        if !is_just_ahead {
            self.run.rewind_for(time);
        }
        self.set_out(time, left);
    }

    /// Pauses, and moves by whole steps of board A.
    pub fn step_by(&mut self, steps: i64) {
        self.clock.is_paused = true;
        self.seek(self.run.steps_from(self.now(), steps));
    }

    /// Traces these probes step by step.
    pub fn watch(&mut self, probes: Vec<ProbeId>) {
        if probes != self.run.watched() {
            let now = self.now();
            let left = self.boards().to_vec();
            self.run.watch(probes);
            self.run.rewind_for(now);
            self.set_out(now, left);
        }
    }

    /// The past can be acted in only once the run has got there.
    pub fn takes_input(&self) -> bool {
        (self.journey.is_none() || self.now() == self.run.end()) && !self.run.is_faulted()
    }

    /// Whether acting now would start a new future.
    pub fn is_in_the_past(&self) -> bool {
        self.now() < self.run.end()
    }

    pub fn input(&mut self, event: InputEvent) {
        if self.takes_input() {
            self.act(vec![Change::Input(event)]);
        }
    }

    /// Makes the run end under the seed and the settings of `wanted`.
    ///
    /// While playing, settings change from now on. While paused, the same input is run again up
    /// to this moment, as if they had always had their new values.
    pub fn follow(&mut self, wanted: Experiment) {
        let last = self.run.experiment().last_settings();
        let edits: Vec<_> =
            wanted.settings.differences(&last).map(|(id, setting)| (id, setting.clone())).collect();
        if self.must_restart_for(&wanted) {
            self.start(wanted);
        } else if edits.is_empty() {
            // The run ends under them already.
        } else if self.edits_throughout() {
            let goal = self.goal_before_fault.filter(|_| self.run.is_faulted());
            let goal = goal.unwrap_or(self.now());
            let left = self.boards().to_vec();
            self.run.set_throughout(edits);
            self.set_out(goal, left);
            self.previews = None;
        } else {
            self.act(edits.into_iter().map(|(id, setting)| Change::Edit(id, setting)).collect());
        }
    }

    /// Whether [`Self::follow`] would drop any of the run's input.
    pub fn drops_input_for(&self, wanted: &Experiment) -> bool {
        let experiment = self.run.experiment();
        let cuts = !self.edits_throughout()
            && self.is_in_the_past()
            && wanted.settings != experiment.last_settings();
        experiment.has_input() && (cuts || self.must_restart_for(wanted))
    }

    fn edits_throughout(&self) -> bool {
        self.is_still() || self.journey.is_some()
    }

    fn must_restart_for(&self, wanted: &Experiment) -> bool {
        let running = self.run.experiment();
        if (wanted.seed, wanted.is_paired, &wanted.hidden)
            != (running.seed, running.is_paired, &running.hidden)
        {
            return true;
        }
        let last = running.last_settings();
        let adds_or_removes_a_board = wanted.sides().len() != self.run.boards().len();
        // A constant that is new to the text has had no part in the start.
        let restarts = |id: SettingId| {
            id.restarts(wanted.schema()) && last.has(id) && last[id] != wanted.settings[id]
        };
        let mut edits = wanted.settings.differences(&last);
        !self.edits_throughout() && edits.any(|(id, _)| adds_or_removes_a_board || restarts(id))
    }

    /// Logs changes at the moment on show. In the past that takes a replay, during which the boards stand still.
    fn act(&mut self, changes: Vec<Change>) {
        let now = self.now();
        let left = (!self.is_at_end()).then(|| self.boards().to_vec());
        if self.is_in_the_past() {
            self.run.cut_off_the_future();
        }
        for change in changes {
            self.run.log(change);
        }
        match left {
            Some(left) => self.set_out(now, left),
            None => self.run.play(now, |_, _| {}),
        }
        self.forget_ghosts();
        self.search = None;
        self.previews = None;
    }

    /// Keeps the paths as they are, to compare with what an edit makes of them.
    pub fn keep_ghosts(&mut self) {
        if self.is_still() && self.journey.is_none() {
            let now = self.now();
            self.ghosts =
                Path::all_of(&self.run, now - GHOST_LIFE..now + GHOST_LIFE, budget(GHOST_BUDGET));
        }
    }

    pub fn forget_ghosts(&mut self) {
        self.ghosts.clear();
    }

    /// Looks as far as the run has gone, or as `at_least`, and pauses there.
    pub fn find_first_difference(&mut self, at_least: Time) {
        let boards = Board::all_of(self.run.experiment());
        self.search = (boards.len() == 2).then(|| Search {
            boards,
            now: Time::ZERO,
            limit: self.end().max(at_least),
        });
    }

    /// A board's picture, with its ghost and its path to come.
    pub fn scene<'a>(
        &self,
        board: &Board,
        view: Rect,
        overlays: &'a Overlays,
        width: f64,
    ) -> Scene<'a> {
        let (mut scene, index) = (board.scene(view, overlays, width), board.side as usize);
        if let Some(ghost) = self.ghosts.get(index).or(self.ghosts.first()) {
            ghost.draw_as_ghost(self.now(), board.game.track(), &mut scene);
        }
        if let Some(preview) = self.previews.as_ref().and_then(|(_, paths)| paths.get(index)) {
            preview.draw_as_preview(self.now(), &mut scene);
        }
        scene
    }

    fn set_out(&mut self, goal: Time, left: Vec<Board>) {
        self.journey =
            Some(Journey { goal, settings: self.run.experiment().settings_at(goal), left });
        self.search = None;
    }

    fn travel(&mut self, has_time: &dyn Fn() -> bool) {
        let Some(Journey { goal, .. }) = self.journey else { return };
        let run = &mut self.run;
        let has_arrived = in_slices(run.now(), goal, run.shortest_step(), has_time, |time| {
            if time > run.now() && !run.get_ready(has_time) {
                return Slice::OutOfTime;
            }
            run.play(time, |_, _| {});
            if run.now() == time { Slice::Played } else { Slice::Stopped }
        });
        if has_arrived {
            self.goal_before_fault = self.run.is_faulted().then_some(goal);
            self.journey = None;
        }
    }

    fn look_ahead(&mut self, has_time: &dyn Fn() -> bool) {
        if self.journey.is_some() {
            return;
        }
        let now = self.now();
        if !self.clock.is_paused || self.ghosts.is_empty() {
            self.previews = None;
        } else if self.previews.as_ref().is_none_or(|(from, _)| *from != now) {
            self.previews = Some((now, Path::all_of(&self.run, now..now + path::AHEAD, has_time)));
        }
    }

    fn search_on(&mut self, has_time: &dyn Fn() -> bool) -> Option<Arrival> {
        let Search { boards, now, limit } = self.search.as_mut()?;
        // Cutting a move into pieces changes its last bits, which is no difference to speak of.
        let hash = |board: &Board| {
            let mut hash = StateHash::coarse();
            board.game.add_to_hash(&mut hash);
            hash
        };
        while hash(&boards[0]) == hash(&boards[1]) {
            if *now >= *limit || boards.iter().all(Board::has_stopped) {
                return self.search.take().map(|search| Arrival::NoDifferenceBy(search.limit));
            } else if !has_time() || !Board::all_get_ready(boards, has_time) {
                return None;
            }
            *now = boards.iter().map(|board| board.time_of(board.tick + 1)).fold(*limit, Time::min);
            boards
                .iter_mut()
                .for_each(|board| board.play(&self.run.experiment().log, *now, |_| {}));
        }
        let found = *now;
        self.clock.is_paused = true;
        self.seek(found);
        Some(Arrival::FirstDifference(found))
    }
}
