//! The stored versions of the work on each lesson.
//!
//! A version is an ordinary preset that ends in a table `[stored]`, which says when each of its parts was
//! last changed. The work on a lesson is made of each part's latest change, in whichever version that is.

use super::{
    entries::Entries,
    key::{Key, Kind, LessonKey, Timestamp},
    tables,
};
use crate::document::{Document, Part, Preset, Syntax};
use crate::measure::notebook::Notebook;
use crate::parse::{Refusal, text};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// The store's format. Format 1 had one entry for each lesson, with no `[stored]`.
pub(super) const FORMAT: u64 = 2;
const HEADING: &str = "\n[stored]\n";

/// When each part was last changed, by the parts' keys. A part that never was follows its lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamps(BTreeMap<String, Timestamp>);

#[derive(Serialize, Deserialize)]
struct StoredTable {
    format: u64,
    /// The name of the table that holds the notebook's rows, if they are many.
    rows_in: Option<String>,
    #[serde(flatten)]
    stamps: Stamps,
}

/// Entries never change, so each is parsed once.
#[derive(Default)]
pub(super) struct Versions {
    stamps: BTreeMap<Key, Arc<Stamps>>,
    presets: BTreeMap<Key, Arc<Preset>>,
}

/// The latest change of one part.
pub(super) struct Latest {
    pub part: Part,
    pub stamp: Timestamp,
    pub key: Key,
    pub version: Arc<Preset>,
}

impl Stamps {
    /// Of a change that any other comes after.
    pub const EARLIEST: Timestamp = Timestamp(1);

    pub fn of(&self, part: Part) -> Option<Timestamp> {
        self.0.get(&part.key()).copied()
    }

    pub fn set(&mut self, part: Part, stamp: Timestamp) {
        self.0.insert(part.key(), stamp);
    }

    /// A slider that is renamed key by key would leave a stamp for each of its names.
    pub fn keep_only(&mut self, parts: &[Part]) {
        let keys: Vec<String> = parts.iter().map(|part| part.key()).collect();
        self.0.retain(|key, _| keys.contains(key));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// For work of format 1: all that differs from its lesson was changed long ago.
    fn of_undated(document: &Document) -> Self {
        let mut parts = document.differences(&Document::new(document.lesson.clone()));
        parts.extend((!document.lesson.is_built_in()).then_some(Part::Lesson));
        let mut stamps = Self::default();
        for part in document.with_ties(&parts) {
            stamps.set(part, Timestamp(Self::EARLIEST.0 + 1));
        }
        stamps
    }
}

impl Versions {
    pub fn add(
        &mut self,
        entries: &mut Entries,
        preset: Preset,
        stamps: &Stamps,
        replaces: &[Key],
    ) -> Key {
        let lesson = LessonKey::of(&preset.document.lesson.address());
        let mut written = preset.clone();
        let notebook = &preset.document.notebook;
        let rows_in = notebook.is_long().then(|| tables::name_of(notebook));
        if rows_in.is_some() {
            tables::store(entries, lesson, notebook);
            written.document.notebook = notebook.first_row();
        }
        let table =
            toml::to_string(&StoredTable { format: FORMAT, rows_in, stamps: stamps.clone() });
        let text =
            [&written.to_text(Syntax::Toml), HEADING, &table.expect("it is plain data")].concat();
        let key = entries.add(Kind::Work(lesson), text, replaces);
        for old in replaces {
            self.stamps.remove(old);
            self.presets.remove(old);
        }
        self.stamps.insert(key.clone(), stamps.clone().into());
        self.presets.insert(key.clone(), preset.into());
        key
    }

    /// Forgets the entries that have gone.
    pub fn tidy(&mut self, entries: &Entries) {
        self.stamps.retain(|key, _| entries.keys().contains(key));
        self.presets.retain(|key, _| entries.keys().contains(key));
    }

    /// A version or a named preset, if it has been read.
    pub fn known(&self, key: &Key) -> Option<&Arc<Preset>> {
        self.presets.get(key)
    }

    pub fn preset(&mut self, entries: &mut Entries, key: &Key) -> Option<Arc<Preset>> {
        if !self.presets.contains_key(key) {
            let (mut preset, rows_in) =
                entries.read(key, |text| Ok((parse_preset(text, key.kind)?, rows_in(text))))?;
            if let (Some(name), Kind::Work(lesson)) = (rows_in, key.kind)
                && let Err(refusal) =
                    self.fill(entries, lesson, &name, &mut preset.document.notebook)
            {
                // Its first row must not pass for the whole, so it is set aside, unless the storage may yet answer.
                if !entries.is_unsure() {
                    entries.read::<()>(key, |_| Err(refusal));
                }
                return None;
            }
            self.presets.insert(key.clone(), preset.into());
        }
        self.known(key).cloned()
    }

    /// Versions with the same rows share them.
    fn fill(
        &self,
        entries: &mut Entries,
        lesson: LessonKey,
        name: &str,
        notebook: &mut Notebook,
    ) -> Result<(), Refusal> {
        let known = self.presets.values().map(|preset| &preset.document.notebook);
        if known
            .filter(|known| tables::name_of(known) == name)
            .any(|known| notebook.share_rows_with(known))
        {
            return Ok(());
        }
        *notebook = notebook.emptied();
        tables::read(entries, lesson, name, notebook)
    }

    /// Only the end of a version is parsed for these, so a long history does not slow the opening of its lesson.
    pub fn stamps(&mut self, entries: &mut Entries, key: &Key) -> Option<Arc<Stamps>> {
        if !self.stamps.contains_key(key) {
            let stamps = entries.read(key, |text| match text.rsplit_once(HEADING) {
                Some((_, table)) if key.time != Timestamp::default() => parse_stamps(table),
                _ => Ok(Stamps::of_undated(&parse_preset(text, key.kind)?.document)),
            })?;
            self.stamps.insert(key.clone(), stamps.into());
        }
        self.stamps.get(key).cloned()
    }

    /// The latest change of each of `parts` that has had one.
    pub fn latest(
        &mut self,
        entries: &mut Entries,
        lesson: LessonKey,
        parts: &[Part],
    ) -> Vec<Latest> {
        let mut all = Vec::new();
        for key in entries.keys_of(Kind::Work(lesson)) {
            all.extend(self.stamps(entries, &key).map(|stamps| (key, stamps)));
        }
        let mut latest = Vec::new();
        for part in parts {
            let name = part.key();
            loop {
                let changes =
                    all.iter().filter_map(|(key, stamps)| Some((*stamps.0.get(&name)?, key)));
                let Some((stamp, key)) = changes.max() else { break };
                let key = key.clone();
                if let Some(version) = self.preset(entries, &key) {
                    latest.push(Latest { part: *part, stamp, key, version });
                    break;
                }
                // It cannot be read, so the change before it holds.
                all.retain(|(each, _)| *each != key);
            }
        }
        latest
    }
}

fn rows_in(version: &str) -> Option<String> {
    text::from_toml::<StoredTable>(version.rsplit_once(HEADING)?.1).ok()?.rows_in
}

fn parse_stamps(table: &str) -> Result<Stamps, Refusal> {
    let StoredTable { format, stamps, .. } = text::from_toml(table)?;
    if format > FORMAT {
        return Err(Refusal::NewerFormat { found: format as f64, newest: FORMAT });
    }
    Ok(stamps)
}

/// A version that lies under another lesson's key would mix two games' constants.
fn parse_preset(text: &str, kind: Kind) -> Result<Preset, Refusal> {
    let preset = Preset::parse(text)?;
    let address = preset.document.lesson.address();
    match kind {
        Kind::Work(lesson) if lesson != LessonKey::of(&address) => Err(Refusal::Misfiled(address)),
        _ => Ok(preset),
    }
}
