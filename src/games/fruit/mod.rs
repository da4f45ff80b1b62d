//! The fruit course: drop fruit into a box, where two of a kind merge. Pixels and seconds, with y up.
//! circles/ is the physics.

mod basket;
pub mod circles;
mod constants;
mod crowd;
mod draw;
mod events;
mod hand;
mod merging;
mod pilot;
mod probes;
mod rules;
mod size;
mod solving;
mod trial;

#[cfg(test)]
mod tests;

use crate::sim::{
    About, Button, FirstStep, Game, Input, Overlays, Probe, Rect, Rules, Scene, StateHash, Step,
};
use basket::Basket;
use circles::{Circle, World, pile::Quality};
use constants::{Constants, Stage};
use crowd::Crowd;
use hand::Hand;
use merging::Merging;
use std::sync::OnceLock;
use trial::Trial;

#[derive(Clone, Debug)]
pub struct FruitGame {
    seed: u64,
    by_player: bool,
    basket: Basket,
    hand: Hand,
    merging: Merging,
    trial: Trial,
    /// On the pile's stage, where the basket is empty.
    crowd: Option<Crowd>,
    /// Worked out when a probe first asks, in each step.
    quality: OnceLock<Quality>,
    /// The most that any fruit's timer has read.
    timer_max: f64,
    is_over: bool,
}

impl FruitGame {
    fn world(&self) -> &World {
        self.crowd.as_ref().map_or(&self.basket.world, |crowd| &crowd.world)
    }

    fn play(&mut self, input: &Input, step: &mut Step<Constants>) {
        // ANCHOR: step
        self.hand.step(input, &mut self.basket, step);
        self.basket.step(step);
        self.merging.step(&mut self.basket, step);
        self.run_timers(step);
        // ANCHOR_END
    }

    fn run_timers(&mut self, step: &mut Step<Constants>) {
        for number in 0..self.basket.fruit.len() {
            let circle = self.basket.circles()[number];
            let above = f64::from(circle.position.y + circle.radius) - step.constants.line_h;
            let timer = &mut self.basket.fruit[number].timer;
            *timer = step.timer(*timer, above, circle.velocity.length().into());
            self.timer_max = self.timer_max.max(*timer);
            self.is_over |= *timer > step.constants.grace;
        }
        step.events.extend(self.is_over.then_some(events::GAME_OVER));
    }
}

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
        Self {
            seed,
            by_player: false,
            basket: trial::set_up(c, seed),
            hand: Hand::new(c, seed),
            merging: Merging::default(),
            trial: Trial::default(),
            crowd: (c.stage == Stage::Pile).then(|| Crowd::new(c, seed)),
            quality: OnceLock::new(),
            timer_max: 0.0,
            is_over: false,
        }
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
        let c = step.constants;
        let input = step.input;
        self.quality.take();
        self.by_player = input.by_player;
        match c.stage {
            Stage::Game if self.is_over => {}
            Stage::Game => self.play(input, step),
            Stage::Pile => self.crowd.iter_mut().for_each(|crowd| crowd.step(input, step)),
            Stage::Heap => {
                self.hand.step(input, &mut self.basket, step);
                self.basket.step(step);
            }
            Stage::Bounce | Stage::Collide => {
                if self.trial.is_done(c)
                    || input.was_pressed(Button::Action)
                    || input.was_pressed(Button::Pointer)
                {
                    (self.basket, self.trial) = (trial::set_up(c, self.seed), Trial::default());
                }
                let before = self.basket.circles()[0];
                self.basket.step(step);
                self.trial.watch(before, self.basket.circles()[0], step);
            }
        }
    }

    fn retune(&mut self, _: &Constants, _: &Constants) {
        self.basket.is_weighed = false;
        self.crowd.iter_mut().for_each(|crowd| crowd.is_weighed = false);
    }

    fn work_ahead(&mut self, c: &Constants) -> bool {
        self.crowd.as_mut().is_some_and(|crowd| crowd.work_ahead(c))
    }

    fn bytes(&self) -> usize {
        self.world().bytes()
    }

    fn is_over(&self) -> bool {
        self.is_over
    }

    fn hash(&self, hash: &mut StateHash) {
        for (fruit, circle) in self.basket.iter() {
            hash_motion(circle, hash);
            hash.number(fruit.size.number());
            hash.number(fruit.timer);
        }
        if let Some(crowd) = &self.crowd {
            crowd.world.circles().iter().for_each(|circle| hash_motion(circle, hash));
            hash.number(crowd.stirred);
        }
        for number in [self.hand.x, self.hand.since_drop, self.merging.score, self.trial.time] {
            hash.number(number);
        }
        hash.whole(self.hand.drops);
        hash.whole(self.hand.is_asked_to_drop);
        hash.whole(self.merging.combo);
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
            Stage::Collide => format!(
                "a cherry and a watermelon, {} they collide",
                if self.trial.has_hit { "after" } else { "before" }
            ),
            Stage::Heap => format!("a heap of {count} fruit"),
            Stage::Pile => format!("a pile of {count} circles"),
            Stage::Game => {
                let room = ((c.line_h - f64::from(self.basket.pile_height())) / c.line_h * 10.0)
                    .round()
                    .max(0.0)
                    * 10.0;
                format!(
                    "{count} fruit in a box, score {}, {room} % of its height free, holding size {}",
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
