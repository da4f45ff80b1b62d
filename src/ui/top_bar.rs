//! The bar along the top: where you are, presets and settings.

use super::egui::{self, Button, FontId, Rect, RichText, Role, Sense, Ui, vec2};
use super::memory::{Memory, MotionChoice, ThemeChoice};
use super::theme::{self, CONTROL_HEIGHT, NARROW, Palette, space};
use super::widgets::{self, Icon, icon_button, menu_heading, menu_item};
use super::{Action, Sheet, bench::Bench, export, presets::PresetsMenu};
use crate::games;
use crate::lesson::{Lesson, catalogue};
use crate::platform::page;

pub const HEIGHT: f32 = 52.0;
const ROOM_FOR_DOTS: f32 = 900.0;

pub fn show(
    ui: &mut Ui,
    mut bench: Option<&mut Bench>,
    presets: &mut PresetsMenu,
    memory: &mut Memory,
    actions: &mut Vec<Action>,
) {
    let is_narrow = ui.ctx().content_rect().width() < NARROW;
    ui.horizontal_centered(|ui| {
        if !is_narrow || bench.is_none() {
            let logo =
                Button::new(RichText::new("tweaklab").font(FontId::new(18.0, theme::bold())))
                    .frame(false);
            if ui.add(logo).on_hover_text("All courses").clicked() {
                actions.push(Action::GoHome);
            }
            ui.add_space(space::L);
        }
        if let Some(bench) = &bench {
            navigation(ui, &bench.lesson, memory, actions);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if is_narrow {
                widgets::menu(&icon_button(ui, Icon::More, "More"), |ui| {
                    more(ui, bench.as_deref_mut(), memory, actions)
                });
            } else {
                settings(ui, memory, actions);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if let Some(bench) = bench.as_deref().filter(|_| !is_narrow) {
                    widgets::menu(&widgets::menu_button(ui, "Export", "Export", true), |ui| {
                        export::run_menu(ui, bench, actions)
                    });
                }
                presets.show(ui, bench.as_deref(), memory, actions);
                if let Some(bench) = bench.filter(|_| !is_narrow) {
                    for (icon, name, action) in [
                        (Icon::Code, "Share", Action::Share),
                        (Icon::Screen, "Present", Action::TogglePresenting),
                    ] {
                        let has_room = ui.ctx().content_rect().width() > 1.15 * NARROW;
                        let button =
                            if has_room { ui.button(name) } else { icon_button(ui, icon, name) };
                        actions.extend(button.clicked().then_some(action));
                    }
                    ui.add_space(space::S);
                    if ui
                        .add_enabled_ui(bench.edits.can_redo(), |ui| {
                            icon_button(ui, Icon::Redo, "Redo")
                        })
                        .inner
                        .clicked()
                    {
                        bench.redo();
                    }
                    if ui
                        .add_enabled_ui(bench.edits.can_undo(), |ui| {
                            icon_button(ui, Icon::Undo, "Undo")
                        })
                        .inner
                        .clicked()
                    {
                        bench.undo();
                    }
                }
            });
        });
    });
}

fn navigation(ui: &mut Ui, lesson: &Lesson, memory: &Memory, actions: &mut Vec<Action>) {
    widgets::menu(
        &widgets::menu_button(ui, lesson.experiment.game.about.title, "Lessons", true),
        |ui| {
            ui.set_min_width(230.0);
            if menu_item(ui, "All courses", "", false) {
                actions.push(Action::GoHome);
            }
            for game in games::all() {
                menu_heading(ui, game.about.title);
                for each in catalogue::course(game) {
                    let mark = if memory.is_done(each) { "✓" } else { "" };
                    if menu_item(ui, &each.topic, mark, each.address() == lesson.address()) {
                        actions.push(Action::Visit(each.clone()));
                    }
                }
            }
        },
    );
    arrow(ui, lesson, -1, actions);
    if ui.available_width() > ROOM_FOR_DOTS {
        ui.scope(|ui| dots(ui, lesson, memory, actions));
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
    actions.extend(neighbour.filter(|_| is_clicked).map(Action::Visit));
}

/// One for each lesson of the course: long for this one, green for those done.
fn dots(ui: &mut Ui, current: &Lesson, memory: &Memory, actions: &mut Vec<Action>) {
    const DOT: f32 = 9.0;
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.x = 0.0;
    for lesson in catalogue::course(current.experiment.game) {
        let (width, colour) = match lesson.address() == current.address() {
            true => (22.0, palette.accent),
            false if memory.is_done(lesson) => (DOT, palette.good),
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
            actions.push(Action::Visit(lesson.clone()));
        }
    }
}

fn sound_switch(memory: &Memory) -> (Icon, &'static str) {
    if memory.settings.sound {
        (Icon::SoundOn, "Switch sound off")
    } else {
        (Icon::SoundOff, "Switch sound on")
    }
}

/// Laid out from the right.
fn settings(ui: &mut Ui, memory: &Memory, actions: &mut Vec<Action>) {
    if icon_button(ui, Icon::Help, "Help").clicked() {
        actions.push(Action::Show(Sheet::Help));
    }
    widgets::menu(&icon_button(ui, Icon::Contrast, "Theme and motion"), |ui| {
        themes(ui, memory, actions)
    });
    let (icon, name) = sound_switch(memory);
    if icon_button(ui, icon, name).clicked() {
        actions.push(Action::ToggleSound);
    }
    if icon_button(ui, Icon::Search, "Find").clicked() {
        actions.push(Action::Show(Sheet::Find(Default::default())));
    }
}

fn themes(ui: &mut Ui, memory: &Memory, actions: &mut Vec<Action>) {
    menu_heading(ui, "Theme");
    for (choice, text) in [
        (ThemeChoice::System, "As the system"),
        (ThemeChoice::Light, "Light"),
        (ThemeChoice::Dark, "Dark"),
    ] {
        if menu_item(ui, text, "", memory.settings.theme == choice) {
            actions.push(Action::SetTheme(choice));
        }
    }
    ui.separator();
    let is_calm = memory.settings.is_calm();
    if widgets::menu_switch(ui, "Reduce motion", is_calm) {
        // A choice that agrees with the system goes on following it.
        actions.push(Action::SetMotion(match (is_calm, page::prefers_reduced_motion()) {
            (false, false) => MotionChoice::Reduced,
            (true, true) => MotionChoice::Full,
            _ => MotionChoice::System,
        }));
    }
}

/// All that does not fit in a narrow bar.
fn more(ui: &mut Ui, bench: Option<&mut Bench>, memory: &Memory, actions: &mut Vec<Action>) {
    if menu_item(ui, "Find", "", false) {
        actions.push(Action::Show(Sheet::Find(Default::default())));
    }
    if let Some(bench) = bench {
        for (name, action) in [("Share", Action::Share), ("Present", Action::TogglePresenting)] {
            actions.extend(menu_item(ui, name, "", false).then_some(action));
        }
        if ui.add_enabled_ui(bench.edits.can_undo(), |ui| menu_item(ui, "Undo", "", false)).inner {
            bench.undo();
        }
        if ui.add_enabled_ui(bench.edits.can_redo(), |ui| menu_item(ui, "Redo", "", false)).inner {
            bench.redo();
        }
        export::run_menu(ui, bench, actions);
        menu_heading(ui, "Settings");
    }
    if menu_item(ui, sound_switch(memory).1, "", false) {
        actions.push(Action::ToggleSound);
    }
    if menu_item(ui, "Help", "", false) {
        actions.push(Action::Show(Sheet::Help));
    }
    themes(ui, memory, actions);
}
