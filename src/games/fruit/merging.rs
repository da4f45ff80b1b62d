//! Two of a kind become one of the next size, and score.

use super::{basket::Basket, circles::Vec2, constants::Constants, events, rules, size::Size};
use crate::sim::{StateHash, Step};

/// Fruit this close, in px, are touching: a solver leaves hair-thin gaps.
const TOUCH: f32 = 1.0;
const WATERMELON_BONUS: f64 = 500.0;
/// How long a merge stays on show.
pub const POP_SECONDS: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Merge {
    /// The size of the two that merged.
    pub size: Size,
    pub at: Vec2,
    pub points: f64,
    pub age: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Merging {
    pub score: f64,
    pub merges: u32,
    /// The merges in the present combo, or 0 once its window has closed.
    pub combo: u32,
    pub combo_max: u32,
    pub last: Option<Merge>,
    /// The merges that are still on show.
    pub recent: Vec<Merge>,
}

impl Merging {
    pub fn step(&mut self, basket: &mut Basket, step: &mut Step<Constants>) {
        self.pass_time(step.constants);

        let mut used = vec![false; basket.fruit.len()];
        for [a, b] in basket.touching(TOUCH) {
            let is_alike = basket.fruit[a].size == basket.fruit[b].size;
            if is_alike && !used[a] && !used[b] {
                used[a] = true;
                used[b] = true;
                self.merge(a, b, basket, step);
            }
        }
        // Removing a fruit moves the later ones down, so the last go first.
        for number in (0..used.len()).rev() {
            if used[number] {
                basket.remove(number);
            }
        }
        if used.contains(&true) {
            basket.find_the_pile();
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.number(self.score);
        hash.whole(self.combo);
        hash.optional(self.last.map(|merge| merge.age));
    }

    fn pass_time(&mut self, c: &Constants) {
        for merge in &mut self.recent {
            merge.age += c.step_h;
        }
        self.recent.retain(|merge| merge.age < POP_SECONDS);
        if let Some(last) = &mut self.last {
            last.age += c.step_h;
            if last.age > c.combo_window {
                self.combo = 0;
            }
        }
    }

    fn merge(&mut self, a: usize, b: usize, basket: &mut Basket, step: &mut Step<Constants>) {
        let size = basket.fruit[a].size;
        let a = basket.circles()[a];
        let b = basket.circles()[b];
        self.combo += 1;
        let mut points = rules::merge_score(size, self.combo, step);
        // ANCHOR: merge
        // Halfway is the twins' centre of mass.
        let at = a.position.midpoint(b.position);
        let velocity = a.velocity.midpoint(b.velocity);
        // ANCHOR_END
        match size.next() {
            Some(next) => basket.add(next, at, velocity).since_merge = Some(0.0),
            None => points += WATERMELON_BONUS,
        }

        self.score += points;
        self.merges += 1;
        self.combo_max = self.combo_max.max(self.combo);
        let merge = Merge { size, at, points, age: 0.0 };
        self.last = Some(merge);
        self.recent.push(merge);
        step.events.push(events::merge(size));
        if self.combo > 1 {
            step.events.push(events::COMBO);
        }
    }
}
