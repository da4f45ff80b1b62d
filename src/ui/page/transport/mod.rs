//! Play, pause, step, restart, the timeline and slow motion.

mod timeline;

use crate::ui::egui::{self, Ui, vec2};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::{self, Icon, icon_button, menu_heading, menu_item};
use crate::ui::{Action, view::View};
use crate::workspace::Edit;
use crate::workspace::{Desk, Transport};

const PACES: [f64; 9] = [0.02, 0.05, 0.1, 0.3, 0.5, 1.0, 2.0, 4.0, 16.0];
const GAP: f32 = 6.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bar {
    Whole,
    /// With no pin and no menu of events, for a projector.
    Brief,
}

impl Bar {
    /// In a narrower bar, the timeline gets a row of its own.
    pub fn one_row_width(self) -> f32 {
        match self {
            Self::Whole => 560.0,
            Self::Brief => 440.0,
        }
    }

    pub fn height(self, width: f32) -> f32 {
        let second_row = if width < self.one_row_width() { CONTROL_HEIGHT + GAP } else { 0.0 };
        CONTROL_HEIGHT + second_row + 2.0 * space::S + 2.0
    }
}

pub fn show(ui: &mut Ui, bar: Bar, desk: &Desk, view: &mut View, actions: &mut Vec<Action>) {
    let is_one_row = ui.available_width() >= bar.one_row_width();
    Palette::of(ui).card().inner_margin(space::S).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.horizontal(|ui| {
            buttons(ui, desk, actions);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let name = |pace: f64| format!("{pace}×");
                let clock = &desk.playback().clock;
                if let Some(index) =
                    widgets::dropdown(ui, "Speed", &name(clock.pace), &PACES.map(name))
                {
                    actions.push(Transport::SetPace(PACES[index]).into());
                }
                if bar == Bar::Whole {
                    if icon_button(ui, Icon::Pin, "Pin this run's curves").clicked() {
                        pin(desk, actions);
                    }
                    widgets::menu(&icon_button(ui, Icon::Flag, "Events"), |ui| {
                        events(ui, desk, view, actions)
                    });
                }
                if is_one_row {
                    time(ui, desk, view, actions);
                }
            });
        });
        if !is_one_row {
            let row = vec2(ui.available_width(), CONTROL_HEIGHT);
            ui.allocate_ui_with_layout(
                row,
                egui::Layout::right_to_left(egui::Align::Center),
                |ui| time(ui, desk, view, actions),
            );
        }
    });
}

fn buttons(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    if widgets::primary(ui, if desk.playback().clock.is_paused { "Play" } else { "Pause" }, 66.0)
        .clicked()
    {
        actions.push(Transport::TogglePause.into());
    }
    for (icon, name, steps) in
        [(Icon::StepBack, "One step back", -1), (Icon::StepOn, "One step on", 1)]
    {
        if icon_button(ui, icon, name).clicked() {
            actions.push(Transport::Step(steps).into());
        }
    }
    if icon_button(ui, Icon::Restart, "Restart").clicked() {
        actions.push(Transport::Restart.into());
    }
}

/// Laid out from the right. The reading has a fixed width, so that the timeline keeps still.
fn time(ui: &mut Ui, desk: &Desk, view: &View, actions: &mut Vec<Action>) {
    let (reading, _) = ui.allocate_exact_size(vec2(62.0, CONTROL_HEIGHT), egui::Sense::hover());
    timeline::show(ui, desk, view.marks, actions);
    let seconds = desk.playback().now().seconds();
    let decimals = match (desk.playback().clock.is_paused, seconds) {
        (true, ..10.0) => 3,
        (true, ..100.0) => 2,
        _ => 1,
    };
    let (font, colour) = (Type::Control.font(), Palette::of(ui).text);
    ui.painter().text(
        reading.right_center() - vec2(space::XS, 0.0),
        egui::Align2::RIGHT_CENTER,
        format!("{seconds:.decimals$} s"),
        font,
        colour,
    );
}

fn events(ui: &mut Ui, desk: &Desk, view: &mut View, actions: &mut Vec<Action>) {
    ui.set_min_width(260.0);
    if menu_item(ui, "Play to the next event", "E", false) {
        actions.push(Transport::PlayToNext(view.marks).into());
    }
    if desk.playback().boards().len() == 2
        && menu_item(ui, "Go to where A and B first differ", "D", false)
    {
        actions.push(Transport::FindFirstDifference.into());
    }
    ui.separator();
    menu_heading(ui, "Events to mark and to stop at");
    for (kind, name) in desk.document().schema().events.iter().enumerate() {
        if widgets::menu_switch(ui, name, view.marks.has(kind)) {
            view.marks.toggle(kind);
        }
    }
}

fn pin(desk: &Desk, actions: &mut Vec<Action>) {
    let recording = desk.playback().run.recording();
    let changes = recording.changes_from(&desk.lesson().experiment);
    let edit = Edit::Pin(recording.into());
    if let Ok(pinned) = edit.applied_to(desk.document(), desk.boards()) {
        actions.push(Action::Say(format!("Pin {} is the run with {changes}", pinned.pins.len())));
    }
    actions.push(edit.into());
}
