//! A rigid-body solver for circles in an open box. y is up, and the floor is at 0.
//!
//! A step has four phases, and [`World::step`] names them in order. It counts in `f32`, so that four contacts fit in
//! one SIMD register.

mod contacts;
pub mod grid;
mod lanes;
pub mod pile;
pub mod push_apart;
pub mod spoon;
#[cfg(test)]
mod tests;

use contacts::Contacts;
pub use contacts::Searched;
pub use glam::{Vec2, vec2};
use lanes::{Motion, Spring};
use wide::f32x4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub position: Vec2,
    pub velocity: Vec2,
    /// In radians, anticlockwise.
    pub angle: f32,
    pub spin: f32,
    pub radius: f32,
    pub mass: f32,
}

impl Circle {
    /// At rest, with a mass of its radius squared.
    pub fn new(position: Vec2, radius: f32) -> Self {
        Self {
            position,
            velocity: Vec2::ZERO,
            angle: 0.0,
            spin: 0.0,
            radius,
            mass: radius * radius,
        }
    }

    /// Walls are springs too, and a great enough weight could press a circle through one. Says whether it had.
    pub fn come_back(&mut self, width: f32) -> bool {
        let is_out = self.position.y < 0.0 || !(0.0..width).contains(&self.position.x);
        if is_out {
            self.keep_inside(width, 0.0);
        }
        is_out
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub step_h: f32,
    pub substeps: u32,
    pub gravity: f32,
    pub restitution: f32,
    /// A slower impact does not bounce, or nothing would ever lie still.
    pub bounce_speed_min: f32,
    pub friction: f32,
    /// A contact is a stiff, heavily damped spring of this frequency.
    pub contact_hz: f32,
    pub damping_ratio: f32,
    /// However deep an overlap is, it is undone no faster than this.
    pub push_speed_max: f32,
    pub reach: grid::Reach,
}

/// For the floor and each wall: the direction into it, and how far it lies that way.
fn walls(width: f32) -> [(Vec2, f32); 3] {
    [(Vec2::NEG_Y, 0.0), (Vec2::NEG_X, 0.0), (Vec2::X, width)]
}

#[derive(Clone, Debug)]
pub struct World {
    /// The walls stand at 0 and here.
    width: f32,
    circles: Vec<Circle>,
    contacts: Contacts,
}

impl World {
    pub fn new(width: f32, circles: Vec<Circle>) -> Self {
        Self { width, circles, contacts: Contacts::default() }
    }

    pub fn width(&self) -> f32 {
        self.width
    }

    pub fn circles(&self) -> &[Circle] {
        &self.circles
    }

    pub fn circles_mut(&mut self) -> &mut [Circle] {
        self.contacts.expire();
        &mut self.circles
    }

    /// For changes of place and velocity alone, which the list of contacts notices by itself.
    pub fn moving(&mut self) -> &mut [Circle] {
        self.contacts.search = None;
        &mut self.circles
    }

    pub fn weigh(&mut self, masses: impl Iterator<Item = f32>) {
        self.circles.iter_mut().zip(masses).for_each(|(circle, mass)| circle.mass = mass);
    }

    pub fn last_search(&self) -> Searched {
        self.contacts.searched
    }

    /// Does a few milliseconds of the next step's search for pairs, and says whether there is more.
    pub fn search_ahead(&mut self, settings: &Settings) -> bool {
        const TESTS: u64 = 1_000_000;
        settings.reach == grid::Reach::Everyone
            && self
                .contacts
                .search_if_due(&self.circles, self.width, settings)
                .is_some_and(|search| search.go_on(TESTS))
    }

    /// Roughly, on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.circles[..]) + size_of_val(&self.contacts.groups[..])
    }

    pub fn add(&mut self, circle: Circle) {
        self.contacts.expire();
        self.circles.push(circle);
    }

    /// Later circles move down a place.
    pub fn remove(&mut self, number: usize) {
        self.contacts.forget(number as u32);
        self.circles.remove(number);
    }

    pub fn step(&mut self, settings: &Settings) {
        let h = settings.step_h / settings.substeps as f32;
        // The walls are one more body, which nothing can move.
        let mut motions: Vec<Motion> =
            self.circles.iter().map(Motion::of).chain([Motion::WALLS]).collect();
        let mut before: Vec<f32x4> = motions.iter().map(|motion| motion.velocity).collect();

        // 1. Find what may touch during this step, and measure it.
        self.contacts.update(&self.circles, self.width, settings);
        let groups = &mut self.contacts.groups;
        lanes::measure(groups, &self.circles, &motions);

        // 2. Warm start: guess that every contact pushes as hard as it last did.
        lanes::push_as_before(groups, &mut motions);
        let fall = f32x4::from_array([0.0, -settings.gravity * h, 0.0, 0.0]);
        motions[..self.circles.len()].iter_mut().for_each(|motion| motion.velocity += fall);

        // 3. In each substep, correct the guess and move.
        let (spring, time) = (Spring::soft(settings, h), f32x4::splat(h));
        for substep in 1..=settings.substeps {
            lanes::solve(groups, &mut motions, &spring);
            let goes_on = f32x4::splat(if substep < settings.substeps { 1.0 } else { 0.0 });
            for (motion, before) in motions.iter_mut().zip(&mut before) {
                motion.shift += motion.velocity * time;
                // Gravity and all of a body's contacts made this change. Repeating it is the next warm start.
                let change = motion.velocity - *before;
                *before = motion.velocity;
                motion.velocity += change * goes_on;
            }
        }

        // 4. Take back the speed that only served to undo overlaps, and bounce.
        lanes::solve(groups, &mut motions, &Spring::rigid(settings, h));
        lanes::bounce(groups, &mut motions, settings);
        self.circles.iter_mut().zip(&motions).for_each(|(circle, motion)| motion.apply(circle));
    }
}
