//! A lesson being worked on: its player, how it is looked at, and the edits that can be undone.

use crate::lab::{
    Board, Experiment, Player, Run, Setting, Side, camera::Camera, player::News, plot::Plot,
};
use crate::lesson::{Lesson, Opened};
use crate::sim::{EventKinds, Overlays, Rect, Scene, Tone, number::rounded};
use std::sync::Arc;

const UNDO_MAX: usize = 200;

pub struct Bench {
    pub lesson: Arc<Lesson>,
    pub player: Player,
    pub overlays: Overlays,
    pub camera: Camera,
    /// The kinds of event that are marked on the timeline.
    pub marks: EventKinds,
    /// Of the preset that was opened, if one was.
    pub name: Option<String>,
    pub note: Option<String>,
    own_plots: Vec<Plot>,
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
    pub fn new(Opened { lesson, experiment, name, note, plots }: Opened, edits: Edits) -> Self {
        let run = Run::new(experiment, Plot::watched(lesson.plots.iter().chain(&plots)));
        Self {
            player: Player::new(run, lesson.pace),
            overlays: lesson.overlays.clone(),
            camera: Camera::default(),
            marks: lesson.marks,
            lesson,
            name,
            note,
            own_plots: plots,
            edits,
            is_unsaved: false,
            is_engaged: false,
            best: None,
        }
    }

    /// What a preset saved now would hold.
    pub fn work(&self) -> Opened {
        Opened {
            name: self.name.clone(),
            note: self.note.clone(),
            ..self.with(self.player.as_it_stands())
        }
    }

    /// Another experiment on the same lesson, with the same plots.
    pub fn with(&self, experiment: Experiment) -> Opened {
        Opened {
            lesson: self.lesson.clone(),
            experiment,
            name: None,
            note: None,
            plots: self.own_plots.clone(),
        }
    }

    /// The lesson's, and then those that were added.
    pub fn plots(&self) -> impl Iterator<Item = &Plot> {
        self.lesson.plots.iter().chain(&self.own_plots)
    }

    pub fn own_plots(&self) -> &[Plot] {
        &self.own_plots
    }

    pub fn view(&self, board: &Board) -> Rect {
        self.camera.view(board.game.view(&self.overlays))
    }

    pub fn scene(&self, board: &Board, width: f64) -> Scene<'_> {
        self.player.scene(board, self.view(board), &self.overlays, width)
    }

    /// Lets a frame's time pass. Returns what board A sounded in it, and anything to tell the user.
    pub fn advance(&mut self, frame_seconds: f64) -> (Vec<Tone>, Option<String>) {
        let mut tones = Vec::new();
        let news = self.player.frame(frame_seconds, |board, event| {
            tones.extend(event.tone.filter(|_| board.side == Side::A))
        });
        // A recording may be anyone's.
        let is_own = self.player.run.experiment().recorded.is_none();
        let score = self
            .lesson
            .best
            .filter(|_| is_own)
            .and_then(|probe| self.player.boards()[0].game.probe(probe));
        if score > self.best.or(Some(0.0)) {
            self.best = score;
        }
        let words = news.map(|news| match news {
            News::PausedOn(event, _) if self.player.boards().len() == 1 => {
                format!("Paused at: {event}")
            }
            News::PausedOn(event, side) => format!("Paused at: {event}, on {}", side.letter()),
            News::FirstDifference(time) => {
                format!("A and B first differ at {} s", rounded(time.seconds(), 5))
            }
            News::NoDifferenceBy(time) => {
                format!("A and B play alike for all of {} s", rounded(time.seconds(), 4))
            }
        });
        (tones, words)
    }

    pub fn play_to_next_event(&mut self) {
        (self.player.pause_on, self.player.clock.is_paused) = (Some(self.marks), false);
    }

    pub fn restart(&mut self) {
        self.player.start(self.player.as_it_stands());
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
        if self.player.settings()[constant] != setting {
            if self.edits.gesture != Some(constant) {
                self.player.keep_ghosts();
            }
            self.before_edit(Some(constant));
            self.player.set(constant, setting);
        }
    }

    pub fn change_plots(&mut self, change: impl FnOnce(&mut Vec<Plot>)) {
        self.before_edit(None);
        change(&mut self.own_plots);
        self.player.watch(Plot::watched(self.plots()));
    }

    /// `opened` must be of the same lesson.
    pub fn open(&mut self, opened: Opened) {
        self.before_edit(None);
        self.player.start(opened.experiment.clone());
        self.player.clock.is_paused = false;
        self.take_all_but_the_experiment(opened);
    }

    fn take_all_but_the_experiment(&mut self, opened: Opened) {
        (self.name, self.note) = (opened.name, opened.note);
        if self.own_plots != opened.plots {
            self.own_plots = opened.plots;
            self.player.watch(Plot::watched(self.plots()));
        }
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
            self.player.keep_ghosts();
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
