//! Small controls in the app's own style.

mod code;
mod editor;
mod field;
mod icon;
mod slider;

pub use code::code_job;
pub use editor::editor;
pub use field::value_field;
pub use icon::Icon;
pub use slider::{nudges, paint_track, slider, track_of};

use super::egui::{
    self, Align, Align2, AtomExt, Button, Color32, FontId, Layout, Popup, PopupCloseBehavior, Rect,
    Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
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

/// A button with a chevron, which a [`menu`] hangs from.
pub fn menu_button(
    ui: &mut Ui,
    text: impl Into<egui::WidgetText>,
    name: &str,
    is_framed: bool,
) -> Response {
    let chevron = egui::Atom::from("").atom_size(vec2(space::S, 1.0));
    let response = ui.add(Button::new((text.into(), chevron)).frame(is_framed).truncate());
    let inset = if is_framed { space::M + 2.0 } else { space::XS };
    Icon::Down.paint(
        ui.painter(),
        response.rect.right_center() - vec2(inset, 0.0),
        Palette::of(ui).muted,
    );
    focus_ring(ui, &response, response.rect, CONTROL_RADIUS);
    named(response, Role::Button, name)
}

/// Stays open until something in it calls `ui.close()`, or there is a click elsewhere.
pub fn menu(button: &Response, contents: impl FnOnce(&mut Ui)) {
    Popup::menu(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .gap(space::XS)
        .show(|ui| {
            ui.spacing_mut().button_padding.x = space::S;
            ui.spacing_mut().item_spacing.y = 0.0;
            scrolling(ui, ui.ctx().content_rect().height() - 80.0, contents);
        });
}

/// Scrolls only if `contents` are higher than that.
pub fn scrolling(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        contents(ui);
        follow_focus(ui);
    });
}

/// Scrolls to a control of `ui` that has just been given the focus. Call it last.
pub fn follow_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let before = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or_default(ui.scope_id().with("focused")), focused)
    });
    let newly =
        focused.filter(|_| focused != before && !ui.input(|input| input.pointer.any_down()));
    if let Some(Response { rect, layer_id, .. }) = newly.and_then(|id| ui.ctx().read_response(id))
        && layer_id == ui.layer_id()
        && ui.min_rect().contains(rect.center())
        && rect.height() < ui.clip_rect().height() / 2.0
    {
        ui.scroll_to_rect(rect.expand(space::XXL), None);
    }
}

/// A line of a menu. Returns whether it was chosen.
pub fn menu_item(ui: &mut Ui, text: &str, keys: &str, is_current: bool) -> bool {
    let button = Button::new(text).selected(is_current);
    let button = if keys.is_empty() { button } else { button.shortcut_text(keys) };
    let is_chosen = named(ui.add(button), Role::Button, text).clicked();
    if is_chosen {
        ui.close();
    }
    is_chosen
}

pub fn menu_heading(ui: &mut Ui, text: &str) {
    egui::Frame::new()
        .inner_margin(vec2(space::S, 6.0))
        .show(ui, |ui| ui.label(Type::Caption.quiet(text)));
}

/// Returns the index of the option that was chosen in this frame.
pub fn dropdown(
    ui: &mut Ui,
    name: &str,
    current: &str,
    options: &[impl AsRef<str>],
) -> Option<usize> {
    let mut chosen = None;
    menu(&menu_button(ui, current, name, true), |ui| {
        for (index, option) in options.iter().map(AsRef::as_ref).enumerate() {
            if menu_item(ui, option, "", option == current) {
                chosen = Some(index);
            }
        }
    });
    chosen
}

/// A line of a menu that stays open. Returns whether it was switched.
pub fn menu_switch(ui: &mut Ui, text: &str, mut is_on: bool) -> bool {
    let row = egui::Frame::new().inner_margin(vec2(space::S, 0.0));
    let switch = |ui: &mut Ui| {
        // A menu's style would hide the empty box.
        ui.set_style(ui.ctx().global_style());
        ui.checkbox(&mut is_on, text).changed()
    };
    row.show(ui, switch).inner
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
