//! The circles in their box, and the phases of a step.

use super::{
    circle::Circle,
    contacts::{Contacts, SearchReport},
    grid::Reach,
    lanes::{self, LANES},
    motion::Motion,
    settings::SolverSettings,
    spring::Spring,
};
use glam::Vec2;
use wide::f32x4;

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

    /// Anything may be changed through this, so the list of contacts is made again.
    pub fn circles_mut(&mut self) -> &mut [Circle] {
        self.contacts.expire();
        &mut self.circles
    }

    /// This is for changes of place and velocity alone, which the list of contacts notices by itself.
    pub fn circles_to_move(&mut self) -> &mut [Circle] {
        self.contacts.search = None;
        &mut self.circles
    }

    pub fn set_masses(&mut self, masses: impl Iterator<Item = f32>) {
        for (circle, mass) in self.circles.iter_mut().zip(masses) {
            circle.mass = mass;
        }
    }

    pub fn last_search(&self) -> SearchReport {
        self.contacts.last_search
    }

    /// Does a few milliseconds of the next step's search for pairs, and says whether there is more.
    pub fn search_ahead(&mut self, settings: &SolverSettings) -> bool {
        const TESTS: u64 = 1_000_000;
        // A search on the grid is quick enough to be left to the step.
        if settings.reach == Reach::Neighbours {
            return false;
        }
        match self.contacts.search_if_due(&self.circles, self.width, settings) {
            Some(search) => search.advance(TESTS),
            None => false,
        }
    }

    /// Roughly what it holds on the heap.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.circles[..]) + size_of_val(&self.contacts.groups[..])
    }

    /// What the contacts remember from one step to the next.
    pub fn impulses(&self) -> impl Iterator<Item = Vec2> {
        let groups = self.contacts.groups.iter();
        let contacts = groups.flat_map(|group| (0..LANES).map(|lane| group.contact(lane)));
        contacts.map(|contact| contact.impulse).filter(|impulse| impulse.x > 0.0)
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

    pub fn step(&mut self, settings: &SolverSettings) {
        let h = settings.step_h / settings.substeps as f32;
        let mut motions = Motion::all_of(&self.circles);
        let mut last_velocities: Vec<f32x4> =
            motions.iter().map(|motion| motion.velocity).collect();

        // 1. The solver finds what may touch during this step, and measures it.
        self.contacts.update(&self.circles, self.width, settings);
        let groups = &mut self.contacts.groups;
        lanes::prepare(groups, &self.circles, &motions);

        // 2. It guesses that every contact pushes as hard as it last did.
        lanes::warm_start(groups, &mut motions);
        apply_gravity(&mut motions[..self.circles.len()], settings.gravity, h);

        // 3. In each substep it corrects the guess, and moves the circles.
        solve_substeps(&mut self.contacts, &mut motions, &mut last_velocities, settings, h);

        // 4. It relaxes, taking back the speed that only served to undo overlaps, and bounces.
        let groups = &mut self.contacts.groups;
        lanes::solve(groups, &mut motions, &Spring::rigid(settings, h));
        lanes::apply_restitution(groups, &mut motions, settings, h);

        for (circle, motion) in self.circles.iter_mut().zip(&motions) {
            motion.apply_to(circle);
        }
    }
}

fn apply_gravity(motions: &mut [Motion], gravity: f32, h: f32) {
    let change = f32x4::from_array([0.0, -gravity * h, 0.0, 0.0]);
    for motion in motions {
        motion.velocity += change;
    }
}

fn solve_substeps(
    contacts: &mut Contacts,
    motions: &mut [Motion],
    last_velocities: &mut [f32x4],
    settings: &SolverSettings,
    h: f32,
) {
    let (between_circles, with_walls) = contacts.groups.split_at_mut(contacts.first_wall_group);
    let corners = contacts.first_corner_group - contacts.first_wall_group;
    let soft = Spring::soft(settings, h);
    let firm = Spring::firm(settings, h);
    let h = f32x4::splat(h);
    for substep in 1..=settings.substeps {
        lanes::solve(between_circles, motions, &soft);
        // The walls have the last word, so that nothing is pressed through them.
        lanes::solve(with_walls, motions, &firm);
        // In a corner, one wall's friction could still drive a circle into the other.
        lanes::solve_normals(&mut with_walls[corners..], motions, &firm);
        // The last substep has none after it to warm start.
        let warm_start = f32x4::splat(if substep < settings.substeps { 1.0 } else { 0.0 });
        for (motion, last_velocity) in motions.iter_mut().zip(last_velocities.iter_mut()) {
            motion.displacement += motion.velocity * h;
            // Gravity and all of a body's contacts made this change. Repeating it warm starts the
            // next substep, with no pass over the contacts.
            let change = motion.velocity - *last_velocity;
            *last_velocity = motion.velocity;
            motion.velocity += change * warm_start;
        }
    }
}
