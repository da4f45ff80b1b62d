//! The endless course: its pivots come from the seed, and its pick-ups are laid out just ahead of the body.

use super::{constants::Constants, events};
use crate::sim::{Random, StateHash, Step, Vec2, vec2};

/// The body starts here, on a ledge.
pub const START: Vec2 = vec2(0.0, 3.2);
/// Below this it has fallen out. Heights are measured from here.
pub const ABYSS: f64 = 8.4;

/// The first pivot is about so many metres from the ledge.
const FIRST_X: f64 = 4.0;
/// No pivot has a higher number than about this, so that counting on cannot overflow.
const INDEX_MAX: f64 = 1e9;

/// The body takes a pick-up that is this near.
const PICK_UP_R: f64 = 0.75;
/// Metres between two pick-ups along their curve.
const PICK_UP_SPACING: f64 = 0.75;
const MAGNET_SECONDS: f64 = 6.0;
/// One pivot in so many has a magnet.
const MAGNET_EVERY: u32 = 6;
/// How fast a magnet draws a coin in, in m/s.
const PULL: f64 = 22.0;
/// Pick-ups exist this far ahead of the body and behind it.
const HORIZON: f64 = 32.0;

#[derive(Clone, Debug)]
pub struct Track {
    seed: u64,
    pub pick_ups: Vec<PickUp>,
    /// The number of pivots whose pick-ups have been laid out.
    pivots_laid: u32,
    pub coins: u32,
    /// Seconds of magnet left.
    pub magnet_seconds: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct PickUp {
    pub at: Vec2,
    pub is_magnet: bool,
}

impl Track {
    pub fn new(seed: u64) -> Self {
        Self { seed, pick_ups: Vec::new(), pivots_laid: 0, coins: 0, magnet_seconds: 0.0 }
    }

    /// Any pivot can be worked out from its number alone, so none is stored.
    pub fn pivot(&self, index: u32, c: &Constants) -> Vec2 {
        let own_seed = self.seed ^ (u64::from(index) << 32);
        let number = f64::from(index);
        // ANCHOR: pivot
        // Each pivot has a seed of its own.
        let mut random = Random::new(own_seed);
        let shift = random.between(-0.15, 0.15);
        let x = FIRST_X + (number + shift) * c.spacing;
        let y = random.between(0.0, 1.0);
        // ANCHOR_END
        vec2(x, y)
    }

    /// The number of the first pivot beyond `x`.
    pub fn first_beyond(&self, x: f64, c: &Constants) -> u32 {
        // Pivots are almost evenly spaced, so it is this one or one of the next two.
        let guess = ((x - FIRST_X) / c.spacing).min(INDEX_MAX) as u32;
        for index in [guess, guess + 1] {
            if self.pivot(index, c).x > x {
                return index;
            }
        }
        guess + 2
    }

    pub fn step(&mut self, body: Vec2, step: &mut Step<Constants>) {
        let c = step.constants;
        if f64::from(self.pivots_laid) * c.spacing < body.x + HORIZON {
            self.lay_out_next(c);
        }
        self.magnet_seconds = (self.magnet_seconds - c.step_h).max(0.0);
        self.collect(body, step);
    }

    /// Pulls pick-ups toward a magnet, takes those that the body touches, and forgets those far behind.
    fn collect(&mut self, body: Vec2, step: &mut Step<Constants>) {
        let c = step.constants;
        let reach = if self.magnet_seconds > 0.0 { c.magnet_r } else { 0.0 };
        self.pick_ups.retain_mut(|pick_up| {
            let gap = body - pick_up.at;
            if gap.length_squared() < reach * reach {
                pick_up.at += gap.clamp_length_max(PULL * c.step_h);
            }
            let is_taken = gap.length_squared() < PICK_UP_R * PICK_UP_R;
            if is_taken && pick_up.is_magnet {
                self.magnet_seconds = MAGNET_SECONDS;
                step.events.push(events::MAGNET);
            } else if is_taken {
                self.coins += 1;
                step.events.push(events::COIN);
            }
            !is_taken && gap.x < HORIZON
        });
    }

    /// Lays a curve of five pick-ups under the next pivot, where a good swing will pass.
    fn lay_out_next(&mut self, c: &Constants) {
        let index = self.pivots_laid;
        let pivot = self.pivot(index, c);
        let radius = if index == 0 {
            pivot.distance(START)
        } else {
            Random::new(self.seed.wrapping_add(index.into())).between(3.0, 5.2)
        };
        for place in -2..=2 {
            let theta = f64::from(place) * PICK_UP_SPACING / radius;
            let at = pivot + radius * vec2(libm::sin(theta), libm::cos(theta));
            let is_magnet = place == 2 && index.is_multiple_of(MAGNET_EVERY);
            self.pick_ups.push(PickUp { at, is_magnet });
        }
        self.pivots_laid += 1;
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.whole(self.seed);
        hash.whole(self.pivots_laid);
        hash.whole(self.coins);
        hash.number(self.magnet_seconds);
        for pick_up in &self.pick_ups {
            hash.point(pick_up.at);
            hash.whole(pick_up.is_magnet);
        }
    }
}
