//! How a lesson's boards and timeline are looked at. None of it is part of the document.

use crate::lesson::Lesson;
use crate::picture::camera::Camera;
use crate::run::Board;
use crate::sim::{EventKinds, Overlays, Rect, Scene, scene::CALM};
use crate::workspace::Desk;

pub struct View {
    pub overlays: Overlays,
    pub camera: Camera,
    /// The kinds of event that are marked on the timeline.
    pub marks: EventKinds,
    /// Whether the boards have the whole window to themselves.
    pub fills_window: bool,
}

impl View {
    pub fn of(lesson: &Lesson) -> Self {
        Self {
            overlays: lesson.overlays.clone(),
            camera: Camera::default(),
            marks: lesson.marks,
            fills_window: false,
        }
    }

    pub fn set_calm(&mut self, is_calm: bool) {
        if is_calm {
            self.overlays.insert(CALM.name);
        } else {
            self.overlays.remove(CALM.name);
        }
    }

    /// The part of a board's world that is on show.
    pub fn part_of(&self, board: &Board) -> Rect {
        self.camera.view(board.game.view(&self.overlays))
    }

    pub fn scene(&self, desk: &Desk, board: &Board, width: f64) -> Scene<'_> {
        desk.playback().scene(board, self.part_of(board), &self.overlays, width)
    }
}
