//! Undo and redo.

use super::Bench;
use crate::lesson::Opened;

const UNDO_MAX: usize = 200;

struct Kept {
    work: Opened,
    is_borrowed: bool,
}

#[derive(Default)]
pub struct Edits {
    undo: Vec<Kept>,
    redo: Vec<Kept>,
    /// The constant being dragged or typed: all of one gesture is undone together.
    pub(super) gesture: Option<usize>,
}

impl Edits {
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }
}

impl Bench {
    pub(super) fn remember(&mut self, work: Opened) {
        let is_borrowed = self.is_borrowed();
        let Edits { undo, redo, .. } = &mut self.edits;
        undo.push(Kept { work, is_borrowed });
        undo.drain(..undo.len().saturating_sub(UNDO_MAX));
        redo.clear();
    }

    pub fn undo(&mut self) {
        if let Some(kept) = self.edits.undo.pop() {
            let left = self.swap_for(kept);
            self.edits.redo.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(kept) = self.edits.redo.pop() {
            let left = self.swap_for(kept);
            self.edits.undo.push(left);
        }
    }

    fn swap_for(&mut self, Kept { work, is_borrowed }: Kept) -> Kept {
        let was_borrowed = self.is_borrowed();
        if work.experiment.recorded.is_some() {
            self.borrows_recording = is_borrowed;
        }
        Kept { work: self.go_to(work), is_borrowed: was_borrowed }
    }

    /// Keeps the run going if it can, and returns what it leaves.
    pub(super) fn go_to(&mut self, work: Opened) -> Opened {
        let left =
            if work.experiment.recorded.is_some() { self.work_and_play() } else { self.work() };
        if let Some(end) = work.experiment.recorded {
            self.player.start(work.experiment.clone());
            self.player.clock.is_paused = true;
            self.player.seek(end);
        } else if (work.experiment.seed, work.experiment.is_paired)
            == (left.experiment.seed, left.experiment.is_paired)
        {
            self.player.forget_ghosts();
            for (index, setting) in work.experiment.settings.iter().enumerate() {
                self.player.set(index, setting.clone());
            }
        } else {
            self.player.start(work.experiment.clone());
        }
        self.take_all_but_the_experiment(work);
        self.edits.end_gesture();
        self.is_unsaved = true;
        left
    }
}
