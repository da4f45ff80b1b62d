//! The set-ups of the early lessons, and what is measured in them.

use super::{
    basket::{Basket, FRUIT_MAX},
    circles::{Circle, Vec2, vec2},
    constants::{Constants, Solver, Stage},
    events,
    size::Size,
};
use crate::sim::{Random, Step};

/// The room in which the collision takes place, and how high above its floor.
pub const LANE_W: f64 = 6000.0;
pub const LANE_H: f32 = 150.0;
/// The cherry's run-up, in px.
const RUN_UP: f32 = 250.0;
/// A bounce is shown for so many seconds, and a collision for the time of so many run-ups.
const BOUNCE_SECONDS: f64 = 5.0;
const COLLIDE_RUN_UPS: f64 = 3.5;
/// A fruit has bounced if it was falling faster than this, in px/s, and no longer falls.
const FALL_SPEED_MIN: f32 = 100.0;
/// The cherry has hit if it loses more than so many px/s in a step.
const SPEED_LOSS_MIN: f32 = 1.0;
/// A speed above this share of the cap is at the cap but for rounding.
const CAPPED_SHARE: f64 = 0.9999;
/// A fruit of the heap starts up to so many pixels off its place.
const JITTER: f64 = 2.0;

#[derive(Clone, Debug, Default)]
pub struct Trial {
    pub time: f64,
    /// How far the fruit had fallen when it reached the speed cap.
    pub capped_after: Option<f64>,
    /// The speed at which it left the first hit, over that at which it came.
    pub rebound: Option<f64>,
    pub has_hit: bool,
}

pub fn set_up(c: &Constants, seed: u64) -> Basket {
    let mut basket = Basket::new(if c.stage == Stage::Collide { LANE_W } else { c.box_w });
    let middle = basket.width() / 2.0;
    match c.stage {
        Stage::Bounce => {
            let size = Size::ORANGE;
            basket.add(size, vec2(middle, c.drop_h as f32 + size.radius()), Vec2::ZERO);
        }
        Stage::Collide => {
            let start = middle - RUN_UP - Size::WATERMELON.radius() - Size::CHERRY.radius();
            basket.add(Size::CHERRY, vec2(start, LANE_H), Vec2::X * c.launch_speed as f32);
            basket.add(Size::WATERMELON, vec2(middle, LANE_H), Vec2::ZERO);
        }
        Stage::Heap => fill_with_heap(&mut basket, c, seed),
        Stage::Game | Stage::Pile => {}
    }
    basket
}

/// Puts fruit in rows, far enough apart that none overlap, from where they fall into a heap.
fn fill_with_heap(basket: &mut Basket, c: &Constants, seed: u64) {
    let mut random = Random::new(seed);
    let sizes = Size::all().take(c.drop_sizes as usize);
    let largest_radius = sizes.map(Size::radius).fold(0.0, f32::max);
    let pitch = 2.0 * largest_radius + 2.0 * JITTER as f32;
    let columns = (basket.width() / pitch) as u32;
    for number in 0..c.count.min(FRUIT_MAX as u32) {
        let column = (number % columns) as f32;
        let row = (number / columns) as f32;
        let jitter = random.between(-JITTER, JITTER) as f32;
        let x = (column + 0.5) * basket.width() / columns as f32 + jitter;
        let y = (row + 0.5) * pitch;
        basket.add(Size::among(c.drop_sizes, random.bits()), vec2(x, y), Vec2::ZERO);
    }
}

/// A bounce happens between two steps' ends. This follows a fruit's parabola from there to the floor.
fn speed_at_the_hit(circle: Circle, c: &Constants) -> f64 {
    if c.stage != Stage::Bounce {
        return circle.velocity.length().into();
    }
    // The stored velocity is the mean of the last move, so it is half a move old.
    let moves = if c.solver == Solver::SoftStep { c.substeps } else { 1 };
    let vy = f64::from(circle.velocity.y) - c.gravity * c.step_h / f64::from(moves) / 2.0;
    let height = f64::from(circle.position.y - circle.radius);
    (vy * vy + 2.0 * c.gravity * height).max(0.0).sqrt().min(c.speed_cap)
}

impl Trial {
    /// Notes what a step did to the first fruit.
    pub fn watch(&mut self, before: Circle, after: Circle, step: &mut Step<Constants>) {
        let c = step.constants;
        self.time += c.step_h;
        let has_hit = if c.stage == Stage::Bounce {
            before.velocity.y < -FALL_SPEED_MIN && after.velocity.y >= 0.0
        } else {
            after.velocity.x < before.velocity.x - SPEED_LOSS_MIN
        };
        if has_hit {
            step.events.push(events::BOUNCE);
            if !self.has_hit {
                self.rebound = Some(speed_at_the_hit(after, c) / speed_at_the_hit(before, c));
                self.has_hit = true;
            }
        }
        if c.stage == Stage::Bounce && self.capped_after.is_none() {
            self.watch_for_cap(before, after, c);
        }
    }

    fn watch_for_cap(&mut self, before: Circle, after: Circle, c: &Constants) {
        if f64::from(after.velocity.length()) > c.speed_cap * CAPPED_SHARE {
            // The fruit got there part of the way through the step: the speed that it lacked, over
            // the speed that a step adds. With no gravity, that must not divide by zero.
            let lacked = c.speed_cap - f64::from(before.velocity.length());
            let share = lacked / (c.gravity * c.step_h).max(1e-9);
            let at = before.position.lerp(after.position, share.clamp(0.0, 1.0) as f32);
            self.capped_after = Some(c.drop_h - f64::from(at.y - after.radius));
        }
    }

    /// Whether it is time to show it again.
    pub fn is_done(&self, c: &Constants) -> bool {
        match c.stage {
            Stage::Bounce => self.time > BOUNCE_SECONDS,
            _ => self.time * c.launch_speed > COLLIDE_RUN_UPS * f64::from(RUN_UP),
        }
    }
}
