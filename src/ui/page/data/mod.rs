//! The Data tab, and its first view: adding plots, and export.

mod comparison;
mod form;
mod free_constants;
mod notebook;
mod plot_form;
pub mod tuning;

pub use comparison::Comparison;
pub use notebook::NotebookPanel;

use crate::parse::Refusal;
use crate::store::Store;
use crate::ui::egui::Ui;
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets;
use crate::ui::{Action, export, view::View};
use crate::workspace::{Desk, Edit};
use form::closable;
use plot_form::PlotForm;

#[derive(Default)]
pub struct DataPanel {
    form: Option<PlotForm>,
    refusal: Option<Refusal>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DataView {
    Plots,
    Tune,
    Compare,
    Notebook,
}

impl DataView {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Plots, "Plot"),
        (Self::Tune, "Tune"),
        (Self::Compare, "Compare"),
        (Self::Notebook, "Notebook"),
    ];
}

impl DataPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        view: &View,
        store: &Store,
        actions: &mut Vec<Action>,
    ) {
        ui.spacing_mut().item_spacing.y = 6.0;
        self.add_a_plot(ui, desk, actions);
        for plot in &desk.document().plots {
            let mut text = plot.title.clone();
            if let Some(plan) = plot.plan() {
                text += "\n";
                for variation in plan.form.variations() {
                    text += &format!("{}, ", variation.to_text(desk.document().schema()));
                }
                text += &format!("{} × {} s", plan.trials, plan.duration.seconds());
            }
            if closable(ui, &text, &format!("Remove {}", plot.title)) {
                actions.push(Edit::RemovePlot(plot.clone()).into());
            }
        }

        ui.add_space(space::S);
        widgets::menu(&widgets::menu_button(ui, "Export the run", "Export the run", true), |ui| {
            export::run_menu(ui, desk, view, store, actions)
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
