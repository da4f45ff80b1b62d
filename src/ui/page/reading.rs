//! The lesson's column: its question, its prose, a prediction and one-click experiments.

use crate::document::{Control, Document};
use crate::lesson::{Prediction, catalogue, prose::Block};
use crate::ui::egui::{EventFilter, Key, Label, Role, Sense, Stroke, Ui, vec2};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::prose::{self as text, aside, card};
use crate::ui::{Action, widgets};
use crate::workspace::{Command, Desk, Edit};

#[derive(Default)]
pub struct Reading {
    shows_answer: bool,
    has_new_notice: bool,
    /// Set when their buttons are clicked, for the page to act on.
    pub wants_exercise: bool,
    pub wants_notebook: bool,
    pub wants_tuning: bool,
    pub wants_stages: bool,
    pub wanted_plot: Option<String>,
}

impl Reading {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
        scroll_by_keys(ui);
        let document = desk.document();
        let lesson = &document.lesson;
        let course = catalogue::course(lesson.game());
        let place = match course.iter().position(|each| each.address() == lesson.address()) {
            Some(index) => format!("STEP {} OF {}", index + 1, course.len()),
            None => "YOUR OWN LESSON".into(),
        };
        ui.label(Type::Caption.quiet(format!("{place} · {} MIN", lesson.minutes)));
        ui.add_space(-space::XS);
        ui.label(Type::Title.text(&lesson.title));
        ui.add_space(2.0);
        if document.name.is_some() || document.note.is_some() {
            preset_note(ui, document);
        }

        // The things to do come before the first heading, where they need no scrolling.
        let is_heading = |block: &Block| matches!(block, Block::Heading(_));
        let (opening, rest) = lesson
            .prose
            .split_at(lesson.prose.iter().position(is_heading).unwrap_or(lesson.prose.len()));
        text::blocks(ui, opening, desk.readings());
        if let Some(prediction) = &lesson.prediction {
            card(ui, "Predict", |ui| self.prediction(ui, prediction, desk, actions));
        }
        let suggestions =
            if document.offers(Control::Experiments) { &lesson.suggestions[..] } else { &[] };
        let has_exercise = lesson.exercise.is_some() && document.offers(Control::Code);
        let has_notebook = lesson.is_lab && document.offers(Control::Data);
        let has_tuning = !lesson.tuning.goals.is_empty() && desk.offers(Control::Data);
        let has_stages = !lesson.stages.is_empty() && document.offers(Control::Code);
        if !suggestions.is_empty() || has_stages || has_exercise || has_notebook || has_tuning {
            card(ui, "Try this", |ui| {
                for place in 0..suggestions.len() {
                    self.suggestion(ui, place, desk, actions);
                }
                let mut offer = |text: &str, verb: &str| {
                    widgets::row(CONTROL_HEIGHT)
                        .show(ui, |ui| ui.add(Label::new(text).wrap()), |ui| ui.button(verb))
                        .1
                        .clicked()
                };
                self.wants_stages |= has_stages && offer("Build it from a blank page", "Begin");
                let (text, verb) = if lesson.game().is_a_world() {
                    ("Write a part of it yourself", "Edit world")
                } else {
                    ("Write the rule yourself", "Edit rule")
                };
                self.wants_exercise |= has_exercise && offer(text, verb);
                self.wants_notebook |= has_notebook && offer("Take the readings", "Open notebook");
                self.wants_tuning |=
                    has_tuning && offer("Ask for the game that you want", "Open Tune");
            });
        }
        text::blocks(ui, rest, desk.readings());

        if let Some(next) = catalogue::neighbour(lesson, 1) {
            ui.add_space(space::XS);
            if widgets::primary(ui, &format!("Next: {}", next.topic), 0.0).clicked() {
                actions.push(Command::MarkDone.into());
                actions.push(Action::visit(&next));
            }
        }
    }

    fn prediction(
        &mut self,
        ui: &mut Ui,
        prediction: &Prediction,
        desk: &Desk,
        actions: &mut Vec<Action>,
    ) {
        text::line(ui, &prediction.question, Type::Control, desk.readings());
        if self.shows_answer {
            aside(ui, &prediction.answer, desk.readings());
        } else if ui.button("Show me").clicked() {
            self.shows_answer = true;
            self.wanted_plot.clone_from(&prediction.plot);
            actions.push(Command::MarkDone.into());
        }
    }

    fn suggestion(&mut self, ui: &mut Ui, place: usize, desk: &Desk, actions: &mut Vec<Action>) {
        let document = desk.document();
        let suggestion = &document.lesson.suggestions[place];
        let is_running = document.is_running(suggestion);
        let label = |ui: &mut Ui| ui.add(Label::new(&suggestion.label).wrap());
        let verb = if is_running { "Reset" } else { "Apply" };
        let (_, button) = widgets::row(CONTROL_HEIGHT).show(ui, label, |ui| ui.button(verb));
        if is_running && !suggestion.notice.is_empty() {
            let notice = ui.scope(|ui| aside(ui, &suggestion.notice, desk.readings())).response;
            if std::mem::take(&mut self.has_new_notice) {
                notice.scroll_to_me(None);
            }
        }
        if widgets::named(button, Role::Button, &format!("{verb}: {}", suggestion.label)).clicked()
        {
            actions.push(Edit::Apply((!is_running).then_some(place)).into());
            self.has_new_notice = true;
            self.wanted_plot = suggestion.plot.clone().filter(|_| !is_running);
        }
    }
}

/// The text is a stop for Tab, so that the arrow keys can scroll it.
fn scroll_by_keys(ui: &mut Ui) {
    const LINES: f32 = 66.0;
    let rect = ui.clip_rect().shrink(space::S);
    let response = ui.interact(rect, ui.scope_id().with("text"), Sense::focusable_noninteractive());
    if response.has_focus() {
        let arrows = EventFilter { vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
        ui.scroll_with_delta(vec2(0.0, LINES * (presses(Key::ArrowUp) - presses(Key::ArrowDown))));
    }
    widgets::focus_ring(ui, &response, rect, 8);
    widgets::named(response, Role::Pane, "The lesson's text");
}

/// A preset may come from anyone, so its words are shown as they are, and never read as Markdown.
fn preset_note(ui: &mut Ui, document: &Document) {
    const CHARS_MAX: usize = 4000;
    let clipped = |text: &str| text.chars().take(CHARS_MAX).collect::<String>();
    Palette::of(ui).card().fill(Palette::of(ui).wash).stroke(Stroke::NONE).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = space::XS;
        ui.label(Type::Caption.quiet(if document.name.is_some() { "PRESET" } else { "NOTE" }));
        if let Some(name) = &document.name {
            ui.label(Type::Heading.text(clipped(name)));
        }
        if let Some(note) = &document.note {
            ui.label(clipped(note));
        }
    });
}
