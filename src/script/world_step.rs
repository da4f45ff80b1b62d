//! One step of a world: its kept values go in, and come out changed.

use super::{
    Linked, Program,
    machine::{self, Machine},
    margin,
    mark::Mark,
    memory::{self, Cells},
    types::Type,
};
use crate::sim::{
    Button, Rect, StateHash, Value, Vec2,
    rule::{LineValue, Mistake},
    vec2,
};
use std::{ops::Range, sync::Arc};

/// What one step may spend. A sum takes 1.
const FUEL: i32 = 250_000_000;

/// All that a world carries from one step to the next.
#[derive(Clone, Debug, Default)]
pub struct Kept {
    bytes: Arc<Vec<u8>>,
    /// The program that has written the bytes, and where each of its kept values is among them.
    layout: Option<(Arc<Program>, Vec<Range<u32>>)>,
    random: u64,
    /// The handle that is being dragged, counted from 1.
    dragged: i32,
}

/// What a step can sense.
#[derive(Clone, Debug)]
pub struct Senses {
    pub constants: Arc<[Value]>,
    pub time: f64,
    pub step_h: f64,
    /// One bit for each button.
    pub held: u8,
    pub pressed: u8,
    pub is_playing: bool,
    pub pointer: Vec2,
    /// How near to a handle the pointer must be to take it.
    pub reach: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Seen,
    /// Only its trails are drawn.
    Unseen,
}

pub struct Stepped {
    pub kept: Kept,
    /// Each with its place among those that the board's scripts plot.
    pub plotted: Vec<(usize, f64)>,
    /// One bit for each of the program's events.
    pub events: u32,
    pub is_stopped: bool,
    pub marks: Vec<Mark>,
    /// What `view` has asked for.
    pub view: Option<Rect>,
    /// Around all that was drawn, if there is no view.
    pub extent: Option<Rect>,
    pub last_circle: Option<Vec2>,
}

impl Kept {
    pub fn new(seed: u64) -> Self {
        Self { random: seed, ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// With no values, so that each is worked out from its start again.
    pub fn emptied(&self) -> Self {
        Self::new(self.random)
    }

    /// Each value with its name and its type.
    fn values(&self) -> impl Iterator<Item = (&str, &Type, Range<u32>)> {
        let all = self
            .layout
            .iter()
            .flat_map(|(program, places)| program.interface.kept.iter().zip(places));
        all.map(|(kept, place)| (kept.name.as_str(), &kept.shape, place.clone()))
    }

    /// Whether a list that both have is longer in one.
    pub fn differs_in_a_length(&self, other: &Self) -> bool {
        self.values().any(|(name, shape, place)| {
            other.values().any(|others| {
                (others.0, others.1) == (name, shape) && others.2.len() != place.len()
            })
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values().map(|(name, ..)| name)
    }

    pub fn add_to_hash(&self, hash: &mut StateHash) {
        hash.whole(self.random);
        hash.whole(self.dragged as u32);
        for (_, _, place) in self.values() {
            hash.whole(place.end - place.start);
        }
        for lane in self.bytes.as_chunks().0 {
            // A count or a text has no bits in its upper half, and a number has unless it is 0.
            match u64::from_le_bytes(*lane) {
                whole @ ..0x1_0000_0000 => hash.whole(whole),
                bits => hash.number(f64::from_bits(bits)),
            }
        }
    }
}

impl Linked {
    pub fn step(&self, kept: &Kept, senses: &Senses, sight: Sight) -> Result<Stepped, Mistake> {
        machine::with(|machine| {
            let cells = self.prepare(&self.program, kept, senses, machine);
            cells.set_whole(memory::IS_SEEN, (sight == Sight::Seen).into());
            self.program.run(machine)?;
            Ok(self.outcome(machine))
        })
    }

    /// The value of each line in such a step, as far as it gets.
    pub fn margin_of_step(&self, kept: &Kept, senses: &Senses) -> Vec<LineValue> {
        let Some(program) = self.program.with_margin(&self.game, self.rule) else {
            return Vec::new();
        };
        let values = machine::with(|machine| {
            self.prepare(program, kept, senses, machine);
            let _ = program.run(machine);
            Ok(margin::read(&program.interface, machine.cells()))
        });
        values.unwrap_or_default()
    }

    /// Returns the cells of the step.
    fn prepare<'a>(
        &self,
        program: &Program,
        kept: &Kept,
        senses: &Senses,
        machine: &'a mut Machine,
    ) -> &'a mut [u8] {
        machine.write(memory::HEAP, &kept.bytes);
        let cells = program.begin(machine, &self.constants, &senses.constants);
        cells.set_whole(memory::FUEL, FUEL);
        cells.set_number(memory::TIME, senses.time);
        cells.set_number(memory::STEP, senses.step_h);
        cells.set_lane(memory::RANDOM, kept.random.to_le_bytes());
        cells.set_whole(memory::HELD, senses.held.into());
        cells.set_whole(memory::PRESSED, senses.pressed.into());
        cells.set_whole(memory::PLAYING, senses.is_playing.into());
        cells.set_point(memory::POINTER, senses.pointer);
        cells.set_number(memory::REACH, senses.reach);
        let is_dragging = senses.held & Button::Pointer.bit() != 0;
        cells.set_whole(memory::DRAGGED, if is_dragging { kept.dragged } else { 0 });
        cells.set_point(memory::CORNERS[0], Vec2::INFINITY);
        cells.set_point(memory::CORNERS[2], Vec2::NEG_INFINITY);
        cells.set_point(memory::LAST_CIRCLE, Vec2::NAN);

        cells.set_whole(memory::HEAP_TOP, (memory::HEAP as usize + kept.bytes.len()) as i32);
        // After an edit, a value carries over if it still has its name and its type.
        for wanted in &program.interface.kept {
            let found = kept
                .values()
                .find(|(name, shape, _)| *name == wanted.name && **shape == wanted.shape);
            if let Some((_, _, place)) = found.filter(|(_, _, place)| !place.is_empty()) {
                cells.set_whole(wanted.cell, (memory::HEAP + place.start) as i32);
                cells.set_whole(wanted.cell.upper_half(), (memory::HEAP + place.end) as i32);
            }
        }
        cells
    }

    fn outcome(&self, machine: &Machine) -> Stepped {
        let cells = machine.cells();
        let address = |cell| cells.whole(cell) as u32;
        let saved_at = address(memory::SAVED_AT);
        let places = self.program.interface.kept.iter();
        let places = places
            .map(|kept| address(kept.cell) - saved_at..address(kept.cell.upper_half()) - saved_at);
        let kept = Kept {
            bytes: machine.bytes(saved_at..address(memory::HEAP_TOP)).into(),
            layout: Some((self.program.clone(), places.collect())),
            random: u64::from_le_bytes(cells.lane(memory::RANDOM)),
            dragged: cells.whole(memory::DRAGGED),
        };

        let marks = machine.bytes(
            memory::MARKS..memory::MARKS + address(memory::MARKS_WRITTEN) * memory::MARK_BYTES,
        );
        let [left, bottom, right, top] = memory::CORNERS.map(|cell| cells.number(cell));
        let corners =
            Some(Rect::spanning(vec2(left, bottom), vec2(right, top))).filter(|_| left.is_finite());
        let has_view = cells.whole(memory::HAS_VIEW) != 0;
        Stepped {
            kept,
            plotted: self.plotted(cells).collect(),
            events: address(memory::EVENTS),
            is_stopped: cells.whole(memory::IS_STOPPED) != 0,
            marks: marks.as_chunks().0.iter().map(Mark::from_bytes).collect(),
            view: corners.filter(|_| has_view),
            extent: corners.filter(|_| !has_view),
            last_circle: Some(cells.point(memory::LAST_CIRCLE)).filter(|at| at.is_finite()),
        }
    }
}
