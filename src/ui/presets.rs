//! The Presets menu.

use super::egui::{Button, Key, Role, TextEdit, Ui, vec2};
use super::theme::{CONTROL_HEIGHT, Type, space};
use super::widgets::{self, menu_heading, menu_item};
use super::{Action, sheets::Sheet};
use crate::document::Preset;
use crate::store::{self, Store};
use crate::workspace::StoreCommand;
use std::sync::Arc;

const WIDTH: f32 = 290.0;
const NAME_CHARS_MAX: usize = 80;

#[derive(Default)]
pub struct PresetsMenu {
    name: String,
    /// Whether saving, copying, keeping and sharing take the recorded run along.
    pub with_run: bool,
}

impl PresetsMenu {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        is_on_a_lesson: bool,
        store: &Store,
        actions: &mut Vec<Action>,
    ) {
        let button = widgets::menu_button(ui, "Presets", "Presets", true);
        if button.clicked() {
            actions.push(StoreCommand::ReadPresets.into());
        }
        widgets::menu(&button, |ui| {
            ui.set_width(WIDTH);
            for (text, keys, action, needs_lesson) in [
                ("Save to a file…", "Ctrl+S", Action::SaveFile, true),
                ("Open a file…", "Ctrl+O", Action::OpenFile, false),
                ("Copy as text", "Ctrl+C", Action::CopyPreset, true),
                (
                    "Paste text or a link…",
                    "Ctrl+V",
                    Action::Show(Sheet::Paste(Default::default())),
                    false,
                ),
            ] {
                if (is_on_a_lesson || !needs_lesson) && menu_item(ui, text, keys, false) {
                    actions.push(action);
                }
            }
            if is_on_a_lesson {
                self.with_run ^=
                    widgets::menu_switch(ui, "Include the recorded run", self.with_run);
            }
            ui.separator();
            if menu_item(ui, "History and backup…", "", false) {
                actions.push(Action::Show(Sheet::History(Default::default())));
            }
            let kept = store.presets();
            if is_on_a_lesson || !kept.is_empty() {
                ui.separator();
                menu_heading(ui, "Kept in the app");
            }
            for (key, preset) in &kept {
                ui.push_id(key.name(), |ui| line(ui, key, preset, actions));
            }
            if is_on_a_lesson {
                self.keep(ui, &kept, actions);
            }
        });
    }

    fn keep(&mut self, ui: &mut Ui, kept: &[(store::Key, Arc<Preset>)], actions: &mut Vec<Action>) {
        let name = self.name.trim().to_owned();
        let is_taken = kept.iter().any(|(_, preset)| preset.document.name.as_ref() == Some(&name));
        ui.add_space(space::XS);
        ui.set_style(ui.ctx().global_style());
        let field = |ui: &mut Ui| {
            let edit = TextEdit::singleline(&mut self.name)
                .hint_text("Name this set-up")
                .char_limit(NAME_CHARS_MAX);
            let response = ui.add(edit.margin(vec2(space::S, 6.0)).desired_width(f32::INFINITY));
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_label("Preset name"));
            // Replacing a preset takes a click on the button that says so.
            response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !is_taken
        };
        let button = |ui: &mut Ui| {
            ui.add_enabled(!name.is_empty(), Button::new(if is_taken { "Replace" } else { "Keep" }))
                .clicked()
        };
        let (is_entered, is_clicked) = widgets::row(CONTROL_HEIGHT).show(ui, field, button);
        if is_taken {
            menu_heading(ui, "That name is taken. Click Replace to reuse it.");
        }
        if (is_entered || is_clicked) && !name.is_empty() {
            actions.push(StoreCommand::KeepPreset { name, with_run: self.with_run }.into());
            self.name.clear();
            ui.close();
        }
    }
}

fn line(ui: &mut Ui, key: &store::Key, preset: &Preset, actions: &mut Vec<Action>) {
    let name = preset.document.name.as_deref().unwrap_or_default();
    let open = |ui: &mut Ui| {
        let button = Button::new(name)
            .right_text(Type::Caption.quiet(&preset.document.lesson.topic))
            .truncate();
        widgets::named(ui.add(button.min_size(vec2(ui.available_width(), 0.0))), Role::Button, name)
    };
    let (open, is_deleted) =
        widgets::row(CONTROL_HEIGHT).show(ui, open, |ui| widgets::delete_button(ui, name));
    if open.clicked() {
        actions.push(Action::open(preset));
        ui.close();
    } else if is_deleted {
        actions.push(StoreCommand::DeletePreset(key.clone()).into());
    }
}
