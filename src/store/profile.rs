//! What is remembered about the user, apart from their work.

use super::{
    entries::Entries,
    key::{Key, Kind, LessonKey, Timestamp},
};
use crate::lesson::Lesson;
use crate::parse::Refusal;
use crate::sim::{StateHash, number::Decimals};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThemeChoice {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MotionChoice {
    #[default]
    System,
    Reduced,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SideColumn {
    Prose,
    Constants,
    Editor,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: ThemeChoice,
    pub sound: bool,
    pub large_code: bool,
    pub motion: MotionChoice,
    /// For tables that leave the app. With none, it is as the locale has it.
    pub decimals: Option<Decimals>,
    /// Where the web build is hosted, for links.
    pub address: String,
    /// The share of the window that each column has been dragged to.
    pub column_shares: BTreeMap<SideColumn, f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The address of the lesson last visited.
    pub last: Option<String>,
    pub done: BTreeSet<String>,
    pub best: BTreeMap<String, f64>,
    /// It is drawn at the first visit, so that a student's unknowns stay the same even if nothing more can be stored.
    pub(super) luck: Option<Luck>,
}

/// Of two, the earlier one holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Luck {
    pub drawn: Timestamp,
    pub value: u32,
}

/// Something of which the store holds one, though two windows may each have left theirs.
pub(super) trait Shared: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const KIND: Kind;

    fn merge(&mut self, later: Self);
}

impl Shared for Preferences {
    const KIND: Kind = Kind::Preferences;

    fn merge(&mut self, later: Self) {
        *self = later;
    }
}

impl Shared for Progress {
    const KIND: Kind = Kind::Progress;

    fn merge(&mut self, later: Self) {
        self.last = later.last.or(self.last.take());
        self.done.extend(later.done);
        for (address, score) in later.best {
            self.note_score(address, score);
        }
        self.luck = self.luck.into_iter().chain(later.luck).min();
    }
}

impl Progress {
    pub fn is_done(&self, lesson: &Lesson) -> bool {
        self.done.contains(&lesson.address())
    }

    pub fn best_on(&self, lesson: &Lesson) -> Option<f64> {
        self.best.get(&lesson.address()).copied()
    }

    pub fn note_score(&mut self, address: String, score: f64) {
        let best = self.best.entry(address).or_insert(score);
        *best = best.max(score);
    }

    /// The seed from which this student's unknown in `lesson` is drawn. It is short enough to read out.
    pub(super) fn seed_for(&self, lesson: &Lesson) -> u64 {
        let mut hash = StateHash::default();
        hash.whole(self.luck.map_or(0, |luck| luck.value));
        hash.whole(LessonKey::of(&lesson.address()).bits());
        2 + hash.bits() % 999_999_998
    }
}

/// A shared value, with the entries that it was read from.
#[derive(Default)]
pub(super) struct Kept<T> {
    pub value: T,
    /// As it was last read or written.
    stored: T,
    keys: Vec<Key>,
}

impl<T: Shared> Kept<T> {
    pub fn is_unsaved(&self) -> bool {
        self.value != self.stored
    }

    pub fn save(&mut self, entries: &mut Entries) {
        if self.is_unsaved() {
            let json = serde_json::to_string_pretty(&self.value).expect("it is plain data");
            self.keys = vec![entries.add(T::KIND, json, &self.keys)];
            self.stored = self.value.clone();
        }
    }

    /// Takes in what other windows have stored.
    pub fn refresh(&mut self, entries: &mut Entries) {
        if entries.keys_of(T::KIND) == self.keys {
            return;
        }
        self.save(entries);
        self.keys.clear();
        for key in entries.keys_of(T::KIND) {
            let parse = |text: &str| {
                serde_json::from_str(text).map_err(|error| Refusal::Malformed(error.to_string()))
            };
            if let Some(stored) = entries.read(&key, parse) {
                self.value.merge(stored);
                self.keys.push(key);
            }
        }
        // If the storage has been cleared, this window holds the last copy.
        self.stored = if self.keys.is_empty() { T::default() } else { self.value.clone() };
    }
}
