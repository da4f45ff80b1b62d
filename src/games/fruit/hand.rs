//! The hand that holds the next fruit. What it holds is not in the box yet, so it touches nothing.

use super::{
    basket::{Basket, FRUIT_MAX},
    circles::{Vec2, vec2},
    constants::{Constants, Stage},
    events, pilot,
    size::Size,
};
use crate::sim::{Button, Input, Random, Slips, StateHash, Step};

/// How far above the line the held fruit's centre is.
pub const CLEARANCE: f64 = 60.0;
/// How fast the arrow keys move the hand, and how fast the autopilot does, in px/s.
const KEY_SPEED: f64 = 420.0;
const PILOT_SPEED: f64 = 1100.0;
/// A press this many seconds too early still counts.
const INPUT_BUFFER_SECONDS: f64 = 0.25;
/// A dropped fruit is off by up to so many pixels.
const TREMOR: f64 = 0.5;
const DROP_BUTTONS: &[Button] = &[Button::Action, Button::Pointer, Button::Down];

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
    slips: Slips,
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
            slips: Slips::new(seed),
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.random(&self.random);
        for number in [self.x, self.held.number(), self.next.number(), self.since_drop] {
            hash.number(number);
        }
        hash.whole(self.drops);
        hash.whole(self.is_asked_to_drop);
        hash.optional(self.target);
    }

    pub fn position(&self, c: &Constants) -> Vec2 {
        vec2(self.x as f32, (c.line_h + CLEARANCE) as f32)
    }

    pub fn step(&mut self, basket: &mut Basket, step: &mut Step<Constants>) {
        let c = step.constants;
        self.since_drop += c.step_h;
        let wants_to_drop = if step.input.by_player {
            self.move_by_player(step.input, c)
        } else {
            self.move_by_autopilot(basket, c)
        };
        let radius = f64::from(self.held.radius());
        self.x = self.x.clamp(radius, c.box_w - radius);

        let can_drop = self.since_drop >= c.drop_cooldown && basket.fruit.len() < FRUIT_MAX;
        if wants_to_drop && can_drop {
            self.drop_into(basket, c);
            step.events.push(events::DROP);
        }
    }

    fn drop_into(&mut self, basket: &mut Basket, c: &Constants) {
        // Perfect circles that were dropped exactly above each other would balance in a tower.
        let tremor = self.random.between(-TREMOR, TREMOR) as f32;
        basket.add(self.held, self.position(c) + Vec2::X * tremor, Vec2::ZERO);
        self.held = self.next;
        self.next = Size::among(c.drop_sizes, self.random.bits());
        self.since_drop = 0.0;
        self.drops += 1;
        self.target = None;
        self.slips.next_move();
        self.is_asked_to_drop = false;
    }

    /// Says whether the player wants to drop.
    fn move_by_player(&mut self, input: &Input, c: &Constants) -> bool {
        match input.pointer {
            Some(pointer) => self.x = pointer.x,
            None => self.x += input.axis(Button::Left, Button::Right) * KEY_SPEED * c.step_h,
        }
        let is_almost_ready = self.since_drop + INPUT_BUFFER_SECONDS >= c.drop_cooldown;
        if is_almost_ready && input.was_any_pressed(DROP_BUTTONS) {
            self.is_asked_to_drop = true;
        }
        self.is_asked_to_drop
    }

    /// Says whether the hand has arrived where the autopilot wants to drop.
    fn move_by_autopilot(&mut self, basket: &Basket, c: &Constants) -> bool {
        if c.stage != Stage::Game || self.drops >= c.drops {
            return false;
        }
        // It moves once the last fruit has had time to land. A slow eye goes by an earlier moment than that.
        if self.since_drop < c.drop_cooldown - self.slips.delay(c.pilot_delay) {
            return false;
        }
        let target = *self.target.get_or_insert_with(|| {
            let aimed = pilot::target(self.held, basket, c) + self.slips.error(c.pilot_error);
            let radius = f64::from(self.held.radius());
            // Only an error can lie beyond a wall, where the hand would never arrive.
            if c.pilot_error > 0.0 { aimed.clamp(radius, c.box_w - radius) } else { aimed }
        });
        if self.since_drop < c.drop_cooldown {
            return false;
        }
        let to_go = target - self.x;
        let reach = PILOT_SPEED * c.step_h;
        self.x += to_go.clamp(-reach, reach);
        to_go.abs() <= reach
    }
}
