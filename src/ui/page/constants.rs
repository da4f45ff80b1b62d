//! The constants' column: the lesson's few first, and the game's others folded below.

use super::constant_row::Row;
use crate::lab::{Experiment, Refusal};
use crate::lesson::Opened;
use crate::ui::bench::Bench;
use crate::ui::egui::{Button, Ui};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::{Action, widgets};

/// What a click on the board writes into a text constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub constant: usize,
    pub character: char,
}

#[derive(Default)]
pub struct Constants {
    pub brush: Option<Brush>,
    /// For which constant the last thing typed was refused, and why.
    error: Option<(usize, String)>,
    seed_error: Option<Refusal>,
}

impl Constants {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Bench, actions: &mut Vec<Action>) {
        let lesson = bench.lesson.clone();
        let game = lesson.experiment.game;
        // A brush lasts only while its palette can be seen, to put it down again.
        let held = self.brush.take();
        let mut row = |ui: &mut Ui, bench: &mut Bench, index: usize| {
            let error =
                self.error.as_ref().filter(|(on, _)| *on == index).map(|(_, error)| error.as_str());
            let row = Row {
                constant: &game.settable[index],
                setting: &bench.player.settings()[index],
                in_lesson: &lesson.experiment.settings[index],
                error,
            };
            let mut character =
                held.filter(|brush| brush.constant == index).map(|brush| brush.character);
            match ui.push_id(index, |ui| row.show(ui, &mut character)).inner {
                Some(Ok(setting)) => {
                    self.error = None;
                    bench.set(index, setting);
                }
                Some(Err(error)) => self.error = Some((index, error.to_string())),
                None => {}
            }
            self.brush =
                self.brush.or(character.map(|character| Brush { constant: index, character }));
        };

        lesson.sliders.iter().for_each(|index| row(ui, bench, *index));

        let others: Vec<usize> =
            (0..game.constants().len()).filter(|index| !lesson.sliders.contains(index)).collect();
        let changed = others.iter().filter(|index| {
            bench.player.settings()[**index] != lesson.experiment.settings[**index]
        });
        let changed = changed.count()
            + usize::from(bench.player.run.experiment().seed != lesson.experiment.seed);
        ui.spacing_mut().item_spacing.y = space::XS;
        widgets::fold(
            ui,
            "All constants",
            &if changed > 0 { format!("{changed} changed") } else { String::new() },
            |ui| {
                ui.spacing_mut().item_spacing.y = space::S;
                for group in
                    others.chunk_by(|a, b| game.settable[*a].group == game.settable[*b].group)
                {
                    ui.label(Type::Caption.quiet(game.settable[group[0]].group.to_uppercase()));
                    group.iter().for_each(|index| row(ui, bench, *index));
                }
                seed(ui, bench, &mut self.seed_error);
            },
        );
        widgets::fold(ui, "Overlays", "", |ui| overlays(ui, bench));

        ui.add_space(space::XS);
        if ui.add_enabled(!bench.work().is_untouched(), Button::new("Reset to lesson")).clicked() {
            self.error = None;
            actions.push(Action::Open(Opened::lesson(lesson.clone()).into()));
        }
    }
}

fn seed(ui: &mut Ui, bench: &mut Bench, error: &mut Option<Refusal>) {
    let shown = bench.player.run.experiment().seed.to_string();
    let (_, typed) = widgets::sides(
        ui,
        26.0,
        |ui| ui.label(Type::Name.text("seed")),
        |ui| widgets::value_field(ui, "seed", &shown, ""),
    );
    if let Some(seed) = typed.as_deref().map(Experiment::parse_seed) {
        *error = seed
            .map(|seed| bench.open(bench.with(Experiment { seed, ..bench.player.as_it_stands() })))
            .err();
    }
    ui.label(match error {
        Some(refusal) => Type::Caption.text(&refusal.0).color(Palette::of(ui).bad),
        None => Type::Caption.quiet("Each seed gives a different run"),
    });
}

fn overlays(ui: &mut Ui, bench: &mut Bench) {
    ui.spacing_mut().interact_size.y = 24.0;
    for overlay in bench.lesson.experiment.game.about.overlays {
        let mut is_on = bench.overlays.contains(overlay.name);
        if ui.checkbox(&mut is_on, overlay.title).changed() && !bench.overlays.remove(overlay.name)
        {
            bench.overlays.insert(overlay.name);
        }
    }
}
