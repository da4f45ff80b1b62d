//! The pile that the solver is timed on, and how good a settled pile is.

use super::{
    circle::{Circle, walls},
    grid::{self, Disc},
    settings::SolverSettings,
    world::World,
};
use glam::{Vec2, vec2};

pub const RADII: [f32; 9] = [4.0, 7.0, 10.0, 5.0, 12.0, 8.0, 6.0, 11.0, 9.0];
const SPACING: f32 = 26.0;
const JITTER: f32 = 1.8;

/// A settled pile must stay within these limits. Its deepest overlap is compared with another engine's.
const OVERLAP_MEAN_LIMIT: f32 = 0.03;
const RMS_SPEED_LIMIT: f32 = 0.05;

pub const SETTINGS: SolverSettings = SolverSettings {
    step_h: 1.0 / 60.0,
    substeps: 12,
    gravity: 2200.0,
    restitution: 0.12,
    bounce_speed_min: 20.0,
    friction: 0.3,
    contact_hz: 120.0,
    damping_ratio: 10.0,
    push_speed_max: 60.0,
    speed_max: f32::INFINITY,
    reach: grid::Reach::Neighbours,
};

/// Gives a number from 0 up to 1. The scene is specified with this linear congruential generator,
/// so that anyone can build it for another engine.
fn next_random(state: &mut u32) -> f32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    // An `f32` holds 24 bits exactly, and the highest ones are the most random.
    (*state >> 8) as f32 / (1 << 24) as f32
}

/// Circles of nine sizes, at rest on a slightly uneven lattice above the floor.
pub fn scene(count: usize, columns: usize, seed: u32) -> World {
    let mut state = seed;
    let mut place =
        |index: usize| SPACING * (index as f32 + 0.5) + JITTER * (next_random(&mut state) - 0.5);
    let mut circles = Vec::with_capacity(count);
    for index in 0..count {
        let x = place(index % columns);
        let y = place(index / columns);
        circles.push(Circle::new(vec2(x, y), RADII[index % RADII.len()]));
    }
    World::new(SPACING * columns as f32, circles)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// The mean depth of the overlaps, each as a share of the smaller radius.
    pub overlap_mean: f32,
    pub overlap_max: f32,
    pub rms_speed: f32,
    /// The 99th percentile of the circles' tops.
    pub height: f32,
    pub escaped: usize,
}

impl Quality {
    pub fn of(circles: &[Circle], width: f32) -> Self {
        let overlaps = overlaps(circles, width);
        let overlap_sum: f32 = overlaps.iter().sum();
        let squared_speeds: f32 =
            circles.iter().map(|circle| circle.velocity.length_squared()).sum();
        let is_inside = |at: Vec2| (0.0..=width).contains(&at.x) && at.y >= 0.0;
        Self {
            overlap_mean: overlap_sum / overlaps.len().max(1) as f32,
            overlap_max: overlaps.into_iter().fold(0.0, f32::max),
            rms_speed: (squared_speeds / circles.len().max(1) as f32).sqrt(),
            height: height(circles),
            escaped: circles.iter().filter(|circle| !is_inside(circle.position)).count(),
        }
    }

    pub fn is_as_good_as(&self, peers_overlap_max: f32) -> bool {
        self.overlap_mean <= OVERLAP_MEAN_LIMIT
            && self.overlap_max <= peers_overlap_max
            && self.rms_speed <= RMS_SPEED_LIMIT
            && self.escaped == 0
    }
}

/// The depth of each overlap, with another circle or with a wall, as a share of the smaller radius.
fn overlaps(circles: &[Circle], width: f32) -> Vec<f32> {
    let discs = Disc::around(circles, 0.0);
    let pairs = grid::overlapping(&discs, width);
    let mut overlaps = Vec::with_capacity(pairs.len());
    for [a, b] in pairs {
        let a = discs[a as usize];
        let b = discs[b as usize];
        let depth = a.radius + b.radius - a.centre.distance(b.centre);
        overlaps.push(depth / a.radius.min(b.radius));
    }
    for circle in circles {
        for (outward, distance) in walls(width) {
            let depth = circle.position.dot(outward) + circle.radius - distance;
            if depth > 0.0 {
                overlaps.push(depth / circle.radius);
            }
        }
    }
    overlaps
}

/// The highest circle in a hundred is left out, since it may be in the air.
fn height(circles: &[Circle]) -> f32 {
    if circles.is_empty() {
        return 0.0;
    }
    let mut tops: Vec<f32> = circles.iter().map(Circle::top).collect();
    let rank = tops.len() * 99 / 100;
    let (_, top, _) = tops.select_nth_unstable_by(rank, f32::total_cmp);
    *top
}
