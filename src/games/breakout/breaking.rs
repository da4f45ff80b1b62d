//! What follows when a brick is hit: points, blasts and extra balls.

use super::{
    ball::BallState, constants::Constants, court::Court, events, layout::WIDTH, level::Tile,
    marks::FlashKind,
};
use crate::sim::{GridPlace, Step, maths::heading};

const POINTS: u32 = 10;
/// Each brick of a streak is worth more than the last, up to this many times the first.
const STREAK_MAX: u32 = 5;

impl Court {
    pub fn hit_brick(&mut self, cell: GridPlace, step: &mut Step<Constants>) {
        self.tally.hits += 1;
        let broke = self.wall.damage(cell, 1);
        if broke {
            self.after_break(cell, self.time, step);
        } else {
            step.events.push(events::CONTACT);
        }
    }

    /// Breaks each brick whose fuse has ended.
    pub fn burn_fuses(&mut self, step: &mut Step<Constants>) {
        while let Some(fuse) = self.fuses.next_due(self.time) {
            let brick = self.wall.brick(fuse.cell);
            if !brick.can_break() {
                continue; // A ball got there first.
            }
            self.wall.damage(fuse.cell, brick.hit_points);
            if brick.tile == Tile::Bomb {
                self.tally.chained += 1;
            }
            if fuse.is_beside_its_bomb() {
                self.tally.side_delay = Some(self.time - fuse.lit);
            }
            // Counting on from when it was due keeps a long chain from running late.
            self.after_break(fuse.cell, fuse.due, step);
        }
    }

    fn after_break(&mut self, cell: GridPlace, when: f64, step: &mut Step<Constants>) {
        let tile = self.wall.brick(cell).tile;
        let centre = self.wall.rect(cell).centre();
        step.events.push(events::broke(self.tally.streak));
        self.tally.streak += 1;
        self.tally.broken += 1;
        let points = POINTS * self.tally.streak.min(STREAK_MAX);
        self.tally.score = self.tally.score.saturating_add(points);
        self.marks.flash(self.time, centre, FlashKind::Broke { cell, tile, points });
        match tile {
            Tile::Bomb => {
                let duration = self.fuses.light(cell, when, self.time, &self.wall, step);
                self.marks.flash(self.time, centre, FlashKind::Blast { duration });
                step.events.push(events::BLAST);
            }
            Tile::Multiball => self.splits.push(centre),
            _ => {}
        }
    }

    /// Releases new balls wherever a multiball brick broke during this step.
    pub fn release_splits(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        while let Some(mut at) = self.splits.pop() {
            at.x = at.x.clamp(c.ball_r, WIDTH - c.ball_r);
            let room = c.ball_max.saturating_sub(self.balls.len() as u32);
            let new_balls = c.split_n.min(room);
            // ANCHOR: split
            for _ in 0..new_balls {
                // Take the next angle from the list.
                let angle = self.tables.split_angle.take();
                let velocity = -heading(angle) * self.speed;
                self.add_ball(BallState::Flying, at, velocity);
            }
            // ANCHOR_END
            step.events.push(events::SPLIT);
        }
    }
}
