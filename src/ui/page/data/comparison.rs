//! The Compare view: the pinned runs, and set-ups side by side.

use super::form::{MeasureChoice, closable, number_row, parse_duration};
use crate::measure::{
    Average, Estimate, Quantity, compare,
    sweep::{Method, Row, Sweep},
};
use crate::parse::Refusal;
use crate::run::{Experiment, Side};
use crate::sim::number::{exact, rounded};
use crate::store::Store;
use crate::ui::egui::{Grid, Label, Role, ScrollArea, Ui};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::{Command, Desk, Edit, StoreCommand};
use std::collections::BTreeSet;

const TRIALS: u64 = 100;

#[derive(Default)]
pub struct Comparison {
    /// The names of the set-ups that are left out of the table.
    left_out: BTreeSet<String>,
    /// There is none before the view is first shown.
    measure: Option<MeasureChoice>,
    seconds: Option<String>,
    refusal: Option<Refusal>,
}

struct SetUp {
    name: String,
    experiment: Experiment,
}

/// The present one, the lesson's, the pinned runs and the kept presets of the same game.
fn set_ups(desk: &Desk, store: &Store) -> Vec<SetUp> {
    let document = desk.document();
    let mut all = vec![
        SetUp { name: "Now".into(), experiment: document.experiment() },
        SetUp { name: "Lesson".into(), experiment: document.lesson.experiment.clone() },
    ];
    for (number, pin) in (1..).zip(&document.pins) {
        all.push(SetUp {
            name: format!("Pin {number}"),
            experiment: pin.afresh(pin.last_settings()),
        });
    }
    for (_, preset) in store.presets() {
        if compare::check_same_game(&document.settings, &preset.document.settings).is_ok() {
            let name = format!("“{}”", preset.document.name.as_deref().unwrap_or_default());
            all.push(SetUp { name, experiment: preset.document.experiment() });
        }
    }
    all
}

impl Comparison {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, store: &Store, actions: &mut Vec<Action>) {
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.label(Type::Heading.text("Set-ups side by side"));
        let mut set_ups = set_ups(desk, store);
        ui.horizontal_wrapped(|ui| {
            for SetUp { name, .. } in &set_ups {
                let mut is_in = !self.left_out.contains(name);
                if ui.checkbox(&mut is_in, name).changed() && !self.left_out.remove(name) {
                    self.left_out.insert(name.clone());
                }
            }
        });
        ui.label(Type::Caption.quiet("A preset that you keep, under Presets, joins these."));
        set_ups.retain(|each| !self.left_out.contains(&each.name));
        Palette::of(ui).card().inner_margin(space::S).show(ui, |ui| {
            ScrollArea::horizontal()
                .auto_shrink([false, true])
                .show(ui, |ui| table(ui, &set_ups, desk, actions));
        });
        self.measuring(ui, &set_ups, desk, actions);
        ui.add_space(space::S);
        pins(ui, desk, actions);
    }

    fn measuring(
        &mut self,
        ui: &mut Ui,
        set_ups: &[SetUp],
        desk: &Desk,
        actions: &mut Vec<Action>,
    ) {
        let document = desk.document();
        let measure = self.measure.get_or_insert_with(|| {
            actions.push(StoreCommand::ReadPresets.into());
            MeasureChoice::new(document)
        });
        measure.show(ui, document);
        let usual = || exact(document.tuning.seconds.unwrap_or(document.lesson.duration.seconds()));
        let seconds = self.seconds.get_or_insert_with(usual);
        number_row(ui, "Length of a run", seconds, "s");
        if desk.compared().iter().any(|job| !job.results().is_whole()) {
            if ui.button("Cancel").clicked() {
                actions.push(Command::Compare(Vec::new()).into());
            }
        } else if ui.button(format!("Measure each on {TRIALS} seeds")).clicked() {
            let sweeps = measure.quantity(document).and_then(|quantity| {
                let method =
                    Method::of(document.measure_of(quantity), TRIALS, parse_duration(seconds)?);
                let sweep = |set_up: &SetUp| {
                    // A set-up may be of a lesson that hides what is asked for.
                    Quantity::parse(&set_up.experiment, quantity.name())
                        .map_err(|refusal| refusal.under_key(&set_up.name))?;
                    let mut sweep =
                        Sweep::new(set_up.experiment.clone(), &[], method.clone())?.on(Side::A);
                    sweep.first_seed = document.seed;
                    Ok(sweep)
                };
                set_ups.iter().map(sweep).collect()
            });
            self.refusal = sweeps.map(|sweeps| actions.push(Command::Compare(sweeps).into())).err();
        }
        if let Some(refusal) = &self.refusal {
            ui.label(Type::Caption.text(refusal.to_string()).color(Palette::of(ui).bad));
        }
    }
}

fn table(ui: &mut Ui, set_ups: &[SetUp], desk: &Desk, actions: &mut Vec<Action>) {
    let differences = compare::differences(
        &set_ups.iter().map(|each| &each.experiment.settings).collect::<Vec<_>>(),
    );
    Grid::new("set-ups").striped(true).min_row_height(22.0).spacing([space::L, 2.0]).show(
        ui,
        |ui| {
            ui.label(Type::Caption.quiet(if differences.is_empty() {
                "They do not differ"
            } else {
                "They differ in"
            }));
            for SetUp { name, .. } in set_ups {
                ui.add(Label::new(Type::Heading.text(name)).extend());
            }
            ui.end_row();
            for difference in &differences {
                ui.label(Type::Name.text(difference.id.name()));
                for cell in difference.in_brief() {
                    ui.add(Label::new(cell).extend());
                }
                ui.end_row();
            }
            measured_rows(ui, set_ups, desk);
            ui.label(Type::Caption.quiet("Put it on board"));
            for SetUp { name, experiment } in set_ups {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = space::XS;
                    for side in Side::BOTH {
                        let label = format!("Put {name} on {}", side.letter());
                        if widgets::named(ui.button(side.letter()), Role::Button, &label).clicked()
                        {
                            actions.push(Edit::PutOn(side, experiment.settings.clone()).into());
                        }
                    }
                });
            }
        },
    );
}

/// A set-up that has changed since it was measured has no figures.
fn measured_rows(ui: &mut Ui, set_ups: &[SetUp], desk: &Desk) {
    let Some(first) = desk.compared().first() else { return };
    let info = &first.sweep().gauges[0].info;
    let results_of = |set_up: &SetUp| {
        let job = desk.compared().iter().find(|job| *job.sweep().base() == set_up.experiment);
        job.map(|job| job.results())
            .filter(|results| results.is_whole())
            .map(|results| results.row(0, 0))
    };
    let rows: Vec<Option<Row>> = set_ups.iter().map(results_of).collect();
    let mut line = |heading: String, cell: &dyn Fn(&Row) -> Option<String>| {
        let cells: Vec<Option<String>> = rows.iter().map(|row| cell(row.as_ref()?)).collect();
        if cells.iter().any(Option::is_some) {
            ui.add(Label::new(Type::Control.quiet(heading)).extend());
            for cell in cells {
                ui.add(Label::new(cell.unwrap_or("-".into())).extend());
            }
            ui.end_row();
        }
    };
    line(format!("mean {}", info.id), &|row| {
        let Estimate { value, error } = row.measured.estimate(Average::Mean)?;
        Some(format!("{} ± {}", info.unit.show(value), rounded(error * info.unit.shown_as().0, 2)))
    });
    line(format!("median {}", info.id), &|row| Some(info.unit.show(row.measured.median()?)));
    let count = |count: usize| (count > 0).then(|| count.to_string());
    line("games cut short".into(), &|row| count(row.cut_short));
    line("runs with no value".into(), &|row| count(row.empty));
    line("runs that faulted".into(), &|row| count(row.faults));
}

fn pins(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    ui.label(Type::Heading.text("Pinned runs"));
    if desk.document().pins.is_empty() {
        ui.label(
            Type::Caption
                .quiet("The pin under the boards keeps a run's curves, to compare with the next."),
        );
    }
    for (place, pin) in desk.document().pins.iter().enumerate() {
        let text = format!("{}. {}", place + 1, pin.changes_from(&desk.lesson().experiment));
        if closable(ui, &text, &format!("Unpin run {}", place + 1)) {
            actions.push(Edit::Unpin(place).into());
        }
    }
}
