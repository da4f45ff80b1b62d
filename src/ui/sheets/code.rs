//! The sheet that gives the constants as source code.

use crate::document::code::{self, Language, Selection};
use crate::ui::egui::{Label, ScrollArea, Ui};
use crate::ui::export::Export;
use crate::ui::theme::{Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::Desk;

pub struct Code {
    language: Language,
    is_only_changed: bool,
}

impl Default for Code {
    fn default() -> Self {
        Self { language: Language::GdScript, is_only_changed: false }
    }
}

impl Code {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
        ui.horizontal_wrapped(|ui| {
            for language in Language::ALL {
                ui.selectable_value(&mut self.language, language, language.name());
            }
        });
        ui.checkbox(&mut self.is_only_changed, "Only those that I have changed");
        let selection = if self.is_only_changed { Selection::Changed } else { Selection::All };
        let text = code::write(desk.document(), self.language, selection);

        let height = (ui.ctx().content_rect().height() - 300.0).clamp(80.0, 320.0);
        Palette::of(ui).card().inner_margin(space::S).show(ui, |ui| {
            let area = ScrollArea::both()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            area.show(ui, |ui| ui.add(Label::new(Type::Name.text(&text)).extend()));
        });
        ui.horizontal(|ui| {
            if widgets::primary(ui, "Copy", 80.0).clicked() {
                ui.ctx().copy_text(text.clone());
                actions
                    .push(Action::Say(format!("Copied the constants as {}", self.language.name())));
            }
            if ui.button("Save to a file…").clicked() {
                actions.push(Action::Export(Export::code(
                    desk.document().file_stem(),
                    self.language,
                    text,
                )));
            }
        });
    }
}
