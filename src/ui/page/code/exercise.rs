//! A lesson's exercise, under the editor.

use crate::lesson::{claim::Failure, exercise::Exercise};
use crate::run::Job;
use crate::ui::Action;
use crate::ui::egui::{Button, Ui};
use crate::ui::theme::{Palette, Type};
use crate::ui::widgets::{self, prose as text};
use crate::workspace::{Command, Desk, Edit};

#[derive(Default)]
pub struct ExerciseCard {
    shows_hint: bool,
    shows_solution: bool,
}

impl ExerciseCard {
    /// `typed` is what has been typed for it, if that is in the editor. Returns whether to start on it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        exercise: &Exercise,
        typed: Option<&str>,
        desk: &Desk,
        actions: &mut Vec<Action>,
    ) -> bool {
        let replace = |text: &str| {
            Edit::ReplaceScript(exercise.rule, exercise.side, Some(text.into())).into()
        };
        let mut starts = false;
        text::card(ui, "Exercise", |ui| {
            text::line(ui, &exercise.goal, Type::Control, desk.readings());
            let Some(typed) = typed else {
                ui.label(
                    Type::Caption.quiet("Starting puts the exercise's own text in the editor."),
                );
                starts = widgets::primary(ui, "Start the exercise", 0.0).clicked();
                return;
            };
            ui.horizontal_wrapped(|ui| {
                if widgets::primary(ui, "Check", 0.0).clicked() {
                    actions.push(Command::CheckExercise.into());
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
            outcome(ui, exercise, typed, desk);
            if self.shows_hint {
                text::aside(ui, &exercise.hint, desk.readings());
            }
            if self.shows_solution {
                text::code(ui, &exercise.solution);
                if ui.button("Use this solution").clicked() {
                    actions.push(replace(&exercise.solution));
                }
            }
        });
        starts
    }
}

fn outcome(ui: &mut Ui, exercise: &Exercise, typed: &str, desk: &Desk) {
    let palette = Palette::of(ui);
    let verdict = |ui: &mut Ui, says: &str, failure: Option<&Failure>| {
        ui.label(match failure {
            None => Type::Control.text(format!("✓ {says}")).color(palette.good),
            Some(failure) => Type::Control.text(format!("× {says}: {failure}")).color(palette.bad),
        });
    };
    if desk.document().answers.solution.as_deref() == Some(typed) {
        for check in &exercise.checks {
            verdict(ui, &check.says, None);
        }
        ui.label(Type::Heading.text("Solved!").color(palette.good));
        return;
    }
    match desk.marking().map(|marking| &marking.attempt) {
        None => {}
        Some(Err(refusal)) => _ = ui.colored_label(palette.bad, refusal.to_string()),
        Some(Ok(attempt)) => {
            for (check, each) in exercise.checks.iter().zip(&attempt.verdicts) {
                verdict(ui, &check.says, each.failure.as_ref());
            }
            if !attempt.is_done() {
                ui.label(Type::Control.quiet("Checking…"));
            }
        }
    }
}
