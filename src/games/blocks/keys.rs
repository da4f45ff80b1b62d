//! Turns keys into commands, with the game's own key repeat.

use super::{
    constants::Constants,
    piece::Way,
    round::Command,
    well::{COLUMNS, ROWS_MAX},
};
use crate::sim::{Button, Input};

#[derive(Clone, Debug, Default)]
pub struct Keys {
    /// The sideways key that counts: of two, the later.
    sideways: Option<Button>,
    /// Seconds until each repeats.
    pub shift_in: f64,
    pub down_in: f64,
}

/// How many repeats fall into this step.
fn repeats(due_in: &mut f64, rate: f64, c: &Constants) -> usize {
    *due_in -= c.step_h;
    let count = (-*due_in * rate + 1e-9).floor().max(-1.0) + 1.0;
    *due_in += count / rate;
    count as usize
}

impl Keys {
    /// In the order in which they act: a drop comes last, so it drops the piece as it has been turned.
    pub fn commands(&mut self, input: &Input, c: &Constants) -> Vec<Command> {
        let once = |button, command| input.was_pressed(button).then_some(command);
        let mut commands = Vec::new();
        commands.extend(once(Button::Swap, Command::Hold));
        commands.extend(once(Button::Up, Command::Turn(Way::Clockwise)));
        commands.extend(once(Button::Back, Command::Turn(Way::Anticlockwise)));

        let shift = |button| Command::Shift(if button == Button::Left { -1 } else { 1 });
        let (before, sides) = (self.sideways, [Button::Left, Button::Right]);
        let pressed = sides.into_iter().filter(|side| input.was_pressed(*side));
        commands.extend(pressed.clone().map(shift));
        self.sideways = pressed.chain(before).chain(sides).find(|side| input.is_held(*side));
        match self.sideways {
            Some(side) if self.sideways == before && !input.was_pressed(side) => {
                let count = repeats(&mut self.shift_in, c.repeat_rate, c);
                commands.extend(vec![shift(side); count.min(COLUMNS as usize)]);
            }
            _ => self.shift_in = c.repeat_delay,
        }

        if input.was_pressed(Button::Down) {
            self.down_in = 1.0 / c.soft_drop;
            commands.push(Command::Down);
        } else if input.is_held(Button::Down) {
            commands.extend(vec![
                Command::Down;
                repeats(&mut self.down_in, c.soft_drop, c).min(ROWS_MAX as usize)
            ]);
        }
        commands.extend(once(Button::Action, Command::Drop));
        commands
    }
}
