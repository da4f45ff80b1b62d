//! Zooming and panning within a board's view.

use crate::sim::{Rect, Vec2};

const ZOOM_MAX: f64 = 12.0;

/// Places are given as shares, from 0 to 1, of the way across and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The top left of what is shown, within the whole view.
    corner: Vec2,
    zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { corner: Vec2::ZERO, zoom: 1.0 }
    }
}

impl Camera {
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The part of `whole` that it shows.
    pub fn view(&self, whole: Rect) -> Rect {
        Rect { min: whole.at(self.corner), max: whole.at(self.corner + 1.0 / self.zoom) }
    }

    /// Keeps still what lies at `pivot` of the picture, or else in its middle.
    pub fn zoom_by(&mut self, factor: f64, pivot: Option<Vec2>) {
        let (pivot, before) = (pivot.unwrap_or(Vec2::splat(0.5)), self.zoom);
        self.zoom = (before * factor).clamp(1.0, ZOOM_MAX);
        self.corner += pivot / before - pivot / self.zoom;
        self.pan(Vec2::ZERO);
    }

    /// Moves the picture by `shift` of its own size, as far as the whole view reaches.
    pub fn pan(&mut self, shift: Vec2) {
        self.corner =
            (self.corner - shift / self.zoom).clamp(Vec2::ZERO, Vec2::splat(1.0 - 1.0 / self.zoom));
    }
}
