//! The endless course: its pivots come from the seed, and its pick-ups are laid out just ahead of the body.

use super::{constants::Constants, events};
use crate::sim::{Event, Random, StateHash, Vec2, vec2};

/// The body starts here, on a ledge.
pub const START: Vec2 = vec2(0.0, 3.2);
/// Below this it has fallen out. Heights are measured from here.
pub const ABYSS: f64 = 8.4;

const PICK_UP_R: f64 = 0.75;
const MAGNET_SECONDS: f64 = 6.0;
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
    laid: u32,
    pub coins: u32,
    /// Seconds of magnet left.
    pub magnet: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct PickUp {
    pub at: Vec2,
    pub is_magnet: bool,
}

impl Track {
    pub fn new(seed: u64) -> Self {
        Self { seed, pick_ups: Vec::new(), laid: 0, coins: 0, magnet: 0.0 }
    }

    /// Any pivot can be worked out from its number alone, so none is stored.
    pub fn pivot(&self, index: u32, c: &Constants) -> Vec2 {
        // ANCHOR: pivot
        let mut random = Random::new(self.seed ^ u64::from(index) << 32);
        let x = f64::from(index) + random.between(-0.15, 0.15);
        vec2(4.0 + x * c.spacing, random.between(0.0, 1.0))
        // ANCHOR_END
    }

    /// The number of the first pivot beyond `x`.
    pub fn first_beyond(&self, x: f64, c: &Constants) -> u32 {
        let near = ((x - 4.0) / c.spacing).min(1e9) as u32;
        (near..near + 2).find(|index| self.pivot(*index, c).x > x).unwrap_or(near + 2)
    }

    pub fn step(&mut self, body: Vec2, c: &Constants, events: &mut Vec<Event>) {
        if f64::from(self.laid) * c.spacing < body.x + HORIZON {
            self.lay_out_next(c);
        }
        self.magnet = (self.magnet - c.step_h).max(0.0);
        let reach = if self.magnet > 0.0 { c.magnet_r } else { 0.0 };
        self.pick_ups.retain_mut(|pick_up| {
            let gap = body - pick_up.at;
            if gap.length_squared() < reach * reach {
                pick_up.at += gap.clamp_length_max(PULL * c.step_h);
            }
            let is_taken = gap.length_squared() < PICK_UP_R * PICK_UP_R;
            if is_taken {
                events.push(if pick_up.is_magnet { events::MAGNET } else { events::COIN });
                if pick_up.is_magnet { self.magnet = MAGNET_SECONDS } else { self.coins += 1 }
            }
            !is_taken && gap.x < HORIZON
        });
    }

    /// A curve of coins under a pivot, where a good swing will pass.
    fn lay_out_next(&mut self, c: &Constants) {
        let (pivot, has_magnet) =
            (self.pivot(self.laid, c), self.laid.is_multiple_of(MAGNET_EVERY));
        let radius = if self.laid == 0 {
            pivot.distance(START)
        } else {
            Random::new(self.seed.wrapping_add(self.laid.into())).between(3.0, 5.2)
        };
        for place in -2..=2 {
            let theta = f64::from(place) * 0.75 / radius;
            let at = pivot + radius * vec2(libm::sin(theta), libm::cos(theta));
            self.pick_ups.push(PickUp { at, is_magnet: has_magnet && place == 2 });
        }
        self.laid += 1;
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.whole(self.coins);
        hash.number(self.magnet);
        self.pick_ups.iter().for_each(|pick_up| hash.point(pick_up.at));
    }
}
