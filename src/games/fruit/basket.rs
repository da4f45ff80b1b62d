//! The fruit in the box, and one step of their physics.

use super::{
    circles::{Circle, Vec2, World, grid},
    constants::Constants,
    rules,
    size::Size,
    solving,
};
use crate::sim::Step;

/// A merged fruit makes room for itself at this speed, in px/s.
const PUSH_SPEED_MAX: f32 = 300.0;

/// With this many in the box, no more can be dropped.
pub const FRUIT_MAX: usize = 300;

/// What the game knows of a fruit, beside its circle.
#[derive(Clone, Debug)]
pub struct Fruit {
    pub size: Size,
    /// How long it has been in danger.
    pub timer: f64,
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
        self.fruit.push_mut(Fruit { size, timer: 0.0, observed_speed: 0.0, since_merge: None })
    }

    pub fn remove(&mut self, number: usize) {
        self.world.remove(number);
        self.fruit.remove(number);
    }

    /// The pairs that are less than `gap` apart, oldest first.
    pub fn touching(&self, gap: f32) -> Vec<[usize; 2]> {
        grid::near_pairs(self.circles(), gap, self.width())
    }

    /// The top of the fruit that reach the floor through one another, which leaves out those in the air.
    pub fn pile_height(&self) -> f32 {
        /// Fruit this close, in px, count as resting on each other.
        const GAP: f32 = 8.0;
        let circles = self.circles();
        let pairs = self.touching(GAP);
        let is_on_floor = |circle: &Circle| circle.position.y < circle.radius + GAP;
        let mut is_resting: Vec<bool> = circles.iter().map(is_on_floor).collect();
        // Resting spreads upward from the floor, from each fruit to those that touch it.
        while let Some(&[a, b]) = pairs.iter().find(|[a, b]| is_resting[*a] != is_resting[*b]) {
            is_resting[a] = true;
            is_resting[b] = true;
        }
        let mut height: f32 = 0.0;
        for (circle, is_resting) in circles.iter().zip(is_resting) {
            if is_resting {
                height = height.max(circle.top());
            }
        }
        height
    }

    /// Where the fruit would be in the next step after gravity and so many passes of push-apart.
    pub fn after_passes(&self, passes: u32, c: &Constants) -> Vec<Circle> {
        let mut world = World::new(self.width(), self.circles().to_vec());
        world.push_apart(&solving::settings(c, PUSH_SPEED_MAX), passes, c.push_share as f32);
        world.circles().to_vec()
    }

    pub fn step(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        if self.needs_weighing {
            self.weigh(step);
        }
        let before: Vec<Vec2> = self.circles().iter().map(|circle| circle.position).collect();
        let settings = solving::settings(c, PUSH_SPEED_MAX);
        self.overlap_by_pass = solving::step(&mut self.world, &settings, c);
        self.calm_down(c);
        self.observe(&before, c);
    }

    fn weigh(&mut self, step: &mut Step<Constants>) {
        for (fruit, circle) in self.fruit.iter().zip(self.world.circles_mut()) {
            circle.mass = rules::mass(fruit.size.radius(), step);
        }
        self.needs_weighing = false;
    }

    /// Caps the speed of fast fruit, damps slow ones, and keeps all of them in the box.
    fn calm_down(&mut self, c: &Constants) {
        let width = self.width();
        let cap = c.speed_cap as f32;
        // Damping leaves this share of a speed after one step.
        let share_left = libm::exp(-c.damping * c.step_h) as f32;
        for circle in self.world.circles_mut() {
            // ANCHOR: cap
            let speed = circle.velocity.length();
            if speed > cap {
                circle.velocity *= cap / speed;
            }
            // ANCHOR_END
            if f64::from(speed) < c.rest_speed {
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
