//! The blocks course: a falling-block puzzle. It counts in cells and seconds, with y down.
//! Start reading at play.rs. round.rs has the rules.

pub mod autoplayer;
mod command;
mod constants;
mod dealer;
mod draw;
mod drills;
mod events;
mod falling;
mod game;
mod gestures;
mod keys;
mod marks;
mod particles;
pub mod piece;
mod pilot;
mod play;
mod probes;
mod round;
mod rules;
mod tally;
pub mod well;

#[cfg(test)]
mod plain;
#[cfg(test)]
mod tests;

pub use game::Blocks;

use crate::sim::{
    About, Button, FirstStep, Game, Overlays, Probe, Rect, Rules, Scene, StateHash, Step,
};
use constants::{Constants, Stage};
use pilot::Pilot;
use round::Round;

impl Game for Blocks {
    type Constants = Constants;

    const ABOUT: About = About {
        id: "blocks",
        title: "Blocks",
        summary: "Grids, chance and a player that plans",
        overlays: draw::OVERLAYS,
        events: events::NAMES,
        rules: rules::ALL,
    };
    const PROBES: &'static [Probe<Self>] = probes::ALL;
    const BUTTONS: &'static [Button] = &Button::ALL;

    fn new(c: &Constants, seed: u64) -> Self {
        Self::start(c, seed)
    }

    fn take_over(&mut self, c: &Constants, luck: u64) -> FirstStep {
        if matches!(c.stage, Stage::Game | Stage::Autoplayer) {
            // In a real game a player starts afresh, with pieces of their own.
            *self = Self { seed: self.seed, ..Self::new(c, self.seed ^ luck) };
        } else {
            // A drill goes on from where it is, and its sparks keep flying.
            self.round.marks.step(c);
            self.pilot = Pilot::default();
        }
        self.by_player = true;
        FirstStep::Skip
    }

    fn step(&mut self, step: &mut Step<Constants>) {
        self.by_player = step.input.by_player;
        self.play(step);
    }

    fn is_over(&self) -> bool {
        self.round.is_over()
    }

    fn runs_to_its_end(c: &Constants) -> bool {
        matches!(c.stage, Stage::Game | Stage::Autoplayer)
    }

    fn hash(&self, hash: &mut StateHash) {
        self.round.hash(hash);
        self.keys.hash(hash);
        self.pilot.hash(hash);
        if let Some(touch) = &self.touch {
            touch.hash(hash);
        }
        for command in &self.buffered {
            command.hash(hash);
        }
        hash.number(self.pieces_due);
        hash.whole(self.seed);
    }

    fn view(&self, c: &Constants, overlays: &Overlays) -> Rect {
        draw::view(c, overlays)
    }

    fn draw(&self, c: &Constants, rules: &Rules, scene: &mut Scene) {
        draw::game(self, c, rules, scene);
    }

    fn status(&self, c: &Constants) -> String {
        let Round { well, tally, dealer, .. } = &self.round;
        let free = (c.rows as usize).saturating_sub(well.height());
        format!(
            "falling blocks, score {}, lines {}, rows free {free}, next piece {:?}",
            tally.score, tally.lines, dealer.queue[0]
        )
    }

    fn controls(_: &Constants) -> &'static str {
        "← → · ↑ turns · Space drops · C holds · or drag, tap, flick"
    }
}
