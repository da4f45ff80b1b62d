//! The values beside the editor's lines. They are read a few times a second, as that takes a step of its own.

use super::ScriptPlace;
use crate::sim::rule::LineValue;
use crate::ui::egui::Ui;
use crate::workspace::Desk;
use std::time::Duration;

const INTERVAL: f64 = 0.15;

#[derive(Default)]
pub struct Margin {
    values: Vec<LineValue>,
    /// The text that they go beside, and when they are next due.
    text: String,
    due: f64,
}

impl Margin {
    pub fn values(&mut self, ui: &Ui, desk: &Desk, place: ScriptPlace, text: &str) -> &[LineValue] {
        let now = ui.input(|input| input.time);
        if text != self.text {
            // Typing comes first. Values that no longer have their lines go at once.
            self.due = now + INTERVAL;
            if text.split('\n').count() != self.text.split('\n').count() {
                self.values.clear();
            }
            self.text = text.into();
        }
        let boards = desk.boards();
        let board = boards.get(place.side.unwrap_or_default() as usize).unwrap_or(&boards[0]);
        if now < self.due {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(self.due - now));
        } else {
            self.due = now + INTERVAL;
            let ran = board.settings[place.rule].on(board.side).text();
            self.values = board.game.margin(&board.rules, desk.lesson().game().rule(place.rule));
            // Beside a draft, only the lines that still stand where they did have values.
            let is_in_place = |value: &LineValue| {
                ran.lines().nth(value.line.saturating_sub(1))
                    == text.lines().nth(value.line.saturating_sub(1))
            };
            self.values.retain(is_in_place);
        }
        &self.values
    }
}
