//! The home screen: a card with a live board for each course.

use super::egui::{self, Align2, Rect, Role, ScrollArea, Sense, Ui, vec2};
use super::theme::{CARD_RADIUS, CONTROL_RADIUS, NARROW, Palette, Type, space};
use super::widgets::{self, focus_ring, named};
use super::{Action, painter};
use crate::lesson::{Lesson, catalogue};
use crate::parse::names::shortened;
use crate::run::{Board, Side, Time, clock::DT_MAX};
use crate::store::{Progress, Store};
use crate::workspace::{Command, StoreCommand};
use std::sync::Arc;

const WIDTH_MAX: f32 = 1440.0;
const CARD_WIDTH_MIN: f32 = 220.0;
/// So many of the user's own are listed until all are asked for.
const OWN_AT_FIRST: usize = 4;

pub struct Home {
    cards: Vec<Card>,
    lists_all_own: bool,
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
            catalogue::courses().map(|game| Card::new(catalogue::course(game))).collect();
        for card in cards.iter_mut().filter(|_| is_calm) {
            card.time = card.lessons[card.lessons.len() - 1].still;
        }
        Self { cards, lists_all_own: false }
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

    pub fn show(&mut self, ui: &mut Ui, store: &Store, actions: &mut Vec<Action>) {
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
                own_lessons(ui, store, &mut self.lists_all_own, actions);
                ui.add_space(space::M);
                let fitting = ((column.width() + space::L) / (CARD_WIDTH_MIN + space::L)) as usize;
                // The rows are as even as they can be.
                let rows = self.cards.len().div_ceil(fitting.max(1));
                let across = self.cards.len().div_ceil(rows);
                ui.spacing_mut().item_spacing = vec2(space::L, space::L);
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
fn own_lessons(ui: &mut Ui, store: &Store, lists_all: &mut bool, actions: &mut Vec<Action>) {
    if store.own_lessons().is_empty() {
        return;
    }
    ui.add_space(space::S);
    let all = store.own_lessons();
    let listed = if *lists_all { all.len() } else { OWN_AT_FIRST };
    ui.horizontal_wrapped(|ui| {
        ui.label(Type::Heading.text("Your own"));
        ui.add_space(space::XS);
        for lesson in all.iter().take(listed) {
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
        if all.len() > listed {
            *lists_all = ui.button(format!("{} more…", all.len() - listed)).clicked();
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
                    ui.allocate_exact_size(vec2(width, (width * 0.72).min(220.0)), Sense::click());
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
                ui.label(Type::Title.text(&about.title));
                ui.add(egui::Label::new(Type::Caption.quiet(&about.summary)).truncate());
                let mut standing = format!("{done} of {} done", self.lessons.len());
                if let Some(best) = progress.best_on(shown) {
                    standing = format!("{standing} · Best score {best}");
                }
                ui.add(egui::Label::new(Type::Caption.quiet(standing)).truncate());
                ui.add_space(-space::S);
                let (bar, _) = ui.allocate_exact_size(vec2(width, space::M), Sense::hover());
                let bar = Rect::from_center_size(bar.center(), vec2(width, space::XS));
                ui.painter().rect_filled(bar, 2, palette.line);
                ui.painter().rect_filled(
                    bar.with_max_x(bar.left() + width * done as f32 / self.lessons.len() as f32),
                    2,
                    palette.good,
                );
                self.list(ui, progress, actions);
            });
        });
    }

    fn list(&self, ui: &mut Ui, progress: &Progress, actions: &mut Vec<Action>) {
        let across = if ui.available_width() > 300.0 { 2 } else { 1 };
        let numbered: Vec<_> = (1..).zip(&self.lessons).collect();
        ui.columns(across, |columns| {
            for (ui, part) in
                columns.iter_mut().zip(numbered.chunks(numbered.len().div_ceil(across)))
            {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (number, lesson) in part {
                    if entry(ui, *number, lesson, progress).clicked() {
                        actions.push(Action::visit(lesson));
                    }
                }
            }
        });
    }
}

/// A lesson's line in its course's list.
fn entry(ui: &mut Ui, number: usize, lesson: &Lesson, progress: &Progress) -> egui::Response {
    let is_narrow = ui.ctx().content_rect().width() < NARROW;
    let size = vec2(ui.available_width(), if is_narrow { 36.0 } else { 23.0 });
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let (palette, painter) = (Palette::of(ui), ui.painter().with_clip_rect(rect));
    if response.hovered() {
        painter.rect_filled(rect, CONTROL_RADIUS, palette.wash);
    }
    let (mark, colour) = match progress.is_done(lesson) {
        true => ("✓".into(), palette.good),
        false => (number.to_string(), palette.muted),
    };
    let left = rect.left_center();
    painter.text(left + vec2(18.0, 0.0), Align2::RIGHT_CENTER, mark, Type::Caption.font(), colour);
    let (font, start) = (Type::Control.font(), left + vec2(28.0, 0.0));
    painter.text(start, Align2::LEFT_CENTER, &lesson.topic, font, palette.text);
    focus_ring(ui, &response, rect, CONTROL_RADIUS);
    named(response, Role::Link, &lesson.topic)
        .on_hover_text(&lesson.title)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
}
