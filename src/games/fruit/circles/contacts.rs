//! The list of contacts: when it is made again, what it remembers, and how it is dealt into groups of four.

use super::{
    circle::{Circle, walls},
    grid::{Disc, PairSearch},
    lanes::{Contact, ContactGroup, LANES},
    settings::SolverSettings,
};
use glam::{Vec2, Vec3};

/// The list holds until a circle could get further than this share of its radius from where it was.
const SKIN: f32 = 0.04;
/// A fast circle looks ahead for others by at most this share of its radius, which bounds its contacts.
const LOOK_AHEAD_MAX: f32 = 0.25;
/// Contacts of one colour share no circle. There is a bit of a `u64` for each colour.
const COLOURS: usize = u64::BITS as usize;
/// A contact for which no colour is left gets this one, and a group to itself.
const OVERFLOW: usize = COLOURS;

#[derive(Clone, Debug, Default)]
pub struct Contacts {
    /// Those between circles come first, and then those with the walls. Of these, the corners' are last.
    pub groups: Vec<ContactGroup>,
    pub first_wall_group: usize,
    pub first_corner_group: usize,
    /// Where the circles were when the list was made, unless it is good for only one step.
    made_at: Option<Vec<Vec2>>,
    /// The search for the next list, if it has been begun.
    pub search: Option<PairSearch>,
    pub last_search: SearchReport,
}

/// What it took to make the list.
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchReport {
    pub cell_size: f32,
    pub tests: u64,
    pub pairs: usize,
}

/// How far a circle would get in one step.
fn travel(circle: &Circle, settings: &SolverSettings) -> f32 {
    circle.velocity.length() * settings.step_h
}

fn all_stay_near(circles: &[Circle], places: &[Vec2], settings: &SolverSettings) -> bool {
    circles.iter().zip(places).all(|(circle, place)| {
        circle.position.distance(*place) + travel(circle, settings) < SKIN * circle.radius
    })
}

/// Each circle is grown by its skin and by the way that it is about to go.
fn reaches(circles: &[Circle], settings: &SolverSettings) -> Vec<Disc> {
    let reach = |circle: &Circle| {
        let look_ahead = travel(circle, settings).min(LOOK_AHEAD_MAX * circle.radius);
        Disc { centre: circle.position, radius: circle.radius * (1.0 + SKIN) + look_ahead }
    };
    circles.iter().map(reach).collect()
}

impl Contacts {
    /// Begins the search for the next list, or goes back to it. There is none while the list holds.
    pub fn search_if_due(
        &mut self,
        circles: &[Circle],
        width: f32,
        settings: &SolverSettings,
    ) -> Option<&mut PairSearch> {
        if let Some(places) = &self.made_at
            && all_stay_near(circles, places, settings)
        {
            return None;
        }
        if self.search.is_none() {
            self.search = Some(PairSearch::new(&reaches(circles, settings), width, settings.reach));
        }
        self.search.as_mut()
    }

    /// Makes the list again, if that is due.
    pub fn update(&mut self, circles: &[Circle], width: f32, settings: &SolverSettings) {
        self.search_if_due(circles, width, settings);
        let Some(search) = self.search.take() else { return };
        let cell_size = search.cell_size;
        let (pairs, tests) = search.finish();
        self.last_search = SearchReport { cell_size, tests, pairs: pairs.len() };

        let places: Vec<Vec2> = circles.iter().map(|circle| circle.position).collect();
        let can_last = all_stay_near(circles, &places, settings);
        self.made_at = if can_last { Some(places) } else { None };

        let pair_count = pairs.len();
        let mut contacts: Vec<Contact> = pairs.into_iter().map(Contact::between).collect();
        add_wall_contacts(&mut contacts, circles, width, settings);
        self.carry_over_impulses(&mut contacts, circles.len());

        let (between_circles, with_walls) = contacts.split_at(pair_count);
        self.groups.clear();
        self.deal_into_groups(between_circles, circles.len());
        self.first_wall_group = self.groups.len();
        let mut along_walls = Vec::new();
        let mut in_corners = Vec::new();
        for of_one_circle in with_walls.chunk_by(|a, b| a.bodies == b.bodies) {
            let list = if of_one_circle.len() == 1 { &mut along_walls } else { &mut in_corners };
            list.extend_from_slice(of_one_circle);
        }
        self.deal_into_groups(&along_walls, circles.len());
        self.first_corner_group = self.groups.len();
        self.deal_into_groups(&in_corners, circles.len());
    }

    pub fn expire(&mut self) {
        self.made_at = None;
        self.search = None;
    }

    /// The contacts of all other circles keep their impulses.
    pub fn forget(&mut self, circle: u32) {
        for group in &mut self.groups {
            group.forget(circle);
        }
        self.expire();
    }

    /// Gives each contact the impulses that it had in the old list, for the warm start.
    fn carry_over_impulses(&self, contacts: &mut [Contact], circle_count: usize) {
        // The new contacts of each circle form a linked list, so that an old one soon finds its match.
        const END: u32 = u32::MAX;
        let mut first = vec![END; circle_count];
        let mut next = Vec::with_capacity(contacts.len());
        for (index, contact) in contacts.iter().enumerate() {
            let circle = contact.bodies[0] as usize;
            next.push(first[circle]);
            first[circle] = index as u32;
        }

        for group in &self.groups {
            for lane in 0..LANES {
                if !group.is_pushing(lane) {
                    continue;
                }
                let old = group.contact(lane);
                let mut index = first[old.bodies[0] as usize];
                while let Some(new) = contacts.get_mut(index as usize) {
                    if is_same_contact(new, &old) {
                        new.impulse = old.impulse;
                        break;
                    }
                    index = next[index as usize];
                }
            }
        }
    }

    /// Four contacts can be solved at once only if no circle is in two of them. So each group is
    /// filled with contacts of one colour.
    fn deal_into_groups(&mut self, contacts: &[Contact], circle_count: usize) {
        let (colours, lane_counts) = colour_graph(contacts, circle_count);

        // Each colour starts at the beginning of a group.
        let mut next_free = [0; COLOURS + 1];
        let mut end = self.groups.len() * LANES;
        for colour in 0..=OVERFLOW {
            next_free[colour] = end;
            end += lane_counts[colour].next_multiple_of(LANES);
        }

        self.groups.resize(end / LANES, ContactGroup::empty(circle_count as u32));
        for (contact, colour) in contacts.iter().zip(colours) {
            let colour = usize::from(colour);
            let slot = next_free[colour];
            self.groups[slot / LANES].set(slot % LANES, contact);
            next_free[colour] += lanes_for(colour);
        }
    }
}

/// Compares two contacts of one circle. The walls' number changes with the count of circles, so a
/// wall is known by its place alone.
fn is_same_contact(new: &Contact, old: &Contact) -> bool {
    new.wall == old.wall && (new.bodies == old.bodies || old.wall != Vec3::ZERO)
}

fn lanes_for(colour: usize) -> usize {
    if colour == OVERFLOW { LANES } else { 1 }
}

/// Greedy graph colouring: each contact gets the first colour that neither of its circles has yet.
/// It returns each contact's colour, and how many lanes each colour needs.
fn colour_graph(contacts: &[Contact], circle_count: usize) -> (Vec<u8>, [usize; COLOURS + 1]) {
    let walls = circle_count;
    let mut colours = Vec::with_capacity(contacts.len());
    let mut lane_counts = [0; COLOURS + 1];
    // Bit n of a body's number is set once it has a contact of colour n.
    let mut taken = vec![0_u64; circle_count + 1];
    for contact in contacts {
        let a = contact.bodies[0] as usize;
        let b = contact.bodies[1] as usize;
        let colour = (taken[a] | taken[b]).trailing_ones();
        let bit = 1_u64.checked_shl(colour).unwrap_or(0);
        taken[a] |= bit;
        taken[b] |= bit;
        // The walls never move, so any number of contacts may share them.
        taken[walls] = 0;
        lane_counts[colour as usize] += lanes_for(colour as usize);
        colours.push(colour as u8);
    }
    (colours, lane_counts)
}

/// Walls are looked for as far ahead as a circle can go, so none gets through.
fn add_wall_contacts(
    contacts: &mut Vec<Contact>,
    circles: &[Circle],
    width: f32,
    settings: &SolverSettings,
) {
    let fastest =
        circles.iter().map(|circle| circle.velocity.length_squared()).fold(0.0, f32::max).sqrt();
    // A circle that is struck can go twice as fast as the one that strikes it.
    let travel_max = (2.0 * fastest + settings.gravity.abs() * settings.step_h) * settings.step_h;
    for (number, circle) in circles.iter().enumerate() {
        let reach = 2.0 * circle.radius + travel_max;
        for (outward, distance) in walls(width) {
            if distance - circle.position.dot(outward) < reach {
                let mut contact = Contact::between([number as u32, circles.len() as u32]);
                contact.wall = outward.extend(distance);
                contacts.push(contact);
            }
        }
    }
}
