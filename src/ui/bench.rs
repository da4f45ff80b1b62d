//! A lesson being worked on: its run, its clock, and the edits that can be undone.

use crate::lab::{Experiment, Run, Setting, Side, chart::PlotSpec, clock::Clock};
use crate::lesson::{Lesson, Opened};
use crate::sim::{Overlays, Tone};
use std::{sync::Arc, time::Duration};
use web_time::Instant;

const UNDO_MAX: usize = 200;
/// The most of a frame that simulating may take.
const FRAME_BUDGET: Duration = Duration::from_millis(12);

pub struct Bench {
    pub lesson: Arc<Lesson>,
    pub run: Run,
    pub clock: Clock,
    pub overlays: Overlays,
    /// Of the preset that was opened, if one was.
    pub name: Option<String>,
    pub note: Option<String>,
    pub edits: Edits,
    /// Whether it has changed since it was last stored.
    pub is_unsaved: bool,
    /// Whether the user has done more than watch.
    pub is_engaged: bool,
    /// The highest score of this visit.
    pub best: Option<f64>,
}

#[derive(Default)]
pub struct Edits {
    undo: Vec<Opened>,
    redo: Vec<Opened>,
    /// The constant being dragged or typed: all of one gesture is undone together.
    gesture: Option<usize>,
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
    pub fn new(Opened { lesson, experiment, name, note }: Opened, edits: Edits) -> Self {
        let mut watched: Vec<usize> = lesson.plots.iter().flat_map(PlotSpec::watched).collect();
        watched.sort_unstable();
        watched.dedup();
        Self {
            run: Run::new(experiment, watched),
            clock: Clock::new(lesson.pace),
            overlays: lesson.overlays.clone(),
            lesson,
            name,
            note,
            edits,
            is_unsaved: false,
            is_engaged: false,
            best: None,
        }
    }

    /// What a preset saved now would hold.
    pub fn work(&self) -> Opened {
        let (name, note) = (self.name.clone(), self.note.clone());
        Opened { lesson: self.lesson.clone(), experiment: self.run.as_it_stands(), name, note }
    }

    fn before_edit(&mut self, gesture: Option<usize>) {
        if gesture.is_none() || gesture != self.edits.gesture {
            let work = self.work();
            let undo = &mut self.edits.undo;
            undo.push(work);
            undo.drain(..undo.len().saturating_sub(UNDO_MAX));
        }
        self.edits.gesture = gesture;
        self.edits.redo.clear();
        (self.is_unsaved, self.is_engaged) = (true, true);
    }

    pub fn set(&mut self, constant: usize, setting: Setting) {
        if self.run.settings()[constant] != setting {
            self.before_edit(Some(constant));
            self.run.set(constant, setting);
        }
    }

    /// Starts another experiment on the same lesson.
    pub fn start(&mut self, experiment: Experiment) {
        self.open(Opened { experiment, ..Opened::lesson(self.lesson.clone()) });
    }

    pub fn open(&mut self, opened: Opened) {
        self.before_edit(None);
        (self.name, self.note) = (opened.name, opened.note);
        self.run.start(opened.experiment);
        self.clock.is_paused = false;
    }

    /// Lets a frame's time pass, and returns what board A sounded in it.
    pub fn advance(&mut self, frame_seconds: f64) -> Vec<Tone> {
        let (start, mut tones) = (Instant::now(), Vec::new());
        self.clock.frame(
            &mut self.run,
            frame_seconds,
            || start.elapsed() < FRAME_BUDGET,
            |board, event| {
                tones.extend(event.tone.filter(|_| board.side == Side::A));
            },
        );
        let score = self.lesson.best.and_then(|probe| self.run.boards()[0].game.probe(probe));
        if score > self.best.or(Some(0.0)) {
            self.best = score;
        }
        tones
    }

    pub fn step_by(&mut self, steps: i64) {
        self.clock.is_paused = true;
        self.run.step_by(steps);
    }

    pub fn restart(&mut self) {
        self.run.start(self.run.as_it_stands());
    }

    pub fn undo(&mut self) {
        if let Some(work) = self.edits.undo.pop() {
            let left = self.go_to(work);
            self.edits.redo.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(work) = self.edits.redo.pop() {
            let left = self.go_to(work);
            self.edits.undo.push(left);
        }
    }

    /// Keeps the run going if it can, and returns what it leaves.
    fn go_to(&mut self, work: Opened) -> Opened {
        let left = self.work();
        if work.experiment.seed == left.experiment.seed {
            for (index, setting) in work.experiment.settings.into_iter().enumerate() {
                self.run.set(index, setting);
            }
        } else {
            self.run.start(work.experiment);
        }
        (self.name, self.note) = (work.name, work.note);
        self.edits.end_gesture();
        self.is_unsaved = true;
        left
    }
}
