//! Everything that decides a run.

use super::{Setting, SettingId, Settings, Side, Time, hidden::Hidden, scripts};
use crate::parse::{Refusal, Typed, names};
use crate::sim::{ConstantId, InputEvent, ProbeId, Schema, Value};
use std::{collections::BTreeMap, ops::Range, sync::Arc};

#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    /// Whether there is a board B even when it differs in nothing.
    pub is_paired: bool,
    pub seed: u64,
    /// At time 0.
    pub settings: Settings,
    /// In order of time.
    pub log: Vec<Entry>,
    /// How long the run lasted, if it is a recorded one.
    pub recorded: Option<Time>,
    /// Each board's state hash at that time, when it was recorded. Any change of the run empties it.
    pub ending: Vec<u64>,
    pub hidden: Option<Hidden>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub time: Time,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Input(InputEvent),
    Edit(SettingId, Setting),
}

impl Experiment {
    /// The largest integer that TOML holds.
    pub const SEED_MAX: u64 = i64::MAX as u64;

    pub fn new(game: &Arc<Schema>) -> Self {
        Self {
            settings: Settings::defaults(game),
            is_paired: false,
            seed: 1,
            log: Vec::new(),
            recorded: None,
            ending: Vec::new(),
            hidden: None,
        }
    }

    /// With all that its scripts declare at time 0.
    pub fn schema(&self) -> &Arc<Schema> {
        self.settings.schema()
    }

    /// The schema without that.
    pub fn game(&self) -> &Arc<Schema> {
        self.settings.game()
    }

    /// The experiment that runs `settings` from time 0, with no input.
    pub fn afresh(&self, settings: Settings) -> Self {
        Self {
            settings,
            log: Vec::new(),
            recorded: None,
            ending: Vec::new(),
            hidden: self.hidden.clone(),
            ..*self
        }
    }

    pub fn sides(&self) -> &'static [Side] {
        let is_split = self.settings.is_split() || self.edits().any(|(.., edit)| edit.b.is_some());
        // In a world, B has a board only once the text has what B differs in.
        let is_paired = self.is_paired && !self.game().is_a_world();
        if is_paired || is_split { &Side::BOTH } else { &[Side::A] }
    }

    pub fn edits(&self) -> impl Iterator<Item = (Time, SettingId, &Setting)> {
        self.log.iter().filter_map(|entry| match &entry.change {
            Change::Edit(id, setting) => Some((entry.time, *id, setting)),
            Change::Input(_) => None,
        })
    }

    pub fn has_input(&self) -> bool {
        self.log.iter().any(|entry| matches!(entry.change, Change::Input(_)))
    }

    /// At any time of the run.
    pub fn has_scripts(&self) -> bool {
        let edits = self.edits().map(|(_, id, setting)| (id, setting));
        let mut all = self.settings.iter().chain(edits);
        all.any(|(id, setting)| matches!(id, SettingId::Script(_)) && setting.has_text())
    }

    pub fn settings_at(&self, time: Time) -> Settings {
        self.after(self.log.partition_point(|entry| entry.time <= time))
    }

    /// The settings after so many entries of the log. Only the last edit of each is made, as a script is slow to put.
    fn after(&self, entries: usize) -> Settings {
        let mut latest = BTreeMap::new();
        for entry in &self.log[..entries] {
            if let Change::Edit(id, setting) = &entry.change {
                latest.insert(*id, setting);
            }
        }
        let mut settings = self.settings.clone();
        for (id, setting) in latest {
            settings.put(id, setting.clone());
        }
        settings
    }

    pub fn last_settings(&self) -> Settings {
        self.settings_at(Time::NEVER)
    }

    /// Whether board A has the values of `given` all through these entries of the log. Personal constants are free.
    pub fn keeps_to(&self, given: &Settings, entries: Range<usize>) -> bool {
        let is_given = |id: SettingId, setting: &Setting| {
            id.is_personal(self.schema()) || setting.a == given[id].a
        };
        let keeps_it = |entry: &Entry| match &entry.change {
            Change::Edit(id, setting) => is_given(*id, setting),
            Change::Input(_) => true,
        };
        let count = self.log.len();
        let entries = entries.start.min(count)..entries.end.min(count);
        self.after(entries.start).iter().all(|(id, setting)| is_given(id, setting))
            && self.log[entries].iter().all(keeps_it)
    }

    /// Makes it hold for the whole run: the log's edits of it are dropped.
    pub fn put_throughout(&mut self, id: SettingId, setting: Setting) {
        self.drop_edits_of(id);
        self.settings.put(id, setting);
    }

    /// The same for one value. With no side, it is for both boards, unless B has its own.
    pub fn set_throughout(&mut self, id: SettingId, side: Option<Side>, value: Value) {
        self.drop_edits_of(id);
        self.settings.set(id, side, value);
    }

    /// A constant that a script declares is there only while that script is, so all of those go together.
    fn drop_edits_of(&mut self, id: SettingId) {
        let last = self.last_settings();
        let is_scripts =
            |id| !matches!(id, SettingId::Constant(id) if last.game().constants.contains_key(&id));
        let goes = |other| other == id || is_scripts(id) && is_scripts(other);
        self.ending.clear();
        self.log.retain(|entry| !matches!(entry.change, Change::Edit(edited, _) if goes(edited)));
        for (other, setting) in
            last.in_order().filter(|(other, _)| is_scripts(id) && is_scripts(*other))
        {
            self.settings.put(other, setting.clone());
        }
    }

    pub fn shows_constant(&self, id: ConstantId) -> bool {
        self.hidden.as_ref().is_none_or(|hidden| hidden.constant != id)
    }

    pub fn shown_constants(&self) -> impl Iterator<Item = ConstantId> {
        self.schema().constants.keys().copied().filter(|id| self.shows_constant(*id))
    }

    pub fn shows_probe(&self, id: ProbeId) -> bool {
        self.hidden.as_ref().is_none_or(|hidden| hidden.probes.contains(&id))
    }

    /// The game's own, and then those that its scripts plot.
    pub fn shown_probes(&self) -> Vec<ProbeId> {
        let last = self.last_settings();
        last.schema().probes.keys().copied().filter(|id| self.shows_probe(*id)).collect()
    }

    /// A script could read a hidden constant.
    pub fn allows_scripts(&self) -> bool {
        self.hidden.is_none() && !self.schema().rules.is_empty()
    }

    pub fn check_settable(&self, id: SettingId) -> Result<(), Refusal> {
        match id {
            SettingId::Constant(id) if !self.shows_constant(id) => Err(Refusal::SetsUnknown(id)),
            SettingId::Script(_) if !self.allows_scripts() => Err(Refusal::ScriptBesideUnknown),
            _ => Ok(()),
        }
    }

    /// What was typed, as a value that `id` may be given.
    pub fn value_for(&self, id: SettingId, typed: &Typed) -> Result<Value, Refusal> {
        self.check_settable(id)?;
        match id {
            SettingId::Constant(id) => typed.value_of(&self.schema().constant(id)),
            SettingId::Script(id) => typed.script_for(self.game(), id),
        }
    }

    /// Sets it for the whole run.
    pub fn set(
        &mut self,
        side: Option<Side>,
        id: impl Into<SettingId>,
        typed: &Typed,
    ) -> Result<(), Refusal> {
        let id = id.into();
        let value = self.afresh(self.last_settings()).value_for(id, typed)?;
        self.set_throughout(id, side, value);
        Ok(())
    }

    /// One of the game's probes, or a value that a script plots, by its name.
    pub fn probe(&self, name: &str) -> Result<ProbeId, Refusal> {
        let id = names::probe(self.last_settings().schema(), name)
            .or_else(|refusal| scripts::plot_by_key(name).ok_or(refusal))?;
        if self.shows_probe(id) { Ok(id) } else { Err(Refusal::RevealsUnknown(id)) }
    }

    /// The name by which [`Self::probe`] finds it, whatever becomes of the scripts.
    pub fn key_of(&self, id: ProbeId) -> String {
        if self.game().probes.contains_key(&id) { id.to_string() } else { scripts::plot_key(id) }
    }

    /// In words, such as `GRAVITY 10 → 5` for a constant that was changed during the run.
    pub fn changes_from(&self, lesson: &Self) -> String {
        let mut changes = Vec::new();
        let last = self.last_settings();
        for (id, first) in self.settings.iter().filter(|(id, _)| last.has(*id)) {
            let is_as_written = self.settings.in_the_text(id) == Some(first);
            if *first != last[id] {
                changes.push(format!("{id} {} → {}", first.brief(), last[id].brief()));
            } else if *first != lesson.settings[id] && (lesson.settings.has(id) || !is_as_written) {
                changes.push(format!("{id} {}", first.brief()));
            }
        }
        if self.seed != lesson.seed && self.hidden.is_none() {
            changes.push(format!("seed {}", self.seed));
        }
        if self.has_input() {
            changes.push("played by hand".into());
        }
        if changes.is_empty() { "the lesson's constants".into() } else { changes.join(", ") }
    }

    /// Reads a seed as someone typed it.
    pub fn parse_seed(typed: &str) -> Result<u64, Refusal> {
        let typed = typed.trim();
        match typed.strip_suffix(".0").unwrap_or(typed).parse() {
            Ok(seed) if seed <= Self::SEED_MAX => Ok(seed),
            _ => Err(Refusal::Seed { max: Self::SEED_MAX }),
        }
    }
}
