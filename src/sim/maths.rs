//! Plane geometry in `f64`, with y pointing down.

pub use glam::{DVec2 as Vec2, dvec2 as vec2};

/// The unit vector `degrees` clockwise from straight up.
pub fn heading(degrees: f64) -> Vec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    vec2(sin, -cos)
}

/// The inverse of [`heading`].
pub fn degrees_from_up(direction: Vec2) -> f64 {
    libm::atan2(direction.x, -direction.y).to_degrees()
}

/// The unit vector `degrees` from straight down, positive to the right, as a rope's angle is measured.
pub fn from_down(degrees: f64) -> Vec2 {
    -heading(-degrees)
}

/// The share of a gap that is closed in `seconds` when it shrinks at `rate` per second.
pub fn ease(rate: f64, seconds: f64) -> f64 {
    1.0 - libm::exp(-rate * seconds)
}

/// The first of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_spacing(least: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(least).floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|n| n * power >= least).unwrap_or(10.0)
}

/// A rectangle whose sides lie along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub const fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { min: vec2(left, top), max: vec2(left + width, top + height) }
    }

    pub fn corners(self) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|share| self.at(share))
    }

    pub fn around(centre: Vec2, half_size: Vec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpgt(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn nearest_point(self, to: Vec2) -> Vec2 {
        to.max(self.min).min(self.max)
    }

    /// The point at `share` of the way across and down.
    pub fn at(self, share: Vec2) -> Vec2 {
        self.min + self.size() * share
    }
}
