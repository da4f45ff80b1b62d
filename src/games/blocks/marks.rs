//! What lately happened, kept only to be drawn.

use super::{
    constants::Constants,
    particles::Particles,
    piece::{Kind, Piece, Point},
    well::{Levels, Well},
};
use std::collections::VecDeque;

const SWAPS_MAX: usize = 6;
const CLASHES_MAX: usize = 8;

/// Something, and when it happened.
#[derive(Clone, Copy, Debug)]
pub struct Timed<T> {
    pub what: T,
    pub time: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub from: Piece,
    /// The turned piece, before any kick.
    pub to: Piece,
    /// A turn that was refused has none.
    pub kick: Option<Point>,
}

#[derive(Clone, Copy, Debug)]
pub enum Swap {
    Made { stored: Kind, taken: Kind },
    Refused(Kind),
}

#[derive(Clone, Debug)]
pub struct Marks {
    pub now: f64,
    pub turn: Option<Timed<Turn>>,
    /// From where to where the last hard drop went.
    pub beam: Option<Timed<[Piece; 2]>>,
    /// The newest comes first.
    pub swaps: VecDeque<Timed<Swap>>,
    pub clashes: VecDeque<Timed<Point>>,
    /// The y of the last clear.
    pub clear: Option<Timed<i32>>,
    pub particles: Particles,
}

impl Marks {
    pub fn new(seed: u64) -> Self {
        Self {
            now: 0.0,
            turn: None,
            beam: None,
            swaps: VecDeque::new(),
            clashes: VecDeque::new(),
            clear: None,
            particles: Particles::new(seed),
        }
    }

    fn timed<T>(&self, what: T) -> Timed<T> {
        Timed { what, time: self.now }
    }

    /// The mark with its opacity, which falls from 1 to 0 in `seconds`. After that there is none.
    pub fn fading<T>(&self, mark: Option<Timed<T>>, seconds: f64) -> Option<(T, f64)> {
        let mark = mark.filter(|mark| self.now - mark.time < seconds)?;
        Some((mark.what, 1.0 - (self.now - mark.time) / seconds))
    }

    pub fn turn(&mut self, from: Piece, to: Piece, kick: Option<Point>) {
        self.turn = Some(self.timed(Turn { from, to, kick }));
    }

    pub fn beam(&mut self, from: Piece, to: Piece) {
        self.beam = Some(self.timed([from, to]));
    }

    pub fn swap(&mut self, swap: Swap) {
        self.swaps.push_front(self.timed(swap));
        self.swaps.truncate(SWAPS_MAX);
    }

    pub fn clash(&mut self, cell: Point) {
        self.clashes.push_front(self.timed(cell));
        self.clashes.truncate(CLASHES_MAX);
    }

    pub fn burst(&mut self, well: &Well, full: Levels, c: &Constants) {
        for level in full.upward() {
            let y = well.flip(level as i32);
            self.particles.burst(well, y, c);
            self.clear = Some(self.timed(y));
        }
    }

    pub fn step(&mut self, c: &Constants) {
        self.now += c.step_h;
        self.particles.step(c);
    }
}
