//! The rules of play: a piece enters, obeys commands and locks, and full rows go.

use super::{
    command::Command,
    constants::{ClearOrder, Constants, HoldLimit, Stage},
    dealer::Dealer,
    drills, events,
    falling::Falling,
    marks::{Marks, Swap},
    piece::{Kind, Piece, Way},
    rules,
    tally::Tally,
    well::{Cell, Levels, Well},
};
use crate::sim::{StateHash, Step};

#[derive(Clone, Debug)]
pub enum Phase {
    Falling(Falling),
    /// It waits for the next piece. Any full rows flash meanwhile.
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
        drills::furnish(&mut round.well, &mut round.tally, c);
        round.phase = Phase::Falling(Falling::new(round.dealer.deal(c.randomiser)));
        round
    }

    pub fn falling(&self) -> Option<&Falling> {
        match &self.phase {
            Phase::Falling(falling) => Some(falling),
            _ => None,
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for row in &self.well.bits()[..self.well.height()] {
            hash.whole(*row);
        }
        self.dealer.hash(hash);
        self.tally.hash(hash);
        hash.whole(self.held.map_or(0, |kind| kind as u8 + 1));
        hash.whole(self.has_held);
        match &self.phase {
            Phase::Falling(falling) => falling.hash(hash),
            Phase::Waiting { seconds, full } => {
                hash.number(*seconds);
                hash.whole(full.0);
            }
            Phase::Over => {}
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    /// Says whether anything came of it.
    pub fn obey(&mut self, command: Command, step: &mut Step<Constants>) -> bool {
        let Phase::Falling(falling) = &mut self.phase else { return false };
        let c = step.constants;
        let piece = falling.piece;
        match command {
            Command::Shift(x) => falling.go_to(piece.moved(x, 0), &self.well, c),
            Command::Down => falling.go_to(piece.moved(0, 1), &self.well, c),
            Command::Turn(way) => self.turn(way, step),
            Command::Drop => {
                let ghost = falling.ghost(&self.well, c);
                self.hard_drop(piece, ghost, step);
                true
            }
            Command::Hold => self.hold(piece.kind, step),
        }
    }

    fn turn(&mut self, way: Way, step: &mut Step<Constants>) -> bool {
        let Phase::Falling(falling) = &mut self.phase else { return false };
        let piece = falling.piece;
        let turned = rules::turned(piece, way, step);
        let kick = falling.turn_to(turned, &self.well, step.constants);
        self.marks.turn(piece, turned, kick);
        step.events.push(self.tally.turn(kick));
        kick.is_some()
    }

    fn hard_drop(&mut self, piece: Piece, ghost: Piece, step: &mut Step<Constants>) {
        let landed = self.well.landing(piece);
        let ghost_error = landed.at.y - ghost.at.y;
        self.tally.ghost_error = Some(ghost_error);
        if ghost_error != 0 {
            step.events.push(events::MISHAP);
        }
        self.marks.beam(piece, landed);
        self.lock(landed, step);
    }

    fn hold(&mut self, kind: Kind, step: &mut Step<Constants>) -> bool {
        let c = step.constants;
        let has_limit = c.hold_limit != HoldLimit::None;
        let was_empty = self.held.is_none();
        // ANCHOR: hold
        if has_limit && self.has_held {
            self.refuse_hold(kind, step);
            return false;
        }
        let next = match self.held {
            // A piece is in the slot: take it out.
            Some(held) => held,
            // The slot is empty: deal a new piece.
            None => self.dealer.deal(c.randomiser),
        };
        self.held = Some(kind);
        self.has_held = true;
        // ANCHOR_END
        if was_empty && c.hold_limit == HoldLimit::ForgetsEmpty {
            // The lesson shows this bug: the first hold of a game is not counted.
            self.has_held = false;
        }
        self.tally.swaps += 1;
        self.marks.swap(Swap::Made { stored: kind, taken: next });
        step.events.push(events::HOLD);
        self.enter(next, step);
        true
    }

    fn refuse_hold(&mut self, kind: Kind, step: &mut Step<Constants>) {
        self.tally.hold_refusals += 1;
        self.marks.swap(Swap::Refused(kind));
        step.events.push(events::REFUSAL);
    }

    /// Lets one step of time pass, after the commands.
    pub fn pass_time(&mut self, step: &mut Step<Constants>) {
        let c = step.constants;
        match &mut self.phase {
            Phase::Falling(falling) => {
                let interval = rules::fall_interval(self.tally.level(c), step);
                self.tally.interval = Some(interval);
                if falling.fall(interval, &self.well, c) {
                    let piece = falling.piece;
                    self.lock(piece, step);
                }
            }
            Phase::Waiting { seconds, full } => {
                *seconds += c.step_h;
                let wait = if full.is_empty() { c.entry_delay } else { c.flash_time };
                if *seconds >= wait {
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
            if falling.has_tunnelled {
                step.events.push(events::MISHAP);
            }
            self.tally.landed(falling, step.constants);
        }
        if piece.bounds().min.y < 0 {
            self.top_out(step);
            return;
        }
        let full = self.place(piece);
        step.events.push(if full.is_empty() { events::LOCK } else { events::clear(full.count()) });
        self.phase = Phase::Waiting { seconds: 0.0, full };
    }

    /// Returns the rows that are full now.
    fn place(&mut self, piece: Piece) -> Levels {
        for cell in piece.on_board() {
            let was_empty = self.well.fill(cell, Cell::Of(piece.kind));
            if !was_empty {
                self.tally.overlaps += 1;
                self.marks.clash(cell);
            }
        }
        self.tally.pieces += 1;
        self.has_held = false;
        self.well.full_rows()
    }

    fn clear(&mut self, full: Levels, step: &mut Step<Constants>) {
        if full.is_empty() {
            return;
        }
        let c = step.constants;
        let well = &mut self.well;
        // ANCHOR: clear
        if c.clear_order == ClearOrder::TopDown {
            // A removes the highest full row first.
            for row in full.downward() {
                well.remove(row);
            }
        } else {
            // B removes the lowest first.
            for row in full.upward() {
                well.remove(row);
            }
        }
        // ANCHOR_END
        let level = self.tally.level(c);
        let points = rules::line_score(full.count(), level, step);
        self.tally.cleared(full.count(), points, well.full_rows());
        if c.stage == Stage::Autoplayer {
            return;
        }
        if !self.tally.left_full.is_empty() {
            step.events.push(events::MISHAP);
        }
        if self.tally.level(c) > level {
            step.events.push(events::LEVEL_UP);
        }
    }

    fn next_piece(&mut self, step: &mut Step<Constants>) {
        drills::furnish(&mut self.well, &mut self.tally, step.constants);
        let kind = self.dealer.deal(step.constants.randomiser);
        self.enter(kind, step);
    }

    fn enter(&mut self, kind: Kind, step: &mut Step<Constants>) {
        let falling = Falling::new(kind);
        if self.well.collides(&falling.piece) {
            self.top_out(step);
        } else {
            self.phase = Phase::Falling(falling);
        }
    }

    /// A game ends here. A demo or a drill starts again.
    fn top_out(&mut self, step: &mut Step<Constants>) {
        step.events.push(events::TOP_OUT);
        self.phase = Phase::Over;
        if !matches!(step.constants.stage, Stage::Game | Stage::Autoplayer) {
            drills::sweep_away(&mut self.well, &mut self.tally);
            self.tally.start_again();
            self.phase = Phase::Waiting { seconds: 0.0, full: Levels::default() };
        }
    }

    /// Plays the autoplayer's whole turn. A piece needs no room to enter, only a place under the top.
    pub fn place_at_once(&mut self, step: &mut Step<Constants>) {
        let full = match &self.phase {
            Phase::Waiting { full, .. } => *full,
            Phase::Falling(falling) => {
                let best = rules::best_placement(&self.well, falling.piece.kind, step);
                let Some(piece) = best else {
                    self.top_out(step);
                    return;
                };
                self.place(piece)
            }
            Phase::Over => return,
        };
        // There may be hundreds in a step, and one sound is enough.
        if !full.is_empty() && step.events.is_empty() {
            step.events.push(events::clear(full.count()));
        }
        self.clear(full, step);
        self.phase = Phase::Falling(Falling::new(self.dealer.deal(step.constants.randomiser)));
    }
}
