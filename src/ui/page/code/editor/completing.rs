//! The list of names under the one that is being typed. Tab takes one; Enter stays a new line.

use super::{Layout, Look, put_cursor};
use crate::script::{
    completion::{Offer, offers},
    source::name_before,
};
use crate::ui::egui::{self, Area, Button, Frame, Id, Key, Modifiers, Order, Ui, vec2};
use crate::ui::theme::{Type, space};

#[derive(Default)]
pub struct Completing {
    offers: Vec<Offer>,
    chosen: usize,
    /// The cursor for which they were found.
    cursor: usize,
}

impl Completing {
    pub fn is_open(&self) -> bool {
        !self.offers.is_empty()
    }

    /// Call it before the text box, which would take these keys for itself.
    pub fn take_keys(&mut self, ui: &Ui, editor: Id, text: &mut String) {
        let count = self.offers.len();
        // Keys that came in the same frame have made the offers stale.
        let is_typing = ui
            .input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_))));
        if count == 0 || is_typing || !ui.memory(|memory| memory.has_focus(editor)) {
            return;
        }
        let is_pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if count > 1 && is_pressed(Key::ArrowDown) {
            self.chosen = (self.chosen + 1) % count;
        } else if count > 1 && is_pressed(Key::ArrowUp) {
            self.chosen = (self.chosen + count - 1) % count;
        } else if is_pressed(Key::Tab) {
            self.accept(ui, editor, text);
        }
    }

    fn accept(&mut self, ui: &Ui, editor: Id, text: &mut String) {
        let offers = std::mem::take(&mut self.offers);
        if text.is_char_boundary(self.cursor) {
            let start = self.cursor - name_before(text, self.cursor).len();
            let name = offers[self.chosen].text();
            text.replace_range(start..self.cursor, name);
            put_cursor(ui, editor, text, start + name.len());
        }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        layout: &Layout,
        look: &Look,
        cursor: Option<usize>,
        is_typed: bool,
        text: &mut String,
    ) {
        if let (true, Some(cursor)) = (is_typed, cursor) {
            *self = Self { offers: offers(text, cursor, look.game, look.rule), chosen: 0, cursor };
        }
        if self.offers.is_empty() || !text.is_char_boundary(self.cursor) {
            return;
        }
        let start = self.cursor - name_before(text, self.cursor).len();
        let at = layout.rect_at(start).left_bottom() + vec2(-space::M, space::XS);
        let area =
            Area::new(look.id.with("names")).order(Order::Foreground).fixed_pos(at).fade_in(false);
        let list =
            area.show(ui.ctx(), |ui| Frame::popup(ui.style()).show(ui, |ui| self.list(ui)).inner);
        if let Some(clicked) = list.inner {
            self.chosen = clicked;
            self.accept(ui, look.id, text);
        } else if cursor != Some(self.cursor)
            && (cursor.is_some() || !list.response.contains_pointer())
        {
            self.offers.clear();
        }
    }

    /// Returns the place of the one that is clicked.
    fn list(&self, ui: &mut Ui) -> Option<usize> {
        const WIDTH: f32 = 300.0;
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 24.0;
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        let mut clicked = None;
        for (place, offer) in self.offers.iter().enumerate() {
            let is_chosen = place == self.chosen;
            let key = if is_chosen { "Tab" } else { "" };
            let button = Button::selectable(is_chosen, Type::Code.text(&offer.signature));
            if ui
                .add(button.right_text(Type::Caption.text(key)).min_size(vec2(WIDTH, 0.0)))
                .clicked()
            {
                clicked = Some(place);
            }
        }
        let help = &self.offers[self.chosen].help;
        if !help.is_empty() {
            ui.add_space(space::XS);
            ui.add(egui::Label::new(Type::Caption.quiet(help)).wrap());
        }
        clicked
    }
}
