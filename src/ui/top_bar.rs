//! The bar along the top: where you are, presets and settings.

use super::egui::{self, Button, FontId, Rect, RichText, Role, Sense, Ui, vec2};

use super::theme::{self, CONTROL_HEIGHT, NARROW, Palette, space};
use super::widgets::{self, Icon, icon_button, menu_heading, menu_item};
use super::{Action, export, presets::PresetsMenu, sheets::Sheet, view::View};
use crate::lesson::{Lesson, catalogue};
use crate::platform::page;
use crate::store::{MotionChoice, Preferences, Store, ThemeChoice};
use crate::workspace::{Command, Desk, StoreCommand};

pub const HEIGHT: f32 = 52.0;
const ROOM_FOR_DOTS: f32 = 900.0;

pub fn show(
    ui: &mut Ui,
    lesson: Option<(&Desk, &View)>,
    presets: &mut PresetsMenu,
    store: &Store,
    actions: &mut Vec<Action>,
) {
    let is_narrow = ui.ctx().content_rect().width() < NARROW;
    ui.horizontal_centered(|ui| {
        if !is_narrow || lesson.is_none() {
            let logo =
                Button::new(RichText::new("tweaklab").font(FontId::new(18.0, theme::bold())))
                    .frame(false);
            if ui.add(logo).on_hover_text("All courses").clicked() {
                actions.push(Command::Close.into());
            }
            ui.add_space(space::L);
        }
        if let Some((desk, _)) = lesson {
            navigation(ui, desk.lesson(), store, actions);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if is_narrow {
                widgets::menu(&icon_button(ui, Icon::More, "More"), |ui| {
                    more(ui, lesson, store, actions)
                });
            } else {
                settings(ui, store, actions);
            }
            let in_the_bar = lesson.filter(|_| !is_narrow);
            if let Some((desk, view)) = in_the_bar {
                let button = widgets::menu_button(ui, "Export", "Export", true);
                widgets::menu(&button, |ui| export::run_menu(ui, desk, view, store, actions));
            }
            presets.show(ui, lesson.is_some(), store, actions);
            if let Some((desk, _)) = in_the_bar {
                lesson_buttons(ui, desk, actions);
            }
        });
    });
}

/// Laid out from the right.
fn lesson_buttons(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let has_room = ui.ctx().content_rect().width() > 1.15 * NARROW;
    for (icon, name, action) in
        [(Icon::Code, "Share", Action::Share), (Icon::Screen, "Present", Action::TogglePresenting)]
    {
        let button = if has_room { ui.button(name) } else { icon_button(ui, icon, name) };
        actions.extend(button.clicked().then_some(action));
    }
    ui.add_space(space::S);
    for (icon, name, is_possible, command) in undo_and_redo(desk).into_iter().rev() {
        if ui.add_enabled_ui(is_possible, |ui| icon_button(ui, icon, name)).inner.clicked() {
            actions.push(command.into());
        }
    }
}

fn undo_and_redo(desk: &Desk) -> [(Icon, &'static str, bool, Command); 2] {
    let steps = desk.undo_stack();
    [
        (Icon::Undo, "Undo", steps.can_undo(), Command::Undo),
        (Icon::Redo, "Redo", steps.can_redo(), Command::Redo),
    ]
}

fn prefer(preferences: Preferences) -> Action {
    StoreCommand::SetPreferences(preferences).into()
}

pub fn toggle_sound(store: &Store) -> Action {
    let now = store.preferences();
    prefer(Preferences { sound: !now.sound, ..now.clone() })
}

fn navigation(ui: &mut Ui, lesson: &Lesson, store: &Store, actions: &mut Vec<Action>) {
    widgets::menu(&widgets::menu_button(ui, &lesson.schema().title, "Lessons", true), |ui| {
        ui.set_min_width(230.0);
        if menu_item(ui, "All courses", "", false) {
            actions.push(Command::Close.into());
        }
        if menu_item(ui, "New world", "", false) {
            actions.push(Command::NewWorld.into());
        }
        for game in catalogue::courses() {
            menu_heading(ui, &game.title);
            for each in catalogue::course(game) {
                let mark = if store.progress().is_done(each) { "✓" } else { "" };
                if menu_item(ui, &each.topic, mark, each.address() == lesson.address()) {
                    actions.push(Action::visit(each));
                }
            }
        }
    });
    if catalogue::course(lesson.game()).is_empty() {
        return;
    }
    arrow(ui, lesson, -1, actions);
    if ui.available_width() > ROOM_FOR_DOTS {
        ui.scope(|ui| dots(ui, lesson, store, actions));
    }
    arrow(ui, lesson, 1, actions);
}

/// To the lesson before or after.
pub fn arrow(ui: &mut Ui, lesson: &Lesson, way: isize, actions: &mut Vec<Action>) {
    let (icon, name) =
        if way < 0 { (Icon::Previous, "Previous lesson") } else { (Icon::Next, "Next lesson") };
    let neighbour = catalogue::neighbour(lesson, way);
    let is_clicked =
        ui.add_enabled_ui(neighbour.is_some(), |ui| icon_button(ui, icon, name)).inner.clicked();
    actions.extend(neighbour.filter(|_| is_clicked).as_ref().map(Action::visit));
}

/// One for each lesson of the course: long for this one, green for those done.
fn dots(ui: &mut Ui, current: &Lesson, store: &Store, actions: &mut Vec<Action>) {
    const DOT: f32 = 9.0;
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.x = 0.0;
    for lesson in catalogue::course(current.game()) {
        let (width, colour) = match lesson.address() == current.address() {
            true => (22.0, palette.accent),
            false if store.progress().is_done(lesson) => (DOT, palette.good),
            false => (DOT, palette.outline),
        };
        let (rect, response) =
            ui.allocate_exact_size(vec2(width + 10.0, CONTROL_HEIGHT), Sense::CLICK);
        let dot = Rect::from_center_size(rect.center(), vec2(width, DOT))
            .expand(f32::from(response.hovered()) * 1.5);
        ui.painter().rect_filled(dot, DOT, colour);
        let response = widgets::named(response, Role::Link, &format!("Go to {}", lesson.topic));
        if response
            .on_hover_text(&lesson.topic)
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
        {
            actions.push(Action::visit(lesson));
        }
    }
}

fn sound_switch(store: &Store) -> (Icon, &'static str) {
    if store.preferences().sound {
        (Icon::SoundOn, "Switch sound off")
    } else {
        (Icon::SoundOff, "Switch sound on")
    }
}

/// Laid out from the right.
fn settings(ui: &mut Ui, store: &Store, actions: &mut Vec<Action>) {
    if icon_button(ui, Icon::Help, "Help").clicked() {
        actions.push(Action::Show(Sheet::Help));
    }
    widgets::menu(&icon_button(ui, Icon::Contrast, "Theme and motion"), |ui| {
        themes(ui, store, actions)
    });
    let (icon, name) = sound_switch(store);
    if icon_button(ui, icon, name).clicked() {
        actions.push(toggle_sound(store));
    }
    if icon_button(ui, Icon::Search, "Find").clicked() {
        actions.push(Action::Show(Sheet::Find(Default::default())));
    }
}

fn themes(ui: &mut Ui, store: &Store, actions: &mut Vec<Action>) {
    menu_heading(ui, "Theme");
    for (choice, text) in [
        (ThemeChoice::System, "As the system"),
        (ThemeChoice::Light, "Light"),
        (ThemeChoice::Dark, "Dark"),
    ] {
        if menu_item(ui, text, "", store.preferences().theme == choice) {
            actions.push(prefer(Preferences { theme: choice, ..store.preferences().clone() }));
        }
    }
    ui.separator();
    let is_calm = theme::is_calm(store.preferences());
    if widgets::menu_switch(ui, "Reduce motion", is_calm) {
        // A choice that agrees with the system goes on following it.
        let motion = match (is_calm, page::prefers_reduced_motion()) {
            (false, false) => MotionChoice::Reduced,
            (true, true) => MotionChoice::Full,
            _ => MotionChoice::System,
        };
        actions.push(prefer(Preferences { motion, ..store.preferences().clone() }));
    }
}

/// All that does not fit in a narrow bar.
fn more(ui: &mut Ui, lesson: Option<(&Desk, &View)>, store: &Store, actions: &mut Vec<Action>) {
    if menu_item(ui, "Find", "", false) {
        actions.push(Action::Show(Sheet::Find(Default::default())));
    }
    if let Some((desk, view)) = lesson {
        for (name, action) in [("Share", Action::Share), ("Present", Action::TogglePresenting)] {
            actions.extend(menu_item(ui, name, "", false).then_some(action));
        }
        for (_, name, is_possible, command) in undo_and_redo(desk) {
            if ui.add_enabled_ui(is_possible, |ui| menu_item(ui, name, "", false)).inner {
                actions.push(command.into());
            }
        }
        export::run_menu(ui, desk, view, store, actions);
        menu_heading(ui, "Settings");
    }
    if menu_item(ui, sound_switch(store).1, "", false) {
        actions.push(toggle_sound(store));
    }
    if menu_item(ui, "Help", "", false) {
        actions.push(Action::Show(Sheet::Help));
    }
    themes(ui, store, actions);
}
