//! The sheet for pasting a preset or a link.

use crate::document::{Target, is_a_table};
use crate::parse::Refusal;
use crate::ui::egui::{ScrollArea, TextEdit, Ui};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::Command;

#[derive(Default)]
pub struct Paste {
    text: String,
    refusal: Option<Refusal>,
}

impl Paste {
    /// Returns whether the text was opened. One that is refused stays in the box, to be mended.
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) -> bool {
        ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut self.text)
                .font(Type::Name.font())
                .hint_text("lesson = \"breakout/tunnelling\"");
            let response =
                ui.add(edit.desired_rows(12).desired_width(f32::INFINITY).margin(space::S));
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_label("Preset text"));
            if ui.memory(|memory| memory.focused().is_none()) {
                response.request_focus();
            }
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(Palette::of(ui).bad, refusal.to_string());
        }
        if !widgets::primary(ui, "Open", 80.0).clicked() {
            return false;
        }
        if is_a_table("".as_ref(), self.text.as_bytes()) {
            actions.push(Action::OpenText(self.text.clone()));
            return true;
        }
        let opened = Target::from_bytes(self.text.as_bytes());
        self.refusal = opened.map(|target| actions.push(Command::Open(target).into())).err();
        self.refusal.is_none()
    }
}
