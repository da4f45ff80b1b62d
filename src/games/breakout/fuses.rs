//! The fuses that a bomb lights on the bricks around it.

use super::{constants::Constants, wall::Wall};
use crate::sim::{GridPlace, Rect, StateHash, Step, Vec2};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub struct Fuse {
    pub cell: GridPlace,
    pub bomb: GridPlace,
    /// The time of the step in which the bomb went off.
    pub lit: f64,
    pub due: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Fuses {
    /// When each brick is due, to tell whether a new fuse is earlier.
    due: BTreeMap<GridPlace, f64>,
    /// The earliest first: the bits of a positive number sort as the number does.
    queue: BTreeMap<(u64, GridPlace), Fuse>,
}

impl Fuses {
    /// Lights fuses for a bomb that was due at `start`, within the step that ends at `now`.
    /// Returns the delay of the longest.
    pub fn light(
        &mut self,
        bomb: GridPlace,
        start: f64,
        now: f64,
        wall: &Wall,
        step: &mut Step<Constants>,
    ) -> f64 {
        let (c, centre, pitch) = (step.constants, wall.rect(bomb).centre(), wall.pitch.x);
        let mut longest: f64 = 0.0;
        let area = Rect::around(centre, Vec2::splat(c.blast_r * pitch));
        for (cell, brick) in wall.bricks_in(area) {
            let distance = wall.rect(cell).centre().distance(centre) / pitch;
            if distance <= c.blast_r + 1e-9 && brick.can_break() {
                // ANCHOR: fuse
                let delay = step.fuse_delay(distance);
                let due = start + delay;
                self.keep_earliest(Fuse { cell, bomb, lit: now, due });
                // ANCHOR_END
                longest = longest.max(delay);
            }
        }
        longest
    }

    fn keep_earliest(&mut self, fuse: Fuse) {
        let due = self.due.entry(fuse.cell).or_insert(f64::INFINITY);
        if fuse.due < *due {
            self.queue.remove(&(due.to_bits(), fuse.cell));
            self.queue.insert((fuse.due.to_bits(), fuse.cell), fuse);
            *due = fuse.due;
        }
    }

    pub fn next_due(&mut self, now: f64) -> Option<Fuse> {
        let fuse = self.queue.first_entry().filter(|first| first.get().due <= now + 1e-9)?.remove();
        self.due.remove(&fuse.cell);
        Some(fuse)
    }

    pub fn burning(&self) -> impl Iterator<Item = &Fuse> {
        self.queue.values()
    }

    pub fn hash(&self, hash: &mut StateHash) {
        self.due.values().for_each(|due| hash.number(*due));
    }
}
