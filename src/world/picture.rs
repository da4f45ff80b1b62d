//! What a step has drawn. If nobody was watching then, the step is taken again when someone looks.

use super::{draw, framing::Wanted};
use crate::script::{Kept, Linked, Senses, Sight, Stepped, mark::Mark};
use crate::sim::{Scene, rule::LineValue};
use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

pub struct Picture {
    script: Arc<Linked>,
    before: Kept,
    senses: Senses,
    drawing: OnceLock<Drawing>,
    was_drawn: AtomicBool,
}

#[derive(Default)]
pub struct Drawing {
    marks: Vec<Mark>,
    pub wanted: Wanted,
}

impl Drawing {
    fn of(stepped: &Stepped) -> Self {
        Self { marks: stepped.marks.clone(), wanted: Wanted::by(stepped) }
    }
}

impl Picture {
    pub fn new(script: Arc<Linked>, before: Kept, senses: Senses) -> Self {
        Self { script, before, senses, drawing: OnceLock::new(), was_drawn: AtomicBool::new(false) }
    }

    /// With a step that was seen.
    pub fn fill(&self, stepped: &Stepped) {
        self.drawing.get_or_init(|| Drawing::of(stepped));
    }

    pub fn drawing(&self) -> &Drawing {
        self.drawing.get_or_init(|| {
            let stepped = self.script.step(&self.before, &self.senses, Sight::Seen);
            stepped.as_ref().map(Drawing::of).unwrap_or_default()
        })
    }

    pub fn draw(&self, scene: &mut Scene) {
        self.was_drawn.store(true, Relaxed);
        draw::marks(&self.drawing().marks, &self.script.program.interface, scene);
    }

    pub fn was_drawn(&self) -> bool {
        self.was_drawn.load(Relaxed)
    }

    pub fn margin(&self) -> Vec<LineValue> {
        self.script.margin_of_step(&self.before, &self.senses)
    }

    pub fn bytes(&self) -> usize {
        self.before.bytes()
            + self.drawing.get().map_or(0, |drawing| size_of_val(&drawing.marks[..]))
    }
}
