//! One game being played through an experiment's log.

use super::{
    Change, Experiment, Setting, Side, Time,
    clock::{Slice, in_slices},
    experiment::Entry,
    hidden::Hidden,
    scripts,
};
use crate::sim::{
    Event, GameKind, Input, Overlays, Rect, Rules, Scene, Simulation, Value, number::rounded,
};
use std::sync::Arc;

#[derive(Clone)]
pub struct Board {
    pub side: Side,
    pub game: Box<dyn Simulation>,
    pub rules: Rules,
    pub input: Input,
    /// As the log has left them so far.
    pub settings: Vec<Setting>,
    /// Steps taken.
    pub tick: u64,
    /// A probe at whose first reading it stops.
    pub awaited: Option<usize>,
    pub step_h: f64,
    /// How many of the log's entries have been applied.
    applied: usize,
    events: Vec<Event>,
    kind: &'static GameKind,
    /// What is hidden, and its value.
    secret: Option<(Hidden, f64)>,
}

impl Board {
    pub fn new(experiment: &Experiment, side: Side) -> Self {
        let secret = experiment
            .hidden
            .as_ref()
            .map(|hidden| (hidden.clone(), hidden.value(experiment.seed)));
        let (kind, values) = (experiment.game, values_on(side, &experiment.settings, &secret));
        let mut rules = Rules::new(kind.about.rules);
        rules.set_constants(values.clone());
        for rule in 0..kind.about.rules.len() {
            scripts::install(kind, rule, &experiment.settings, side, &mut rules);
        }
        Self {
            side,
            game: (kind.start)(&values, experiment.seed),
            rules,
            input: Input::default(),
            settings: experiment.settings.clone(),
            tick: 0,
            awaited: None,
            step_h: values[kind.step_h].number().expect("STEP_H is a number"),
            applied: 0,
            events: Vec::new(),
            kind,
            secret,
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

    pub fn probe(&self, index: usize) -> Option<f64> {
        match index.checked_sub(self.kind.own_probes) {
            _ if self
                .secret
                .as_ref()
                .is_some_and(|(hidden, _)| !hidden.probes.contains(&index)) =>
            {
                None
            }
            None => self.game.probe(index),
            Some(slot) => self.rules.plotted.get(slot)?.1,
        }
    }

    /// A probe that a script plots to has the name that the script gives it.
    pub fn probe_name(&self, index: usize) -> &str {
        let plotted =
            index.checked_sub(self.kind.own_probes).and_then(|slot| self.rules.plotted.get(slot));
        plotted.map_or(self.kind.probes[index].name, |(name, _)| name)
    }

    /// Whether its game is over, a script has faulted, or the awaited reading has come.
    pub fn has_stopped(&self) -> bool {
        let is_read = || self.awaited.is_some_and(|probe| self.probe(probe).is_some());
        self.rules.fault.is_some() || self.game.is_over() || is_read()
    }

    /// Its script's fault, with the board and the time.
    pub fn fault(&self) -> Option<String> {
        let fault = self.rules.fault.as_ref()?;
        Some(format!(
            "board {} stopped at {} s in {fault}",
            self.side.letter(),
            rounded(self.time().seconds(), 5)
        ))
    }

    /// One sentence, for someone who cannot see it.
    pub fn status(&self) -> String {
        let over = if self.game.is_over() { "game over, " } else { "" };
        format!("Board {}: {over}{}.", self.side.letter(), self.game.status())
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Takes every step that ends by `goal`. An entry of the log acts on the first step that ends after it.
    pub fn play(&mut self, log: &[Entry], goal: Time, mut after_step: impl FnMut(&Self)) {
        loop {
            let end = self.time_of(self.tick + 1);
            if end > goal || self.has_stopped() {
                return self.apply(log, |time| time <= goal);
            }
            self.apply(log, |time| time < end);
            self.events.clear();
            self.rules.begin_step();
            self.game.step(&self.input, &mut self.rules, &mut self.events);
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
                    let values = values_on(self.side, &self.settings, &self.secret);
                    self.game.retune(&values);
                    self.rules.set_constants(values);
                    if let Some(rule) = index.checked_sub(self.kind.script_setting(0)) {
                        scripts::install(
                            self.kind,
                            rule,
                            &self.settings,
                            self.side,
                            &mut self.rules,
                        );
                    }
                }
            }
        }
    }

    /// Plays on toward `goal` while `has_time` holds, and says whether it got there.
    pub fn play_while(&mut self, log: &[Entry], goal: Time, has_time: impl Fn() -> bool) -> bool {
        in_slices(self.time(), goal, self.step_h, &has_time, |time| {
            if !self.get_ready(&has_time) {
                return Slice::OutOfTime;
            }
            self.play(log, time, |_| {});
            if self.has_stopped() { Slice::Stopped } else { Slice::Played }
        })
    }

    /// Works ahead on a long step while `has_time` holds, and says whether what is left of it is short.
    fn get_ready(&mut self, has_time: impl Fn() -> bool) -> bool {
        while self.game.work_ahead() {
            if !has_time() {
                return false;
            }
        }
        true
    }

    pub fn all_get_ready(boards: &mut [Self], has_time: impl Fn() -> bool) -> bool {
        boards.iter_mut().all(|board| board.get_ready(&has_time))
    }

    /// Its picture of `view`, for showing `width` screen points wide.
    pub fn scene<'a>(&self, view: Rect, overlays: &'a Overlays, width: f64) -> Scene<'a> {
        let mut scene = Scene::new(view, width, overlays);
        self.game.draw(&self.rules, &mut scene);
        scene
    }
}

fn values_on(side: Side, settings: &[Setting], secret: &Option<(Hidden, f64)>) -> Arc<[Value]> {
    let value = |(index, setting): (usize, &Setting)| match secret {
        Some((hidden, value)) if hidden.constant == index => Value::Number(*value),
        _ => setting.on(side).clone(),
    };
    settings.iter().enumerate().map(value).collect()
}

/// The boards of `experiment` at `time`, or where their games ended.
pub fn boards_at(experiment: &Experiment, time: Time) -> Vec<Board> {
    let mut boards = Board::all_of(experiment);
    boards.iter_mut().for_each(|board| board.play(&experiment.log, time, |_| {}));
    boards
}
