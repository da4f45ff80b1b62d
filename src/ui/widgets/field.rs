//! Boxes in which values are typed.

use crate::ui::egui::{
    self, Align2, Context, Id, Key, Margin, Response, Stroke, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use crate::ui::theme::{CONTROL_RADIUS, Palette, Type, space};

/// Shows `shown`, and returns what was typed in its place once Enter is pressed or the focus moves on.
pub fn value_field(ui: &mut Ui, name: &str, shown: &str, unit: &str) -> Option<String> {
    const WIDTH_MAX: f32 = 96.0;
    let (palette, id) = (Palette::of(ui), ui.scope_id().with(name));
    let draft: Option<String> = ui.data(|data| data.get_temp(id));
    let mut text = draft.clone().unwrap_or_else(|| shown.into());

    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let stroke = Stroke::new(1.0, if has_focus { palette.accent } else { palette.outline });
    let frame = egui::Frame::new()
        .stroke(stroke)
        .corner_radius(CONTROL_RADIUS)
        .inner_margin(Margin::symmetric(7, 3));
    let measure = |text: &str, size: Type| {
        ui.painter().layout_no_wrap(text.into(), size.font(), palette.text).size().x
    };
    let unit_width =
        if unit.is_empty() { 0.0 } else { measure(unit, Type::Caption).ceil() + space::XS };
    let width = (measure(&text, Type::Control) + space::XS).clamp(space::XL, WIDTH_MAX)
        + unit_width
        + frame.total_margin().sum().x;

    let mut edit = TextEdit::singleline(&mut text)
        .id(id)
        .frame(frame)
        .desired_width(width)
        .align(Align2::RIGHT_CENTER);
    if !unit.is_empty() {
        edit = edit.suffix(Type::Caption.quiet(unit));
    }
    let mut output = ui
        .scope(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            edit.show(ui)
        })
        .inner;
    let response = &output.response.response;
    ui.ctx().accesskit_node_builder(id, |node| node.set_label(format!("{name} value")));

    if response.gained_focus() {
        output.state.cursor.set_char_range(Some(CCursorRange::two(
            CCursor::new(0),
            CCursor::new(text.chars().count()),
        )));
        output.state.store(ui.ctx(), id);
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        if response.changed() {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let was_typed = draft.is_some() || response.changed();
    (was_typed && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}

/// Whether a [`value_field`] holds text that has not been entered yet.
pub fn is_typing_a_value(ctx: &Context) -> bool {
    let focused = ctx.memory(|memory| memory.focused());
    focused.is_some_and(|id| ctx.data(|data| data.get_temp::<String>(id)).is_some())
}

/// Ends the typing in a [`value_field`], if there is any. Other boxes keep the focus, as they act at once.
pub fn finish_value_field(ctx: &Context) {
    if is_typing_a_value(ctx) {
        ctx.memory_mut(|memory| memory.stop_text_input());
    }
}

/// For text that acts at each keystroke, and is stored in a tidier form. It is never tidied under the cursor.
/// `show` adds a box with this `id`. Returns the text, if it was changed.
pub fn live_text(
    ui: &mut Ui,
    id: Id,
    stored: &str,
    show: impl FnOnce(&mut Ui, &mut String) -> Response,
) -> Option<String> {
    let as_typed = id.with("as typed");
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let typed: Option<String> = ui.data_mut(|data| data.remove_temp(as_typed));
    let mut text = typed.filter(|_| has_focus).unwrap_or_else(|| stored.into());
    let changed = show(ui, &mut text).changed().then(|| text.clone());
    ui.data_mut(|data| data.insert_temp(as_typed, text));
    changed
}
