//! Two of a kind become one of the next size, and score.

use super::{basket::Basket, circles::Vec2, constants::Constants, events, size::Size};
use crate::sim::Step;

/// Fruit this close, in px, are touching: a solver leaves hair-thin gaps.
const TOUCH: f32 = 1.0;
const WATERMELON_BONUS: f64 = 500.0;
/// How long a merge stays on show.
pub const POP_SECONDS: f64 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Merge {
    /// Of the two that merged.
    pub size: Size,
    pub at: Vec2,
    pub points: f64,
    pub age: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Merging {
    pub score: f64,
    pub merges: u32,
    /// 0 once the window has closed.
    pub combo: u32,
    pub combo_max: u32,
    pub last: Option<Merge>,
    pub on_show: Vec<Merge>,
}

impl Merging {
    pub fn step(&mut self, basket: &mut Basket, step: &mut Step<Constants>) {
        self.on_show
            .iter_mut()
            .chain(&mut self.last)
            .for_each(|merge| merge.age += step.constants.step_h);
        self.on_show.retain(|merge| merge.age < POP_SECONDS);
        if self.last.is_some_and(|last| last.age > step.constants.combo_window) {
            self.combo = 0;
        }

        let mut used = vec![false; basket.fruit.len()];
        for [a, b] in basket.touching(TOUCH) {
            let is_alike = basket.fruit[a].size == basket.fruit[b].size;
            // ANCHOR: once
            if is_alike && !used[a] && !used[b] {
                (used[a], used[b]) = (true, true);
                self.merge(a, b, basket, step);
            }
            // ANCHOR_END
        }
        (0..used.len())
            .rev()
            .filter(|number| used[*number])
            .for_each(|number| basket.remove(number));
    }

    fn merge(&mut self, a: usize, b: usize, basket: &mut Basket, step: &mut Step<Constants>) {
        let (size, [a, b]) = (basket.fruit[a].size, [a, b].map(|number| basket.circles()[number]));
        self.combo += 1;
        let mut points = step.merge_score(size, self.combo);
        // ANCHOR: merge
        let at = a.position.midpoint(b.position);
        let velocity = a.velocity.midpoint(b.velocity);
        // ANCHOR_END
        match size.next() {
            Some(next) => basket.add(next, at, velocity).merged_for = Some(0.0),
            None => points += WATERMELON_BONUS,
        }

        self.score += points;
        self.merges += 1;
        self.combo_max = self.combo_max.max(self.combo);
        self.on_show.push(*self.last.insert(Merge { size, at, points, age: 0.0 }));
        step.events.push(events::merge(size));
        step.events.extend((self.combo > 1).then_some(events::COMBO));
    }
}
