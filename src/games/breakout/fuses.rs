//! The fuses that a bomb lights on the bricks around it.

use super::{constants::Constants, rules, wall::Wall};
use crate::sim::{GridPlace, Rect, StateHash, Step, Vec2};
use std::collections::BTreeMap;

/// Times or distances that differ by less than this are the same but for rounding.
const ROUNDING: f64 = 1e-9;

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
    /// The fuses, the earliest first. The bits of a positive number sort as the number does.
    queue: BTreeMap<(u64, GridPlace), Fuse>,
}

impl Fuse {
    pub fn is_beside_its_bomb(&self) -> bool {
        self.cell.row == self.bomb.row && self.cell.column.abs_diff(self.bomb.column) == 1
    }
}

impl Fuses {
    /// Lights fuses for a bomb that was due at `start`, within the step that ends at `now`.
    /// It returns the delay of the longest.
    pub fn light(
        &mut self,
        bomb: GridPlace,
        start: f64,
        now: f64,
        wall: &Wall,
        step: &mut Step<Constants>,
    ) -> f64 {
        let c = step.constants;
        let centre = wall.rect(bomb).centre();
        let pitch = wall.pitch.x;
        let mut longest: f64 = 0.0;
        let area = Rect::around(centre, Vec2::splat(c.blast_r * pitch));
        let reach = c.blast_r + ROUNDING;
        for (cell, brick) in wall.bricks_in(area) {
            let pixels = wall.rect(cell).centre().distance(centre);
            // ANCHOR: fuse
            let distance = pixels / pitch;
            if distance > reach || !brick.can_break() {
                continue; // This brick gets no fuse.
            }
            let delay = rules::fuse_delay(distance, step);
            let due = start + delay;
            let fuse = Fuse { cell, bomb, lit: now, due };
            // Of two fuses on one brick, the earlier wins.
            self.keep_earliest(fuse);
            // ANCHOR_END
            longest = longest.max(delay);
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

    /// Takes out the earliest fuse, if it has ended.
    pub fn next_due(&mut self, now: f64) -> Option<Fuse> {
        let first = self.queue.first_entry()?;
        if first.get().due > now + ROUNDING {
            return None;
        }
        let fuse = first.remove();
        self.due.remove(&fuse.cell);
        Some(fuse)
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn burning(&self) -> impl Iterator<Item = &Fuse> {
        self.queue.values()
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for (cell, due) in &self.due {
            hash.whole(cell.row as u64);
            hash.whole(cell.column as u64);
            hash.number(*due);
        }
    }
}
