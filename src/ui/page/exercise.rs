//! A lesson's exercise, under the editor.

use super::text;
use crate::lab::{Refusal, clock::budget};
use crate::lesson::{
    exercise::{Attempt, Exercise},
    prose::{self, Block},
};
use crate::ui::egui::{Button, Label, Ui};
use crate::ui::theme::{Palette, Type};
use crate::ui::{Action, bench::Bench, widgets};

/// The most of a frame that checking may take, in milliseconds.
const FRAME_BUDGET: u64 = 8;

#[derive(Default)]
pub struct ExerciseCard {
    shows_hint: bool,
    shows_solution: bool,
    /// The text that was sent to be checked, and how that stands.
    checked: Option<(String, Result<Attempt, Refusal>)>,
}

impl ExerciseCard {
    /// `typed` is what has been typed for it, if that is in the editor. Returns whether to start on it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        exercise: &Exercise,
        typed: Option<&str>,
        bench: &mut Bench,
        actions: &mut Vec<Action>,
    ) -> bool {
        self.checked.take_if(|(text, _)| Some(text.as_str()) != typed);
        let replace = |text: &str| Action::ReplaceScript {
            setting: exercise.setting,
            side: exercise.side,
            text: Some(text.into()),
        };
        let mut starts = false;
        text::card(ui, "Exercise", |ui| {
            text::spans(ui, &prose::inline(&exercise.goal), Type::Control);
            let Some(typed) = typed else {
                ui.label(
                    Type::Caption.quiet("Starting puts the exercise's own rule in the editor."),
                );
                return starts = widgets::primary(ui, "Start the exercise", 0.0).clicked();
            };
            ui.horizontal_wrapped(|ui| {
                if widgets::primary(ui, "Check", 0.0).clicked() {
                    self.checked = Some((typed.into(), exercise.attempt(typed)));
                    // A half-typed rule may have ended the game.
                    if bench.player.boards().iter().any(|board| board.game.is_over()) {
                        bench.restart();
                    }
                }
                for (text, is_shown) in
                    [("Hint", &mut self.shows_hint), ("Solution", &mut self.shows_solution)]
                {
                    *is_shown ^= ui.add(Button::new(text).selected(*is_shown)).clicked();
                }
                if typed != exercise.starter && ui.button("Start again").clicked() {
                    actions.push(replace(&exercise.starter));
                }
            });
            self.outcome(ui, exercise, bench);
            if self.shows_hint {
                text::aside(ui, &exercise.hint);
            }
            if self.shows_solution {
                text::block(ui, &Block::Code(exercise.solution.clone()));
                if ui.button("Use this solution").clicked() {
                    actions.push(replace(&exercise.solution));
                }
            }
        });
        starts
    }

    fn outcome(&mut self, ui: &mut Ui, exercise: &Exercise, bench: &mut Bench) {
        let palette = Palette::of(ui);
        let attempt = match &mut self.checked {
            None => return,
            Some((_, Err(refusal))) => return drop(ui.colored_label(palette.bad, &refusal.0)),
            Some((_, Ok(attempt))) => attempt,
        };
        attempt.work(budget(FRAME_BUDGET));
        for (check, verdict) in exercise.checks.iter().zip(&attempt.verdicts) {
            ui.add(Label::new(match &verdict.failure {
                None => Type::Control.text(format!("✓ {}", check.says)).color(palette.good),
                Some(failure) => {
                    Type::Control.text(format!("× {}: {failure}", check.says)).color(palette.bad)
                }
            }));
        }
        if !attempt.is_done() {
            ui.label(Type::Control.quiet("Checking…"));
            ui.ctx().request_repaint();
        } else if attempt.has_passed() {
            ui.label(Type::Heading.text("Solved!").color(palette.good));
            bench.is_engaged = true;
        }
    }
}
