//! The state of the whole game. play.rs moves it on.

use super::{
    command::Command,
    constants::{Constants, Stage},
    gestures::Touch,
    keys::Keys,
    pilot::Pilot,
    round::Round,
};
use crate::sim::Slips;

#[derive(Clone, Debug)]
pub struct Blocks {
    pub(super) seed: u64,
    pub(super) by_player: bool,
    pub(super) round: Round,
    pub(super) keys: Keys,
    pub(super) touch: Option<Touch>,
    /// The input buffer: turns and holds that were asked for while no piece was in play.
    pub(super) buffered: Vec<Command>,
    pub(super) pilot: Pilot,
    pub(super) slips: Slips,
    /// The autoplayer's accumulator. Each time that it reaches 1, a piece is placed.
    pub(super) pieces_due: f64,
}

impl Blocks {
    pub(super) fn start(c: &Constants, seed: u64) -> Self {
        Self {
            seed,
            by_player: false,
            round: Round::new(c, seed),
            keys: Keys::default(),
            touch: None,
            buffered: Vec::new(),
            pilot: Pilot::default(),
            slips: Slips::new(seed),
            pieces_due: 0.0,
        }
    }

    /// Whether pieces go straight into their places.
    pub(super) fn is_instant(&self, c: &Constants) -> bool {
        c.stage == Stage::Autoplayer && !self.by_player
    }
}
