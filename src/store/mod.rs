//! What is remembered from one visit to the next. docs/your-work.md describes it for users.
//!
//! An entry is never changed. A save adds a new one, and removes any that it replaces only once it is
//! stored. So a failed save spoils nothing, and two windows need no lock: each reads what the other added.

mod backup;
mod entries;
mod history;
mod key;
mod profile;
mod tables;
mod versions;
mod working_copy;

pub use backup::{BACKUP_BYTES_MAX, is_backup};
pub use entries::{ReadTrouble, SaveTrouble};
pub use key::{Key, Timestamp};
pub use profile::{MotionChoice, Preferences, Progress, SideColumn, ThemeChoice};
pub use working_copy::{Stride, WorkingCopy};

use crate::document::{Document, Part, Preset, Syntax};
use crate::lesson::{Lesson, catalogue};
use crate::parse::Refusal;
use crate::platform::Host;
use crate::sim::number::Decimals;
use entries::Entries;
use key::{Kind, LessonKey};
use profile::{Kept, Luck};
use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};
use versions::{Stamps, Versions};

pub struct Store {
    entries: Entries,
    versions: Versions,
    preferences: Kept<Preferences>,
    progress: Kept<Progress>,
    /// The one last worked on comes first.
    own_lessons: Vec<Arc<Lesson>>,
}

impl Store {
    pub fn new(host: Host) -> Self {
        let mut store = Self {
            entries: Entries::new(host),
            versions: Versions::default(),
            preferences: Kept::default(),
            progress: Kept::default(),
            own_lessons: Vec::new(),
        };
        store.take_in_entries();
        if store.progress.value.luck.is_none() {
            store.progress.value.luck = Some(Luck { drawn: store.now(), value: store.luck() });
        }
        store
    }

    pub fn now(&self) -> Timestamp {
        self.entries.now()
    }

    pub fn luck(&mut self) -> u32 {
        self.entries.luck()
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences.value
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences.value = preferences;
    }

    /// For tables that leave the app.
    pub fn decimals(&self) -> Decimals {
        let of_the_locale =
            if self.entries.has_decimal_comma() { Decimals::Comma } else { Decimals::Point };
        self.preferences().decimals.unwrap_or(of_the_locale)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress.value
    }

    pub fn progress_mut(&mut self) -> &mut Progress {
        &mut self.progress.value
    }

    /// The seed of the student's own unknown: the one that `document` has, if it has any.
    pub fn unknowns_seed_in(&self, document: &Document) -> u64 {
        let given = &document.lesson.experiment;
        if given.hidden.is_some() && document.seed != given.seed {
            document.seed
        } else {
            self.progress().seed_for(&document.lesson)
        }
    }

    /// Takes in what other windows have stored, and says whether there was any.
    pub fn refresh(&mut self) -> bool {
        let has_changed = self.entries.look_if_changed();
        if has_changed {
            self.take_in_entries();
        }
        has_changed
    }

    /// Tries again what has failed, and says whether there is more to read than there was.
    pub fn try_again(&mut self) -> bool {
        let has_changed = self.entries.try_again();
        if has_changed {
            self.take_in_entries();
        }
        has_changed
    }

    fn take_in_entries(&mut self) {
        self.versions.tidy(&self.entries);
        self.preferences.refresh(&mut self.entries);
        self.progress.refresh(&mut self.entries);
        self.list_own_lessons();
    }

    pub fn has_unsaved_profile(&self) -> bool {
        self.preferences.is_unsaved() || self.progress.is_unsaved()
    }

    pub fn save_profile(&mut self) {
        self.preferences.save(&mut self.entries);
        self.progress.save(&mut self.entries);
    }

    /// Hands what has been saved to the storage, for as long as `has_time` holds.
    pub fn send(&mut self, has_time: &dyn Fn() -> bool) {
        self.entries.send(has_time);
    }

    pub fn has_writes_to_send(&self) -> bool {
        self.entries.has_writes_to_send()
    }

    pub fn is_all_written(&self) -> bool {
        self.entries.is_all_written()
    }

    /// Why something is in this window's memory alone, for as long as it is.
    pub fn save_trouble(&self) -> Option<&SaveTrouble> {
        self.entries.save_trouble()
    }

    /// Whether closing the window now would lose work.
    pub fn holds_failed_work(&self) -> bool {
        self.entries.holds_failed_work()
    }

    pub fn has_something_to_try_again(&self) -> bool {
        self.save_trouble().is_some() || self.entries.is_unsure()
    }

    pub fn take_read_troubles(&mut self) -> Vec<ReadTrouble> {
        std::mem::take(&mut self.entries.troubles)
    }

    pub fn own_lessons(&self) -> &[Arc<Lesson>] {
        &self.own_lessons
    }

    /// A built-in lesson, or one of the user's own.
    pub fn lesson_at(&self, address: &str) -> Result<Arc<Lesson>, Refusal> {
        match self.own_lessons.iter().find(|lesson| lesson.address() == address) {
            Some(own) => Ok(own.clone()),
            None => catalogue::find(address).cloned(),
        }
    }

    fn stored_lesson(&mut self, lesson: LessonKey) -> Option<Arc<Lesson>> {
        let latest = self.versions.latest(&mut self.entries, lesson, &[Part::Lesson]);
        latest.first().map(|latest| latest.version.document.lesson.clone())
    }

    fn list_own_lessons(&mut self) {
        static BUILT_IN: LazyLock<BTreeSet<LessonKey>> = LazyLock::new(|| {
            catalogue::all().iter().map(|lesson| LessonKey::of(&lesson.id)).collect()
        });
        let mut own = Vec::new();
        for key in self.entries.keys().iter().rev() {
            if let Kind::Work(lesson) = key.kind
                && !BUILT_IN.contains(&lesson)
                && !own.contains(&lesson)
            {
                own.push(lesson);
            }
        }
        self.own_lessons = own.into_iter().filter_map(|key| self.stored_lesson(key)).collect();
    }

    /// Named presets may hold long recordings, so they are read only when they are wanted.
    pub fn read_presets(&mut self) {
        for key in self.entries.keys_of(Kind::Preset) {
            self.versions.preset(&mut self.entries, &key);
        }
    }

    /// The named presets that have been read, by name.
    pub fn presets(&self) -> Vec<(Key, Arc<Preset>)> {
        let keys = self.entries.keys_of(Kind::Preset).into_iter();
        let mut presets: Vec<_> = keys
            .filter_map(|key| self.versions.known(&key).cloned().map(|preset| (key, preset)))
            .collect();
        presets.sort_by_key(|(_, preset)| preset.document.name.as_deref().map(str::to_lowercase));
        presets
    }

    /// One that has the same name already goes to the history.
    pub fn keep_preset(&mut self, preset: &Preset) -> Result<(), Refusal> {
        let text = preset.to_openable_text(Syntax::Toml)?;
        self.read_presets();
        for (key, kept) in self.presets() {
            if kept.document.name == preset.document.name {
                self.retire_preset(&key);
            }
        }
        self.entries.add(Kind::Preset, text, &[]);
        self.read_presets();
        Ok(())
    }

    /// Moves a named preset to its lesson's history.
    pub fn retire_preset(&mut self, key: &Key) {
        if let Some(preset) = self.versions.preset(&mut self.entries, key) {
            let preset = Preset::clone(&preset);
            self.versions.add(
                &mut self.entries,
                preset,
                &Stamps::default(),
                std::slice::from_ref(key),
            );
        }
    }

    /// The entries that could not be read.
    pub fn set_aside(&self) -> Vec<Key> {
        self.entries.keys_of(Kind::SetAside)
    }

    pub fn bytes_of(&self, key: &Key) -> Result<Vec<u8>, Refusal> {
        let bytes =
            self.entries.bytes(key).map_err(|error| Refusal::CannotRead(error.to_string()))?;
        bytes.ok_or_else(|| Refusal::CannotRead(std::io::ErrorKind::NotFound.to_string()))
    }

    pub fn delete_set_aside(&mut self, key: Key) {
        self.entries.remove(&[key]);
    }
}
