//! The blocks course: a falling-block puzzle. Cells and seconds, with y down.

pub mod autoplayer;
mod constants;
mod dealer;
mod draw;
mod drills;
mod events;
mod falling;
mod gestures;
mod keys;
mod marks;
mod particles;
pub mod piece;
mod pilot;
mod probes;
mod round;
mod rules;
mod tally;
pub mod well;

#[cfg(test)]
mod tests;

use crate::sim::{
    About, Button, FirstStep, Game, Input, Overlays, Probe, Rect, Rules, Scene, StateHash, Step,
};
use constants::{Constants, Stage};
use gestures::Touch;
use keys::Keys;
use pilot::Pilot;
use round::{Command, Phase, Round};

#[derive(Clone, Debug)]
pub struct Blocks {
    seed: u64,
    by_player: bool,
    round: Round,
    keys: Keys,
    touch: Option<Touch>,
    /// Turns and holds that were asked for while no piece was in play.
    early: Vec<Command>,
    pilot: Pilot,
    /// How much of a piece the autoplayer is owed by the clock.
    owed: f64,
}

impl Blocks {
    /// Whether pieces go straight into their places.
    fn is_instant(&self, c: &Constants) -> bool {
        c.stage == Stage::Autoplayer && !self.by_player
    }

    fn play(&mut self, input: &Input, step: &mut Step<Constants>) {
        let (c, pieces, round) = (step.constants, self.round.tally.pieces, &mut self.round);
        let pointer = input.pointer.map(|at| at / c.cell);
        let touched = Touch::commands(&mut self.touch, input, pointer, c.step_h);
        let commands =
            [std::mem::take(&mut self.early), self.keys.commands(input, c), touched].concat();
        if round.falling().is_none() {
            let can_wait = |command: &Command| matches!(command, Command::Turn(_) | Command::Hold);
            self.early = commands.iter().copied().filter(can_wait).take(4).collect();
        }
        // ANCHOR: step
        for command in commands {
            round.obey(command, step);
        }
        round.pass_time(step);
        // ANCHOR_END
        if round.tally.pieces > pieces {
            // A drag that outlasts its piece must not steer the next.
            self.touch = None;
        }
    }
}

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
        let (by_player, keys, touch, early, pilot, owed) = Default::default();
        Self { seed, by_player, round: Round::new(c, seed), keys, touch, early, pilot, owed }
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
        let c = step.constants;
        self.by_player = step.input.by_player;
        self.round.marks.step(c);
        if self.by_player {
            self.play(step.input, step);
        } else if self.is_instant(c) {
            self.owed += c.pace * c.step_h;
            while self.owed >= 1.0 && !self.is_over() {
                self.owed -= 1.0;
                self.round.place_at_once(step);
            }
        } else {
            self.pilot.step(&mut self.round, step);
            self.round.pass_time(step);
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.round.phase, Phase::Over)
    }

    fn runs_to_its_end(c: &Constants) -> bool {
        c.stage == Stage::Autoplayer
    }

    fn hash(&self, hash: &mut StateHash) {
        let Round { well, dealer, phase, held, has_held, tally, .. } = &self.round;
        well.bits()[..well.height()].iter().for_each(|row| hash.whole(*row));
        dealer.hash(hash);
        hash.whole(held.map_or(0, |kind| kind as u8 + 1));
        hash.whole(*has_held);
        hash.whole(tally.lines);
        hash.number(tally.score);
        match phase {
            Phase::Falling(falling) => {
                falling.piece.on_board().iter().for_each(|cell| hash.point(cell.as_dvec2()));
                [falling.part, falling.rested, falling.resets.into()]
                    .into_iter()
                    .for_each(|x| hash.number(x));
                [self.owed, self.pilot.waited, self.keys.shift_in, self.keys.down_in]
                    .into_iter()
                    .for_each(|x| hash.number(x));
            }
            Phase::Waiting { seconds, .. } => hash.number(*seconds),
            Phase::Over => {}
        }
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
