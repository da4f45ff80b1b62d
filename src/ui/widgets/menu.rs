//! Menus, and the buttons that they hang from.

use super::{Icon, focus_ring, named, scrolling};
use crate::ui::egui::{
    self, AtomExt, Button, FocusDirection, Popup, PopupCloseBehavior, Response, Role, Ui, vec2,
};
use crate::ui::theme::{CONTROL_RADIUS, Palette, Type, space};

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
/// Opened from the keyboard, it takes the focus, keeps it, and gives it back to its button.
pub fn menu(button: &Response, contents: impl FnOnce(&mut Ui)) {
    let (ctx, key) = (&button.ctx, button.id.with("by keyboard"));
    let was_by_keyboard = ctx.data(|data| data.get_temp(key)).unwrap_or(false);
    let is_by_keyboard = was_by_keyboard || button.has_focus() && button.clicked();
    let popup =
        Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).gap(space::XS);
    let shown = popup.show(|ui| {
        if is_by_keyboard {
            ui.memory_mut(|memory| {
                memory.set_modal_layer(ui.layer_id());
                memory.surrender_focus(button.id);
                if memory.focused().is_none() {
                    memory.move_focus(FocusDirection::Next);
                }
            });
        }
        ui.spacing_mut().button_padding.x = space::S;
        ui.spacing_mut().item_spacing.y = 0.0;
        scrolling(ui, ctx.content_rect().height() - 80.0, contents);
    });
    // The button can have the focus only once the menu has been gone for a frame.
    let is_blocked = ctx
        .memory(|memory| memory.top_modal_layer())
        .is_some_and(|layer| layer.id == Popup::default_response_id(button));
    if was_by_keyboard && shown.is_none() {
        ctx.request_repaint();
        if !is_blocked {
            button.request_focus();
        }
    }
    ctx.data_mut(|data| data.insert_temp(key, is_by_keyboard && (shown.is_some() || is_blocked)));
}

/// A line of a menu. Returns whether it was chosen.
pub fn menu_item(ui: &mut Ui, text: &str, keys: &str, is_current: bool) -> bool {
    let button = Button::new(text).selected(is_current);
    let button = if keys.is_empty() { button } else { button.shortcut_text(keys) };
    let response = named(ui.add(button), Role::Button, text);
    focus_ring(ui, &response, response.rect.shrink(3.0), CONTROL_RADIUS);
    let is_chosen = response.clicked();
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
