//! The document that a window has open, and how its changes become versions.

use super::{
    Store,
    key::{Key, LessonKey, Timestamp},
    versions::Stamps,
};
use crate::document::{Document, Part};
use crate::lesson::Lesson;
use std::{sync::Arc, time::Duration};

/// Even one long spell of typing leaves a version this often.
const VERSION_SPAN: Duration = Duration::from_secs(5 * 60);

pub struct WorkingCopy {
    document: Document,
    stamps: Stamps,
    is_unsaved: bool,
    /// The version that the step in hand has been saved as so far.
    step_version: Option<Key>,
    step_began: Timestamp,
}

/// How a change stands to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// What was there before stays in the history.
    NewStep,
    /// It goes on with the same drag or the same typing.
    SameStep,
}

impl WorkingCopy {
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }
}

impl Store {
    /// The work that was left on the lesson at this one's address, which may be on another edition of it.
    pub fn check_out(&mut self, lesson: &Arc<Lesson>) -> WorkingCopy {
        let stored = self.stored_lesson(LessonKey::of(&lesson.address()));
        let mut document = Document::new(stored.unwrap_or_else(|| lesson.clone()));
        if document.lesson.experiment.hidden.is_some() {
            document.seed = self.unknowns_seed_in(&document);
        }
        let mut copy = WorkingCopy {
            document,
            stamps: Stamps::default(),
            is_unsaved: false,
            step_version: None,
            step_began: Timestamp::default(),
        };
        self.merge_into(&mut copy);
        // A lesson that is not built in can only be found again by way of its stored work.
        if !lesson.is_built_in() && copy.stamps.of(Part::Lesson).is_none() {
            copy.stamps.set(Part::Lesson, self.now());
            copy.is_unsaved = true;
            self.save_copy(&mut copy);
        }
        copy
    }

    pub fn change(&mut self, copy: &mut WorkingCopy, document: Document, stride: Stride) {
        let parts = document.with_ties(&copy.document.differences(&document));
        if parts.is_empty() {
            return;
        }
        let now = self.now();
        if stride == Stride::NewStep || now.since(copy.step_began) > VERSION_SPAN {
            self.save_copy(copy);
            copy.step_version = None;
            copy.step_began = now;
        }
        // A change comes after those that it was made on top of, whatever the clocks say.
        let seen = parts.iter().filter_map(|part| copy.stamps.of(*part)).max().unwrap_or_default();
        for part in parts {
            copy.stamps.set(part, now.max(Timestamp(seen.0 + 1)));
        }
        // From the first change on, the unknown is this document's own.
        if document.lesson.experiment.hidden.is_some() && copy.stamps.of(Part::Seed).is_none() {
            copy.stamps.set(Part::Seed, Stamps::EARLIEST);
        }
        copy.stamps.keep_only(&document.parts());
        copy.document = document;
        copy.is_unsaved = true;
    }

    pub fn save_copy(&mut self, copy: &mut WorkingCopy) {
        if !copy.is_unsaved {
            return;
        }
        let preset = copy.document.clone().into();
        let key = self.versions.add(
            &mut self.entries,
            preset,
            &copy.stamps,
            copy.step_version.as_slice(),
        );
        copy.step_version = Some(key);
        copy.is_unsaved = false;
        self.list_own_lessons();
    }

    /// Saves it as one version that takes the place of `others`.
    pub(super) fn save_in_place_of(&mut self, copy: &mut WorkingCopy, others: &[Key]) {
        if copy.stamps.is_empty() {
            self.entries.remove(others);
        } else {
            self.versions.add(
                &mut self.entries,
                copy.document.clone().into(),
                &copy.stamps,
                others,
            );
        }
        copy.step_version = None;
    }

    /// Takes in the parts that were changed later in another window, and returns those that differed.
    /// What this window had there stays in the history.
    pub fn merge_into(&mut self, copy: &mut WorkingCopy) -> Vec<Part> {
        self.save_copy(copy);
        let parts = copy.document.parts();
        let mut taken = self.merge_parts(copy, &parts);
        // A script that has been taken in may have brought constants with it.
        let mut brought = copy.document.parts();
        brought.retain(|part| !parts.contains(part));
        if !brought.is_empty() {
            taken.extend(self.merge_parts(copy, &brought));
        }
        taken
    }

    fn merge_parts(&mut self, copy: &mut WorkingCopy, parts: &[Part]) -> Vec<Part> {
        let lesson = LessonKey::of(&copy.document.lesson.address());
        let mut taken = Vec::new();
        let changes = self.versions.latest(&mut self.entries, lesson, parts);
        // If the storage has been cleared, this window holds the last copy.
        if changes.is_empty() && parts.iter().any(|part| copy.stamps.of(*part).is_some()) {
            copy.is_unsaved = true;
        }
        for latest in changes {
            if Some(latest.stamp) < copy.stamps.of(latest.part) {
                continue;
            }
            copy.stamps.set(latest.part, latest.stamp);
            if !copy.document.agrees_on(latest.part, &latest.version.document) {
                if latest.part == Part::Lesson {
                    copy.document = copy.document.under(&latest.version.document.lesson);
                }
                copy.document.take_from(&latest.version.document, &[latest.part]);
                copy.step_version = None;
                taken.push(latest.part);
            }
        }
        taken
    }
}
