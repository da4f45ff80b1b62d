//! The constants that a search may change, each with a tick and a range.

use super::form::range_row;
use crate::document::Document;
use crate::sim::{Constant, ConstantId, constant::same_name, number::exact};
use crate::ui::egui::Ui;
use crate::ui::theme::Type;

/// Each of `free` is `NAME=FROM:TO`, as it was typed.
pub fn show(ui: &mut Ui, document: &Document, free: &mut Vec<String>) {
    let mut offered = document.used_constants();
    offered
        .extend(document.experiment().shown_constants().filter(|id| place_of(*id, free).is_some()));
    for (place, id) in offered.iter().enumerate() {
        let constant = document.schema().constant(*id);
        let is_the_player = ConstantId::PILOT_SLIPS.contains(id) && place_of(*id, free).is_none();
        if constant.is_number()
            && !constant.is_personal
            && !is_the_player
            && !offered[..place].contains(id)
        {
            ui.push_id(id.name(), |ui| free_constant(ui, &constant, free));
        }
    }
    // A slider that has left its script has no tick by which to take it out.
    let is_there = |text: &String| document.settings.constants().any(|(id, _)| is_of(id, text));
    if !free.iter().all(is_there) && ui.button("Drop the sliders that are gone").clicked() {
        free.retain(is_there);
    }
}

fn is_of(id: ConstantId, free: &str) -> bool {
    same_name(free.split('=').next().unwrap_or_default(), id.name())
}

fn place_of(id: ConstantId, free: &[String]) -> Option<usize> {
    free.iter().position(|free| is_of(id, free))
}

fn free_constant(ui: &mut Ui, constant: &Constant, free: &mut Vec<String>) {
    let place = place_of(constant.id, free);
    let typed = place.and_then(|place| free[place].split_once('=')?.1.split_once(':'));
    let of_the_slider = || constant.slider_ends().unwrap_or_default().map(exact);
    let [mut from, mut to] =
        typed.map_or_else(of_the_slider, |(from, to)| [from.into(), to.into()]);

    let mut is_free = place.is_some();
    let mut is_changed = false;
    let mut controls = |ui: &mut Ui| {
        is_changed = ui.checkbox(&mut is_free, Type::Name.text(constant.id.name())).changed();
        if is_free {
            is_changed |= range_row(ui, constant.id.name(), [&mut from, &mut to], &constant.unit);
        }
    };
    // The range stands beside the name where there is room.
    if ui.available_width() > 400.0 {
        ui.set_max_width(400.0);
        ui.horizontal(controls);
    } else {
        controls(ui);
    }
    let text = format!("{}={from}:{to}", constant.id);
    match place {
        _ if !is_changed => {}
        Some(place) if is_free => free[place] = text,
        Some(place) => _ = free.remove(place),
        None => free.push(text),
    }
}
