//! The pile that the solver is timed on, and how good a settled pile is.

use super::{
    Circle, Settings, World,
    grid::{self, Disc},
    vec2,
};

pub const RADII: [f32; 9] = [4.0, 7.0, 10.0, 5.0, 12.0, 8.0, 6.0, 11.0, 9.0];
const SPACING: f32 = 26.0;
const JITTER: f32 = 1.8;

pub const SETTINGS: Settings = Settings {
    step_h: 1.0 / 60.0,
    substeps: 12,
    gravity: 2200.0,
    restitution: 0.12,
    bounce_speed_min: 20.0,
    friction: 0.3,
    contact_hz: 120.0,
    damping_ratio: 10.0,
    push_speed_max: 60.0,
    reach: grid::Reach::Neighbours,
};

/// Circles of nine sizes, at rest on a slightly uneven lattice above the floor.
pub fn scene(count: usize, columns: usize, seed: u32) -> World {
    let mut state = seed;
    // The scene is specified with this generator, so that anyone can build it for another engine.
    let mut place = |index: usize| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        SPACING * (index as f32 + 0.5) + JITTER * ((state >> 8) as f32 / (1 << 24) as f32 - 0.5)
    };
    let circle = |index| {
        Circle::new(
            vec2(place(index % columns), place(index / columns)),
            RADII[index % RADII.len()],
        )
    };
    World::new(SPACING * columns as f32, (0..count).map(circle).collect())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Over the pairs that overlap, as a share of the smaller radius.
    pub overlap_mean: f32,
    pub overlap_max: f32,
    pub rms_speed: f32,
    /// The 99th percentile of the circles' tops.
    pub height: f32,
    pub escaped: usize,
}

impl Quality {
    pub fn of(circles: &[Circle], width: f32) -> Self {
        let discs = Disc::around(circles, 0.0);
        let overlap = |pair: [u32; 2]| {
            let [a, b] = pair.map(|number| discs[number as usize]);
            (a.radius + b.radius - a.centre.distance(b.centre)) / a.radius.min(b.radius)
        };
        let overlaps: Vec<f32> =
            grid::overlapping(&discs, width).into_iter().map(overlap).collect();
        let mut tops: Vec<f32> = discs.iter().map(|disc| disc.centre.y + disc.radius).collect();
        let rank = tops.len() * 99 / 100;
        let squares: f32 = circles.iter().map(|circle| circle.velocity.length_squared()).sum();
        let is_inside =
            |disc: &&Disc| (0.0..=width).contains(&disc.centre.x) && disc.centre.y >= 0.0;
        Self {
            overlap_mean: overlaps.iter().sum::<f32>() / overlaps.len().max(1) as f32,
            overlap_max: overlaps.into_iter().fold(0.0, f32::max),
            rms_speed: (squares / circles.len().max(1) as f32).sqrt(),
            height: if tops.is_empty() {
                0.0
            } else {
                *tops.select_nth_unstable_by(rank, f32::total_cmp).1
            },
            escaped: discs.len() - discs.iter().filter(is_inside).count(),
        }
    }

    pub fn is_within_limits(&self) -> bool {
        self.overlap_mean <= 0.03
            && self.overlap_max <= 0.86
            && self.rms_speed <= 0.05
            && self.escaped == 0
    }
}
