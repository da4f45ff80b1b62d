//! Getting work out of the store: the backup, and what could not be read.

use crate::store::Store;
use crate::ui::egui::{Label, Role, Ui};
use crate::ui::theme::{CONTROL_HEIGHT, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::StoreCommand;

/// Returns whether something was opened.
pub fn show(ui: &mut Ui, store: &Store, actions: &mut Vec<Action>) -> bool {
    ui.label(Type::Heading.text("Backup"));
    ui.label(Type::Control.quiet(
        "One file holds all your work, with its history. In a browser, save one now and then: Safari clears a site \
         after seven days without a visit, and a page inside another site's frame may keep nothing.",
    ));
    ui.horizontal_wrapped(|ui| {
        if ui.button("Save a backup…").clicked() {
            actions.push(Action::SaveBackup);
        }
        if ui.button("Restore a backup…").clicked() {
            actions.push(Action::OpenFile);
        }
    });
    set_aside(ui, store, actions)
}

fn set_aside(ui: &mut Ui, store: &Store, actions: &mut Vec<Action>) -> bool {
    let keys = store.set_aside();
    if !keys.is_empty() {
        ui.add_space(space::XS);
        ui.label(Type::Heading.text("Set aside"));
        ui.label(
            Type::Control
                .quiet("These could not be read. A newer version may open them, or a text editor."),
        );
    }
    let mut is_opened = false;
    for key in keys {
        let name = key.name();
        let label = |ui: &mut Ui| ui.add(Label::new(Type::Code.text(name)).truncate());
        widgets::row(CONTROL_HEIGHT).show(ui, label, |ui| {
            if widgets::delete_button(ui, name) {
                actions.push(StoreCommand::DeleteSetAside(key.clone()).into());
            }
            if widgets::named(ui.button("Save…"), Role::Button, &format!("Save {name}")).clicked()
            {
                actions.push(Action::SaveSetAside(key.clone()));
            }
            if widgets::named(ui.button("Open"), Role::Button, &format!("Open {name}")).clicked() {
                actions.push(Action::OpenSetAside(key.clone()));
                is_opened = true;
            }
        });
    }
    is_opened
}

pub fn before_quitting(ui: &mut Ui, actions: &mut Vec<Action>) {
    ui.label("If you close now, your latest changes are lost. A backup keeps them in a file, wherever there is room.");
    ui.horizontal_wrapped(|ui| {
        if widgets::primary(ui, "Save a backup…", 0.0).clicked() {
            actions.push(Action::SaveBackup);
        }
        if ui.button("Close anyway").clicked() {
            actions.push(Action::QuitAnyway);
        }
    });
}
