//! All that the app does, with no window: the document, its playback and its history.
//!
//! It is changed only by [`Workspace::apply`], and moves on only in [`Workspace::frame`].

mod command;
mod desk;
mod edit;
mod export;
mod lab;
mod marking;
mod pins;
mod playing;
mod sweeps;
mod undo;

pub use command::{Command, News, Play, StoreCommand, Transport};
pub use desk::Desk;
pub use edit::{Edit, NotebookEdit};
pub use marking::{Marking, exercise_script};
pub use sweeps::PlotSweep;

use crate::document::{Document, Target};
use crate::lesson::Lesson;
use crate::measure::{
    notebook::Recording,
    sweep::SweepJob,
    tune::{MatchJob, TuneJob},
};
use crate::parse::Refusal;
use crate::platform::Host;
use crate::run::{Job, Side, job::budget};
use crate::sim::{RuleId, Tone};
use crate::store::{Store, Stride};
use export::TableExport;
use std::{collections::BTreeMap, sync::Arc};
use undo::UndoStack;

/// The most of a frame that the run and all jobs may take together, in milliseconds.
const FRAME_BUDGET: u64 = 12;

pub struct Workspace {
    store: Store,
    desk: Option<Desk>,
    /// Those of the lessons that were left, by address, each with its document as it was then.
    undo_stacks: BTreeMap<String, (UndoStack, Document)>,
    export: Option<TableExport>,
    /// Whether the open lesson has had versions added since its history was last read and thinned.
    has_history_to_review: bool,
    news: Vec<News>,
}

impl Workspace {
    pub fn new(host: Host) -> Self {
        Self {
            store: Store::new(host),
            desk: None,
            undo_stacks: BTreeMap::new(),
            export: None,
            has_history_to_review: false,
            news: Vec::new(),
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The lesson that is open, if one is.
    pub fn desk(&self) -> Option<&Desk> {
        self.desk.as_ref()
    }

    /// How far the table being exported has got, from 0 to 1.
    pub fn export_progress(&self) -> Option<f64> {
        self.export.as_ref().map(TableExport::progress)
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.store.has_unsaved_profile() || self.desk().is_some_and(|desk| desk.copy.is_unsaved())
    }

    /// Whether more frames would get anything done, other than letting time pass.
    pub fn is_busy(&self) -> bool {
        let desk_is_busy = |desk: &Desk| {
            desk.playback.progress().is_some()
                || desk.has_jobs()
                || self.has_history_to_review && !self.store.has_read_the_history(desk.lesson())
        };
        self.export.is_some()
            || self.store.has_writes_to_send()
            || self.desk().is_some_and(desk_is_busy)
    }

    /// What has happened since this was last called.
    pub fn take_news(&mut self) -> Vec<News> {
        let mut news = std::mem::take(&mut self.news);
        if let Some(desk) = &mut self.desk {
            news.append(&mut desk.news);
        }
        news.extend(self.store.take_read_troubles().into_iter().map(News::ReadTrouble));
        news
    }

    /// A command that is refused changes nothing. One that needs a lesson does nothing without one.
    pub fn apply(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Open(Target::Lesson(lesson)) => {
                let (desk, store) = self.visit(&lesson);
                desk.take_edition(&lesson, store);
            }
            Command::Open(Target::World { lesson, text }) => {
                let (desk, store) = self.visit(&lesson);
                // A file with a mistake has no edition of its own, so the last good text runs on.
                if lesson.experiment.has_scripts() {
                    desk.take_edition(&lesson, store);
                }
                desk.edit(&Edit::ReplaceScript(RuleId::WORLD, None, Some(text)), store)?;
            }
            Command::Open(Target::Preset(preset)) => {
                let (desk, store) = self.visit(&preset.document.lesson);
                desk.open(*preset, store);
                mark_done(desk, store);
            }
            Command::NewWorld => {
                let lesson = self.blank_world()?;
                self.visit(&lesson.into());
            }
            Command::Close => self.close(),
            Command::CancelExport => self.export = None,
            Command::Store(command) => self.apply_to_store(command)?,
            command => self.apply_to_desk(command)?,
        }
        Ok(())
    }

    fn apply_to_desk(&mut self, command: Command) -> Result<(), Refusal> {
        let Self { desk: Some(desk), store, .. } = self else { return Ok(()) };
        match command {
            Command::Edit(edit) => {
                desk.edit(&edit, store)?;
                mark_done(desk, store);
            }
            Command::EndGesture => desk.end_gesture(),
            Command::Undo => desk.undo(store),
            Command::Redo => desk.redo(store),
            Command::Transport(transport) => desk.transport(transport, store),
            Command::Play(play) => {
                desk.play(play, store);
                mark_done(desk, store);
            }
            Command::MarkDone => mark_done(desk, store),
            Command::CheckExercise => {
                desk.marking = Marking::of(desk.document());
                // A half-typed rule may have ended the game.
                if desk.boards().iter().any(|board| board.game.is_over()) {
                    desk.restart(store);
                }
            }
            Command::ShowPlots(shown) => desk.show_plots(shown),
            Command::CancelSweep(plot) => desk.sweeps.cancel(&plot),
            Command::SweepAgain(plot) => {
                desk.sweeps.forget(&plot);
                desk.show_plots(desk.sweeps.shown().to_vec());
            }
            Command::Tune => {
                let helpers = SweepJob::helpers_beside_a_window();
                desk.tuning = Some(TuneJob::new(desk.document().brief()?, helpers));
            }
            Command::StopTuning => desk.tuning = None,
            Command::RecordRun(moments) => {
                let (notebook, experiment) =
                    (desk.document().notebook.clone(), desk.playback.run.experiment().clone());
                desk.lab.recording =
                    Some(Recording::new(notebook, moments, experiment, desk.playback.end())?);
            }
            Command::FitSimulation(probe) => {
                let document = desk.document();
                desk.lab.matching =
                    Some(MatchJob::new(&document.notebook, probe, document.experiment())?);
            }
            Command::CancelLabJobs => {
                desk.lab.recording = None;
                desk.lab.matching.take_if(|job| !job.is_done());
            }
            Command::Compare(sweeps) => {
                let job = |sweep| SweepJob::new(sweep, SweepJob::helpers_beside_a_window());
                desk.compared = sweeps.into_iter().map(job).collect();
            }
            Command::ExportRun { probes, form, stem } => {
                self.export = Some(TableExport::new(desk, probes, form, store.decimals(), stem));
            }
            Command::Open(_)
            | Command::NewWorld
            | Command::Close
            | Command::CancelExport
            | Command::Store(_) => {
                unreachable!("these need no desk")
            }
        }
        Ok(())
    }

    fn apply_to_store(&mut self, command: StoreCommand) -> Result<(), Refusal> {
        match command {
            StoreCommand::Save => {
                self.save();
                self.store.send(&budget(FRAME_BUDGET));
            }
            StoreCommand::TryAgain => {
                if self.store.try_again() {
                    self.merge();
                }
            }
            StoreCommand::SetPreferences(preferences) => self.store.set_preferences(preferences),
            StoreCommand::ReadPresets => self.store.read_presets(),
            StoreCommand::KeepPreset { name, with_run } => {
                let Some(desk) = &self.desk else { return Ok(()) };
                let mut preset = desk.preset(with_run);
                preset.document.name = Some(name.clone());
                self.store.keep_preset(&preset)?;
                self.store.send(&budget(FRAME_BUDGET));
                self.news.push(News::PresetKept(name));
            }
            StoreCommand::DeletePreset(key) => self.store.retire_preset(&key),
            StoreCommand::ClearHistory => {
                self.merge();
                if let Some(desk) = &mut self.desk {
                    self.store.clear_the_history(&mut desk.copy);
                }
            }
            StoreCommand::DeleteLesson(lesson) => {
                if self.desk().is_some_and(|desk| desk.lesson().address() == lesson.address()) {
                    self.close();
                }
                self.undo_stacks.remove(&lesson.address());
                self.store.delete_lesson(&lesson);
            }
            StoreCommand::DeleteSetAside(key) => self.store.delete_set_aside(key),
            StoreCommand::Restore(bytes) => {
                let entries = self.store.restore(&bytes)?;
                self.merge();
                self.news.extend(self.desk.iter_mut().flat_map(|desk| desk.news.drain(..)));
                self.news.push(News::Restored { entries });
            }
        }
        Ok(())
    }

    /// Its name is drawn by lot, so that a link to it never replaces the world of whoever opens that.
    fn blank_world(&mut self) -> Result<Lesson, Refusal> {
        let is_free =
            |title: &String| self.store.own_lessons().iter().all(|each| each.title != *title);
        let title = (1..)
            .map(|number| format!("World {number}"))
            .find(is_free)
            .expect("some number is free");
        Lesson::of_world(&format!("{:08x}", self.store.luck()), &title, "")
    }

    /// Opens the desk at a lesson's address, unless it is open already.
    fn visit(&mut self, lesson: &Arc<Lesson>) -> (&mut Desk, &mut Store) {
        let address = lesson.address();
        if self.desk().is_some_and(|desk| desk.lesson().address() != address) {
            self.close();
        }
        self.has_history_to_review = true;
        self.store.progress_mut().last = Some(address.clone());
        let desk = self.desk.get_or_insert_with(|| {
            let copy = self.store.check_out(lesson);
            let mut undo = UndoStack::default();
            if let Some((stack, left)) = self.undo_stacks.remove(&address) {
                undo = stack;
                undo.forget(&left.differences(copy.document()));
            }
            Desk::new(copy, undo)
        });
        (desk, &mut self.store)
    }

    fn close(&mut self) {
        self.save();
        if let Some(mut desk) = self.desk.take() {
            desk.keep_played_run();
            self.news.append(&mut desk.news);
            let left = desk.document().clone();
            self.undo_stacks.insert(left.lesson.address(), (desk.undo, left));
        }
    }

    fn save(&mut self) {
        if let Some(desk) = &mut self.desk {
            self.has_history_to_review |= desk.copy.is_unsaved();
            self.store.save_copy(&mut desk.copy);
        }
        self.store.save_profile();
    }

    fn merge(&mut self) {
        if let Some(desk) = &mut self.desk {
            desk.merge(&mut self.store);
            self.has_history_to_review = true;
        }
    }

    /// Saves everything and hands it all to the storage, however long that takes.
    pub fn shut_down(&mut self) {
        self.save();
        self.store.try_again();
        self.store.send(&|| true);
    }

    /// Takes in other windows' work, lets `seconds` pass, and gets on with the jobs. Returns what board A sounded.
    pub fn frame(&mut self, seconds: f64) -> Vec<Tone> {
        // The last step begins within the budget, so room is left for it to end there too.
        let step = self.desk().and_then(|desk| desk.playback.clock.seconds_a_step()).unwrap_or(0.0);
        let has_time = budget(FRAME_BUDGET - ((step * 1e3).round() as u64).min(FRAME_BUDGET / 2));
        if self.store.refresh() {
            self.merge();
        }
        let mut tones = Vec::new();
        if let Some(desk) = &mut self.desk {
            let arrival = desk.playback.frame(seconds, &has_time, |board, event| {
                tones.extend(event.tone.filter(|_| board.side == Side::A));
            });
            self.news.extend(arrival.map(News::Arrived));
            desk.check_ending();
            desk.follow_score(&mut self.store);
        }
        self.store.send(&has_time);
        self.work_on_jobs(&has_time);
        self.review_history(&has_time);
        tones
    }

    /// What the user is waiting for comes first.
    fn work_on_jobs(&mut self, has_time: &dyn Fn() -> bool) {
        let mut jobs: Vec<&mut dyn Job> = Vec::new();
        if let Some(export) = &mut self.export {
            jobs.push(export);
        }
        if let Some(desk) = &mut self.desk {
            jobs.extend(desk.jobs());
        }
        for job in jobs.into_iter().filter(|job| !job.is_done()) {
            job.work(has_time);
        }

        self.news
            .extend(self.export.take_if(|export| export.is_done()).map(TableExport::into_news));
        if let Some(desk) = &mut self.desk
            && let Some(recording) = desk.lab.recording.take_if(|recording| recording.is_done())
        {
            let added = recording.into_rows(&desk.document().notebook).and_then(|rows| {
                let count = rows.len();
                desk.edit(&Edit::Notebook(NotebookEdit::AddRows(rows.into())), &mut self.store)
                    .map(|()| count)
            });
            self.news.push(News::Recorded(added));
        }
        if let Some(desk) = &mut self.desk
            && let Some(Marking { script, attempt: Ok(attempt), .. }) = &desk.marking
            && attempt.has_passed()
            && desk.document().answers.solution.as_ref() != Some(script)
        {
            let mut document = desk.document().clone();
            document.answers.solution = Some(script.clone());
            desk.change(document, Stride::SameStep, &mut self.store);
        }
    }

    fn review_history(&mut self, has_time: &dyn Fn() -> bool) {
        let Some(desk) = self.desk.as_ref().filter(|_| self.has_history_to_review) else { return };
        self.store.read_the_history(desk.lesson(), has_time);
        let is_calm = !desk.is_in_a_gesture() && self.store.is_all_written();
        if is_calm && self.store.has_read_the_history(desk.lesson()) {
            self.store.thin(desk.lesson());
            self.has_history_to_review = false;
        }
    }
}

fn mark_done(desk: &Desk, store: &mut Store) {
    store.progress_mut().done.insert(desk.lesson().address());
}
