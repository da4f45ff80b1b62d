//! The fruit course: drop fruit into a box, where two of a kind merge. It counts in pixels and
//! seconds, with y up. Start reading at play.rs. circles/ is the physics.

mod basket;
mod big_pile;
pub mod circles;
mod constants;
mod draw;
mod events;
mod game;
mod hand;
mod merging;
mod pilot;
mod play;
mod probes;
mod rules;
mod size;
mod solving;
mod trial;

#[cfg(test)]
mod tests;

pub use game::FruitGame;

use crate::sim::{About, FirstStep, Game, Overlays, Probe, Rect, Rules, Scene, StateHash, Step};
use circles::Circle;
use constants::{Constants, Stage};

fn hash_motion(circle: &Circle, hash: &mut StateHash) {
    hash.point(circle.position.as_dvec2());
    hash.point(circle.velocity.as_dvec2());
    hash.number(circle.spin.into());
}

impl Game for FruitGame {
    type Constants = Constants;

    const ABOUT: About = About {
        id: "fruit",
        title: "Fruit",
        summary: "Mass, piles and contact solvers",
        overlays: draw::OVERLAYS,
        events: events::NAMES,
        rules: rules::ALL,
    };
    const PROBES: &'static [Probe<Self>] = probes::ALL;

    fn new(c: &Constants, seed: u64) -> Self {
        Self::start(c, seed)
    }

    fn take_over(&mut self, c: &Constants, luck: u64) -> FirstStep {
        if c.stage != Stage::Game {
            return FirstStep::Play;
        }
        // As in an arcade, a player starts afresh, with fruit of their own.
        *self = Self { seed: self.seed, ..Self::new(c, self.seed ^ luck) };
        self.by_player = true;
        FirstStep::Skip
    }

    fn step(&mut self, step: &mut Step<Constants>) {
        // The circles are about to move, so what was measured of them no longer holds.
        self.quality.take();
        self.by_player = step.input.by_player;
        self.play(step);
    }

    fn retune(&mut self, _: &Constants, _: &Constants) {
        // The change may be to the script that gives the masses.
        self.basket.needs_weighing = true;
        if let Some(big_pile) = &mut self.big_pile {
            big_pile.needs_weighing = true;
        }
    }

    fn work_ahead(&mut self, c: &Constants) -> bool {
        self.big_pile.as_mut().is_some_and(|big_pile| big_pile.work_ahead(c))
    }

    fn bytes(&self) -> usize {
        self.world().bytes()
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn runs_to_its_end(c: &Constants) -> bool {
        c.stage == Stage::Game
    }

    fn hash(&self, hash: &mut StateHash) {
        for (fruit, circle) in self.basket.iter() {
            hash_motion(circle, hash);
            hash.number(fruit.size.number());
            hash.number(fruit.timer);
        }
        if let Some(big_pile) = &self.big_pile {
            for circle in big_pile.world.circles() {
                hash_motion(circle, hash);
            }
            hash.number(big_pile.stirred);
            if let Some(spoon) = big_pile.spoon {
                hash.point(spoon.centre.as_dvec2());
            }
        }
        for impulse in self.world().impulses() {
            hash.point(impulse.as_dvec2());
        }
        self.hand.hash(hash);
        self.merging.hash(hash);
        hash.number(self.trial.time);
        hash.whole(self.seed);
        hash.whole(self.is_over);
    }

    fn view(&self, c: &Constants, overlays: &Overlays) -> Rect {
        draw::view(self, c, overlays)
    }

    fn draw(&self, c: &Constants, _: &Rules, scene: &mut Scene) {
        draw::game(self, c, scene);
    }

    fn status(&self, c: &Constants) -> String {
        let count = self.world().circles().len();
        match c.stage {
            Stage::Bounce => "a fruit that falls and bounces".into(),
            Stage::Collide => {
                let when = if self.trial.has_hit { "after" } else { "before" };
                format!("a cherry and a watermelon, {when} they collide")
            }
            Stage::Heap => format!("a heap of {count} fruit"),
            Stage::Pile => format!("a pile of {count} circles"),
            Stage::Game => {
                let free = (c.line_h - f64::from(self.basket.pile_height())) / c.line_h;
                // Whole tenths change seldom enough to be read out.
                let percent = (free * 10.0).round().max(0.0) * 10.0;
                format!(
                    "{count} fruit in a box, score {}, {percent} % of its height free, holding size {}",
                    self.merging.score,
                    self.hand.held.number()
                )
            }
        }
    }

    fn controls(c: &Constants) -> &'static str {
        match c.stage {
            Stage::Bounce | Stage::Collide => "Space or tap shows it again",
            Stage::Pile => "Drag, or use the arrow keys, to stir",
            Stage::Heap | Stage::Game => "Point or ← → aims · click or Space drops",
        }
    }
}
