//! One game being played through an experiment's log.

use super::{
    Change, Entry, Experiment, Setting, SettingId, Settings, Side, Time,
    clock::{Slice, in_slices},
    hidden::Hidden,
    scripts,
};
use crate::parse::Refusal;
use crate::sim::{
    ConstantId, Event, EventKinds, Input, Overlays, ProbeId, Rect, Rules, Scene, Simulation, Value,
};
use std::{ops::Range, sync::Arc};

#[derive(Clone)]
pub struct Board {
    pub side: Side,
    pub game: Box<dyn Simulation>,
    pub rules: Rules,
    pub input: Input,
    /// As the log has left them so far.
    pub settings: Settings,
    /// Steps taken.
    pub tick: u64,
    pub step_h: f64,
    /// How many of the log's entries have been applied.
    applied: usize,
    /// How many had been when a player last took over.
    applied_at_takeover: usize,
    events: Vec<Event>,
    /// What is hidden, and its value.
    secret: Option<(Hidden, f64)>,
}

impl Board {
    pub fn new(experiment: &Experiment, side: Side) -> Self {
        let secret = experiment
            .hidden
            .as_ref()
            .map(|hidden| (hidden.clone(), hidden.value(experiment.seed)));
        let settings = &experiment.settings;
        let values = values_on(side, settings, &secret);
        let mut rules = Rules::new(settings.game().rules);
        rules.set_constants(values.clone());
        scripts::install(settings, side, &mut rules);
        let mut game = settings.game().starter.start(&values, experiment.seed);
        game.take_scripts(&rules);
        Self {
            side,
            game,
            rules,
            input: Input::default(),
            settings: settings.clone(),
            tick: 0,
            step_h: settings[ConstantId::STEP_H].on(side).number().expect("STEP_H is a number"),
            applied: 0,
            applied_at_takeover: 0,
            events: Vec::new(),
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

    pub fn probe(&self, id: ProbeId) -> Option<f64> {
        match self.settings.game().probes.get_index_of(&id) {
            Some(index) => self.own_probe(index, id),
            None => self.plotted(id)?.1,
        }
    }

    /// Every probe: the game's own, and then those that scripts plot.
    pub fn readings(&self) -> impl Iterator<Item = (ProbeId, Option<f64>)> {
        let own = self.settings.game().probes.keys().enumerate();
        own.map(|(index, id)| (*id, self.own_probe(index, *id)))
            .chain(self.rules.plotted.iter().copied())
    }

    fn own_probe(&self, index: usize, id: ProbeId) -> Option<f64> {
        match &self.secret {
            Some((hidden, _)) if !hidden.probes.contains(&id) => None,
            _ => self.game.probe(index),
        }
    }

    fn plotted(&self, id: ProbeId) -> Option<&(ProbeId, Option<f64>)> {
        let by_name = self.rules.plotted.iter().find(|(each, _)| *each == id);
        by_name.or_else(|| self.rules.plotted.get(scripts::place_of(id)?))
    }

    /// Whether its game is over, or a script has faulted.
    pub fn has_stopped(&self) -> bool {
        self.rules.fault.is_some() || self.game.is_over()
    }

    /// Its script's fault, with the board and the time.
    pub fn fault(&self) -> Option<Refusal> {
        let fault = self.rules.fault.clone()?;
        Some(Refusal::Stopped { board: self.side.letter(), seconds: self.time().seconds(), fault })
    }

    /// One sentence, for someone who cannot see it.
    pub fn status(&self) -> String {
        if let Some(fault) = &self.rules.fault {
            return format!("Board {} has stopped in {fault}.", self.side.letter());
        }
        let over = if self.game.is_over() { "game over, " } else { "" };
        format!("Board {}: {over}{}.", self.side.letter(), self.game.status())
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The entries of the log that have been applied during the player's own game.
    pub fn entries_since_takeover(&self) -> Range<usize> {
        let from = if self.input.takes_over() { self.applied } else { self.applied_at_takeover };
        from..self.applied
    }

    pub fn event_kinds(&self) -> EventKinds {
        EventKinds::of(&self.events, &self.settings.schema().events)
    }

    /// Takes every step that ends by `goal`. An entry of the log acts on the first step that ends after it.
    pub fn play(&mut self, log: &[Entry], goal: Time, mut after_step: impl FnMut(&Self)) {
        loop {
            let end = self.time_of(self.tick + 1);
            if end > goal || self.has_stopped() {
                return self.apply(log, |time| time <= goal);
            }
            self.apply(log, |time| time < end);
            if self.input.takes_over() {
                self.applied_at_takeover = self.applied;
            }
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
                Change::Edit(id, setting) => self.edit(*id, setting),
            }
        }
    }

    fn edit(&mut self, id: SettingId, setting: &Setting) {
        self.settings.put(id, setting.clone());
        let values = values_on(self.side, &self.settings, &self.secret);
        self.game.retune(&values);
        self.rules.set_constants(values);
        if let SettingId::Script(rule) = id {
            scripts::install(&self.settings, self.side, &mut self.rules);
            self.rules.set_called(self.settings.game().rule(rule), false);
        }
        self.game.take_scripts(&self.rules);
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

fn values_on(side: Side, settings: &Settings, secret: &Option<(Hidden, f64)>) -> Arc<[Value]> {
    let values = settings.constants().map(|(id, setting)| match secret {
        Some((hidden, value)) if hidden.constant == id => Value::Number(*value),
        _ => setting.on(side).clone(),
    });
    values.collect()
}

/// The boards of `experiment` at `time`, or where their games ended.
pub fn boards_at(experiment: &Experiment, time: Time) -> Vec<Board> {
    let mut boards = Board::all_of(experiment);
    for board in &mut boards {
        board.play(&experiment.log, time, |_| {});
    }
    boards
}
