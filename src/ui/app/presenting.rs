//! Going into and out of presenting, and the bar that it has.

use super::{App, Screen};
use crate::document::Document;
use crate::lesson::catalogue;
use crate::platform::page::set_full_screen;
use crate::ui::egui::{
    self, Button, Context, Event, FontId, Key, Label, Modifiers, RichText, Ui, vec2,
};
use crate::ui::page::{Pane, Projection, Reveal};
use crate::ui::widgets::{self, Icon, icon_button};
use crate::ui::{Action, theme, top_bar};
use crate::workspace::Desk;

/// Everything is enlarged until the screen is only so many points wide or high.
const POINTS: egui::Vec2 = vec2(820.0, 580.0);

#[derive(Default)]
pub struct Presenting {
    /// While presenting: the zoom to go back to.
    zoom_before: Option<f32>,
    projection: Projection,
}

/// A key that is held down counts once.
fn take_press(ctx: &Context, wanted: Key) -> bool {
    let is_first_press = |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    ctx.input_mut(|input| {
        let is_new = input.events.iter().any(is_first_press);
        input.consume_key(Modifiers::NONE, wanted) && is_new
    })
}

impl Presenting {
    pub fn projection(&self) -> Option<Projection> {
        self.is_on().then_some(self.projection)
    }

    pub fn is_on(&self) -> bool {
        self.zoom_before.is_some()
    }

    pub fn toggle(&mut self, ctx: &Context) {
        match self.zoom_before.take() {
            Some(zoom) => ctx.set_zoom_factor(zoom),
            None => self.zoom_before = Some(ctx.zoom_factor()),
        }
        #[cfg(not(target_arch = "wasm32"))]
        ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(self.is_on()));
        set_full_screen(self.is_on());
    }

    /// A world that is being built is presented with its text.
    pub fn follow_the_build(&mut self, document: &Document) {
        if document.stage().is_some_and(|stage| stage + 1 < document.lesson.stages.len()) {
            self.projection.pane = Pane::Code;
        }
    }

    /// A clicker has no other keys, so these work even while typing, and over a sheet.
    pub fn take_clicker_keys(&self, ctx: &Context, actions: &mut Vec<Action>) {
        for (key, way) in [(Key::PageUp, -1), (Key::PageDown, 1)] {
            if self.is_on() && take_press(ctx, key) {
                // A value that is being typed belongs to this lesson, and is set before it is left.
                ctx.memory_mut(|memory| memory.stop_text_input());
                actions.push(Action::TurnPage(way));
            }
        }
    }

    pub fn fit(&self, ctx: &Context) {
        let zoom = (ctx.content_rect().size() * ctx.zoom_factor() / POINTS).min_elem().max(1.0);
        if self.is_on() && (zoom - ctx.zoom_factor()).abs() > 0.02 {
            ctx.set_zoom_factor(zoom);
        }
    }

    fn make_room_for_the_question(&mut self) {
        if self.projection.predicts_first {
            self.projection.pane = Pane::Sliders;
        }
    }

    pub fn bar(&mut self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
        let panes: Vec<Pane> = Pane::ALL.into_iter().filter(|pane| pane.is_offered(desk)).collect();
        let (mut more, is_cramped) = (Vec::new(), ui.available_width() < 600.0);
        let mut left = |ui: &mut Ui| {
            top_bar::arrow(ui, desk.lesson(), -1, &mut more);
            top_bar::arrow(ui, desk.lesson(), 1, &mut more);
            ui.add(
                Label::new(
                    RichText::new(&desk.lesson().title).font(FontId::new(17.0, theme::bold())),
                )
                .wrap(),
            );
        };
        widgets::row(ui.available_height()).show(
            ui,
            |ui| {
                if !is_cramped {
                    left(ui)
                }
            },
            |ui| {
                if icon_button(ui, Icon::Close, "Stop presenting").clicked() {
                    actions.push(Action::TogglePresenting);
                }
                if icon_button(ui, Icon::Code, "Share").clicked() {
                    actions.push(Action::Share);
                }
                let names: Vec<&str> = panes.iter().map(|pane| pane.name()).collect();
                if let Some(chosen) =
                    widgets::dropdown(ui, "Beside the boards", self.projection.pane.name(), &names)
                {
                    self.projection.pane = panes[chosen];
                }
                let switch =
                    ui.add(Button::new("Predict first").selected(self.projection.predicts_first));
                if switch
                    .on_hover_text("Hide each lesson's plots until the class has predicted (H)")
                    .clicked()
                {
                    actions.push(Action::TogglePredicting);
                }
            },
        );
        actions.append(&mut more);
    }
}

impl App {
    /// A clicker's key first closes a sheet, and then goes through what the lesson has to show.
    pub(super) fn turn_page(&mut self, ctx: &Context, way: isize) {
        if self.sheet.is_some() {
            return self.close_sheet(ctx);
        }
        let (Some(desk), Screen::Lesson(page)) = (self.workspace.desk(), &mut self.screen) else {
            return;
        };
        let mut actions = Vec::new();
        if !page.turn(way, self.presenting.projection(), desk, &mut actions) {
            actions.extend(catalogue::neighbour(desk.lesson(), way).as_ref().map(Action::visit));
            self.presenting.make_room_for_the_question();
        }
        for action in actions {
            self.act(ctx, action);
        }
    }

    pub(super) fn toggle_predicting(&mut self) {
        self.presenting.projection.predicts_first ^= self.presenting.is_on();
        self.presenting.make_room_for_the_question();
        if let Screen::Lesson(page) = &mut self.screen {
            page.reveal = Reveal::Question;
        }
    }
}
