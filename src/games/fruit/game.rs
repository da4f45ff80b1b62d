//! The state of the whole game. play.rs moves it on.

use super::{
    basket::Basket,
    big_pile::BigPile,
    circles::{World, pile::Quality},
    constants::{Constants, Stage},
    hand::Hand,
    merging::Merging,
    trial::{self, Trial},
};
use std::sync::OnceLock;

#[derive(Clone, Debug)]
pub struct FruitGame {
    pub(super) seed: u64,
    pub(super) by_player: bool,
    pub(super) basket: Basket,
    pub(super) hand: Hand,
    pub(super) merging: Merging,
    pub(super) trial: Trial,
    /// Only the pile's stage has one, and its basket is empty.
    pub(super) big_pile: Option<BigPile>,
    /// This is slow to work out, so that waits until a probe first asks in a step.
    pub(super) quality: OnceLock<Quality>,
    /// The most that any fruit's timer has read.
    pub(super) timer_max: f64,
    pub(super) is_over: bool,
}

impl FruitGame {
    pub(super) fn start(c: &Constants, seed: u64) -> Self {
        Self {
            seed,
            by_player: false,
            basket: trial::set_up(c, seed),
            hand: Hand::new(c, seed),
            merging: Merging::default(),
            trial: Trial::default(),
            big_pile: if c.stage == Stage::Pile { Some(BigPile::new(c, seed)) } else { None },
            quality: OnceLock::new(),
            timer_max: 0.0,
            is_over: false,
        }
    }

    /// The circles that are on the board.
    pub(super) fn world(&self) -> &World {
        match &self.big_pile {
            Some(big_pile) => &big_pile.world,
            None => &self.basket.world,
        }
    }
}
