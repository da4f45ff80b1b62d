//! One step on each of the stages.

use super::{
    constants::{Constants, Stage},
    events,
    game::FruitGame,
    rules,
    trial::{self, Trial},
};
use crate::sim::{Button, Step};

impl FruitGame {
    pub(super) fn play(&mut self, step: &mut Step<Constants>) {
        match step.constants.stage {
            Stage::Game => self.play_game(step),
            Stage::Heap => {
                self.hand.step(&mut self.basket, step);
                self.basket.step(step);
            }
            Stage::Pile => {
                if let Some(big_pile) = &mut self.big_pile {
                    big_pile.step(step);
                }
            }
            Stage::Bounce | Stage::Collide => self.play_trial(step),
        }
    }

    fn play_game(&mut self, step: &mut Step<Constants>) {
        if self.is_over {
            return;
        }
        self.hand.step(&mut self.basket, step);
        self.basket.step(step);
        self.merging.step(&mut self.basket, step);
        self.run_timers(step);
    }

    /// The game ends when a fruit of the pile has been above the line for too long.
    fn run_timers(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        for (fruit, circle) in self.basket.fruit.iter_mut().zip(self.basket.world.circles()) {
            let mut above = f64::from(circle.top()) - c.line_h;
            // A fruit in the air fills no box.
            if !fruit.is_in_the_pile {
                above = above.min(0.0);
            }
            let speed = f64::from(circle.velocity.length());
            fruit.timer = rules::timer(fruit.timer, above, speed, step);
            self.timer_max = self.timer_max.max(fruit.timer);
            if fruit.timer > c.grace {
                self.is_over = true;
            }
        }
        if self.is_over {
            step.events.push(events::GAME_OVER);
        }
    }

    fn play_trial(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        let is_asked_again = step.input.was_any_pressed(&[Button::Action, Button::Pointer]);
        if self.trial.is_done(c) || is_asked_again {
            self.basket = trial::set_up(c, self.seed);
            self.trial = Trial::default();
        }
        let before = self.basket.circles()[0];
        self.basket.step(step);
        let after = self.basket.circles()[0];
        self.trial.watch(before, after, step);
    }
}
