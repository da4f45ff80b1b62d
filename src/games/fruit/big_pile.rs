//! The pile of thousands of plain circles, and the spoon that stirs it.

use super::{
    circles::{Circle, Vec2, World, pile, spoon::Spoon, vec2},
    constants::{Constants, Solver},
    rules, solving,
};
use crate::sim::{Button, Input, Step};

/// A higher pile would crush its lowest circles, so the box gets more columns.
const ROWS_MAX: u32 = 200;
/// The most that a spoon in the hand passes on of its speed, in px/s.
const HAND_SPEED_MAX: f32 = 2500.0;
/// How fast the arrow keys move the spoon, in px/s.
const KEY_SPEED: f32 = 900.0;

#[derive(Clone, Debug)]
pub struct BigPile {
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
    /// Whether a mass may be out of date.
    pub needs_weighing: bool,
}

impl BigPile {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let columns = c.columns.max(c.count.div_ceil(ROWS_MAX));
        let world = pile::scene(c.count as usize, columns as usize, seed as u32);
        let start_h = world.circles().iter().map(Circle::top).fold(0.0, f32::max);
        // The watched circle is half-way up, and a little right of the middle.
        let row = c.count / columns / 2;
        let column = columns * 3 / 5;
        let watched = (row * columns + column).min(c.count - 1) as usize;
        Self {
            world,
            start_h,
            watched,
            spoon: None,
            stirred: 0.0,
            escapes: 0,
            needs_weighing: true,
        }
    }

    pub fn work_ahead(&mut self, c: &Constants) -> bool {
        c.solver == Solver::SoftStep && self.world.search_ahead(&solving::settings(c))
    }

    pub fn step(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        if self.needs_weighing {
            self.weigh(step);
        }
        solving::step(&mut self.world, &solving::settings(c), c);
        self.move_spoon(step.input, c);
        self.stir();
    }

    fn weigh(&mut self, step: &mut Step<Constants>) {
        // There are only nine radii, and a script is too slow to ask for each circle.
        let masses = pile::RADII.map(|radius| rules::mass(radius, step));
        self.world.set_masses(masses.into_iter().cycle());
        self.needs_weighing = false;
    }

    /// Shoves circles out of the spoon's way, and puts back any that have left the box.
    fn stir(&mut self) {
        let width = self.world.width();
        for circle in self.world.circles_to_move() {
            if let Some(spoon) = &self.spoon
                && let Some(velocity) = spoon.shove(circle)
            {
                circle.velocity = velocity;
            }
            let had_escaped = circle.return_to_box(width);
            if had_escaped {
                self.escapes = self.escapes.saturating_add(1);
            }
        }
    }

    fn move_spoon(&mut self, input: &Input, c: &Constants) {
        if input.by_player {
            self.spoon = self.players_spoon(input, c);
        } else if c.stir_speed > 0.0 {
            self.stirred += c.stir_speed * c.step_h;
            self.spoon = Some(self.autopilots_spoon(c));
        } else {
            self.spoon = None;
        }
    }

    fn autopilots_spoon(&self, c: &Constants) -> Spoon {
        let width = self.world.width();
        Spoon::stirring(self.stirred as f32, c.stir_speed as f32, c.spoon_r as f32, width)
    }

    /// The spoon is under the pointer while that is pressed. Keys keep it in the pile.
    fn players_spoon(&self, input: &Input, c: &Constants) -> Option<Spoon> {
        let h = c.step_h as f32;
        let last = self.spoon.map(|spoon| spoon.centre);
        let centre = match input.pointer {
            // The board has y down, and the solver has it up.
            Some(at) if input.is_down(Button::Pointer) => vec2(at.x as f32, -at.y as f32),
            Some(_) => return None,
            None => {
                let right = input.axis(Button::Left, Button::Right) as f32;
                let up = input.axis(Button::Down, Button::Up) as f32;
                let from = last.unwrap_or(self.autopilots_spoon(c).centre);
                let far_corner = vec2(self.world.width(), self.start_h);
                (from + vec2(right, up) * KEY_SPEED * h).clamp(Vec2::ZERO, far_corner)
            }
        };
        let moved = centre - last.unwrap_or(centre);
        let velocity = (moved / h).clamp_length_max(HAND_SPEED_MAX);
        Some(Spoon { centre, velocity, radius: c.spoon_r as f32 })
    }
}
