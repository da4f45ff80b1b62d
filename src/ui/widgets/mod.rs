//! Small controls in the app's own style.

mod code;
mod field;
mod icon;
mod menu;
pub mod prose;
mod scroll;
mod slider;

pub use code::code_job;
pub use field::{finish_value_field, is_typing_a_value, live_text, value_field};
pub use icon::Icon;
pub use menu::{dropdown, menu, menu_button, menu_heading, menu_item, menu_switch};
pub use scroll::{follow_focus, scrolling};
pub use slider::{nudges, paint_track, slider, track_of};

use super::egui::{
    self, Align, Align2, Button, CollapsingHeader, Color32, FontId, Layout, Rect, Response, Role,
    Sense, Sides, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};
use super::theme::{self, CONTROL_HEIGHT, CONTROL_RADIUS, Palette, Type};
use crate::run::Side;

/// Gives a control the name by which screen readers and tests know it.
pub fn named(response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, response.enabled(), name));
    response
}

pub fn focus_ring(ui: &Ui, response: &Response, rect: Rect, radius: u8) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            rect.expand(1.0),
            radius,
            Stroke::new(2.0, Palette::of(ui).accent),
            StrokeKind::Outside,
        );
    }
}

/// The one button that a screen is about.
pub fn primary(ui: &mut Ui, text: &str, width: f32) -> Response {
    let palette = Palette::of(ui);
    let atoms =
        (egui::Atom::grow(), Type::Control.text(text).color(palette.on_accent), egui::Atom::grow());
    let response = ui.add(
        Button::new(atoms)
            .gap(0.0)
            .fill(palette.accent)
            .stroke(Stroke::NONE)
            .min_size(vec2(width, 0.0)),
    );
    focus_ring(ui, &response, response.rect, CONTROL_RADIUS);
    response
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(CONTROL_HEIGHT + 2.0, CONTROL_HEIGHT), Sense::click());
    let look = ui.style().interact(&response);
    ui.painter().rect(rect, CONTROL_RADIUS, look.bg_fill, look.bg_stroke, StrokeKind::Inside);
    icon.paint(ui.painter(), rect.center(), look.text_color());
    named(response, Role::Button, name)
        .on_hover_text(name)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// An icon with no frame, for what is needed now and then.
pub fn small_icon_button(ui: &mut Ui, icon: Icon, colour: Color32, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(22.0, 24.0), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, CONTROL_RADIUS, Palette::of(ui).wash);
    }
    focus_ring(ui, &response, rect, CONTROL_RADIUS);
    icon.paint(ui.painter(), rect.center(), colour);
    named(response, Role::Button, name)
        .on_hover_text(name)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A row of buttons of which one is lit.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, tabs: &[(T, &str)], width: f32) {
    ui.horizontal(|ui| {
        for (tab, text) in tabs {
            let centred = (egui::Atom::grow(), *text, egui::Atom::grow());
            let response = match tab == current {
                true => primary(ui, text, width),
                false => ui.add(Button::new(centred).gap(0.0).min_size(vec2(width, 0.0))),
            };
            if response.clicked() {
                *current = *tab;
            }
        }
    });
}

pub fn badge(ui: &mut Ui, side: Side) {
    let (rect, _) = ui.allocate_exact_size(vec2(23.0, 19.0), Sense::hover());
    let palette = Palette::of(ui);
    ui.painter().rect_filled(rect, 5, palette.side(side));
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        side.letter(),
        FontId::new(12.0, theme::bold()),
        palette.on_accent,
    );
}

/// A heading that opens and closes what is under it.
pub fn fold(title: &str) -> CollapsingHeader {
    let chevron = |ui: &mut Ui, openness: f32, response: &Response| {
        let icon = if openness > 0.5 { Icon::Down } else { Icon::Right };
        icon.paint(ui.painter(), response.rect.center(), Palette::of(ui).muted);
    };
    CollapsingHeader::new(Type::Control.quiet(title)).icon(chevron)
}

/// A row whose left side gets the room that its right side leaves. The right side is laid out from the right.
pub fn row(height: f32) -> Sides {
    Sides::new().height(height).shrink_left()
}

/// A cross that asks once more. Returns whether the thing called `name` is to be deleted.
pub fn delete_button(ui: &mut Ui, name: &str) -> bool {
    let cross = |ui: &mut Ui| {
        small_icon_button(ui, Icon::Close, Palette::of(ui).muted, &format!("Delete {name}"))
    };
    confirmed(ui, name, cross, "Delete it")
}

/// A button for what cannot be undone. Returns whether its second text was clicked too.
pub fn confirmed_button(ui: &mut Ui, text: &str, confirmation: &str) -> bool {
    confirmed(ui, text, |ui| ui.button(text), confirmation)
}

fn confirmed(
    ui: &mut Ui,
    name: &str,
    ask: impl FnOnce(&mut Ui) -> Response,
    confirmation: &str,
) -> bool {
    const FORGOTTEN_AFTER_SECONDS: f64 = 6.0;
    let id = ui.scope_id().with(("asked", name));
    let now = ui.input(|input| input.time);
    let asked: Option<f64> = ui.data(|data| data.get_temp(id));
    if asked.is_some_and(|asked| now - asked < FORGOTTEN_AFTER_SECONDS) {
        let button = ui.button(Type::Control.text(confirmation).color(Palette::of(ui).bad));
        // A double click must not answer its own question.
        return button.clicked() && !button.double_clicked();
    }
    if ask(ui).clicked() {
        ui.data_mut(|data| data.insert_temp(id, now));
    }
    false
}

/// Lays `contents` out in exactly `rect`.
pub fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    contents(
        &mut ui
            .new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))),
    )
}
