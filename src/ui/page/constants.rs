//! The constants' column: the lesson's few first, and the game's others folded below.

use super::constant_row::Row;
use crate::lab::{Experiment, Refusal, Side};
use crate::sim::Rule;
use crate::ui::bench::Bench;
use crate::ui::egui::{Button, FocusDirection, Ui};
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
    /// One that has been searched for, until it has the focus.
    pub wanted: Option<usize>,
    /// For which constant the last thing typed was refused, and why.
    error: Option<(usize, String)>,
    seed_error: Option<Refusal>,
}

impl Constants {
    /// Only the lesson's own, side by side where there is room.
    pub fn show_few(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let across = ((ui.available_width() / 270.0) as usize).max(1);
        for indices in bench.offered.constants(&bench.lesson.sliders).chunks(across) {
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.x = space::XL;
                ui.columns(across, |columns| {
                    for (ui, index) in columns.iter_mut().zip(indices) {
                        ui.vertical(|ui| self.row(ui, bench, *index, None));
                    }
                });
            });
        }
    }

    fn row(&mut self, ui: &mut Ui, bench: &mut Bench, index: usize, held: Option<Brush>) {
        let is_wanted = self.wanted == Some(index);
        if is_wanted {
            // With nothing focused, the next control to be laid out takes the focus.
            ui.memory_mut(|memory| {
                memory.stop_text_input();
                memory.move_focus(FocusDirection::Next);
            });
        }
        let lesson = &bench.lesson.experiment;
        let error =
            self.error.as_ref().filter(|(on, _)| *on == index).map(|(_, error)| error.as_str());
        let row = Row {
            constant: &lesson.game.settable[index],
            setting: &bench.player.settings()[index],
            in_lesson: &lesson.settings[index],
            error,
            replaced_on: replaced_on(bench, index),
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
        if is_wanted {
            ui.ctx().request_repaint();
            self.wanted.take_if(|_| ui.memory(|memory| memory.focused().is_some()));
        }
        self.brush = self.brush.or(character.map(|character| Brush { constant: index, character }));
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &mut Bench, actions: &mut Vec<Action>) {
        let lesson = bench.lesson.clone();
        let game = lesson.experiment.game;
        // A brush lasts only while its palette can be seen, to put it down again.
        let held = self.brush.take();
        bench
            .offered
            .constants(&lesson.sliders)
            .into_iter()
            .for_each(|index| self.row(ui, bench, index, held));
        if bench.offered.0.is_some() {
            ui.label(Type::Caption.quiet("Whoever made this preset chose its controls."));
            if ui.button("Show all controls").clicked() {
                bench.offer_everything();
            }
            return;
        }

        let others: Vec<usize> = lesson
            .experiment
            .shown_constants()
            .filter(|index| !lesson.sliders.contains(index))
            .collect();
        let changed = others.iter().filter(|index| {
            bench.player.settings()[**index] != lesson.experiment.settings[**index]
        });
        let is_reseeded = bench.player.run.experiment().seed != lesson.experiment.seed
            && lesson.experiment.hidden.is_none();
        let changed = changed.count() + usize::from(is_reseeded);
        ui.spacing_mut().item_spacing.y = space::XS;
        if self.wanted.is_some_and(|index| others.contains(&index)) {
            widgets::unfold(ui, "All constants");
        }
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
                    group.iter().for_each(|index| self.row(ui, bench, *index, held));
                }
                seed(ui, bench, &mut self.seed_error);
            },
        );
        widgets::fold(ui, "Overlays", "", |ui| overlays(ui, bench));

        ui.add_space(space::XS);
        let is_changed = is_reseeded
            || bench.player.settings() != lesson.experiment.settings
            || bench.name.is_some()
            || !bench.drafts().is_empty();
        if ui.add_enabled(is_changed, Button::new("Reset to lesson")).clicked() {
            self.error = None;
            actions.push(Action::Open(bench.with(lesson.experiment.clone()).into()));
        }
    }
}

fn replaced_on(bench: &Bench, constant: usize) -> Vec<&'static str> {
    let game = bench.lesson.experiment.game;
    let is_chosen_by = |rule: &Rule| {
        rule.built_in
            .iter()
            .any(|each| each.when.is_some_and(|(name, _)| name == game.settable[constant].name))
    };
    let scripts =
        || game.about.rules.iter().zip(&bench.player.settings()[game.script_setting(0)..]);
    let sides = bench.player.boards().iter().map(|board| board.side);
    sides
        .filter(|side| {
            scripts()
                .any(|(rule, script)| !script.on(*side).text().is_empty() && is_chosen_by(rule))
        })
        .map(Side::letter)
        .collect()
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
    // The others could give a hidden constant away.
    let lesson = bench.lesson.clone();
    let is_offered =
        |name: &str| lesson.experiment.hidden.is_none() || lesson.overlays.contains(name);
    for overlay in
        lesson.experiment.game.about.overlays.iter().filter(|overlay| is_offered(overlay.name))
    {
        let mut is_on = bench.overlays.contains(overlay.name);
        if ui.checkbox(&mut is_on, overlay.title).changed() && !bench.overlays.remove(overlay.name)
        {
            bench.overlays.insert(overlay.name);
        }
    }
}
