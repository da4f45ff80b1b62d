//! The Data tab: adding plots, pinned runs and export.

mod notebook;
mod plot_form;

pub use notebook::NotebookPanel;

use super::plots::Plots;
use crate::measure::plot::{PlotSource, SweepPlan};
use crate::parse::Refusal;
use crate::ui::egui::{Label, Ui};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::ui::{Action, export, view::View};
use crate::workspace::{Desk, Edit};
use plot_form::PlotForm;

#[derive(Default)]
pub struct DataPanel {
    form: Option<PlotForm>,
    refusal: Option<Refusal>,
}

/// A line that can be closed. Returns whether it was.
fn closable(ui: &mut Ui, text: &str, name: &str) -> bool {
    let close =
        |ui: &mut Ui| widgets::small_icon_button(ui, Icon::Close, Palette::of(ui).muted, name);
    widgets::row(24.0).show(ui, |ui| ui.add(Label::new(text).wrap()), close).1.clicked()
}

impl DataPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        view: &View,
        plots: &mut Plots,
        actions: &mut Vec<Action>,
    ) {
        ui.spacing_mut().item_spacing.y = 6.0;
        self.add_a_plot(ui, desk, actions);
        for plot in &desk.document().plots {
            let text = match &plot.source {
                PlotSource::Run { .. } => plot.title.clone(),
                PlotSource::Sweep(SweepPlan { variation, trials, duration, .. }) => {
                    let variation = variation.to_text(desk.document().schema());
                    format!("{}\n{variation}, {trials} × {} s", plot.title, duration.seconds())
                }
            };
            if closable(ui, &text, &format!("Remove {}", plot.title)) {
                actions.push(Edit::RemovePlot(plot.clone()).into());
            }
        }

        ui.add_space(space::S);
        ui.label(Type::Heading.text("Pinned runs"));
        if plots.pins.is_empty() {
            ui.label(
                Type::Caption.quiet(
                    "The pin under the boards keeps a run's curves, to compare with the next.",
                ),
            );
        }
        let closed = (1..).zip(&plots.pins).filter(|(pin, text)| {
            closable(ui, &format!("{pin}. {text}"), &format!("Unpin run {pin}"))
        });
        if let Some(pin) = closed.map(|(pin, _)| pin).last() {
            plots.unpin(pin - 1);
        }

        ui.add_space(space::S);
        widgets::menu(&widgets::menu_button(ui, "Export the run", "Export the run", true), |ui| {
            export::run_menu(ui, desk, view, actions)
        });
        ui.label(
            Type::Caption.quiet("Each plot has its own export, under the dots in its corner."),
        );
    }

    fn add_a_plot(&mut self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
        self.form = self
            .form
            .take()
            .filter(|form| form.fits(desk.document()))
            .or_else(|| PlotForm::new(desk.document()));
        let Some(form) = &mut self.form else { return };
        ui.label(Type::Heading.text("Add a plot"));
        form.show(ui, desk.document());
        if widgets::primary(ui, "Add the plot", 0.0).clicked() {
            self.refusal = match form.plot(desk.document()) {
                Ok(plot) => Action::queue_if_allowed(Edit::AddPlot(plot), desk, actions).err(),
                Err(refusal) => Some(refusal),
            };
        }
        if let Some(refusal) = &self.refusal {
            ui.label(Type::Caption.text(refusal.to_string()).color(Palette::of(ui).bad));
        }
    }
}
