//! The lesson screen on a projector: the boards as large as they can be, with one plot and the lesson's sliders.

use super::{Page, Pass, boards, column};
use crate::document::Control;
use crate::ui::egui::{Rect, Ui, vec2};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets::{self, within};
use crate::workspace::Desk;

const SIDE_MIN: f32 = 280.0;
const FOOT_MIN: f32 = 190.0;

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
pub struct Staging {
    pub pane: Pane,
    pub predicts_first: bool,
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

impl Page {
    /// Whether the prediction lies over the plot.
    pub fn is_covered(&self, staging: Staging) -> bool {
        staging.predicts_first && staging.pane == Pane::Sliders && !self.is_revealed
    }

    pub(super) fn show_staged(&mut self, ui: &mut Ui, staging: Staging, pass: &mut Pass) {
        let room = ui.available_rect_before_wrap().shrink2(vec2(space::M, space::S));
        let pane = Some(staging.pane).filter(|pane| pane.is_offered(pass.desk)).unwrap_or_default();
        let share = if pane == Pane::Sliders { 0.31 } else { 0.44 };
        let left = room.with_max_x(room.right() - (share * room.width()).max(SIDE_MIN) - space::M);
        let top = room.with_max_y(room.bottom() - FOOT_MIN - space::S);
        let width_in = |room: Rect| {
            boards::width_in(Self::boards_room(room, room.height()), pass.desk, &self.view)
        };
        let is_beside =
            room.width() > 600.0 && (pane != Pane::Sliders || width_in(left) >= width_in(top));
        let stage = if pane == Pane::Nothing {
            room
        } else if is_beside {
            left
        } else {
            top
        };
        let below = self.boards_and_transport(ui, stage, stage.height(), pass).top();
        let rest = if is_beside {
            room.with_min_x(left.right() + space::M)
        } else {
            room.with_min_y(below - space::XS)
        };

        let card = |ui: &mut Ui, rect: Rect| {
            _ = ui.painter().add(Palette::of(ui).card().inner_margin(0).paint(rect.shrink(1.0)))
        };
        match pane {
            Pane::Nothing => {}
            Pane::Code | Pane::Text => {
                card(ui, rest);
                within(ui, rest.shrink(2.0), |ui| match pane {
                    Pane::Text => self.lesson_column(ui, pass),
                    _ => column(ui, "staged code", |ui| {
                        self.code.show(
                            ui,
                            pass.desk,
                            pass.store.preferences(),
                            &mut self.constants,
                            pass.actions,
                        )
                    }),
                });
            }
            Pane::Sliders => {
                let (plot, sliders) = match rest.width() > rest.height() {
                    true => (
                        rest.with_max_x(rest.center().x + space::XL),
                        rest.with_min_x(rest.center().x + space::XXL),
                    ),
                    false => (
                        rest.with_max_y(rest.center().y - space::XS),
                        rest.with_min_y(rest.center().y + space::XS),
                    ),
                };
                if self.is_covered(staging) {
                    card(ui, plot);
                    within(ui, plot.shrink(2.0), |ui| {
                        column(ui, "staged question", |ui| self.question(ui, pass.desk))
                    });
                } else {
                    self.plots.show(ui, plot, pass.desk, pass.actions);
                }
                card(ui, sliders);
                within(ui, sliders.shrink(2.0), |ui| {
                    column(ui, ("staged sliders", self.lesson.address()), |ui| {
                        self.constants.show_few(ui, pass.desk, pass.actions)
                    })
                });
            }
        }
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
        self.is_revealed |= reveal.clicked();
        widgets::prose::line(ui, question, Type::Body, desk.readings());
    }
}
