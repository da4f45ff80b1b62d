//! The solver's two main ideas in plain code, one contact and one cell at a time. The lessons quote
//! these, and the tests below hold the fast code equal to them.

use super::{
    Circle, SolverSettings, Vec2,
    grid::{Disc, PairSearch, Reach},
    lanes::{self, Contact, ContactGroup, LANES},
    motion::Motion,
    pile::{self, SETTINGS},
    spring::Spring,
    vec2,
};
use std::collections::BTreeMap;

/// A rigid contact with no friction.
struct PlainContact {
    normal: Vec2,
    impulse: f32,
}

fn warm_start(contact: &PlainContact, a: &mut Circle, b: &mut Circle) {
    let normal = contact.normal;
    // ANCHOR: warm_start
    // Give the remembered impulse again.
    let j = contact.impulse;
    a.velocity -= normal * j / a.mass;
    b.velocity += normal * j / b.mass;
    // ANCHOR_END
}

fn correct(contact: &mut PlainContact, a: &mut Circle, b: &mut Circle) {
    let normal = contact.normal;
    let closing = (a.velocity - b.velocity).dot(normal);
    let reduced_mass = 1.0 / (1.0 / a.mass + 1.0 / b.mass);
    // ANCHOR: correct
    // Still closing? Then it was too small.
    let old = contact.impulse;
    let new = old + closing * reduced_mass;
    // Remember it. A contact never pulls.
    contact.impulse = new.max(0.0);
    // Give only the difference.
    let j = contact.impulse - old;
    a.velocity -= normal * j / a.mass;
    b.velocity += normal * j / b.mass;
    // ANCHOR_END
}

/// The numbers of the discs in each cell.
struct PlainGrid {
    cell_size: f32,
    cells: BTreeMap<(i32, i32), Vec<u32>>,
}

impl PlainGrid {
    fn new(discs: &[Disc], cell_size: f32) -> Self {
        let mut grid = Self { cell_size, cells: BTreeMap::new() };
        for (number, disc) in (0..).zip(discs) {
            grid.cells.entry(grid.cell_of(disc)).or_default().push(number);
        }
        grid
    }

    fn cell_of(&self, disc: &Disc) -> (i32, i32) {
        let place = disc.centre / self.cell_size;
        (place.x as i32, place.y as i32)
    }

    fn circles_in(&self, column: i32, row: i32) -> Vec<u32> {
        self.cells.get(&(column, row)).cloned().unwrap_or_default()
    }
}

fn search(discs: &[Disc], cell_size: f32, mut test_pair: impl FnMut(u32, u32)) {
    let grid = PlainGrid::new(discs, cell_size);
    for (a, circle) in (0..).zip(discs) {
        // ANCHOR: neighbours
        let (x, y) = grid.cell_of(circle);
        for column in [x - 1, x, x + 1] {
            for row in [y - 1, y, y + 1] {
                for b in grid.circles_in(column, row) {
                    // Test each pair only once.
                    if a < b {
                        test_pair(a, b);
                    }
                }
            }
        }
        // ANCHOR_END
    }
}

#[test]
fn the_fast_search_makes_as_many_tests_and_finds_the_same_pairs() {
    let world = pile::scene(600, 25, 1);
    let discs = Disc::around(world.circles(), 6.0);
    let fast = PairSearch::new(&discs, world.width(), Reach::Neighbours);

    let mut pairs = Vec::new();
    let mut tests = 0;
    search(&discs, fast.cell_size, |a, b| {
        tests += 1;
        if discs[a as usize].overlaps(discs[b as usize]) {
            pairs.push([a, b]);
        }
    });

    let (mut fast_pairs, fast_tests) = fast.finish();
    pairs.sort_unstable();
    fast_pairs.sort_unstable();
    assert!(pairs.len() > discs.len());
    assert_eq!((fast_pairs, fast_tests), (pairs, tests));
}

fn assert_same_velocities(circles: &[Circle], motions: &[Motion]) {
    for (plain, motion) in circles.iter().zip(motions) {
        let mut fast = *plain;
        motion.apply_to(&mut fast);
        assert!(fast.velocity.distance(plain.velocity) < 1e-3, "{fast:?}, not {plain:?}");
    }
}

#[test]
fn the_lanes_warm_start_and_correct_as_plain_contacts_do() {
    // The guesses are missing, too small, too large, and for a pair that is parting.
    let cases: [_; LANES] = [(0.0, 90.0), (4e3, 200.0), (3e4, 50.0), (2e3, -120.0)];
    let mut circles = Vec::new();
    let mut contacts = Vec::new();
    let mut groups = [ContactGroup::empty(2 * LANES as u32)];
    for (lane, (impulse, closing)) in cases.into_iter().enumerate() {
        let normal = vec2(lane as f32 - 1.5, 1.0).normalize();
        let velocity = normal * closing + normal.perp() * 30.0;
        circles.push(Circle { velocity, ..Circle::new(Vec2::ZERO, 16.0) });
        circles.push(Circle::new(normal * 40.0, 25.0));
        contacts.push(PlainContact { normal, impulse });
        let a = 2 * lane as u32;
        let contact = Contact { impulse: vec2(impulse, 0.0), ..Contact::between([a, a + 1]) };
        groups[0].set(lane, &contact);
    }
    let mut motions = Motion::all_of(&circles);
    lanes::prepare(&mut groups, &circles, &motions);

    lanes::warm_start(&groups, &mut motions);
    for (contact, [a, b]) in contacts.iter().zip(circles.as_chunks_mut().0) {
        warm_start(contact, a, b);
    }
    assert_same_velocities(&circles, &motions);

    let frictionless = SolverSettings { friction: 0.0, ..SETTINGS };
    lanes::solve(&mut groups, &mut motions, &Spring::rigid(&frictionless, SETTINGS.step_h));
    for (contact, [a, b]) in contacts.iter_mut().zip(circles.as_chunks_mut().0) {
        correct(contact, a, b);
    }
    assert_same_velocities(&circles, &motions);
    for (lane, contact) in contacts.iter().enumerate() {
        assert!((groups[0].contact(lane).impulse.x - contact.impulse).abs() < 0.1, "{lane}");
    }
}
