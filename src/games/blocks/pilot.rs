//! The autopilot: it presses a player's keys, to show a drill and then to reach the autoplayer's choice.

use super::{
    constants::{Constants, Finish},
    drills::{self, Cue},
    piece::{Piece, Way},
    round::{Command, Round},
};
use crate::sim::Step;

/// If the place cannot be reached in so many presses, the piece stays where it is.
const PRESSES_MAX: u32 = 16;

#[derive(Clone, Debug, Default)]
pub struct Pilot {
    /// The count of placed pieces when it last began one.
    began_at: Option<u64>,
    /// The next is last.
    cues: Vec<Cue>,
    target: Option<Piece>,
    presses: u32,
    was_refused: bool,
    /// Seconds since its last press.
    pub waited: f64,
}

impl Pilot {
    pub fn step(&mut self, round: &mut Round, step: &mut Step<Constants>) {
        let pieces = round.tally.pieces;
        if round.falling().is_none() {
            return self.began_at = None;
        } else if self.began_at != Some(pieces) {
            *self = Self {
                began_at: Some(pieces),
                cues: drills::cues(pieces, step.constants),
                ..Self::default()
            };
            self.cues.reverse();
        }
        self.waited += step.constants.step_h;
        while let Some(piece) = round.falling().map(|falling| falling.piece) {
            let wait = self.cues.last().map_or(1.0 / step.constants.pilot_rate, |(wait, _)| *wait);
            if self.waited < wait {
                return;
            }
            self.waited -= wait;
            let Some(command) = self
                .cues
                .pop()
                .map(|(_, command)| command)
                .or_else(|| self.steer(piece, round, step))
            else {
                return self.waited = 0.0;
            };
            self.was_refused = !round.obey(command, step);
        }
    }

    fn steer(
        &mut self,
        piece: Piece,
        round: &Round,
        step: &mut Step<Constants>,
    ) -> Option<Command> {
        if self.presses == 0 {
            self.target = step.best_placement(&round.well, piece.kind);
        }
        self.presses = self.presses.saturating_add(1);
        let target = self.target.filter(|_| self.presses <= PRESSES_MAX).unwrap_or(piece);
        let to_go = target.bounds()[0].x - piece.bounds()[0].x;
        if piece.shape() != target.shape() {
            let is_back = step.turned(piece, Way::Anticlockwise).shape() == target.shape();
            Some(match self.was_refused {
                true => Command::Shift(if piece.at.x < 3 { 1 } else { -1 }),
                false => Command::Turn(if is_back { Way::Anticlockwise } else { Way::Clockwise }),
            })
        } else if to_go != 0 {
            Some(Command::Shift(to_go.signum()))
        } else {
            (step.constants.pilot_finish == Finish::HardDrop).then_some(Command::Drop)
        }
    }
}
