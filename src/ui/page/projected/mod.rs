//! The lesson screen on a projector: the boards as large as they can be, with one plot and the lesson's sliders.

mod layout;

use super::{Page, Pass, boards, column, constants::Constants};
use crate::document::Control;
use crate::ui::Action;
use crate::ui::egui::{Frame, Rect, ScrollArea, Ui, Vec2, vec2};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets::{self, prose, within};
use crate::workspace::Desk;
use layout::Needs;

/// Of the width, for the code or the text.
const WORDS_SHARE: f32 = 0.5;

/// What goes with the boards.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pane {
    #[default]
    Sliders,
    Code,
    Text,
    Nothing,
}

/// The presenter's choices, which last from lesson to lesson.
#[derive(Clone, Copy, Default)]
pub struct Projection {
    pub pane: Pane,
    pub predicts_first: bool,
}

/// How far the clicker has gone through a lesson's prediction.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Reveal {
    #[default]
    Question,
    Plot,
    Answer,
}

impl Pane {
    pub const ALL: [Self; 4] = [Self::Sliders, Self::Code, Self::Text, Self::Nothing];

    pub fn name(self) -> &'static str {
        ["Sliders", "Code", "Text", "Boards only"][self as usize]
    }

    pub fn is_offered(self, desk: &Desk) -> bool {
        self != Self::Code || desk.offers(Control::Code)
    }
}

impl Projection {
    fn asks(self) -> bool {
        self.predicts_first && self.pane == Pane::Sliders
    }
}

fn card(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui)) {
    ui.painter().add(Palette::of(ui).card().inner_margin(0).paint(rect.shrink(1.0)));
    within(ui, rect.shrink(2.0), contents);
}

impl Page {
    /// Goes on or back within the lesson: through its stages, or its prediction. Says whether there was anywhere to go.
    pub fn turn(
        &mut self,
        way: isize,
        projection: Option<Projection>,
        desk: &Desk,
        actions: &mut Vec<Action>,
    ) -> bool {
        let shows_code = projection.is_some_and(|each| each.pane == Pane::Code);
        let may_begin = shows_code && desk.offers(Control::Code);
        if let Some(edit) = self.code.stages.turn(way, may_begin, desk.document()) {
            actions.push(edit.into());
            return true;
        }
        let has_answer = self.lesson.prediction.is_some();
        self.reveal = match (self.reveal, way > 0) {
            _ if !projection.is_some_and(Projection::asks) => return false,
            (Reveal::Question, true) | (Reveal::Answer, false) => Reveal::Plot,
            (Reveal::Plot, true) if has_answer => Reveal::Answer,
            (Reveal::Plot, false) => Reveal::Question,
            _ => return false,
        };
        true
    }

    pub(super) fn show_projected(&mut self, ui: &mut Ui, projection: Projection, pass: &mut Pass) {
        let room = ui.available_rect_before_wrap().shrink2(vec2(space::M, space::S));
        let pane = Some(projection.pane).filter(|pane| pane.is_offered(pass.desk));
        match pane.unwrap_or_default() {
            Pane::Nothing => self.centred_boards(ui, room, pass),
            Pane::Sliders => self.with_plot_and_sliders(ui, room, projection, pass),
            pane @ (Pane::Code | Pane::Text) => {
                let (boards, words) = if room.width() > room.height() {
                    let (left, right) = room.split_left_right_at_fraction(1.0 - WORDS_SHARE);
                    (left.with_max_x(left.right() - space::M), right)
                } else {
                    let (top, bottom) = room.split_top_bottom_at_fraction(1.0 - WORDS_SHARE);
                    (top.with_max_y(top.bottom() - space::M), bottom)
                };
                self.centred_boards(ui, boards, pass);
                card(ui, words, |ui| match pane {
                    Pane::Text => self.lesson_column(ui, pass),
                    _ => column(ui, "projected code", |ui| self.code_tab(ui, pass)),
                });
            }
        }
    }

    pub(super) fn centred_boards(&mut self, ui: &mut Ui, room: Rect, pass: &mut Pass) {
        let height = self.boards_size(room, pass.desk).y;
        let room = Rect::from_center_size(room.center(), vec2(room.width(), height));
        self.boards_and_transport(ui, room, height, pass);
    }

    /// With their bar, which is never made narrower than it can be in one row.
    fn boards_size(&self, room: Rect, desk: &Desk) -> Vec2 {
        let boards = boards::size_in(self.boards_room(room, room.height()), desk, &self.view);
        let width = boards.x.max(self.bar.one_row_width().min(room.width()));
        vec2(width, boards.y + space::M + self.bar.height(width))
    }

    fn with_plot_and_sliders(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        projection: Projection,
        pass: &mut Pass,
    ) {
        const MARGIN: f32 = space::M;
        let desk = pass.desk;
        let needs = Needs {
            boards_in: &|room| self.boards_size(room, desk),
            board_width_in: &|room| {
                boards::width_in(self.boards_room(room, room.height()), desk, &self.view)
            },
            sliders_at: &|width| {
                Constants::brief_height(desk, width - 2.0 * MARGIN - 4.0) + 2.0 * MARGIN
            },
        };
        let layout = needs.lay_out(room);
        self.boards_and_transport(ui, layout.boards, layout.boards.height(), pass);

        let reveal = if projection.asks() { self.reveal } else { Reveal::Plot };
        if reveal == Reveal::Question {
            card(ui, layout.plot, |ui| column(ui, "question", |ui| self.question(ui, desk)));
        } else {
            self.plots.stop_holding_back(desk);
            self.plots.show(ui, layout.plot, desk, pass.actions);
        }
        card(ui, layout.sliders, |ui| {
            let id = ("projected", self.lesson.address(), reveal == Reveal::Answer);
            ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| {
                Frame::new().inner_margin(vec2(MARGIN, space::S)).show(ui, |ui| {
                    match &desk.lesson().prediction {
                        Some(prediction) if reveal == Reveal::Answer => {
                            ui.label(Type::Heading.text("The answer"));
                            prose::line(ui, &prediction.answer, Type::Body, desk.readings());
                        }
                        _ => self.constants.show_briefly(ui, desk, pass.actions),
                    }
                });
                widgets::follow_focus(ui);
            });
        });
    }

    fn question(&mut self, ui: &mut Ui, desk: &Desk) {
        let question = self
            .lesson
            .prediction
            .as_ref()
            .map_or("What will the plots show?", |each| &each.question);
        let (_, reveal) = widgets::row(30.0).show(
            ui,
            |ui| ui.label(Type::Heading.text("Predict")),
            |ui| widgets::primary(ui, "Show the plots", 0.0),
        );
        if reveal.clicked() {
            self.reveal = Reveal::Plot;
        }
        prose::line(ui, question, Type::Body, desk.readings());
    }
}
