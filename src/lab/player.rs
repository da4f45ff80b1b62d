//! Moves a run through time for someone watching. Whatever might take long is spread over frames.

use super::{
    Board, Change, Experiment, Run, Setting, Side, Time,
    clock::{Clock, Slice, budget, in_slices},
    path::{self, Path},
};
use crate::sim::{Event, EventKinds, InputEvent, Overlays, Rect, Scene, StateHash};
use std::cell::Cell;

/// The most of a frame that simulating may take, in milliseconds.
const FRAME_BUDGET: u64 = 12;
/// How long a ghost goes on beside the run.
const GHOST_LIFE: Time = Time::from_seconds(20.0);

pub struct Player {
    pub run: Run,
    pub clock: Clock,
    /// Pauses at the next event of these kinds.
    pub pause_on: Option<EventKinds>,
    journey: Option<Journey>,
    /// Where a journey was going when a script's fault stopped it. The next edit goes there again.
    thwarted: Option<Time>,
    search: Option<Search>,
    /// Each board's path as it was before the last edit made while paused.
    ghosts: Vec<Path>,
    /// Each board's path from the moment given.
    previews: Option<(Time, Vec<Path>)>,
}

/// The run is on its way to `goal`. Until it arrives, the boards that it left stay on show.
struct Journey {
    goal: Time,
    settings: Vec<Setting>,
    left: Vec<Board>,
}

/// A replay that looks for the first difference between A and B.
struct Search {
    boards: Vec<Board>,
    now: Time,
    limit: Time,
}

/// What a frame has to report.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum News {
    PausedOn(&'static str, Side),
    /// Someone had the controls at that point, and may not be holding them now.
    EndOfReplay,
    FirstDifference(Time),
    NoDifferenceBy(Time),
}

impl Player {
    pub fn new(run: Run, pace: f64) -> Self {
        Self {
            run,
            clock: Clock::new(pace),
            pause_on: None,
            journey: None,
            thwarted: None,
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

    /// The constants as they stand now.
    pub fn settings(&self) -> &[Setting] {
        self.journey.as_ref().map_or(self.run.settings(), |journey| &journey.settings)
    }

    pub fn boards(&self) -> &[Board] {
        self.journey.as_ref().map_or(self.run.boards(), |journey| &journey.left)
    }

    /// The experiment that runs the present constants from time 0.
    pub fn as_it_stands(&self) -> Experiment {
        self.run.experiment().afresh(self.settings().to_vec())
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

    /// Paused, or held at a fault until the script is mended.
    pub fn is_still(&self) -> bool {
        self.clock.is_paused || self.run.is_faulted()
    }

    pub fn needs_frames(&self) -> bool {
        self.progress().is_some() || !self.clock.is_paused && !self.run.has_stopped()
    }

    pub fn frame(&mut self, seconds: f64, mut on_event: impl FnMut(&Board, Event)) -> Option<News> {
        if self.search.is_some() {
            return self.search_on();
        } else if self.journey.is_some() {
            self.travel();
            return None;
        }
        // The last step begins within the budget, so room is left for it to end there too.
        let step = (self.clock.seconds_a_step().unwrap_or(0.0) * 1e3).round() as u64;
        let (has_time, news) = (budget(FRAME_BUDGET - step.min(FRAME_BUDGET / 2)), Cell::new(None));
        let (pause_on, names) =
            (self.pause_on.unwrap_or_default(), self.run.experiment().game.about.events);
        // A frame of a replay stops at its end.
        let (is_replay, to_end) =
            (!self.is_at_end(), (self.run.end() - self.run.now()).seconds() + 1e-9);
        let seconds = if is_replay { seconds.min(to_end / self.clock.pace) } else { seconds };
        self.clock.frame(
            &mut self.run,
            seconds,
            || has_time() && news.get().is_none(),
            |board, event| {
                on_event(board, event);
                if EventKinds::of(&[event], names).overlaps(pause_on) {
                    news.set(news.get().or(Some(News::PausedOn(event.name, board.side))));
                }
            },
        );
        if is_replay && self.is_at_end() && self.run.boards()[0].input.by_player {
            news.set(Some(News::EndOfReplay));
        }
        if news.get().is_some() {
            (self.clock.is_paused, self.pause_on) = (true, None);
        }
        self.look_ahead();
        news.get()
    }

    pub fn start(&mut self, experiment: Experiment) {
        self.run.start(experiment);
        self.thwarted = None;
        (self.journey, self.search, self.previews) = (None, None, None);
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
        self.travel();
    }

    /// Pauses, and moves by whole steps of board A.
    pub fn step_by(&mut self, steps: i64) {
        self.clock.is_paused = true;
        self.seek(self.run.steps_from(self.now(), steps));
    }

    pub fn watch(&mut self, probes: Vec<usize>) {
        let (now, left) = (self.now(), self.boards().to_vec());
        self.run.watch(probes);
        self.run.rewind_for(now);
        self.set_out(now, left);
        self.travel();
    }

    pub fn input(&mut self, event: InputEvent) {
        let now = self.now();
        if (self.journey.is_none() || now == self.run.end()) && !self.run.is_faulted() {
            let left = (!self.is_at_end()).then(|| self.boards().to_vec());
            self.run.log(now, Change::Input(event));
            self.catch_up(now, left);
            self.forget_ghosts();
            (self.search, self.previews) = (None, None);
        }
    }

    /// While playing, the constant changes from now on. While paused, the same input is run again
    /// up to this moment, as if it had always had the new value.
    pub fn set(&mut self, constant: usize, setting: Setting) {
        if self.settings()[constant] == setting {
            return;
        }
        if self.is_still() || self.journey.is_some() {
            let wanted = self.thwarted.filter(|_| self.run.is_faulted());
            let (now, left) = (wanted.unwrap_or(self.now()), self.boards().to_vec());
            self.run.set_throughout(constant, setting);
            self.set_out(now, left);
        } else {
            let (now, left) = (self.now(), (!self.is_at_end()).then(|| self.boards().to_vec()));
            if self.run.log_setting(constant, setting) {
                self.catch_up(now, left);
            }
            self.ghosts.clear();
        }
        (self.search, self.previews) = (None, None);
    }

    /// Keeps the paths as they are, to compare with what an edit makes of them.
    pub fn keep_ghosts(&mut self) {
        if self.is_still() && self.journey.is_none() {
            let now = self.now();
            self.ghosts = Path::all_of(
                &self.run,
                now - GHOST_LIFE..now + GHOST_LIFE,
                budget(2 * FRAME_BUDGET),
            );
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

    /// After a change is logged. One made in the past takes a replay, during which `left` is on show.
    fn catch_up(&mut self, now: Time, left: Option<Vec<Board>>) {
        match left {
            Some(left) => {
                self.set_out(now, left);
                self.travel();
            }
            None => self.run.play(now, |_, _| {}),
        }
    }

    fn set_out(&mut self, goal: Time, left: Vec<Board>) {
        self.journey =
            Some(Journey { goal, settings: self.run.experiment().settings_at(goal), left });
        self.search = None;
    }

    fn travel(&mut self) {
        let Some(Journey { goal, .. }) = self.journey else { return };
        let (run, has_time) = (&mut self.run, budget(FRAME_BUDGET));
        let has_arrived = in_slices(run.now(), goal, run.shortest_step(), has_time, |time| {
            if time > run.now() && !run.get_ready(has_time) {
                return Slice::OutOfTime;
            }
            run.play(time, |_, _| {});
            if run.now() == time { Slice::Played } else { Slice::Stopped }
        });
        if has_arrived {
            self.thwarted = self.run.is_faulted().then_some(goal);
            self.journey = None;
            self.look_ahead();
        }
    }

    fn look_ahead(&mut self) {
        let now = self.now();
        if !self.clock.is_paused || self.ghosts.is_empty() {
            self.previews = None;
        } else if self.previews.as_ref().is_none_or(|(from, _)| *from != now) {
            self.previews =
                Some((now, Path::all_of(&self.run, now..now + path::AHEAD, budget(FRAME_BUDGET))));
        }
    }

    fn search_on(&mut self) -> Option<News> {
        let (Search { boards, now, limit }, has_time) =
            (self.search.as_mut()?, budget(FRAME_BUDGET));
        // Cutting a move into pieces changes its last bits, which is no difference to speak of.
        let hash = |board: &Board| {
            let mut hash = StateHash::coarse();
            board.game.add_to_hash(&mut hash);
            hash
        };
        while hash(&boards[0]) == hash(&boards[1]) {
            if *now >= *limit || boards.iter().all(Board::has_stopped) {
                return self.search.take().map(|search| News::NoDifferenceBy(search.limit));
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
        Some(News::FirstDifference(found))
    }
}
