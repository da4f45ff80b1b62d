//! Everything that decides a run. Lessons, presets, autosave and the command line all make one of these.

use super::{Refusal, Time, document::Typed, hidden::Hidden, names, scripts};
use crate::refuse;
use crate::sim::{GameKind, InputEvent, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    #[serde(alias = "A")]
    A,
    #[serde(alias = "B")]
    B,
}

/// A constant's value, or a rule's script, on both boards.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub a: Value,
    /// B's own value. Without one it follows A.
    pub b: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    pub lesson: String,
    pub game: &'static GameKind,
    /// Whether there is a board B even when it differs in nothing.
    pub is_paired: bool,
    pub seed: u64,
    /// At time 0, in the order of all that the game has to set.
    pub settings: Vec<Setting>,
    /// In order of time.
    pub log: Vec<Entry>,
    /// How long the run lasted, if it is a recorded one.
    pub recorded: Option<Time>,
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
    Constant(usize, Setting),
}

/// [`Experiment::set`] or [`Experiment::set_rule`].
pub type Setter = fn(&mut Experiment, Option<Side>, &str, &Typed) -> Result<usize, Refusal>;

impl Side {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn letter(self) -> &'static str {
        match self {
            Self::A => "A",
            Self::B => "B",
        }
    }

    /// Its colour on a dark ground, such as a board.
    pub fn bright(self) -> [u8; 3] {
        match self {
            Self::A => [0x62, 0xb0, 0xff],
            Self::B => [0xff, 0xa2, 0x5e],
        }
    }

    /// Its colour on a light ground.
    pub fn deep(self) -> [u8; 3] {
        match self {
            Self::A => [0x0a, 0x66, 0xc9],
            Self::B => [0xb5, 0x4c, 0x08],
        }
    }

    /// The inverse of [`Self::strip_from`].
    pub fn prefixed(side: Option<Self>, name: &str) -> String {
        side.map_or(name.into(), |side| format!("{}.{name}", side.letter().to_lowercase()))
    }

    /// Splits `b.NAME` into its board and its name.
    pub fn strip_from(name: &str) -> (Option<Self>, &str) {
        let sided = name.trim().split_once('.').and_then(|(letter, rest)| {
            let side =
                Self::BOTH.into_iter().find(|side| side.letter().eq_ignore_ascii_case(letter))?;
            Some((Some(side), rest))
        });
        sided.unwrap_or((None, name))
    }
}

impl Setting {
    pub fn on(&self, side: Side) -> &Value {
        match (side, &self.b) {
            (Side::B, Some(value)) => value,
            _ => &self.a,
        }
    }

    pub fn has_text(&self) -> bool {
        Side::BOTH.into_iter().any(|side| !self.on(side).text().is_empty())
    }

    /// In a few characters.
    pub fn brief(&self) -> String {
        let brief = |value: &Value| match value {
            Value::Text(text) if text.is_empty() => "built in".into(),
            Value::Text(text) if !text.contains('\n') => names::shortened(text),
            Value::Text(text) => format!("{} lines", text.lines().count()),
            value => value.to_string(),
        };
        self.b
            .as_ref()
            .map_or_else(|| brief(&self.a), |b| format!("{} (B: {})", brief(&self.a), brief(b)))
    }

    /// With no side, sets both boards, unless B has its own value.
    pub fn set(&mut self, side: Option<Side>, value: Value) {
        match side {
            None => self.a = value,
            Some(Side::A) => {
                let before = std::mem::replace(&mut self.a, value);
                self.b.get_or_insert(before);
            }
            Some(Side::B) => self.b = Some(value),
        }
    }
}

impl Experiment {
    /// The largest integer that TOML holds.
    pub const SEED_MAX: u64 = i64::MAX as u64;

    pub fn new(lesson: String, game: &'static GameKind) -> Self {
        let settings =
            game.settable.iter().map(|constant| Setting { a: constant.default.clone(), b: None });
        Self {
            lesson,
            game,
            is_paired: false,
            seed: 1,
            settings: settings.collect(),
            log: Vec::new(),
            recorded: None,
            hidden: None,
        }
    }

    pub fn sides(&self) -> &'static [Side] {
        let is_split =
            self.is_paired || self.all_settings().any(|(_, setting)| setting.b.is_some());
        &Side::BOTH[..1 + usize::from(is_split)]
    }

    pub fn edits(&self) -> impl Iterator<Item = (Time, usize, &Setting)> {
        self.log.iter().filter_map(|entry| match &entry.change {
            Change::Constant(index, setting) => Some((entry.time, *index, setting)),
            Change::Input(_) => None,
        })
    }

    pub fn shows_constant(&self, index: usize) -> bool {
        self.hidden.as_ref().is_none_or(|hidden| hidden.constant != index)
    }

    pub fn shown_constants(&self) -> impl Iterator<Item = usize> {
        (0..self.game.constants().len()).filter(|index| self.shows_constant(*index))
    }

    pub fn shown_probes(&self) -> impl Iterator<Item = usize> {
        (0..self.game.probes.len())
            .filter(|index| self.hidden.as_ref().is_none_or(|hidden| hidden.probes.contains(index)))
    }

    /// A script could read a hidden constant.
    pub fn allows_scripts(&self) -> bool {
        self.hidden.is_none() && !self.game.about.rules.is_empty()
    }

    pub fn check_settable(&self, index: usize) -> Result<(), Refusal> {
        if !self.shows_constant(index) {
            refuse!(
                "{} is this lesson's unknown: it is drawn from the seed",
                self.game.settable[index].name
            );
        } else if index >= self.game.constants().len() && !self.allows_scripts() {
            refuse!("a lesson with an unknown takes no scripts");
        }
        Ok(())
    }

    pub fn has_input(&self) -> bool {
        self.log.iter().any(|entry| matches!(entry.change, Change::Input(_)))
    }

    /// In words, such as `GRAVITY 10 → 5` for a constant that was changed during the run.
    pub fn changes_from(&self, lesson: &Self) -> String {
        let last = self.settings_at(Time(u64::MAX));
        let changes = self.game.settable.iter().enumerate().filter_map(|(index, constant)| {
            let (name, first, last) = (&constant.name, &self.settings[index], &last[index]);
            match first == last {
                true => {
                    (*first != lesson.settings[index]).then(|| format!("{name} {}", first.brief()))
                }
                false => Some(format!("{name} {} → {}", first.brief(), last.brief())),
            }
        });
        let seed = (self.seed != lesson.seed && self.hidden.is_none())
            .then(|| format!("seed {}", self.seed));
        let changes: Vec<String> =
            changes.chain(seed).chain(self.has_input().then(|| "played by hand".into())).collect();
        if changes.is_empty() { "the lesson's constants".into() } else { changes.join(", ") }
    }

    /// Whether board A has `other`'s rules and constants throughout, but for matters of taste.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.all_settings().all(|(index, setting)| {
            self.game.settable[index].is_personal || setting.a == other.settings[index].a
        })
    }

    /// Those of time 0 and those of the log, each with its index.
    fn all_settings(&self) -> impl Iterator<Item = (usize, &Setting)> {
        let edits = self.edits().map(|(_, index, setting)| (index, setting));
        self.settings.iter().enumerate().chain(edits)
    }

    pub fn has_scripts(&self) -> bool {
        self.all_settings()
            .any(|(index, setting)| index >= self.game.script_setting(0) && setting.has_text())
    }

    pub fn settings_at(&self, time: Time) -> Vec<Setting> {
        let mut settings = self.settings.clone();
        for (_, index, setting) in self.edits().take_while(|(when, ..)| *when <= time) {
            settings[index] = setting.clone();
        }
        settings
    }

    /// The experiment that runs `settings` from time 0, with no input.
    pub fn afresh(&self, settings: Vec<Setting>) -> Self {
        Self {
            lesson: self.lesson.clone(),
            settings,
            log: Vec::new(),
            recorded: None,
            hidden: self.hidden.clone(),
            ..*self
        }
    }

    /// A constant's setting for the whole run: the log's edits of it are dropped.
    pub fn throughout(&mut self, constant: usize) -> &mut Setting {
        self.log.retain(
            |entry| !matches!(entry.change, Change::Constant(index, _) if index == constant),
        );
        &mut self.settings[constant]
    }

    /// Sets a constant by name, and returns its index.
    pub fn set(&mut self, side: Option<Side>, name: &str, typed: &Typed) -> Result<usize, Refusal> {
        self.set_typed(side, names::constant(self.game, name)?, typed)
    }

    /// Sets a rule's script by name, and returns its index.
    pub fn set_rule(
        &mut self,
        side: Option<Side>,
        name: &str,
        typed: &Typed,
    ) -> Result<usize, Refusal> {
        self.set_typed(side, names::rule(self.game, name)?, typed)
    }

    fn set_typed(
        &mut self,
        side: Option<Side>,
        index: usize,
        typed: &Typed,
    ) -> Result<usize, Refusal> {
        self.check_settable(index)?;
        let value = typed.value_for(self.game, index)?;
        self.throughout(index).set(side, value);
        Ok(index)
    }

    /// A probe by its name, or by the name under which a script plots to it.
    pub fn probe(&self, name: &str) -> Result<usize, Refusal> {
        let plotted =
            scripts::plot_names(self.game, &self.settings).iter().position(|each| **each == *name);
        let index = names::probe(self.game, name)
            .or_else(|refusal| plotted.map(|slot| self.game.own_probes + slot).ok_or(refusal))?;
        if self.shown_probes().all(|shown| shown != index) {
            refuse!("{name} could give this lesson's unknown away, so it is not measured");
        }
        Ok(index)
    }

    /// Reads a seed as someone typed it.
    pub fn parse_seed(typed: &str) -> Result<u64, Refusal> {
        let typed = typed.trim();
        match typed.strip_suffix(".0").unwrap_or(typed).parse() {
            Ok(seed) if seed <= Self::SEED_MAX => Ok(seed),
            _ => refuse!("the seed must be a whole number from 0 to {}", Self::SEED_MAX),
        }
    }
}
