//! The home screen: a card with a live board for each course.

use super::egui::{self, Rect, Role, ScrollArea, Sense, Ui, vec2};
use super::theme::{CARD_RADIUS, CONTROL_RADIUS, NARROW, Palette, Type, space};
use super::widgets::{self, focus_ring, named};
use super::{Action, painter};
use crate::games;
use crate::lesson::{Lesson, catalogue};
use crate::parse::names::shortened;
use crate::run::{Board, Side, Time, clock::DT_MAX};
use crate::store::{Progress, Store};
use crate::workspace::{Command, StoreCommand};
use std::sync::Arc;

const WIDTH_MAX: f32 = 1240.0;
const CARD_WIDTH_MIN: f32 = 270.0;

pub struct Home {
    cards: Vec<Card>,
}

struct Card {
    lessons: Vec<&'static Arc<Lesson>>,
    /// The course's last lesson, playing itself.
    board: Board,
    time: Time,
}

impl Home {
    /// If it `is_calm`, the boards will stand still, so they start a little way into their games.
    pub fn new(is_calm: bool) -> Self {
        let mut cards: Vec<Card> =
            games::all().iter().map(|game| Card::new(catalogue::course(game))).collect();
        for card in cards.iter_mut().filter(|_| is_calm) {
            card.time = card.lessons[card.lessons.len() - 1].still;
        }
        Self { cards }
    }

    pub fn advance(&mut self, frame_seconds: f64) {
        for card in &mut self.cards {
            card.time = card.time + Time::from_seconds(frame_seconds.min(DT_MAX));
            card.board.play(&[], card.time, |_| {});
            if card.board.has_stopped() {
                *card = Card::new(card.lessons.clone());
            }
        }
    }

    pub fn show(&self, ui: &mut Ui, store: &Store, actions: &mut Vec<Action>) {
        let is_narrow = ui.available_width() < NARROW;
        let margin = ((ui.available_width() - WIDTH_MAX) / 2.0).max(if is_narrow {
            space::L
        } else {
            space::XXL
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let column = ui.max_rect().shrink2(vec2(margin, 0.0));
            ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
                ui.add_space(if is_narrow { space::XL } else { space::XXL });
                welcome(ui, is_narrow, store, actions);
                own_lessons(ui, store, actions);
                ui.add_space(space::L);
                let across = (((column.width() + space::XL) / (CARD_WIDTH_MIN + space::XL))
                    as usize)
                    .clamp(1, self.cards.len());
                ui.spacing_mut().item_spacing = vec2(space::XL, space::XL);
                for row in self.cards.chunks(across) {
                    ui.columns(across, |columns| {
                        // The frames are painted last, when the tallest card of the row is known.
                        let frames: Vec<_> =
                            columns.iter().map(|ui| ui.painter().add(egui::Shape::Noop)).collect();
                        for (card, ui) in row.iter().zip(&mut *columns) {
                            card.show(ui, store.progress(), actions);
                        }
                        let bottom =
                            columns.iter().map(|ui| ui.min_rect().bottom()).fold(0.0, f32::max);
                        for (ui, frame) in columns.iter().zip(frames).take(row.len()) {
                            let rect = ui.min_rect().with_max_y(bottom).shrink(space::M + 1.0);
                            ui.painter().set(frame, Palette::of(ui).card().paint(rect));
                        }
                    });
                }
                ui.add_space(space::XS);
            });
            widgets::follow_focus(ui);
        });
    }
}

fn welcome(ui: &mut Ui, is_narrow: bool, store: &Store, actions: &mut Vec<Action>) {
    ui.label(
        if is_narrow { Type::Title } else { Type::Display }
            .text("Learn game physics by breaking it."),
    );
    ui.label(Type::Body.quiet("Drag a constant, and watch the boards and the plots answer."));
    ui.add_space(space::XS);
    let resume = store.progress().last.as_ref().and_then(|address| store.lesson_at(address).ok());
    let (text, lesson) = match &resume {
        Some(lesson) => (format!("Continue: {}", lesson.topic), lesson),
        None => ("Start the first lesson".into(), &catalogue::all()[0]),
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(space::L, space::S);
        if widgets::primary(ui, &text, 0.0).clicked() {
            actions.push(Action::visit(lesson));
        }
        if ui.button("New world").on_hover_text("Type a simulation from a blank page").clicked() {
            actions.push(Command::NewWorld.into());
        }
    });
}

/// Those that were begun here, or opened from a file or a link.
fn own_lessons(ui: &mut Ui, store: &Store, actions: &mut Vec<Action>) {
    if store.own_lessons().is_empty() {
        return;
    }
    ui.add_space(space::S);
    ui.label(Type::Heading.text("Your own worlds and lessons"));
    ui.horizontal_wrapped(|ui| {
        for lesson in store.own_lessons() {
            let name = shortened(&lesson.topic);
            let chip = egui::Button::new(&name).wrap_mode(egui::TextWrapMode::Extend);
            if named(ui.add(chip), Role::Link, &name).on_hover_text(&lesson.title).clicked() {
                actions.push(Action::visit(lesson));
            }
            ui.add_space(-space::XS);
            if widgets::delete_button(
                ui,
                &format!(
                    "{} and all work on it",
                    if lesson.is_a_bare_world() { &lesson.title } else { &lesson.id }
                ),
            ) {
                actions.push(StoreCommand::DeleteLesson(lesson.clone()).into());
            }
            ui.add_space(space::XS);
        }
    });
}

impl Card {
    fn new(lessons: Vec<&'static Arc<Lesson>>) -> Self {
        let board = Board::new(&lessons[lessons.len() - 1].experiment, Side::A);
        Self { lessons, board, time: Time::ZERO }
    }

    fn show(&self, ui: &mut Ui, progress: &Progress, actions: &mut Vec<Action>) {
        let (palette, shown) = (Palette::of(ui), self.lessons[self.lessons.len() - 1]);
        let about = shown.schema();
        let done = self.lessons.iter().filter(|lesson| progress.is_done(lesson)).count();
        let next = self.lessons.iter().find(|lesson| !progress.is_done(lesson)).unwrap_or(&shown);
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        egui::Frame::new().inner_margin(space::M + 1.0).show(ui, |ui| {
            ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
                let width = ui.available_width();
                let (rect, response) =
                    ui.allocate_exact_size(vec2(width, (width * 0.8).min(264.0)), Sense::click());
                let viewport =
                    painter::Viewport::fitting(self.board.game.view(&shown.overlays), rect);
                let scene = self.board.scene(viewport.world, &shown.overlays, viewport.width());
                painter::board(ui.painter(), &self.board, &scene, rect, palette.surface);
                focus_ring(ui, &response, rect, CARD_RADIUS);
                if named(response, Role::Link, &about.title)
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                {
                    actions.push(Action::visit(next));
                }
                ui.add_space(space::XS);
                let mut standing = format!("{done} of {} done", self.lessons.len());
                if let Some(best) = progress.best_on(shown) {
                    standing = format!("Best score {best} · {standing}");
                }
                widgets::row(26.0).show(
                    ui,
                    |ui| ui.label(Type::Title.text(&about.title)),
                    |ui| ui.label(Type::Caption.quiet(standing)),
                );
                ui.label(Type::Control.quiet(&about.summary));

                let (bar, _) = ui.allocate_exact_size(vec2(width, space::M), Sense::hover());
                let bar = Rect::from_center_size(bar.center(), vec2(width, space::XS));
                ui.painter().rect_filled(bar, 2, palette.line);
                ui.painter().rect_filled(
                    bar.with_max_x(bar.left() + width * done as f32 / self.lessons.len() as f32),
                    2,
                    palette.good,
                );
                ui.horizontal_wrapped(|ui| self.chips(ui, progress, actions));
            });
        });
    }

    fn chips(&self, ui: &mut Ui, progress: &Progress, actions: &mut Vec<Action>) {
        ui.spacing_mut().button_padding = vec2(10.0, 2.0);
        for (index, lesson) in self.lessons.iter().enumerate() {
            let mark = match progress.is_done(lesson) {
                true => Type::Caption.text("✓").color(Palette::of(ui).good),
                false => Type::Caption.quiet((index + 1).to_string()),
            };
            let chip = egui::Button::new((mark, lesson.topic.as_str()))
                .corner_radius(CONTROL_RADIUS)
                .wrap_mode(egui::TextWrapMode::Extend);
            if named(ui.add(chip), Role::Link, &lesson.topic).on_hover_text(&lesson.title).clicked()
            {
                actions.push(Action::visit(lesson));
            }
        }
    }
}
