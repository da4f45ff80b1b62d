//! A lesson being worked on: its document, the run that follows that, and what is being worked out from it.

use super::{
    command::News,
    edit::{Edit, Gesture},
    lab::Lab,
    marking::Marking,
    pins::Pins,
    sweeps::Sweeps,
    undo::{PlayedRun, UndoStack, UndoStep},
};
use crate::document::{Answers, Control, Document, Part, Preset};
use crate::lesson::{Lesson, prose::Readings};
use crate::measure::{plot::Plot, sweep::SweepJob, tune::TuneJob};
use crate::parse::Refusal;
use crate::run::{Board, Job, Playback, Run, Setting, ending::Ending};
use crate::sim::ConstantId;
use crate::store::{Store, Stride, Timestamp, WorkingCopy};
use std::{collections::BTreeMap, sync::Arc, time::Duration};

/// Nudges and brush strokes that follow each other this closely leave one version between them.
const DRAG_PAUSE: Duration = Duration::from_secs(3);

pub struct Desk {
    pub(super) copy: WorkingCopy,
    pub(super) playback: Playback,
    pub(super) undo: UndoStack,
    /// The one that is under way.
    gesture: Option<Gesture>,
    /// The last edit's gesture, if that was a drag, and when it was.
    last_drag: Option<(Gesture, Timestamp)>,
    /// Whether the run's recording, if it has one, was opened from outside.
    pub(super) borrows_recording: bool,
    /// Whether a recording was opened whose end has not been reached yet.
    pub(super) awaits_ending: bool,
    /// The lesson's, those that were added, and one for each value that a script plots.
    plots: Vec<Plot>,
    /// Each with what its text gave it, and what it was set to.
    gone_sliders: BTreeMap<ConstantId, (Option<Setting>, Setting)>,
    pub(super) sweeps: Sweeps,
    pub(super) pins: Pins,
    pub(super) lab: Lab,
    /// The last search. The document may have changed since.
    pub(super) tuning: Option<TuneJob>,
    /// One for each set-up that is being compared.
    pub(super) compared: Vec<SweepJob>,
    pub(super) marking: Option<Marking>,
    pub(super) news: Vec<News>,
}

impl Desk {
    pub(super) fn new(copy: WorkingCopy, undo: UndoStack) -> Self {
        let document = copy.document();
        let plots = document.all_plots();
        let run = Run::new(document.experiment(), Plot::watched(&plots));
        let mut pins = Pins::default();
        pins.follow(&document.pins, &plots, &run);
        Self {
            lab: Lab::new(document),
            playback: Playback::new(run, document.lesson.pace),
            copy,
            undo,
            gesture: None,
            last_drag: None,
            borrows_recording: false,
            awaits_ending: false,
            plots,
            gone_sliders: BTreeMap::new(),
            sweeps: Sweeps::default(),
            pins,
            tuning: None,
            compared: Vec::new(),
            marking: None,
            news: Vec::new(),
        }
    }

    pub fn document(&self) -> &Document {
        self.copy.document()
    }

    pub fn lesson(&self) -> &Arc<Lesson> {
        &self.document().lesson
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn boards(&self) -> &[Board] {
        self.playback.boards()
    }

    /// For the live values in its lesson's words.
    pub fn readings(&self) -> Readings<'_> {
        Readings { given: &self.lesson().experiment, boards: self.boards() }
    }

    pub fn undo_stack(&self) -> &UndoStack {
        &self.undo
    }

    pub fn plots(&self) -> &[Plot] {
        &self.plots
    }

    pub fn sweeps(&self) -> &Sweeps {
        &self.sweeps
    }

    pub fn lab(&self) -> &Lab {
        &self.lab
    }

    pub fn pins(&self) -> &Pins {
        &self.pins
    }

    pub fn tuning(&self) -> Option<&TuneJob> {
        self.tuning.as_ref()
    }

    pub fn compared(&self) -> &[SweepJob] {
        &self.compared
    }

    /// What is being worked out. What the user is waiting for comes first.
    pub(super) fn jobs(&mut self) -> Vec<&mut dyn Job> {
        let mut jobs: Vec<&mut dyn Job> = Vec::new();
        if let Some(Marking { attempt: Ok(attempt), .. }) = &mut self.marking {
            jobs.push(attempt);
        }
        jobs.push(&mut self.lab);
        jobs.push(&mut self.pins);
        // These take every core, so they take turns.
        if let Some(tuning) = self.tuning.as_mut().filter(|job| !job.is_done()) {
            self.sweeps.pause();
            jobs.push(tuning);
        } else if let Some(compared) = self.compared.iter_mut().find(|job| !job.is_done()) {
            self.sweeps.pause();
            jobs.push(compared);
        } else {
            jobs.push(&mut self.sweeps);
        }
        jobs
    }

    pub(super) fn has_jobs(&self) -> bool {
        let is_marking =
            |marking: &Marking| marking.attempt.as_ref().is_ok_and(|each| !each.is_done());
        self.marking.as_ref().is_some_and(is_marking)
            || !self.lab.is_done()
            || !self.pins.is_done()
            || self.tuning.as_ref().is_some_and(|job| !job.is_done())
            || self.compared.iter().any(|job| !job.is_done())
            || !self.sweeps.is_done()
    }

    pub fn marking(&self) -> Option<&Marking> {
        self.marking.as_ref()
    }

    pub fn offers(&self, control: Control) -> bool {
        self.document().offers(control)
    }

    pub fn is_in_a_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// What saving, copying or keeping gives.
    pub fn preset(&self, with_run: bool) -> Preset {
        let recording = with_run.then(|| self.playback.run.recording_to_keep());
        Preset { document: self.document().clone(), recording }.to_hand_out()
    }

    pub(super) fn edit(&mut self, edit: &Edit, store: &mut Store) -> Result<(), Refusal> {
        let mut new = edit.applied_to(self.document(), self.boards())?;
        if matches!(edit, Edit::Type(..)) {
            self.keep_sliders_through(&mut new);
        }
        if edit.is_sweeping() && self.document().loses_work_to(&new) {
            self.news.push(News::Replaced);
        }
        if edit.starts_afresh() {
            self.start_afresh(new.into(), store);
            return Ok(());
        }
        let parts = self.document().differences(&new);
        if parts.is_empty() {
            return Ok(());
        }

        let gesture = edit.gesture();
        let goes_on =
            gesture.is_some() && gesture == self.gesture && !edit.wipes_text_of(self.document());
        let run = self.run_lost_to(&new);
        let begins = gesture.is_none() || gesture != self.gesture;
        if begins && parts.iter().any(|part| matches!(part, Part::Setting(_))) {
            self.playback.keep_ghosts();
        }
        if goes_on {
            self.undo.widen(parts, run);
        } else {
            self.undo.push(UndoStep { document: self.document().clone(), parts, run });
        }
        let drags_on = self.last_drag.is_some_and(|(last, when)| {
            Some(last) == gesture && store.now().since(when) < DRAG_PAUSE
        });
        self.change(
            new,
            if goes_on || drags_on { Stride::SameStep } else { Stride::NewStep },
            store,
        );
        self.gesture = gesture;
        if let Some(drag @ Gesture::Dragging(..)) = gesture {
            self.last_drag = Some((drag, store.now()));
        }
        Ok(())
    }

    /// A slider whose line is gone for a moment, as behind a `//`, comes back with the value that it had.
    fn keep_sliders_through(&mut self, new: &mut Document) {
        let old = &self.copy.document().settings;
        for (id, setting) in old.constants().filter(|(id, _)| !new.settings.has(*id)) {
            self.gone_sliders.insert(id, (old.in_the_text(id).cloned(), setting.clone()));
        }
        for (id, (written, setting)) in &self.gone_sliders {
            if !old.has(*id) && new.settings.in_the_text(*id) == written.as_ref() {
                new.settings.put(*id, setting.clone());
            }
        }
    }

    /// Puts a preset of the same lesson, or of another edition of it, in the document's place.
    pub(super) fn open(&mut self, mut preset: Preset, store: &mut Store) {
        let given = &preset.document.lesson.experiment;
        // A preset with the lesson's own seed leaves each student their unknown.
        if given.hidden.is_some() && preset.document.seed == given.seed {
            let mut experiment = preset.experiment();
            experiment.seed = store.unknowns_seed_in(self.document());
            preset.set_experiment(experiment);
        }
        if preset.document.answers == Answers::default() && preset.document.lesson == *self.lesson()
        {
            preset.document.answers = self.document().answers.clone();
        }
        if self.document().loses_work_to(&preset.document) {
            self.news.push(News::Replaced);
        }
        self.start_afresh(preset, store);
    }

    fn start_afresh(&mut self, preset: Preset, store: &mut Store) {
        let parts = self.document().differences(&preset.document);
        let run = self.played_run();
        if !parts.is_empty() || run.is_some() {
            self.undo.push(UndoStep { document: self.document().clone(), parts, run });
        }
        self.borrows_recording = preset.recording.is_some();
        self.awaits_ending = self.borrows_recording;
        if preset.recording.as_ref().is_some_and(|recording| recording.ending.is_empty()) {
            self.news.push(News::Ending(Ending::Unknown));
        }
        self.playback.start(preset.experiment());
        self.playback.clock.is_paused = false;
        self.change(preset.document, Stride::NewStep, store);
    }

    /// Takes another edition of its lesson, and keeps the run and the user's own changes.
    pub(super) fn take_edition(&mut self, lesson: &Arc<Lesson>, store: &mut Store) {
        if lesson == self.lesson() {
            return;
        }
        let mut new = self.document().under(lesson);
        if lesson.experiment.hidden.is_some() {
            new.seed = store.unknowns_seed_in(self.document());
        }
        let run = self.run_lost_to(&new);
        let parts = self.document().differences(&new);
        self.undo.push(UndoStep { document: self.document().clone(), parts, run });
        self.change(new, Stride::NewStep, store);
    }

    /// Takes in what other windows have changed.
    pub(super) fn merge(&mut self, store: &mut Store) {
        let lesson = self.lesson().clone();
        let parts = store.merge_into(&mut self.copy);
        if !parts.is_empty() {
            if self.playback.drops_input_for(&self.document().experiment()) {
                self.keep_played_run();
            }
            self.undo.forget(&parts);
            self.follow_document(&lesson);
            self.news.push(News::Merged(parts));
        }
    }

    pub(super) fn show_plots(&mut self, shown: Vec<Plot>) {
        self.sweeps.show(shown, &self.plots, self.copy.document());
    }

    pub(super) fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub(super) fn undo(&mut self, store: &mut Store) {
        if let Some(step) = self.undo.done.pop() {
            let way_back = self.take_step(step, store);
            self.undo.undone.push(way_back);
        }
    }

    pub(super) fn redo(&mut self, store: &mut Store) {
        if let Some(step) = self.undo.undone.pop() {
            let way_back = self.take_step(step, store);
            self.undo.done.push(way_back);
        }
    }

    /// Keeps the run going if it can, and returns the step that leads back.
    fn take_step(&mut self, step: UndoStep, store: &mut Store) -> UndoStep {
        let left = self.document().clone();
        let mut new = left.clone();
        new.take_from(&step.document, &step.parts);
        let loses_run = step.run.is_some() || self.playback.drops_input_for(&new.experiment());
        let run = if loses_run { self.played_run() } else { None };
        if let Some(PlayedRun { recording, is_borrowed }) = step.run {
            self.borrows_recording = is_borrowed;
            self.playback.start(recording);
            self.playback.clock.is_paused = true;
            self.playback.seek(self.playback.end());
        }
        self.playback.forget_ghosts();
        self.change(new, Stride::NewStep, store);
        UndoStep { document: left, parts: step.parts, run }
    }

    /// The run, if a person has played in it.
    fn played_run(&self) -> Option<PlayedRun> {
        let run = &self.playback.run;
        let played = || PlayedRun { recording: run.recording(), is_borrowed: self.is_borrowed() };
        run.experiment().has_input().then(played)
    }

    /// The played run, if changing to `new` would drop any of its input.
    fn run_lost_to(&self, new: &Document) -> Option<PlayedRun> {
        if self.playback.drops_input_for(&new.experiment()) { self.played_run() } else { None }
    }

    /// Lets Undo bring back a run that is about to be lost.
    pub(super) fn keep_played_run(&mut self) {
        if let Some(run) = self.played_run() {
            self.undo.push(UndoStep {
                document: self.document().clone(),
                parts: Vec::new(),
                run: Some(run),
            });
            self.end_gesture();
        }
    }

    /// Every change of the document comes through here.
    pub(super) fn change(&mut self, document: Document, stride: Stride, store: &mut Store) {
        let lesson = self.lesson().clone();
        store.change(&mut self.copy, document, stride);
        self.follow_document(&lesson);
    }

    fn follow_document(&mut self, lesson_before: &Lesson) {
        let document = self.copy.document();
        self.gesture = None;
        self.last_drag = None;
        self.playback.follow(document.experiment());
        if document.lesson.pace != lesson_before.pace {
            self.playback.clock.pace = document.lesson.pace;
        }
        self.plots = document.all_plots();
        self.playback.watch(Plot::watched(&self.plots));
        self.sweeps.follow(&self.plots, document);
        self.lab.follow(document);
        self.pins.follow(&document.pins, &self.plots, &self.playback.run);
        self.marking.take_if(|marking| !marking.is_of(document));
    }
}
