//! Turns keys into commands, with the game's own key repeat. That is called delayed auto shift.

use super::{
    command::Command,
    constants::Constants,
    piece::Way,
    well::{COLUMNS, ROWS_MAX},
};
use crate::sim::{Button, Input, StateHash};
use std::iter::repeat_n;

const SIDES: [Button; 2] = [Button::Left, Button::Right];

#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// The sideways key that counts. If both are held, it is the later one.
    sideways: Option<Button>,
    /// The seconds until each key repeats.
    shift_in: f64,
    down_in: f64,
}

/// Counts down to a key's next repeat, and says how many repeats fall into this step.
fn repeats(due_in: &mut f64, rate: f64, c: &Constants) -> usize {
    /// A repeat that is due at the very end of a step must not be lost to rounding.
    const ROUNDING: f64 = 1e-9;
    *due_in -= c.step_h;
    let overdue = -*due_in * rate + ROUNDING;
    if overdue < 0.0 {
        return 0;
    }
    let count = overdue.floor() + 1.0;
    *due_in += count / rate;
    count as usize
}

fn shift(side: Button) -> Command {
    Command::Shift(if side == Button::Left { -1 } else { 1 })
}

impl Keys {
    pub fn hash(&self, hash: &mut StateHash) {
        hash.whole(self.sideways.map_or(0, |side| side as u8 + 1));
        hash.number(self.shift_in);
        hash.number(self.down_in);
    }

    /// They act in this order. A drop comes last, so it drops the piece as it has been turned.
    pub fn commands(&mut self, input: &Input, c: &Constants) -> Vec<Command> {
        let mut commands = Vec::new();
        if input.was_pressed(Button::Swap) {
            commands.push(Command::Hold);
        }
        if input.was_pressed(Button::Up) {
            commands.push(Command::Turn(Way::Clockwise));
        }
        if input.was_pressed(Button::Back) {
            commands.push(Command::Turn(Way::Anticlockwise));
        }
        self.add_shifts(&mut commands, input, c);
        self.add_soft_drops(&mut commands, input, c);
        if input.was_pressed(Button::Action) {
            commands.push(Command::Drop);
        }
        commands
    }

    fn add_shifts(&mut self, commands: &mut Vec<Command>, input: &Input, c: &Constants) {
        for side in SIDES {
            if input.was_pressed(side) {
                commands.push(shift(side));
            }
        }
        let before = self.sideways;
        self.sideways = self.side_that_counts(input);
        if let Some(side) = self.sideways
            && self.sideways == before
            && !input.was_pressed(side)
        {
            let count = repeats(&mut self.shift_in, c.repeat_rate, c);
            commands.extend(repeat_n(shift(side), count.min(COLUMNS as usize)));
        } else {
            self.shift_in = c.repeat_delay;
        }
    }

    /// A key that has just gone down wins. Next comes the one that counted before, and then any.
    fn side_that_counts(&self, input: &Input) -> Option<Button> {
        let is_held = |side: &Button| input.is_held(*side);
        let just_down = SIDES.into_iter().find(|side| input.was_pressed(*side) && is_held(side));
        just_down.or(self.sideways.filter(is_held)).or(SIDES.into_iter().find(is_held))
    }

    fn add_soft_drops(&mut self, commands: &mut Vec<Command>, input: &Input, c: &Constants) {
        if input.was_pressed(Button::Down) {
            self.down_in = 1.0 / c.soft_drop;
            commands.push(Command::Down);
        } else if input.is_held(Button::Down) {
            let count = repeats(&mut self.down_in, c.soft_drop, c);
            commands.extend(repeat_n(Command::Down, count.min(ROWS_MAX as usize)));
        }
    }
}
