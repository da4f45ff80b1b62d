//! Small controls in the app's own style.

mod code;
mod editor;
mod field;
mod icon;
mod menu;
mod scroll;
mod slider;

pub use code::code_job;
pub use editor::editor;
pub use field::value_field;
pub use icon::Icon;
pub use menu::{dropdown, menu, menu_button, menu_heading, menu_item, menu_switch};
pub use scroll::{follow_focus, scrolling};
pub use slider::{nudges, paint_track, slider, track_of};

use super::egui::{
    self, Align, Align2, Button, Color32, FontId, Layout, Rect, Response, Role, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, vec2,
};
use super::theme::{self, CONTROL_HEIGHT, CONTROL_RADIUS, Palette, Type, space};
use crate::lab::Side;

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

pub fn unfold(ui: &Ui, title: &str) {
    ui.data_mut(|data| data.insert_temp(ui.scope_id().with(title), true));
}

/// A heading that opens and closes what is under it.
pub fn fold(ui: &mut Ui, title: &str, remark: &str, contents: impl FnOnce(&mut Ui)) {
    let id = ui.scope_id().with(title);
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
    let colour = if response.hovered() { Palette::of(ui).text } else { Palette::of(ui).muted };
    let icon = if is_open { Icon::Down } else { Icon::Right };
    icon.paint(ui.painter(), rect.left_center() + vec2(5.0, 0.0), colour);
    ui.painter().text(
        rect.left_center() + vec2(space::L, 0.0),
        Align2::LEFT_CENTER,
        title,
        Type::Control.font(),
        colour,
    );
    ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        remark,
        Type::Caption.font(),
        Palette::of(ui).accent,
    );
    focus_ring(ui, &response, rect, CONTROL_RADIUS);
    if named(response, Role::Button, title)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .clicked()
    {
        is_open = !is_open;
        ui.data_mut(|data| data.insert_temp(id, is_open));
    }
    if is_open {
        ui.push_id(title, contents);
    }
}

/// A row whose `left` gets the room that its `right` leaves. `right` is laid out from the right.
pub fn sides<L, R>(
    ui: &mut Ui,
    height: f32,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> (L, R) {
    let row = |ui: &mut Ui| {
        ui.set_min_height(height);
        let right = right(ui);
        (ui.with_layout(Layout::left_to_right(Align::Center), left).inner, right)
    };
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), height),
        Layout::right_to_left(Align::Center),
        row,
    )
    .inner
}

/// Lays `contents` out in exactly `rect`.
pub fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    contents(
        &mut ui
            .new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min))),
    )
}
