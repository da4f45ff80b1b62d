//! The rules of play: a piece enters, obeys commands and locks, and full rows go.

use super::{
    constants::{ClearOrder, Constants, HoldLimit, Stage},
    dealer::Dealer,
    drills, events,
    falling::Falling,
    marks::{Marks, Swap},
    piece::{Kind, Piece, Way},
    tally::Tally,
    well::{Cell, Levels, Well},
};
use crate::sim::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// One column left, or right.
    Shift(i32),
    Turn(Way),
    Down,
    Drop,
    Hold,
}

#[derive(Clone, Debug)]
pub enum Phase {
    Falling(Falling),
    /// Until the next piece. Any full rows flash meanwhile.
    Waiting {
        seconds: f64,
        full: Levels,
    },
    Over,
}

#[derive(Clone, Debug)]
pub struct Round {
    pub well: Well,
    pub dealer: Dealer,
    pub phase: Phase,
    pub held: Option<Kind>,
    pub has_held: bool,
    pub tally: Tally,
    pub marks: Marks,
}

impl Round {
    pub fn new(c: &Constants, seed: u64) -> Self {
        let mut round = Self {
            well: Well::new(c.rows),
            dealer: Dealer::new(seed, c.randomiser, drills::opening(c)),
            phase: Phase::Over,
            held: None,
            has_held: false,
            tally: Tally::default(),
            marks: Marks::new(seed),
        };
        drills::furnish(&mut round, c);
        round.phase = Phase::Falling(Falling::new(round.dealer.deal(c.randomiser)));
        round
    }

    pub fn falling(&self) -> Option<&Falling> {
        match &self.phase {
            Phase::Falling(falling) => Some(falling),
            _ => None,
        }
    }

    /// Says whether anything came of it.
    pub fn obey(&mut self, command: Command, step: &mut Step<Constants>) -> bool {
        let (Phase::Falling(falling), c) = (&mut self.phase, step.constants) else { return false };
        let (piece, well) = (falling.piece, &self.well);
        match command {
            Command::Shift(x) => falling.go_to(piece.moved(x, 0), well, c),
            Command::Down => falling.go_to(piece.moved(0, 1), well, c),
            Command::Turn(way) => {
                let turned = step.turned(piece, way);
                let kick = falling.turn_to(turned, well, c);
                self.marks.turn(piece, turned, kick);
                step.events.push(self.tally.turn(kick));
                kick.is_some()
            }
            Command::Drop => {
                let landed = well.landing(piece);
                self.tally.ghost_error = Some(landed.at.y - falling.ghost(well, c).at.y);
                step.events.extend((self.tally.ghost_error != Some(0)).then_some(events::MISHAP));
                self.marks.beam(piece, landed);
                self.lock(landed, step);
                true
            }
            Command::Hold => self.hold(piece.kind, step),
        }
    }

    fn hold(&mut self, kind: Kind, step: &mut Step<Constants>) -> bool {
        let c = step.constants;
        if self.has_held && c.hold_limit != HoldLimit::None {
            self.tally.hold_refusals += 1;
            self.marks.swap(Swap::Refused(kind));
            step.events.push(events::REFUSAL);
            return false;
        }
        let was_empty = self.held.is_none();
        // ANCHOR: hold
        let next = match self.held.replace(kind) {
            Some(held) => held,
            None => self.dealer.deal(c.randomiser),
        };
        self.has_held = true;
        // ANCHOR_END
        self.has_held &= !(was_empty && c.hold_limit == HoldLimit::ForgetsEmpty);
        self.tally.swaps += 1;
        self.marks.swap(Swap::Made { stored: kind, taken: next });
        step.events.push(events::HOLD);
        self.enter(next, step);
        true
    }

    /// One step of time, after the commands.
    pub fn pass_time(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        match &mut self.phase {
            Phase::Falling(falling) => {
                let interval = *self.tally.interval.insert(step.interval(self.tally.level(c)));
                if falling.fall(interval, &self.well, c) {
                    let piece = falling.piece;
                    self.lock(piece, step);
                }
            }
            Phase::Waiting { seconds, full } => {
                *seconds += c.step_h;
                if *seconds >= if full.count() > 0 { c.flash_time } else { c.entry_delay } {
                    let full = *full;
                    self.marks.burst(&self.well, full, c);
                    self.clear(full, step);
                    self.next_piece(step);
                }
            }
            Phase::Over => {}
        }
    }

    fn lock(&mut self, piece: Piece, step: &mut Step<Constants>) {
        if let Phase::Falling(falling) = &self.phase {
            step.events.extend(falling.has_tunnelled.then_some(events::MISHAP));
            self.tally.landed(falling, step.constants);
        }
        if piece.bounds()[0].y < 0 {
            return self.top_out(step);
        }
        let full = self.place(piece);
        step.events.push(if full.count() > 0 { events::clear(full.count()) } else { events::LOCK });
        self.phase = Phase::Waiting { seconds: 0.0, full };
    }

    /// Returns the rows that are full now.
    fn place(&mut self, piece: Piece) -> Levels {
        for cell in piece.on_board() {
            if !self.well.fill(cell, Cell::Of(piece.kind)) {
                self.tally.overlaps += 1;
                self.marks.clash(cell);
            }
        }
        (self.tally.pieces, self.has_held) = (self.tally.pieces + 1, false);
        self.well.full_rows()
    }

    fn clear(&mut self, full: Levels, step: &mut Step<Constants>) {
        if full == Levels::default() {
            return;
        }
        let (c, well) = (step.constants, &mut self.well);
        // ANCHOR: clear
        let rows = full.upward();
        match c.clear_order {
            ClearOrder::TopDown => rows.rev().for_each(|row| well.remove(row)),
            ClearOrder::BottomUp => rows.for_each(|row| well.remove(row)),
        }
        // ANCHOR_END
        let level = self.tally.level(c);
        self.tally.cleared(full.count(), step.line_score(full.count(), level), well.full_rows());
        if c.stage != Stage::Autoplayer {
            step.events.extend((self.tally.left_full.count() > 0).then_some(events::MISHAP));
            step.events.extend((self.tally.level(c) > level).then_some(events::LEVEL_UP));
        }
    }

    fn next_piece(&mut self, step: &mut Step<Constants>) {
        drills::furnish(self, step.constants);
        let kind = self.dealer.deal(step.constants.randomiser);
        self.enter(kind, step);
    }

    fn enter(&mut self, kind: Kind, step: &mut Step<Constants>) {
        let falling = Falling::new(kind);
        match self.well.collides(&falling.piece) {
            true => self.top_out(step),
            false => self.phase = Phase::Falling(falling),
        }
    }

    fn top_out(&mut self, step: &mut Step<Constants>) {
        step.events.push(events::TOP_OUT);
        self.phase = Phase::Over;
        if !matches!(step.constants.stage, Stage::Game | Stage::Autoplayer) {
            self.sweep_away();
            self.tally.start_again();
            self.phase = Phase::Waiting { seconds: 0.0, full: Levels::default() };
        }
    }

    pub fn sweep_away(&mut self) {
        self.tally.refill -= i64::from(self.well.filled());
        self.well = Well::new(self.well.rows() as u32);
    }

    /// The autoplayer's whole turn. A piece needs no room to enter, only a place under the top.
    pub fn place_at_once(&mut self, step: &mut Step<Constants>) {
        let full = match &self.phase {
            Phase::Waiting { full, .. } => *full,
            Phase::Falling(falling) => match step.best_placement(&self.well, falling.piece.kind) {
                Some(piece) => self.place(piece),
                None => return self.top_out(step),
            },
            Phase::Over => return,
        };
        // There may be hundreds in a step, and one sound is enough.
        if full.count() > 0 && step.events.is_empty() {
            step.events.push(events::clear(full.count()));
        }
        self.clear(full, step);
        self.phase = Phase::Falling(Falling::new(self.dealer.deal(step.constants.randomiser)));
    }
}
