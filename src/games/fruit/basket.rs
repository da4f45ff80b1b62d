//! The fruit in the box, and one step of their physics.

use super::{
    circles::{Circle, Vec2, World, grid},
    constants::Constants,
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
    pub merged_for: Option<f64>,
}

/// `fruit[n]` goes with `circles()[n]`.
#[derive(Clone, Debug)]
pub struct Basket {
    pub world: World,
    pub fruit: Vec<Fruit>,
    /// False when a mass may be out of date.
    pub is_weighed: bool,
    /// The overlap that each pass of the last step found.
    pub passes: Vec<f32>,
}

impl Basket {
    pub fn new(width: f64) -> Self {
        Self {
            world: World::new(width as f32, Vec::new()),
            fruit: Vec::new(),
            is_weighed: true,
            passes: Vec::new(),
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

    /// It is moved inside the box if need be.
    pub fn add(&mut self, size: Size, position: Vec2, velocity: Vec2) -> &mut Fruit {
        let mut circle = Circle { velocity, ..Circle::new(position, size.radius()) };
        circle.keep_inside(self.width(), 0.0);
        self.world.add(circle);
        self.is_weighed = false;
        self.fruit.push_mut(Fruit { size, timer: 0.0, observed_speed: 0.0, merged_for: None })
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
        const GAP: f32 = 8.0;
        let (circles, pairs) = (self.circles(), self.touching(GAP));
        let mut rests: Vec<bool> =
            circles.iter().map(|circle| circle.position.y < circle.radius + GAP).collect();
        while let Some(pair) = pairs.iter().find(|[a, b]| rests[*a] != rests[*b]) {
            pair.iter().for_each(|number| rests[*number] = true);
        }
        let resting = circles.iter().zip(rests).filter(|(_, rests)| *rests);
        resting.map(|(circle, _)| circle.position.y + circle.radius).fold(0.0, f32::max)
    }

    /// Where the fruit would be in the next step after gravity and so many passes of push-apart.
    pub fn after_passes(&self, passes: u32, c: &Constants) -> Vec<Circle> {
        let mut world = World::new(self.width(), self.circles().to_vec());
        world.push_apart(&solving::settings(c, PUSH_SPEED_MAX), passes, c.push_share as f32);
        world.circles().to_vec()
    }

    pub fn step(&mut self, step: &mut Step<Constants>) {
        if !std::mem::replace(&mut self.is_weighed, true) {
            for (fruit, circle) in self.fruit.iter().zip(self.world.circles_mut()) {
                circle.mass = step.mass(fruit.size.radius());
            }
        }
        let (c, width) = (step.constants, self.width());
        let before: Vec<Vec2> = self.circles().iter().map(|circle| circle.position).collect();
        let settings = solving::settings(c, PUSH_SPEED_MAX);
        self.passes = solving::step(&mut self.world, &settings, c);

        let (cap, kept) = (c.speed_cap as f32, libm::exp(-c.damping * c.step_h) as f32);
        for ((fruit, circle), before) in
            self.fruit.iter_mut().zip(self.world.circles_mut()).zip(before)
        {
            // ANCHOR: cap
            let speed = circle.velocity.length();
            if speed > cap {
                circle.velocity *= cap / speed;
            }
            // ANCHOR_END
            if f64::from(speed) < c.rest_speed {
                (circle.velocity, circle.spin) = (circle.velocity * kept, circle.spin * kept);
            }
            circle.come_back(width);
            fruit.observed_speed = circle.position.distance(before) / settings.step_h;
            fruit.merged_for = fruit.merged_for.map(|seconds| seconds + c.step_h);
        }
    }
}
