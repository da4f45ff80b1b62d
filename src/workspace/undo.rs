//! The steps that Undo and Redo take. They last until the app is closed; the history lasts beyond that.

use crate::document::{Document, Part};
use crate::run::Experiment;

const STEPS_MAX: usize = 200;

/// Only its parts go back.
pub(super) struct UndoStep {
    pub document: Document,
    pub parts: Vec<Part>,
    /// The autopilot can play its run again, but a person cannot. So theirs is kept when it is lost.
    pub run: Option<PlayedRun>,
}

pub(super) struct PlayedRun {
    pub recording: Experiment,
    /// Whether it was opened from outside, and so may be anyone's.
    pub is_borrowed: bool,
}

#[derive(Default)]
pub struct UndoStack {
    pub(super) done: Vec<UndoStep>,
    pub(super) undone: Vec<UndoStep>,
}

impl UndoStack {
    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn push(&mut self, step: UndoStep) {
        self.done.push(step);
        self.done.drain(..self.done.len().saturating_sub(STEPS_MAX));
        self.undone.clear();
    }

    /// Leaves out parts that another window has changed, so that Undo never takes that work away.
    pub(super) fn forget(&mut self, parts: &[Part]) {
        for steps in [&mut self.done, &mut self.undone] {
            for step in steps.iter_mut() {
                step.parts.retain(|part| !parts.contains(part));
            }
            steps.retain(|step| !step.parts.is_empty() || step.run.is_some());
        }
    }

    /// Makes the last step cover more, as its gesture goes on.
    pub(super) fn widen(&mut self, parts: Vec<Part>, run: Option<PlayedRun>) {
        if let Some(step) = self.done.last_mut() {
            step.parts.extend(parts);
            step.parts.sort();
            step.parts.dedup();
            step.run = step.run.take().or(run);
        }
    }
}
