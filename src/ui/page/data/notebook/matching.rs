//! "Fit the simulation": which probe the rows are of, what may change, and what was found.

use crate::sim::{
    ConstantId,
    number::{rounded, with_unit},
};
use crate::ui::egui::{Label, Ui};
use crate::ui::page::data::free_constants;
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::{Command, Desk, Edit, NotebookEdit};

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let document = desk.document();
    let experiment = document.experiment();
    let mut view = document.notebook.view().clone();
    let [x, y] = view.axes.map(|axis| &document.notebook.columns()[axis].name);
    let probes = experiment.shown_probes();
    let chosen = view
        .probe
        .as_ref()
        .and_then(|key| experiment.probe(key).ok())
        .filter(|probe| probes.contains(probe));
    let Some(mut probe) = chosen
        .or(experiment.probe(y).ok())
        .or(document.lesson.headline)
        .or(probes.first().copied())
    else {
        ui.label(Type::Caption.quiet("The simulation plots nothing yet."));
        return;
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("{x} is the time of the run, and {y} is its"));
        let names: Vec<&str> = probes.iter().map(|probe| probe.name()).collect();
        if let Some(place) = widgets::dropdown(ui, "Probe to fit", probe.name(), &names) {
            probe = probes[place];
            view.probe = Some(experiment.key_of(probe));
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT - space::S;
        free_constants::show(ui, document, &mut view.free);
    });
    if view != *document.notebook.view() {
        actions.push(Action::Typed(Edit::Notebook(NotebookEdit::Show(view))));
    }

    let job = desk.lab().matching.as_ref();
    let outcome = job.and_then(|job| job.outcome.as_ref());
    ui.horizontal_wrapped(|ui| {
        if let Some(job) = job.filter(|_| outcome.is_none()) {
            ui.label(format!("Searching… {:.0} %", 100.0 * job.progress()));
            actions.extend(ui.button("Cancel").clicked().then(|| Command::CancelLabJobs.into()));
        } else if ui.button("Find the constants").clicked() {
            actions.push(Command::FitSimulation(probe).into());
        }
        let Some(Ok(found)) = outcome else { return };
        let is_new = |(id, value): &(ConstantId, f64)| {
            document.settings.has(*id) && document.settings[*id].a.number() != Some(*value)
        };
        if found.constants.iter().any(is_new) && ui.button("Apply them").clicked() {
            actions.push(Edit::SetNumbers(found.constants.clone()).into());
        }
    });
    match outcome {
        None => {}
        Some(Ok(found)) => {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = space::XL;
                for (id, value) in &found.constants {
                    let value =
                        with_unit(&rounded(*value, 4), &document.schema().constant(*id).unit);
                    ui.add(Label::new(Type::Heading.text(format!("{id} = {value}"))).extend());
                }
            });
            ui.label(Type::Caption.quiet(&found.summary));
        }
        Some(Err(refusal)) => _ = ui.colored_label(Palette::of(ui).bad, refusal.to_string()),
    }
}
