//! Scrolling that follows the keyboard.

use crate::ui::egui::{self, Response, Ui};
use crate::ui::theme::space;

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
