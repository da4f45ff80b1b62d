//! The set-ups of the early lessons, and what is measured in them.

use super::{
    basket::{Basket, FRUIT_MAX},
    circles::{Circle, Vec2, vec2},
    constants::{Constants, Stage},
    events,
    size::Size,
};
use crate::sim::{Random, Step};

/// The room in which the collision takes place, and how high above its floor.
pub const LANE_W: f64 = 6000.0;
pub const LANE_H: f32 = 150.0;
/// The cherry's run-up, in px.
const RUN_UP: f32 = 250.0;

#[derive(Clone, Debug, Default)]
pub struct Trial {
    pub time: f64,
    /// How far the fruit had fallen when it reached the speed cap.
    pub capped_after: Option<f64>,
    /// Its speed after the first bounce, over its speed before.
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
        Stage::Heap => {
            let mut random = Random::new(seed);
            let sizes = Size::all().take(c.drop_sizes as usize);
            let pitch = 2.0 * sizes.map(Size::radius).fold(0.0, f32::max) + 4.0;
            let columns = (basket.width() / pitch) as u32;
            for number in 0..c.count.min(FRUIT_MAX as u32) {
                let x = ((number % columns) as f32 + 0.5) * basket.width() / columns as f32;
                let at = vec2(
                    x + random.between(-2.0, 2.0) as f32,
                    ((number / columns) as f32 + 0.5) * pitch,
                );
                basket.add(Size::among(c.drop_sizes, random.bits()), at, Vec2::ZERO);
            }
        }
        Stage::Game | Stage::Pile => {}
    }
    basket
}

impl Trial {
    /// Notes what a step did to the first fruit.
    pub fn watch(&mut self, before: Circle, after: Circle, step: &mut Step<Constants>) {
        let c = step.constants;
        self.time += c.step_h;
        let has_hit = match c.stage {
            Stage::Bounce => before.velocity.y < -100.0 && after.velocity.y >= 0.0,
            _ => after.velocity.x < before.velocity.x - 1.0,
        };
        if has_hit {
            step.events.push(events::BOUNCE);
            self.rebound.get_or_insert((after.velocity.length() / before.velocity.length()).into());
            self.has_hit = true;
        }
        if f64::from(after.velocity.length()) > c.speed_cap * 0.9999 && c.stage == Stage::Bounce {
            // It got there part of the way through the step.
            let share = (c.speed_cap - f64::from(before.velocity.length()))
                / (c.gravity * c.step_h).max(1e-9);
            let at = before.position.lerp(after.position, share.clamp(0.0, 1.0) as f32);
            self.capped_after.get_or_insert(c.drop_h - f64::from(at.y - after.radius));
        }
    }

    /// Whether it is time to show it again.
    pub fn is_done(&self, c: &Constants) -> bool {
        match c.stage {
            Stage::Bounce => self.time > 5.0,
            _ => self.time * c.launch_speed > 3.5 * f64::from(RUN_UP),
        }
    }
}
