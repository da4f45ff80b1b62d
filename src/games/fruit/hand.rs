//! The hand that holds the next fruit. What it holds is not in the box yet, so it touches nothing.

use super::{
    basket::{Basket, FRUIT_MAX},
    circles::{Vec2, vec2},
    constants::{Constants, Stage},
    events, pilot,
    size::Size,
};
use crate::sim::{Button, Input, Random, Step};

/// How far above the line the held fruit's centre is, and how fast keys move it.
pub const CLEARANCE: f64 = 60.0;
const KEY_SPEED: f64 = 420.0;
const PILOT_SPEED: f64 = 1100.0;
/// A press this many seconds too early still counts.
const EARLY: f64 = 0.25;

#[derive(Clone, Debug)]
pub struct Hand {
    random: Random,
    pub x: f64,
    pub held: Size,
    pub next: Size,
    pub since_drop: f64,
    pub drops: u32,
    pub is_asked_to_drop: bool,
    /// Where the autopilot has chosen to drop.
    target: Option<f64>,
}

impl Hand {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let next = Size::among(c.drop_sizes, random.bits());
        Self {
            random,
            x: c.box_w / 2.0,
            held: Size::CHERRY,
            next,
            since_drop: c.drop_cooldown,
            drops: 0,
            is_asked_to_drop: false,
            target: None,
        }
    }

    pub fn position(&self, c: &Constants) -> Vec2 {
        vec2(self.x as f32, (c.line_h + CLEARANCE) as f32)
    }

    pub fn step(&mut self, input: &Input, basket: &mut Basket, step: &mut Step<Constants>) {
        let c = step.constants;
        self.since_drop += c.step_h;
        let wants_to_drop =
            if input.by_player { self.follow(input, c) } else { self.fly(basket, c) };
        let radius = f64::from(self.held.radius());
        self.x = self.x.clamp(radius, c.box_w - radius);

        if wants_to_drop && self.since_drop >= c.drop_cooldown && basket.fruit.len() < FRUIT_MAX {
            // Dropped exactly above each other, perfect circles would balance in a tower.
            let tremor = self.random.between(-0.5, 0.5) as f32;
            basket.add(self.held, self.position(c) + Vec2::X * tremor, Vec2::ZERO);
            (self.held, self.next) = (self.next, Size::among(c.drop_sizes, self.random.bits()));
            (self.since_drop, self.drops, self.target) = (0.0, self.drops + 1, None);
            self.is_asked_to_drop = false;
            step.events.push(events::DROP);
        }
    }

    fn follow(&mut self, input: &Input, c: &Constants) -> bool {
        let by_keys = self.x + input.axis(Button::Left, Button::Right) * KEY_SPEED * c.step_h;
        self.x = input.pointer.map_or(by_keys, |pointer| pointer.x);
        let is_pressed = [Button::Action, Button::Pointer, Button::Down]
            .into_iter()
            .any(|button| input.was_pressed(button));
        self.is_asked_to_drop |= is_pressed && self.since_drop + EARLY >= c.drop_cooldown;
        self.is_asked_to_drop
    }

    fn fly(&mut self, basket: &Basket, c: &Constants) -> bool {
        // It looks only once the last fruit has had time to land.
        if c.stage != Stage::Game || self.drops >= c.drops || self.since_drop < c.drop_cooldown {
            return false;
        }
        let target = *self.target.get_or_insert_with(|| pilot::target(self.held, basket, c));
        let (way, reach) = (target - self.x, PILOT_SPEED * c.step_h);
        self.x += way.clamp(-reach, reach);
        way.abs() <= reach
    }
}
