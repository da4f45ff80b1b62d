//! One step of the game, under a player, the autopilot or the autoplayer.

use super::{command::Command, constants::Constants, game::Blocks, gestures::Touch};
use crate::sim::{Input, Step};

/// The most commands that wait for the next piece.
const BUFFERED_MAX: usize = 4;

impl Blocks {
    pub(super) fn play(&mut self, step: &mut Step<Constants>) {
        self.round.marks.step(step.constants);
        if self.by_player {
            self.play_by_player(step);
        } else if self.is_instant(step.constants) {
            self.play_by_autoplayer(step);
        } else {
            self.pilot.step(&mut self.round, &mut self.slips, step);
            self.round.pass_time(step);
        }
    }

    fn play_by_player(&mut self, step: &mut Step<Constants>) {
        let pieces_before = self.round.tally.pieces;
        let commands = self.read_commands(step.input, step.constants);
        let round = &mut self.round;
        for command in commands {
            round.obey(command, step);
        }
        round.pass_time(step);
        if round.tally.pieces > pieces_before {
            // A drag that outlasts its piece must not steer the next.
            self.touch = None;
        }
    }

    fn read_commands(&mut self, input: &Input, c: &Constants) -> Vec<Command> {
        let pointer = input.pointer.map(|at| at / c.cell);
        let mut commands = std::mem::take(&mut self.buffered);
        commands.extend(self.keys.commands(input, c));
        commands.extend(Touch::commands(&mut self.touch, input, pointer, c.step_h));
        if self.round.falling().is_none() {
            for command in &commands {
                let can_wait = matches!(command, Command::Turn(_) | Command::Hold);
                if can_wait && self.buffered.len() < BUFFERED_MAX {
                    self.buffered.push(*command);
                }
            }
        }
        commands
    }

    fn play_by_autoplayer(&mut self, step: &mut Step<Constants>) {
        self.pieces_due += step.constants.pace * step.constants.step_h;
        while self.pieces_due >= 1.0 && !self.round.is_over() {
            self.pieces_due -= 1.0;
            self.round.place_at_once(step);
        }
    }
}
