//! A lesson's history: its versions, thinned with age.

use super::{
    Store, WorkingCopy,
    key::{Key, Kind, LessonKey, Timestamp},
    tables,
};
use crate::document::{Document, Keepsake, Preset};
use crate::lesson::Lesson;
use std::{collections::BTreeSet, sync::Arc, time::Duration};

/// So many of the newest versions are all kept.
const RECENT: usize = 30;
const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Of the versions beyond those, one is kept from each span of time. Spans grow with age.
fn span_at(age: Duration) -> Duration {
    if age < DAY {
        10 * MINUTE
    } else if age < 30 * DAY {
        DAY
    } else {
        30 * DAY
    }
}

struct Version {
    key: Key,
    preset: Arc<Preset>,
    /// Whether it holds some part's latest change, or is a named preset that was deleted or replaced.
    is_needed: bool,
}

impl Store {
    /// The versions that have been read so far, from the newest.
    pub fn history(&self, lesson: &Lesson) -> Vec<(Key, Arc<Preset>)> {
        let keys = self.keys_of(lesson).into_iter().rev();
        keys.filter_map(|key| self.versions.known(&key).cloned().map(|preset| (key, preset)))
            .collect()
    }

    fn keys_of(&self, lesson: &Lesson) -> Vec<Key> {
        self.entries.keys_of(Kind::Work(LessonKey::of(&lesson.address())))
    }

    pub fn has_read_the_history(&self, lesson: &Lesson) -> bool {
        self.keys_of(lesson).iter().all(|key| self.versions.known(key).is_some())
    }

    /// Reads at least one more version, and goes on for as long as `has_time` holds.
    pub fn read_the_history(&mut self, lesson: &Lesson, has_time: &dyn Fn() -> bool) {
        for key in self.keys_of(lesson).iter().rev() {
            if self.versions.known(key).is_none() {
                self.versions.preset(&mut self.entries, key);
                if !has_time() {
                    return;
                }
            }
        }
    }

    /// Removes the versions that are not worth their room. It waits until all that it keeps is safely stored.
    pub fn thin(&mut self, lesson: &Arc<Lesson>) {
        if self.entries.is_all_written() && self.has_read_the_history(lesson) {
            let versions = self.versions_of(lesson);
            self.entries.remove(&spare(&versions, self.now()));
            self.versions.tidy(&self.entries);
            self.remove_spare_tables(lesson, false);
        }
    }

    /// It waits until it is known which tables the stored versions need.
    fn remove_spare_tables(&mut self, lesson: &Lesson, has_asked: bool) {
        if self.has_read_the_history(lesson) {
            let history = self.history(lesson);
            let names: Vec<String> = history
                .iter()
                .map(|(_, preset)| tables::name_of(&preset.document.notebook))
                .collect();
            tables::remove_all_but(
                &mut self.entries,
                LessonKey::of(&lesson.address()),
                &names,
                has_asked,
            );
        }
    }

    /// Removes all but the present work. The user must have asked for it.
    pub fn clear_the_history(&mut self, copy: &mut WorkingCopy) {
        let lesson = copy.document().lesson.clone();
        let mut keys = self.keys_of(&lesson);
        let mut present = self.latest_keys(&lesson);
        // If the present work has not reached the storage, the last that did must stay until it has.
        if present.iter().any(|key| !self.entries.is_written(key)) {
            present.extend(keys.iter().rfind(|key| self.entries.is_written(key)).cloned());
        }
        // The rest goes first, which makes room in a storage that is full.
        keys.retain(|key| !present.contains(key));
        self.entries.remove(&keys);
        self.remove_spare_tables(&lesson, true);
        self.save_in_place_of(copy, &Vec::from_iter(present));
        self.versions.tidy(&self.entries);
    }

    /// Removes a lesson of the user's own, with all work on it.
    pub fn delete_lesson(&mut self, lesson: &Lesson) {
        self.entries.remove(&self.keys_of(lesson));
        self.versions.tidy(&self.entries);
        self.remove_spare_tables(lesson, true);
        self.list_own_lessons();
    }

    fn latest_keys(&mut self, lesson: &Arc<Lesson>) -> BTreeSet<Key> {
        let key = LessonKey::of(&lesson.address());
        let mut parts = BTreeSet::from_iter(Document::new(lesson.clone()).parts());
        // The latest scripts may declare constants that the lesson has not.
        for latest in self.versions.latest(&mut self.entries, key, &Vec::from_iter(parts.clone())) {
            parts.extend(latest.version.document.parts());
        }
        let latest = self.versions.latest(&mut self.entries, key, &Vec::from_iter(parts));
        latest.into_iter().map(|latest| latest.key).collect()
    }

    fn versions_of(&mut self, lesson: &Arc<Lesson>) -> Vec<Version> {
        let latest = self.latest_keys(lesson);
        let mut versions = Vec::new();
        for (key, preset) in self.history(lesson) {
            let stamps = self.versions.stamps(&mut self.entries, &key);
            let is_needed = latest.contains(&key) || stamps.is_none_or(|stamps| stamps.is_empty());
            versions.push(Version { key, preset, is_needed });
        }
        versions
    }
}

/// `versions` are from the newest. Only a newer copy lets an older one go, so two windows
/// that thin at once cannot each count on the copy that the other removes.
fn spare(versions: &[Version], now: Timestamp) -> Vec<Key> {
    let mut spare = Vec::new();
    let mut kept: Vec<Keepsake> = Vec::new();
    let mut spans = BTreeSet::new();
    for (place, Version { key, preset, is_needed }) in versions.iter().enumerate() {
        let span = span_at(now.since(key.time));
        let is_newest_of_its_span = spans.insert((span, u128::from(key.time.0) / span.as_millis()));
        let mut last_copies = preset.document.keepsakes();
        last_copies.retain(|keepsake| !kept.iter().rev().any(|newer| newer.contains(*keepsake)));
        if *is_needed || place < RECENT || is_newest_of_its_span || !last_copies.is_empty() {
            kept.extend(last_copies);
        } else {
            spare.push(key.clone());
        }
    }
    spare
}
