//! The autopilot: it presses a player's keys, to show a drill and then to reach the autoplayer's choice.

use super::{
    command::Command,
    constants::{Constants, Finish},
    drills::{self, Cue},
    piece::{Piece, Way},
    round::Round,
    rules,
};
use crate::sim::{Slips, StateHash, Step};
use std::collections::VecDeque;

/// If the place cannot be reached in so many presses, the piece stays where it is.
const PRESSES_MAX: u32 = 16;

#[derive(Clone, Debug, Default)]
pub struct Pilot {
    /// The count of placed pieces when it last began one.
    began_at: Option<u64>,
    /// What is left of the drill for this piece.
    cues: VecDeque<Cue>,
    target: Option<Piece>,
    presses: u32,
    was_refused: bool,
    /// Seconds since its last press. It begins below 0, while it looks at a new piece.
    waited: f64,
    /// How many columns beside the best place it will drop this piece.
    columns_off: i32,
}

impl Pilot {
    pub fn step(&mut self, round: &mut Round, slips: &mut Slips, step: &mut Step<Constants>) {
        let c = step.constants;
        if round.falling().is_none() {
            self.began_at = None;
            return;
        }
        let pieces = round.tally.pieces;
        if self.began_at != Some(pieces) {
            let cues = drills::cues(pieces, c).into();
            *self = Self { began_at: Some(pieces), cues, ..Self::default() };
            slips.next_move();
            self.waited -= slips.delay(c.pilot_delay);
            self.columns_off = slips.error(c.pilot_error).round() as i32;
        }

        self.waited += c.step_h;
        while let Some(falling) = round.falling() {
            let wait = self.cues.front().map_or(1.0 / c.pilot_rate, |cue| cue.wait);
            if self.waited < wait {
                return;
            }
            self.waited -= wait;
            let command = match self.cues.pop_front() {
                Some(cue) => Some(cue.command),
                None => self.steer(falling.piece, round, step),
            };
            let Some(command) = command else {
                self.waited = 0.0;
                return;
            };
            self.was_refused = !round.obey(command, step);
        }
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.whole(self.began_at.is_some());
        hash.whole(self.cues.len() as u64);
        if let Some(target) = self.target {
            target.hash(hash);
        }
        hash.whole(self.presses);
        hash.whole(self.was_refused);
        hash.number(self.waited);
    }

    /// The next press on the way to the best place: first turns, then shifts, and then the drop.
    fn steer(
        &mut self,
        piece: Piece,
        round: &Round,
        step: &mut Step<Constants>,
    ) -> Option<Command> {
        if self.presses == 0 {
            self.target = rules::best_placement(&round.well, piece.kind, step);
            if let Some(target) = &mut self.target {
                target.at.x += self.columns_off;
            }
        }
        self.presses = self.presses.saturating_add(1);
        let target = match self.target {
            Some(target) if self.presses <= PRESSES_MAX => target,
            _ => piece,
        };

        if piece.shape() != target.shape() {
            let is_back = rules::turned(piece, Way::Anticlockwise, step).shape() == target.shape();
            if self.was_refused {
                // There is more room to turn in the middle.
                let is_left = piece.at.x < Piece::entering(piece.kind).at.x;
                return Some(Command::Shift(if is_left { 1 } else { -1 }));
            }
            return Some(Command::Turn(if is_back { Way::Anticlockwise } else { Way::Clockwise }));
        }
        let to_go = target.bounds().min.x - piece.bounds().min.x;
        if to_go != 0 {
            return Some(Command::Shift(to_go.signum()));
        }
        match step.constants.pilot_finish {
            Finish::HardDrop => Some(Command::Drop),
            Finish::Wait => None,
        }
    }
}
