//! Where each point that was given to `trail` has been.

use super::draw::within_reach;
use crate::script::mark::{Figure, Mark};
use crate::sim::{Ink, Rect, Scene, Vec2};
use std::collections::VecDeque;

/// The most points in one trail, and in all together.
const POINTS_MAX: usize = 1200;
const ALL_POINTS_MAX: usize = 40_000;
/// A point is added once the head has moved this share of the view's width.
const SPACING: f64 = 1.0 / 250.0;
/// A trail fades toward its end in so many shades.
const SHADES: usize = 12;

/// In the order of their calls within a step.
#[derive(Clone, Default)]
pub struct Trails(Vec<Trail>);

#[derive(Clone)]
struct Trail {
    head: Vec2,
    points: VecDeque<Vec2>,
    ink: Ink,
}

impl Trails {
    pub fn follow(&mut self, marks: &[Mark], view: Rect) {
        let heads = || marks.iter().filter(|mark| mark.figure == Figure::Trail);
        let count = heads().count();
        self.0.resize(count, Trail { head: Vec2::ZERO, points: VecDeque::new(), ink: Ink::Board });
        for (trail, mark) in self.0.iter_mut().zip(heads()) {
            trail.ink = mark.ink().unwrap_or(Ink::Board);
            trail.head = mark.at;
            let moved = trail.points.back().map_or(f64::INFINITY, |last| last.distance(mark.at));
            // What is put back to the start, or comes in at the other side, has not come that way.
            if moved > view.size().min_element() / 2.0 {
                trail.points.clear();
            }
            if moved > SPACING * view.size().x {
                trail.points.push_back(mark.at);
            }
            let room = (ALL_POINTS_MAX / count).clamp(1, POINTS_MAX);
            trail.points.drain(..trail.points.len().saturating_sub(room));
        }
    }

    pub fn first_head(&self) -> Option<Vec2> {
        self.0.first().map(|trail| trail.head)
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|trail| size_of::<Trail>() + trail.points.len() * size_of::<Vec2>()).sum()
    }

    pub fn draw(&self, scene: &mut Scene) {
        for trail in &self.0 {
            let points = trail.points.iter().chain([&trail.head]);
            let points: Vec<Vec2> = points.map(|point| within_reach(*point, scene)).collect();
            let length = points.len().div_ceil(SHADES).max(8);
            for start in (0..points.len()).step_by(length) {
                let end = (start + length + 1).min(points.len());
                let opacity = 0.1 + 0.65 * end as f64 / points.len() as f64;
                scene
                    .line(points[start..end].iter().copied(), trail.ink.faded(opacity).stroke(1.8));
            }
        }
    }
}
