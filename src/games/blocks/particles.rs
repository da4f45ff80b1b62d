//! The sparks of a cleared row, in cells and seconds. They have dice of their own, so they never change the game.

use super::{
    constants::Constants,
    piece::{Point, point},
    well::{COLUMNS, Cell, Well},
};
use crate::sim::{Random, Vec2, vec2};

/// With this many alive, no more are born.
const LIVE_MAX: usize = 4000;

#[derive(Clone, Copy, Debug)]
pub struct Particle {
    pub position: Vec2,
    pub velocity: Vec2,
    pub age: f64,
    pub life: f64,
    pub size: f64,
    pub cell: Cell,
    /// How many were born before it.
    number: u64,
    pub start_position: Vec2,
    start_velocity: Vec2,
}

#[derive(Clone, Debug)]
pub struct Particles {
    random: Random,
    /// The oldest comes first.
    pub live: Vec<Particle>,
    pub born: u64,
}

impl Particle {
    pub fn is_one_in(&self, many: u64) -> bool {
        self.number.is_multiple_of(many)
    }

    /// Where the formula puts it at that age.
    pub fn on_parabola(&self, t: f64, c: &Constants) -> Vec2 {
        self.start_position + self.start_velocity * t + Vec2::Y * c.gravity * t * t / 2.0
    }
}

impl Particles {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(!seed), live: Vec::new(), born: 0 }
    }

    pub fn burst(&mut self, well: &Well, y: i32, c: &Constants) {
        for _ in 0..c.per_cell {
            for column in 0..COLUMNS {
                // The last is from the middle, since its path is the one that is shown.
                let at = point((column + COLUMNS / 2) % COLUMNS, y);
                if self.live.len() < LIVE_MAX {
                    self.emit(at, well.cell(at), c);
                }
            }
        }
    }

    fn emit(&mut self, at: Point, cell: Cell, c: &Constants) {
        let random = &mut self.random;
        let position = at.as_dvec2() + vec2(random.unit(), random.unit());
        // ANCHOR: spark
        // Sideways and downward, in cells a second.
        let vx = random.between(-4.5, 4.5);
        let vy = random.between(-10.0, -3.0);
        // In seconds, and in cells.
        let life = c.life * random.between(0.6, 1.0);
        let size = random.between(0.10, 0.26);
        // ANCHOR_END
        let velocity = vec2(vx, vy);
        self.live.push(Particle {
            position,
            velocity,
            age: 0.0,
            life,
            size,
            cell,
            number: self.born,
            start_position: position,
            start_velocity: velocity,
        });
        self.born += 1;
    }

    /// The last to be born, for as long as it lives.
    pub fn youngest(&self) -> Option<&Particle> {
        self.live.last().filter(|spark| spark.number + 1 == self.born)
    }

    pub fn step(&mut self, c: &Constants) {
        let g = c.gravity;
        let h = c.step_h;
        // ANCHOR: drift
        for particle in &mut self.live {
            particle.velocity.y += g * h;
            particle.position += particle.velocity * h;
            particle.age += h;
        }
        // ANCHOR_END
        self.live.retain(|particle| particle.age < particle.life);
    }
}
