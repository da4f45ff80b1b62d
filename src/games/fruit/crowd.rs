//! The pile of thousands of plain circles, and the spoon that stirs it.

use super::{
    circles::{Settings, Vec2, World, pile, spoon::Spoon, vec2},
    constants::{Constants, Solver},
    solving,
};
use crate::sim::{Button, Input, Step};

/// A higher pile would crush its lowest circles, so the box gets more columns.
const ROWS_MAX: u32 = 200;
/// The most that a spoon in the hand passes on of its speed, in px/s.
const HAND_SPEED_MAX: f32 = 2500.0;
const KEY_SPEED: f32 = 900.0;

#[derive(Clone, Debug)]
pub struct Crowd {
    pub world: World,
    /// The top of the circles at the start.
    pub start_h: f32,
    /// The circle that the magnifier follows.
    pub watched: usize,
    pub spoon: Option<Spoon>,
    /// How far the autopilot has stirred.
    pub stirred: f64,
    /// How often a circle had to be put back into the box.
    pub escapes: u32,
    /// False when a mass may be out of date.
    pub is_weighed: bool,
}

fn settings(c: &Constants) -> Settings {
    solving::settings(c, pile::SETTINGS.push_speed_max)
}

impl Crowd {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let columns = c.columns.max(c.count.div_ceil(ROWS_MAX));
        let world = pile::scene(c.count as usize, columns as usize, seed as u32);
        let tops = world.circles().iter().map(|circle| circle.position.y + circle.radius);
        let start_h = tops.fold(0.0, f32::max);
        let watched = (c.count / columns / 2 * columns + columns * 3 / 5).min(c.count - 1) as usize;
        Self { world, start_h, watched, spoon: None, stirred: 0.0, escapes: 0, is_weighed: false }
    }

    pub fn work_ahead(&mut self, c: &Constants) -> bool {
        c.solver == Solver::SoftStep && self.world.search_ahead(&settings(c))
    }

    pub fn step(&mut self, input: &Input, step: &mut Step<Constants>) {
        if !std::mem::replace(&mut self.is_weighed, true) {
            // There are only nine radii, and a script is too slow to ask for each circle.
            let masses = pile::RADII.map(|radius| step.mass(radius));
            self.world.weigh(masses.into_iter().cycle());
        }
        let (c, width) = (step.constants, self.world.width());
        solving::step(&mut self.world, &settings(c), c);

        self.spoon = if input.by_player { self.held(input, c) } else { self.flown(c) };
        for circle in self.world.moving() {
            if let Some(velocity) = self.spoon.and_then(|spoon| spoon.shove(circle)) {
                circle.velocity = velocity;
            }
            self.escapes = self.escapes.saturating_add(circle.come_back(width).into());
        }
    }

    fn flown(&mut self, c: &Constants) -> Option<Spoon> {
        self.stirred += c.stir_speed * c.step_h;
        (c.stir_speed > 0.0).then(|| self.on_its_round(c))
    }

    fn on_its_round(&self, c: &Constants) -> Spoon {
        let [distance, speed, radius] = [self.stirred, c.stir_speed, c.spoon_r].map(|x| x as f32);
        Spoon::on_its_round(distance, speed, radius, self.world.width())
    }

    /// Under the pointer while that is pressed. Keys keep it in the pile.
    fn held(&self, input: &Input, c: &Constants) -> Option<Spoon> {
        let h = c.step_h as f32;
        let last = self.spoon.map(|spoon| spoon.centre);
        let centre = match input.pointer {
            Some(at) if input.is_down(Button::Pointer) => vec2(at.x as f32, -at.y as f32),
            Some(_) => return None,
            None => {
                let way = [(Button::Left, Button::Right), (Button::Down, Button::Up)]
                    .map(|(back, on)| input.axis(back, on) as f32);
                let from = last.unwrap_or(self.on_its_round(c).centre);
                let corner = vec2(self.world.width(), self.start_h);
                (from + Vec2::from(way) * KEY_SPEED * h).clamp(Vec2::ZERO, corner)
            }
        };
        let velocity = ((centre - last.unwrap_or(centre)) / h).clamp_length_max(HAND_SPEED_MAX);
        Some(Spoon { centre, velocity, radius: c.spoon_r as f32 })
    }
}
