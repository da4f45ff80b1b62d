//! The list of contacts: when it is made again, what it remembers, and how it is dealt into groups of four.

use super::{
    Circle, Settings, Vec2,
    grid::{Disc, Search},
    lanes::{Contact, Group, LANES},
};
use glam::Vec3;

/// The list holds until a circle could get further than this share of its radius from where it was.
const SKIN: f32 = 0.04;
/// A fast circle looks ahead for others by at most this share of its radius, which bounds its contacts.
const LOOK_AHEAD_MAX: f32 = 0.25;
/// Contacts of one colour share no circle. There is a bit of a `u64` for each, and one more colour for the rest.
const COLOURS: usize = u64::BITS as usize + 1;

#[derive(Clone, Debug, Default)]
pub struct Contacts {
    pub groups: Vec<Group>,
    /// Where the circles were when the list was made. Nothing, if it cannot last.
    made_at: Option<Vec<Vec2>>,
    /// For the next list, if it has been begun.
    pub search: Option<Search>,
    pub searched: Searched,
}

/// What it took to make the list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Searched {
    pub cell_size: f32,
    pub tests: u64,
    pub pairs: usize,
}

fn travel(circle: &Circle, settings: &Settings) -> f32 {
    circle.velocity.length() * settings.step_h
}

fn stay_near(circles: &[Circle], places: &[Vec2], settings: &Settings) -> bool {
    circles.iter().zip(places).all(|(circle, place)| {
        circle.position.distance(*place) + travel(circle, settings) < SKIN * circle.radius
    })
}

impl Contacts {
    /// There is none while the list holds.
    pub fn search_if_due(
        &mut self,
        circles: &[Circle],
        width: f32,
        settings: &Settings,
    ) -> Option<&mut Search> {
        if self.made_at.as_ref().is_some_and(|places| stay_near(circles, places, settings)) {
            return None;
        }
        let reach = |circle: &Circle| Disc {
            centre: circle.position,
            radius: circle.radius * (1.0 + SKIN)
                + travel(circle, settings).min(LOOK_AHEAD_MAX * circle.radius),
        };
        let discs = || circles.iter().map(reach).collect::<Vec<_>>();
        Some(self.search.get_or_insert_with(|| Search::new(&discs(), width, settings.reach)))
    }

    pub fn update(&mut self, circles: &[Circle], width: f32, settings: &Settings) {
        self.search_if_due(circles, width, settings);
        let Some(search) = self.search.take() else { return };
        let (cell_size, (pairs, tests)) = (search.cell_size, search.finish());
        self.searched = Searched { cell_size, tests, pairs: pairs.len() };
        let places: Vec<Vec2> = circles.iter().map(|circle| circle.position).collect();
        self.made_at = stay_near(circles, &places, settings).then_some(places);

        let mut contacts = with_walls(circles, width, settings);
        contacts.extend(pairs.into_iter().map(Contact::between));
        self.remember(&mut contacts, circles.len());
        self.deal(&contacts, circles);
    }

    pub fn expire(&mut self) {
        (self.made_at, self.search) = (None, None);
    }

    /// The contacts of all other circles keep their impulses.
    pub fn forget(&mut self, circle: u32) {
        self.groups.iter_mut().for_each(|group| group.forget(circle));
        self.expire();
    }

    /// Gives each contact the impulses that it had in the old list.
    fn remember(&self, contacts: &mut [Contact], count: usize) {
        const END: u32 = u32::MAX;
        // The new contacts of each circle, as a chain.
        let mut first = vec![END; count];
        let chain = |(index, contact): (usize, &Contact)| {
            std::mem::replace(&mut first[contact.bodies[0] as usize], index as u32)
        };
        let next: Vec<u32> = contacts.iter().enumerate().map(chain).collect();
        for old in self.groups.iter().flat_map(Group::pushing) {
            let mut index = first[old.bodies[0] as usize];
            while let Some(contact) = contacts.get_mut(index as usize) {
                // The number of the walls changes with the count of circles.
                if contact.wall == old.wall
                    && (contact.bodies == old.bodies || old.wall != Vec3::ZERO)
                {
                    contact.impulse = old.impulse;
                    break;
                }
                index = next[index as usize];
            }
        }
    }

    /// Four contacts can be solved at once only if no circle is in two of them.
    fn deal(&mut self, contacts: &[Contact], circles: &[Circle]) {
        let walls = circles.len();
        let (mut taken, mut counts) = (vec![0_u64; walls + 1], [0; COLOURS]);
        let lanes_for = |colour: usize| if colour == COLOURS - 1 { LANES } else { 1 };
        let colour_of = |contact: &Contact| {
            let [a, b] = contact.bodies.map(|body| body as usize);
            let colour = (taken[a] | taken[b]).trailing_ones();
            let bit = 1_u64.checked_shl(colour).unwrap_or(0);
            (taken[a], taken[b]) = (taken[a] | bit, taken[b] | bit);
            taken[walls] = 0;
            counts[colour as usize] += lanes_for(colour as usize);
            colour as u8
        };
        let colours: Vec<u8> = contacts.iter().map(colour_of).collect();

        let mut end = 0;
        let mut free = counts.map(|count: usize| {
            let start = end;
            end += count.next_multiple_of(LANES);
            start
        });
        self.groups.clear();
        self.groups.resize(end / LANES, Group::empty(walls as u32));
        for (contact, colour) in contacts.iter().zip(colours) {
            let slot = &mut free[colour as usize];
            self.groups[*slot / LANES].set(*slot % LANES, contact);
            *slot += lanes_for(colour as usize);
        }
    }
}

/// Walls are looked for as far ahead as a circle can go, so none gets through.
fn with_walls(circles: &[Circle], width: f32, settings: &Settings) -> Vec<Contact> {
    let mut contacts = Vec::with_capacity(4 * circles.len());
    for (number, circle) in circles.iter().enumerate() {
        let speed = circle.velocity.length() + settings.gravity.abs() * settings.step_h;
        let reach = 2.0 * circle.radius + speed * settings.step_h;
        for (outward, distance) in super::walls(width) {
            if distance - circle.position.dot(outward) < reach {
                let bodies = [number as u32, circles.len() as u32];
                contacts
                    .push(Contact { wall: outward.extend(distance), ..Contact::between(bodies) });
            }
        }
    }
    contacts
}
