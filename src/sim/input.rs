//! What the player does, in a form that can be logged and replayed.

use super::Vec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    Action,
    /// The mouse button, or a finger on the board.
    Pointer,
    /// The opposite of what `Up` does.
    Back,
    Swap,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// The first press takes over from the autopilot.
    Press(Button),
    Release(Button),
    /// The pointer is here, in world units.
    Point(Vec2),
    /// A fresh random number, so that a player's games differ and can still be replayed.
    Luck(u32),
    /// Takes over with no press.
    Player,
    /// Hands the game back.
    Autopilot,
}

/// The controls as a game sees them during one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// False while the game should play itself.
    pub by_player: bool,
    /// Where the pointer is, unless the arrow keys were used since it moved.
    pub pointer: Option<Vec2>,
    pub luck: u64,
    /// Whether the player had the game in the last step too.
    was_by_player: bool,
    held: u8,
    pressed: u8,
}

impl Button {
    pub const USUAL: [Self; 6] =
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Action, Self::Pointer];
    pub const ALL: [Self; 8] = [
        Self::Left,
        Self::Right,
        Self::Up,
        Self::Down,
        Self::Action,
        Self::Pointer,
        Self::Back,
        Self::Swap,
    ];

    pub fn bit(self) -> u8 {
        1 << self as u8
    }
}

impl Input {
    /// True in a player's first step.
    pub fn takes_over(&self) -> bool {
        self.by_player && !self.was_by_player
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held & button.bit() != 0
    }

    /// True for one step, even if the button was let go again before it.
    pub fn was_pressed(&self, button: Button) -> bool {
        self.pressed & button.bit() != 0
    }

    pub fn was_any_pressed(&self, buttons: &[Button]) -> bool {
        buttons.iter().any(|button| self.was_pressed(*button))
    }

    /// Held, or tapped since the last step.
    pub fn is_down(&self, button: Button) -> bool {
        self.is_held(button) || self.was_pressed(button)
    }

    /// One bit for each button: those that are down, and those that were pressed since the last step.
    pub fn bits(&self) -> (u8, u8) {
        (self.held | self.pressed, self.pressed)
    }

    /// Reads two opposite buttons as one number: −1, 0 or 1.
    pub fn axis(&self, negative: Button, positive: Button) -> f64 {
        f64::from(self.is_down(positive)) - f64::from(self.is_down(negative))
    }

    pub fn apply(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(button) => {
                self.by_player = true;
                self.pressed |= button.bit() & !self.held;
                self.held |= button.bit();
                if !matches!(button, Button::Pointer | Button::Action) {
                    self.pointer = None;
                }
            }
            InputEvent::Release(button) => self.held &= !button.bit(),
            InputEvent::Luck(luck) => self.luck = luck.into(),
            InputEvent::Point(at) => self.pointer = Some(at),
            InputEvent::Player => self.by_player = true,
            InputEvent::Autopilot => {
                *self = Self { was_by_player: self.was_by_player, ..Self::default() }
            }
        }
    }

    pub fn end_step(&mut self) {
        self.pressed = 0;
        self.was_by_player = self.by_player;
    }
}
