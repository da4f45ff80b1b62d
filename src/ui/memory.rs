//! What the app remembers from one visit to the next. docs/using.md lists the keys.

use crate::lab::{Refusal, preset::Syntax};
use crate::lesson::{Lesson, Opened};
use crate::platform::{Store, page};
use crate::sim::StateHash;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    collections::{BTreeMap, BTreeSet},
    io,
};

const SETTINGS: &str = "settings.json";
const PROGRESS: &str = "progress.json";
const PRESET_PREFIX: &str = "preset-";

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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: ThemeChoice,
    pub sound: bool,
    pub large_code: bool,
    pub motion: MotionChoice,
    /// Where the web build is hosted, for links.
    pub address: String,
}

impl Settings {
    pub fn is_calm(&self) -> bool {
        self.motion == MotionChoice::Reduced
            || self.motion == MotionChoice::System && page::prefers_reduced_motion()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The address of the lesson last visited.
    pub last: Option<String>,
    pub done: BTreeSet<String>,
    pub best: BTreeMap<String, f64>,
}

pub struct Memory {
    store: Store,
    pub settings: Settings,
    pub progress: Progress,
    /// What went wrong, for the app to tell the user.
    pub troubles: Vec<String>,
}

/// A key for any name: one that is safe as a file's name, whatever the script or the letter case.
fn key_for(prefix: &str, name: &str) -> String {
    let mut hash = StateHash::default();
    name.bytes().for_each(|byte| hash.whole(byte));
    format!("{prefix}{hash}.toml")
}

fn work_key(address: &str) -> String {
    key_for("work-", address)
}

impl Memory {
    pub fn new(store: Store) -> Self {
        let mut memory = Self {
            store,
            settings: Settings::default(),
            progress: Progress::default(),
            troubles: Vec::new(),
        };
        memory.settings = memory.read_json(SETTINGS).ok().flatten().unwrap_or_default();
        memory.progress = memory.read_json(PROGRESS).ok().flatten().unwrap_or_default();
        memory
    }

    /// What cannot be understood is moved out of the way, so that it is never written over.
    fn read<T>(
        &mut self,
        key: &str,
        parse: impl FnOnce(&[u8]) -> Result<T, Refusal>,
    ) -> io::Result<Option<T>> {
        let refusal = match self.store.get(key)?.map(|bytes| parse(&bytes)).transpose() {
            Ok(value) => return Ok(value),
            Err(refusal) => refusal,
        };
        let taken = self.store.keys();
        let mut names = (1..).map(|number| format!("unreadable-{number}-{key}"));
        let aside = names.find(|name| !taken.contains(name)).unwrap_or_default();
        self.store.rename(key, &aside)?;
        self.troubles.push(format!(
            "Something stored could not be read ({refusal}). It was set aside as {aside}."
        ));
        Ok(None)
    }

    fn read_json<T: DeserializeOwned>(&mut self, key: &str) -> io::Result<Option<T>> {
        self.read(key, |bytes| {
            serde_json::from_slice(bytes).map_err(|error| Refusal(error.to_string()))
        })
    }

    fn report(&mut self, outcome: io::Result<()>) -> bool {
        let trouble = |error| {
            format!("Your work cannot be stored here: {error}. Save a preset to a file to keep it.")
        };
        outcome.map_err(|error| self.troubles.push(trouble(error))).is_ok()
    }

    /// Changes what is stored now, not our copy of it: another window may have added to it.
    fn update<T: Clone + Serialize + DeserializeOwned>(
        &mut self,
        key: &str,
        ours: T,
        change: impl Fn(&mut T),
    ) -> T {
        let stored = self.read_json(key);
        let mut value = stored.as_ref().ok().cloned().flatten().unwrap_or(ours);
        change(&mut value);
        let written =
            stored.and_then(|_| self.store.set(key, &serde_json::to_string_pretty(&value)?));
        self.report(written);
        value
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        self.update(SETTINGS, self.settings.clone(), &change);
        change(&mut self.settings);
    }

    pub fn change_progress(&mut self, change: impl Fn(&mut Progress)) {
        let mut changed = self.progress.clone();
        change(&mut changed);
        if changed != self.progress {
            self.progress = self.update(PROGRESS, changed, change);
        }
    }

    pub fn is_done(&self, lesson: &Lesson) -> bool {
        self.progress.done.contains(&lesson.address())
    }

    /// What was left on the lesson at `address`.
    pub fn work(&mut self, address: &str) -> Option<Opened> {
        self.read(&work_key(address), Opened::from_bytes).ok().flatten()
    }

    pub fn store_work(&mut self, work: &Opened) {
        let key = work_key(&work.lesson.address());
        let outcome = self.read(&key, Opened::from_bytes).and_then(|_| {
            // An untouched lesson stores nothing, so that it follows the lesson when that improves.
            match work.is_untouched() && work.lesson.own_text.is_none() {
                true => self.store.remove(&key),
                false => self.store.set(&key, &work.to_preset(Syntax::Toml)),
            }
        });
        self.report(outcome);
    }

    /// The named presets, by name.
    pub fn presets(&mut self) -> Vec<Opened> {
        let keys = self.store.keys().into_iter().filter(|key| key.starts_with(PRESET_PREFIX));
        let mut presets: Vec<Opened> =
            keys.filter_map(|key| self.read(&key, Opened::from_bytes).ok()?).collect();
        presets.sort_by_key(|preset| preset.name.as_deref().map(str::to_lowercase));
        presets
    }

    /// Returns whether it was stored.
    pub fn keep_preset(&mut self, name: &str, preset: &Opened) -> bool {
        match (Opened { name: Some(name.into()), ..preset.clone() })
            .to_openable_preset(Syntax::Toml)
        {
            Ok(text) => self.report(self.store.set(&key_for(PRESET_PREFIX, name), &text)),
            Err(refusal) => {
                self.troubles.push(refusal.0);
                false
            }
        }
    }

    /// Keeps work that is about to be replaced among the named presets, with the two before it. Returns its name.
    pub fn keep_earlier_work(&mut self, work: &Opened) -> Option<String> {
        let names = ["", " (older)", " (oldest)"]
            .map(|age| format!("Earlier work on {}{age}", work.lesson.topic));
        for pair in names.windows(2).rev() {
            if let Ok(Some(older)) =
                self.read(&key_for(PRESET_PREFIX, &pair[0]), Opened::from_bytes)
            {
                self.keep_preset(&pair[1], &older);
            }
        }
        self.keep_preset(&names[0], work).then(|| names[0].clone())
    }

    pub fn delete_preset(&mut self, name: &str) {
        let outcome = self.store.remove(&key_for(PRESET_PREFIX, name));
        self.report(outcome);
    }
}
