//! A lesson being worked on: its player, how it is looked at, and the edits made to it.

mod playing;
mod scripts;
mod undo;

pub use undo::Edits;

use crate::lab::{
    Board, Experiment, Player, Refusal, Run, Setting, Side,
    camera::Camera,
    notebook::Notebook,
    offered::{Control, Offered},
    player::News,
    plot::Plot,
    scripts::Draft,
};
use crate::lesson::{Lesson, Opened};
use crate::sim::{EventKinds, Overlays, Rect, Scene, Tone, number::rounded, scene::CALM};
use std::sync::Arc;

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
    pub offered: Offered,
    own_plots: Vec<Plot>,
    /// One for each value that a script plots.
    script_plots: Vec<Plot>,
    drafts: Vec<Draft>,
    notebook: Notebook,
    pub edits: Edits,
    /// Whether it has changed since it was last stored.
    pub is_unsaved: bool,
    /// Whether the user has done more than watch.
    pub is_engaged: bool,
    /// The highest score of this visit.
    pub best: Option<f64>,
    /// Whether its recording, if it has one, was opened from outside and so may be anyone's.
    borrows_recording: bool,
    /// Set when a game begins, for the boards to take the keyboard.
    pub wants_keys: bool,
}

impl Bench {
    pub fn new(
        Opened { lesson, experiment, name, note, offered, plots, drafts, notebook }: Opened,
        edits: Edits,
    ) -> Self {
        let borrows_recording = experiment.recorded.is_some();
        let run = Run::new(experiment, Plot::watched(lesson.plots.iter().chain(&plots)));
        Self {
            player: Player::new(run, lesson.pace),
            overlays: lesson.overlays.clone(),
            camera: Camera::default(),
            marks: lesson.marks,
            notebook: notebook.unwrap_or_else(|| lesson.first_notebook()),
            lesson,
            name,
            note,
            offered,
            own_plots: plots,
            script_plots: Vec::new(),
            drafts,
            edits,
            is_unsaved: false,
            is_engaged: false,
            best: None,
            borrows_recording,
            wants_keys: false,
        }
    }

    /// What a preset saved now would hold.
    pub fn work(&self) -> Opened {
        Opened {
            name: self.name.clone(),
            note: self.note.clone(),
            drafts: self.drafts.clone(),
            ..self.with(self.player.as_it_stands())
        }
    }

    /// The same, with the recorded run if someone has played in it.
    fn work_and_play(&self) -> Opened {
        match self.player.run.experiment().has_input() {
            true => Opened { experiment: self.player.run.recording(), ..self.work() },
            false => self.work(),
        }
    }

    /// Another experiment on the same lesson, with the same plots and notebook.
    pub fn with(&self, experiment: Experiment) -> Opened {
        Opened {
            lesson: self.lesson.clone(),
            experiment,
            name: None,
            note: None,
            offered: self.offered.clone(),
            plots: self.own_plots.clone(),
            drafts: Vec::new(),
            notebook: Some(self.notebook.clone())
                .filter(|notebook| *notebook != self.lesson.first_notebook()),
        }
    }

    /// The lesson's, and then those that were added.
    pub fn plots(&self) -> impl Iterator<Item = &Plot> {
        self.lesson.plots.iter().chain(&self.own_plots).chain(&self.script_plots)
    }

    pub fn own_plots(&self) -> &[Plot] {
        &self.own_plots
    }

    /// How the run's constants differ from the lesson's.
    pub fn changes(&self) -> String {
        self.player.run.experiment().changes_from(&self.lesson.experiment)
    }

    pub fn offers(&self, control: Control) -> bool {
        self.offered.has(control)
            && (control != Control::Code || self.lesson.experiment.allows_scripts())
    }

    pub fn offer_everything(&mut self) {
        self.before_edit_beside_the_run();
        self.offered = Offered::default();
    }

    pub fn set_calm(&mut self, is_calm: bool) {
        _ = if is_calm { self.overlays.insert(CALM.name) } else { self.overlays.remove(CALM.name) };
    }

    pub fn show_still(&mut self) {
        self.player.clock.is_paused = true;
        self.player.seek(
            self.player
                .run
                .experiment()
                .recorded
                .map_or(self.lesson.still, |end| end.min(self.lesson.still)),
        );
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
        self.follow_script_plots();
        self.follow_score();
        let words = news.map(|news| match news {
            News::PausedOn(event, _) if self.player.boards().len() == 1 => {
                format!("Paused at: {event}")
            }
            News::PausedOn(event, side) => format!("Paused at: {event}, on {}", side.letter()),
            News::EndOfReplay => "The replay has ended. Play goes on from here.".into(),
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

    fn before_edit(&mut self, gesture: Option<usize>) {
        if gesture.is_none() || gesture != self.edits.gesture {
            let restarts =
                gesture.is_none_or(|index| self.lesson.experiment.game.settable[index].restarts);
            let cuts_the_run = restarts || !self.player.is_at_end() && !self.player.is_still();
            self.remember(if cuts_the_run { self.work_and_play() } else { self.work() });
        }
        self.edits.gesture = gesture;
        (self.is_unsaved, self.is_engaged) = (true, true);
    }

    /// Or goes on with it.
    fn begin_gesture(&mut self, setting: usize) {
        if self.edits.gesture != Some(setting) {
            self.player.keep_ghosts();
        }
        self.before_edit(Some(setting));
    }

    pub fn set(&mut self, constant: usize, setting: Setting) {
        if self.player.settings()[constant] != setting {
            self.begin_gesture(constant);
            self.player.set(constant, setting);
        }
    }

    pub fn notebook(&self) -> &Notebook {
        &self.notebook
    }

    pub fn change_notebook(
        &mut self,
        change: impl FnOnce(&mut Notebook) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut changed = self.notebook.clone();
        change(&mut changed)?;
        if changed != self.notebook {
            self.before_edit_beside_the_run();
            self.notebook = changed;
        }
        Ok(())
    }

    fn before_edit_beside_the_run(&mut self) {
        self.remember(self.work());
        self.edits.end_gesture();
        (self.is_unsaved, self.is_engaged) = (true, true);
    }

    pub fn change_plots(&mut self, change: impl FnOnce(&mut Vec<Plot>)) {
        self.before_edit_beside_the_run();
        change(&mut self.own_plots);
        self.player.watch(Plot::watched(self.plots()));
    }

    /// `opened` must be of the same lesson.
    pub fn open(&mut self, opened: Opened) {
        self.before_edit(None);
        self.borrows_recording = opened.experiment.recorded.is_some();
        self.player.start(opened.experiment.clone());
        self.player.clock.is_paused = false;
        self.take_all_but_the_experiment(opened);
    }

    fn take_all_but_the_experiment(&mut self, opened: Opened) {
        (self.name, self.note, self.drafts) = (opened.name, opened.note, opened.drafts);
        self.offered = opened.offered;
        self.notebook = opened.notebook.unwrap_or_else(|| self.lesson.first_notebook());
        if self.own_plots != opened.plots {
            self.own_plots = opened.plots;
            self.player.watch(Plot::watched(self.plots()));
        }
    }

    /// Takes a new edition of its lesson, and keeps the run and the user's own changes.
    pub fn reload(&mut self, lesson: Arc<Lesson>) {
        let work = self.work().carried_over_to(&lesson);
        let old = std::mem::replace(&mut self.lesson, lesson.clone());
        if (&old.overlays, old.marks, old.pace) != (&lesson.overlays, lesson.marks, lesson.pace) {
            (self.overlays, self.marks, self.player.clock.pace) =
                (lesson.overlays.clone(), lesson.marks, lesson.pace);
        }
        self.go_to(work);
        self.player.watch(Plot::watched(self.plots()));
    }
}
