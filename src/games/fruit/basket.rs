//! The fruit in the box, and one step of their physics.

use super::{
    circles::{Circle, SolverSettings, Vec2, World, grid},
    constants::Constants,
    rules,
    size::Size,
    solving,
};
use crate::sim::Step;

/// A merged fruit makes room for itself at this speed, in px/s. A small fruit that is wedged beside it
/// leaves many times faster, like a squeezed pip, so a harder push would fire it out of the box.
const PUSH_SPEED_MAX: f32 = 80.0;
/// Fruit this close, in px, count as resting on each other.
const RESTING_GAP: f32 = 8.0;

/// With this many in the box, no more can be dropped.
pub const FRUIT_MAX: usize = 300;

/// What the game knows of a fruit, beside its circle.
#[derive(Clone, Debug)]
pub struct Fruit {
    pub size: Size,
    /// How long it has been in danger.
    pub timer: f64,
    /// Whether it reaches the floor, by itself or through other fruit. If not, it is in the air.
    pub is_in_the_pile: bool,
    /// How fast it really moved in the last step.
    pub observed_speed: f32,
    /// Seconds since the merge that made it.
    pub since_merge: Option<f64>,
}

/// `fruit[n]` goes with `circles()[n]`.
#[derive(Clone, Debug)]
pub struct Basket {
    pub world: World,
    pub fruit: Vec<Fruit>,
    /// Whether a mass may be out of date.
    pub needs_weighing: bool,
    /// The overlap that each pass of the last step found.
    pub overlap_by_pass: Vec<f32>,
}

fn settings(c: &Constants) -> SolverSettings {
    SolverSettings {
        push_speed_max: PUSH_SPEED_MAX,
        speed_max: c.speed_cap as f32,
        ..solving::settings(c)
    }
}

impl Basket {
    pub fn new(width: f64) -> Self {
        Self {
            world: World::new(width as f32, Vec::new()),
            fruit: Vec::new(),
            needs_weighing: false,
            overlap_by_pass: Vec::new(),
        }
    }

    pub fn width(&self) -> f32 {
        self.world.width()
    }

    pub fn circles(&self) -> &[Circle] {
        self.world.circles()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Fruit, &Circle)> {
        self.fruit.iter().zip(self.circles())
    }

    /// Adds a fruit, and moves it inside the box if need be.
    pub fn add(&mut self, size: Size, position: Vec2, velocity: Vec2) -> &mut Fruit {
        let mut circle = Circle { velocity, ..Circle::new(position, size.radius()) };
        circle.keep_inside(self.width(), 0.0);
        self.world.add(circle);
        self.needs_weighing = true;
        self.fruit.push_mut(Fruit {
            size,
            timer: 0.0,
            is_in_the_pile: false,
            observed_speed: 0.0,
            since_merge: None,
        })
    }

    pub fn remove(&mut self, number: usize) {
        self.world.remove(number);
        self.fruit.remove(number);
    }

    /// The pairs that are less than `gap` apart, oldest first.
    pub fn touching(&self, gap: f32) -> Vec<[usize; 2]> {
        grid::near_pairs(self.circles(), gap, self.width())
    }

    pub fn pile_height(&self) -> f32 {
        let mut height: f32 = 0.0;
        for (fruit, circle) in self.iter() {
            if fruit.is_in_the_pile {
                height = height.max(circle.top());
            }
        }
        height
    }

    /// The pile spreads upward from the floor, from each fruit to those that touch it.
    pub fn find_the_pile(&mut self) {
        for (fruit, circle) in self.fruit.iter_mut().zip(self.world.circles()) {
            fruit.is_in_the_pile = circle.position.y < circle.radius + RESTING_GAP;
        }
        let pairs = self.touching(RESTING_GAP);
        let mut has_spread = true;
        while has_spread {
            has_spread = false;
            for &[a, b] in &pairs {
                if self.fruit[a].is_in_the_pile != self.fruit[b].is_in_the_pile {
                    self.fruit[a].is_in_the_pile = true;
                    self.fruit[b].is_in_the_pile = true;
                    has_spread = true;
                }
            }
        }
    }

    /// Where the fruit would be in the next step after gravity and so many passes of push-apart.
    pub fn after_passes(&self, passes: u32, c: &Constants) -> Vec<Circle> {
        let mut world = World::new(self.width(), self.circles().to_vec());
        world.push_apart(&settings(c), passes, c.push_share as f32);
        world.circles().to_vec()
    }

    pub fn step(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        if self.needs_weighing {
            self.weigh(step);
        }
        let before: Vec<Vec2> = self.circles().iter().map(|circle| circle.position).collect();
        self.overlap_by_pass = solving::step(&mut self.world, &settings(c), c);
        self.find_the_pile();
        self.calm_down(c);
        self.observe(&before, c);
    }

    fn weigh(&mut self, step: &mut Step<Constants>) {
        for (fruit, circle) in self.fruit.iter().zip(self.world.circles_mut()) {
            circle.mass = rules::mass(fruit.size.radius(), step);
        }
        self.needs_weighing = false;
    }

    /// Caps the speed of fast fruit, damps slow ones in the pile, and keeps all of them in the box.
    fn calm_down(&mut self, c: &Constants) {
        let width = self.width();
        let cap = c.speed_cap as f32;
        // Damping leaves this share of a speed after one step.
        let share_left = libm::exp(-c.damping * c.step_h) as f32;
        for (fruit, circle) in self.fruit.iter().zip(self.world.circles_mut()) {
            // ANCHOR: cap
            let speed = circle.velocity.length();
            if speed > cap {
                // Slow down, but keep the direction.
                circle.velocity *= cap / speed;
            }
            // ANCHOR_END
            if fruit.is_in_the_pile && f64::from(speed) < c.rest_speed {
                circle.velocity *= share_left;
                circle.spin *= share_left;
            }
            circle.return_to_box(width);
        }
    }

    /// `before` holds the fruit's positions at the start of the step.
    fn observe(&mut self, before: &[Vec2], c: &Constants) {
        for (number, fruit) in self.fruit.iter_mut().enumerate() {
            let moved = self.world.circles()[number].position.distance(before[number]);
            fruit.observed_speed = moved / c.step_h as f32;
            if let Some(seconds) = &mut fruit.since_merge {
                *seconds += c.step_h;
            }
        }
    }
}
