//! One game being played through an experiment's log.

use super::{Change, Experiment, Setting, Side, Time, clock::in_slices, experiment::Entry};
use crate::sim::{Event, GameKind, Input, Overlays, Rect, Scene, Simulation, Value};

#[derive(Clone)]
pub struct Board {
    pub side: Side,
    pub game: Box<dyn Simulation>,
    pub input: Input,
    /// As the log has left them so far.
    pub settings: Vec<Setting>,
    /// Steps taken.
    pub tick: u64,
    pub step_h: f64,
    /// How many of the log's entries have been applied.
    applied: usize,
    events: Vec<Event>,
}

impl Board {
    pub fn new(experiment: &Experiment, side: Side) -> Self {
        let GameKind { start, step_h, .. } = experiment.game;
        let values = values_on(side, &experiment.settings);
        Self {
            side,
            game: start(&values, experiment.seed),
            input: Input::default(),
            settings: experiment.settings.clone(),
            tick: 0,
            step_h: values[*step_h].number().expect("STEP_H is a number"),
            applied: 0,
            events: Vec::new(),
        }
    }

    pub fn all_of(experiment: &Experiment) -> Vec<Self> {
        experiment.sides().iter().map(|side| Self::new(experiment, *side)).collect()
    }

    /// When step number `tick` ends. Counting from zero keeps rounding from adding up.
    pub fn time_of(&self, tick: u64) -> Time {
        Time::from_seconds(tick as f64 * self.step_h)
    }

    /// The number of steps that have ended by `time`.
    pub fn tick_at(&self, time: Time) -> u64 {
        let nearest = (time.seconds() / self.step_h + 0.5) as u64;
        nearest - u64::from(self.time_of(nearest) > time)
    }

    pub fn time(&self) -> Time {
        self.time_of(self.tick)
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Takes every step that ends by `goal`. An entry of the log acts on the first step that ends after it.
    pub fn play(&mut self, log: &[Entry], goal: Time, mut after_step: impl FnMut(&Self)) {
        loop {
            let end = self.time_of(self.tick + 1);
            if end > goal || self.game.is_over() {
                return self.apply(log, |time| time <= goal);
            }
            self.apply(log, |time| time < end);
            self.events.clear();
            self.game.step(&self.input, &mut self.events);
            self.input.end_step();
            self.tick += 1;
            after_step(self);
        }
    }

    fn apply(&mut self, log: &[Entry], is_due: impl Fn(Time) -> bool) {
        while let Some(entry) = log.get(self.applied).filter(|entry| is_due(entry.time)) {
            self.applied += 1;
            match &entry.change {
                Change::Input(event) => self.input.apply(*event),
                Change::Constant(index, setting) => {
                    self.settings[*index] = setting.clone();
                    self.game.retune(&values_on(self.side, &self.settings));
                }
            }
        }
    }

    /// Plays on toward `goal` while `has_time` holds, and says whether it got there.
    pub fn play_while(&mut self, log: &[Entry], goal: Time, has_time: impl Fn() -> bool) -> bool {
        in_slices(self.time(), goal, self.step_h, has_time, |time| {
            self.play(log, time, |_| {});
            !self.game.is_over()
        })
    }

    /// Its picture of `view`, for showing `width` screen points wide.
    pub fn scene<'a>(&self, view: Rect, overlays: &'a Overlays, width: f64) -> Scene<'a> {
        let mut scene = Scene::new(view, width, overlays);
        self.game.draw(&mut scene);
        scene
    }
}

fn values_on(side: Side, settings: &[Setting]) -> Vec<Value> {
    settings.iter().map(|setting| setting.on(side).clone()).collect()
}

/// The boards of `experiment` at `time`, or where their games ended.
pub fn boards_at(experiment: &Experiment, time: Time) -> Vec<Board> {
    let mut boards = Board::all_of(experiment);
    boards.iter_mut().for_each(|board| board.play(&experiment.log, time, |_| {}));
    boards
}
