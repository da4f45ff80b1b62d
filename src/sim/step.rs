//! What a game has at hand while it takes one step.

use super::{Event, Input, Rules};

/// Every part of a game's step is handed this. `C` is the game's own struct of constants.
pub struct Step<'a, C> {
    pub constants: &'a C,
    pub input: &'a Input,
    /// A game makes its decisions through these, so that a script can make them in its place.
    pub rules: &'a mut Rules,
    /// A game adds whatever happens in the step, for sounds and for marks on the timeline.
    pub events: &'a mut Vec<Event>,
}

/// What becomes of the step in which a player takes over from the autopilot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstStep {
    /// The game takes it like any other step.
    Play,
    /// The game leaves it out, so the press that takes over does nothing else.
    Skip,
}
