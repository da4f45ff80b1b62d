//! Turns a finger or the mouse into commands: drag to move, tap to turn, flick down to drop and up to hold.

use super::{command::Command, piece::Way, well::COLUMNS};
use crate::sim::{Button, Input, StateHash, Vec2};

/// A touch that stays within so many cells is a tap.
const TAP_REACH: f64 = 0.6;
/// A flick covers so many cells, at so many a second.
const FLICK_REACH: f64 = 1.5;
const FLICK_SPEED: f64 = 14.0;
/// A finger that has been still for this long starts a new stroke.
const PAUSE: f64 = 0.08;
const MOVES_MAX: f64 = 40.0;

/// Places are in cells.
#[derive(Clone, Debug)]
pub struct Touch {
    start: Vec2,
    /// The piece has followed it this far.
    followed: Vec2,
    last: Vec2,
    /// Where the present up-or-down stroke began, and how long ago.
    stroke_start: Vec2,
    stroke_seconds: f64,
    still_for: f64,
    is_tap: bool,
}

impl Touch {
    /// `at` is where the pointer is.
    pub fn commands(
        touch: &mut Option<Self>,
        input: &Input,
        at: Option<Vec2>,
        h: f64,
    ) -> Vec<Command> {
        if let Some(at) = at
            && input.was_pressed(Button::Pointer)
        {
            *touch = Some(Self {
                start: at,
                followed: at,
                last: at,
                stroke_start: at,
                stroke_seconds: 0.0,
                still_for: 0.0,
                is_tap: true,
            });
        }
        let Some(going) = touch else { return Vec::new() };
        let mut commands = going.follow(at.unwrap_or(going.last), h);
        if !input.is_held(Button::Pointer) {
            commands.extend(going.ending());
            *touch = None;
        }
        commands
    }

    pub fn hash(&self, hash: &mut StateHash) {
        for place in [self.start, self.followed, self.last, self.stroke_start] {
            hash.point(place);
        }
        hash.number(self.stroke_seconds);
        hash.number(self.still_for);
        hash.whole(self.is_tap);
    }

    fn follow(&mut self, at: Vec2, h: f64) -> Vec<Command> {
        self.still_for = if at == self.last { self.still_for + h } else { 0.0 };
        self.stroke_seconds += h;
        if at.distance(self.start) >= TAP_REACH {
            self.is_tap = false;
        }
        let motion = (at - self.last).abs();
        self.last = at;
        if self.still_for > PAUSE || motion.x > motion.y {
            self.stroke_start = at;
            self.stroke_seconds = 0.0;
        } else if motion.y > 2.0 * motion.x {
            // No flick is quite straight, so its sideways part must not move the piece.
            let lag = at.x - self.followed.x;
            self.followed.x += lag.clamp(-motion.x, motion.x);
        }

        let whole_cells = (at - self.followed).trunc();
        let moves = whole_cells.clamp(Vec2::new(-MOVES_MAX, 0.0), Vec2::splat(MOVES_MAX));
        self.followed += moves;
        let mut commands = vec![Command::Shift(moves.x.signum() as i32); moves.x.abs() as usize];
        commands.extend(vec![Command::Down; moves.y as usize]);
        commands
    }

    /// What the touch asks for when the finger is lifted.
    fn ending(&self) -> Option<Command> {
        let down = self.last.y - self.stroke_start.y;
        if self.is_tap {
            let is_left = self.start.x < f64::from(COLUMNS) / 3.0;
            Some(Command::Turn(if is_left { Way::Anticlockwise } else { Way::Clockwise }))
        } else if down.abs() > FLICK_REACH.max(FLICK_SPEED * self.stroke_seconds) {
            Some(if down > 0.0 { Command::Drop } else { Command::Hold })
        } else {
            None
        }
    }
}
