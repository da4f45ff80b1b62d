//! The Presets menu, and the sheet for pasting one.

use super::egui::{Button, Key, Role, ScrollArea, TextEdit, Ui, vec2};
use super::theme::{Palette, Type, space};
use super::widgets::{self, Icon, menu_heading, menu_item};
use super::{Action, Sheet, bench::Bench, memory::Memory};
use crate::lesson::Opened;

const WIDTH: f32 = 290.0;
const NAME_CHARS_MAX: usize = 80;

#[derive(Default)]
pub struct PresetsMenu {
    /// Read from the store each time that the menu opens, as another window may have added one.
    kept: Vec<Opened>,
    name: String,
    /// The preset whose deletion waits to be confirmed.
    doomed: Option<String>,
    with_run: bool,
}

impl PresetsMenu {
    /// What saving, copying or keeping gives.
    pub fn preset_of(&self, bench: &Bench) -> Opened {
        match self.with_run {
            true => Opened { experiment: bench.player.run.recording(), ..bench.work() },
            false => bench.work(),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        bench: Option<&Bench>,
        memory: &mut Memory,
        actions: &mut Vec<Action>,
    ) {
        let button = widgets::menu_button(ui, "Presets", "Presets", true);
        if button.clicked() {
            *self = Self { kept: memory.presets(), with_run: self.with_run, ..Self::default() };
        }
        widgets::menu(&button, |ui| {
            ui.set_width(WIDTH);
            let paste = Action::Show(Sheet::Paste { text: String::new(), error: None });
            for (text, keys, action, needs_lesson) in [
                ("Save to a file…", "Ctrl+S", Action::SaveFile, true),
                ("Open a file…", "Ctrl+O", Action::OpenFile, false),
                ("Copy as text", "Ctrl+C", Action::CopyPreset, true),
                ("Paste text or a link…", "Ctrl+V", paste, false),
            ] {
                if (bench.is_some() || !needs_lesson) && menu_item(ui, text, keys, false) {
                    actions.push(action);
                }
            }
            if bench.is_some() {
                self.with_run ^=
                    widgets::menu_switch(ui, "Include the recorded run", self.with_run);
            }
            if bench.is_some() || !self.kept.is_empty() {
                ui.separator();
                menu_heading(ui, "Kept in the app");
            }
            self.list(ui, memory, actions);
            if let Some(bench) = bench {
                self.keep(ui, bench, memory, actions);
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, memory: &mut Memory, actions: &mut Vec<Action>) {
        let palette = Palette::of(ui);
        self.kept.retain(|preset| {
            let name = preset.name.as_deref().unwrap_or_default();
            let open = |ui: &mut Ui| {
                let button = Button::new(name)
                    .right_text(Type::Caption.quiet(&preset.lesson.topic))
                    .truncate();
                let response = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
                if widgets::named(response, Role::Button, name).clicked() {
                    actions.push(Action::Open(preset.clone().into()));
                    ui.close();
                }
            };
            let delete = |ui: &mut Ui| {
                if self.doomed.as_deref() == Some(name) {
                    return ui.button(Type::Control.text("Delete it").color(palette.bad)).clicked();
                }
                if widgets::small_icon_button(
                    ui,
                    Icon::Close,
                    palette.muted,
                    &format!("Delete {name}"),
                )
                .clicked()
                {
                    self.doomed = Some(name.into());
                }
                false
            };
            let ((), is_deleted) = widgets::sides(ui, 30.0, open, delete);
            if is_deleted {
                memory.delete_preset(name);
            }
            !is_deleted
        });
    }

    fn keep(&mut self, ui: &mut Ui, bench: &Bench, memory: &mut Memory, actions: &mut Vec<Action>) {
        let name = self.name.trim().to_owned();
        let is_taken = self.kept.iter().any(|preset| preset.name.as_ref() == Some(&name));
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
        let (is_entered, is_clicked) = widgets::sides(ui, 30.0, field, button);
        if is_taken {
            menu_heading(ui, "That name is taken. Click Replace to reuse it.");
        }
        if (is_entered || is_clicked)
            && !name.is_empty()
            && memory.keep_preset(&name, &self.preset_of(bench))
        {
            actions.push(Action::Say(format!("Kept as “{name}”")));
            ui.close();
        }
    }
}

/// Returns whether the preset was opened. One that is refused stays in the box, to be mended.
pub fn paste_sheet(
    ui: &mut Ui,
    text: &mut String,
    error: &mut Option<String>,
    actions: &mut Vec<Action>,
) -> bool {
    ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).show(ui, |ui| {
        let edit = TextEdit::multiline(text)
            .font(Type::Name.font())
            .hint_text("lesson = \"breakout/tunnelling\"");
        let response = ui.add(edit.desired_rows(12).desired_width(f32::INFINITY).margin(space::S));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_label("Preset text"));
        if ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
    });
    if let Some(error) = error {
        ui.colored_label(Palette::of(ui).bad, &*error);
    }
    if !widgets::primary(ui, "Open", 80.0).clicked() {
        return false;
    }
    *error = Opened::from_bytes(text.as_bytes())
        .map(|opened| actions.push(Action::Open(opened.into())))
        .err()
        .map(|refusal| refusal.0);
    error.is_none()
}
