//! Numbers in the text that can be dragged, or made into sliders.

use super::{Layout, put_cursor, select};
use crate::script::literal::Literal;
use crate::ui::egui::{
    self, Area, Button, CursorIcon, Id, Order, PointerButton, Rect, Sense, Stroke, Ui, vec2,
};
use crate::ui::theme::{Palette, Type};

/// So many points of dragging count the last digit up by one.
const POINTS_A_DIGIT: f32 = 6.0;

#[derive(Default)]
pub struct Numbers {
    drag: Option<Drag>,
    /// The one that was clicked, for as long as the cursor stays in it.
    clicked: Option<Literal>,
}

/// The number and the text as they were when the drag began.
struct Drag {
    literal: Literal,
    text: String,
    from: f32,
}

fn rect_of(literal: &Literal, layout: &Layout) -> Rect {
    layout.rect_at(literal.place.start).union(layout.rect_at(literal.place.end))
}

impl Numbers {
    pub fn show(
        &mut self,
        ui: &Ui,
        layout: &Layout,
        editor: Id,
        cursor: Option<usize>,
        text: &mut String,
    ) {
        let box_response = &layout.output.response.response;
        let (pointer, is_down) =
            ui.input(|input| (input.pointer.interact_pos(), input.pointer.primary_down()));
        let under = |at| {
            Literal::at(text, layout.offset_at(at))
                .filter(|each| rect_of(each, layout).contains(at))
        };
        let hovered = pointer.filter(|_| box_response.contains_pointer()).and_then(under);
        let (is_clicked, is_doubled) = ui.input(|input| {
            (
                input.pointer.primary_clicked(),
                input.pointer.button_double_clicked(PointerButton::Primary),
            )
        });
        let mut cursor = cursor;
        // The press on a number has not reached the text box, so its work is done here.
        if let (true, Some(literal), Some(at)) = (is_clicked, &hovered, pointer) {
            let offset = layout.offset_at(at);
            select(
                ui,
                editor,
                text,
                if is_doubled { literal.place.clone() } else { offset..offset },
            );
            self.clicked = (!is_doubled).then(|| literal.clone());
            cursor = Some(offset);
        }
        let dragged = self.drag.as_ref().and_then(|drag| {
            Literal::at(text, text.ceil_char_boundary(drag.literal.place.start + 1))
        });
        self.drag.take_if(|_| !is_down);

        // A drag that has begun elsewhere goes on selecting.
        if let Some(literal) =
            dragged.or(hovered).filter(|_| self.drag.is_some() || !box_response.dragged())
        {
            let rect = rect_of(&literal, layout);
            let response = ui.interact(rect, editor.with("number"), Sense::DRAG);
            ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            ui.painter().hline(
                rect.x_range(),
                rect.bottom(),
                Stroke::new(1.5, Palette::of(ui).good),
            );
            if let (true, Some(at)) =
                (response.drag_started(), ui.input(|input| input.pointer.press_origin()))
            {
                self.drag = Some(Drag { literal, text: text.clone(), from: at.x });
            }
        }
        if let (Some(drag), Some(at)) = (&self.drag, pointer) {
            let digits = ((at.x - drag.from) / POINTS_A_DIGIT).trunc();
            *text = drag.literal.nudged(&drag.text, digits.into());
            put_cursor(ui, editor, text, drag.literal.place.start);
            return;
        }
        self.offer_a_slider(ui, layout, editor, cursor, text);
    }

    fn offer_a_slider(
        &mut self,
        ui: &Ui,
        layout: &Layout,
        editor: Id,
        cursor: Option<usize>,
        text: &mut String,
    ) {
        self.clicked.take_if(|literal| {
            let end = literal.place.end;
            !text.is_char_boundary(end) || Literal::at(text, end).as_ref() != Some(literal)
        });
        let Some(literal) = self.clicked.clone() else { return };
        let Some(with_slider) = literal.made_a_slider(text) else { return };
        let at = rect_of(&literal, layout).left_bottom() + vec2(-4.0, 3.0);
        let button = Button::new(Type::Caption.text("Make it a slider"))
            .wrap_mode(egui::TextWrapMode::Extend);
        let area = Area::new(editor.with("slider")).order(Order::Foreground).fixed_pos(at);
        let response = area.show(ui.ctx(), |ui| ui.add(button)).inner;
        if response.clicked() {
            *text = with_slider;
        }
        let is_in_it = cursor
            .is_some_and(|cursor| (literal.place.start..=literal.place.end).contains(&cursor));
        if response.clicked() || !is_in_it && !response.contains_pointer() {
            self.clicked = None;
        }
    }
}
