//! The sheet on which a lab report gets its author and its words.

use super::share;
use crate::document::handout::report;
use crate::picture::chart::Chart;
use crate::run::Job;
use crate::store::Store;
use crate::ui::egui::{ScrollArea, TextEdit, Ui};
use crate::ui::export::{self, Export};
use crate::ui::theme::{Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::{Desk, Edit};

/// Returns whether the report was saved.
pub fn show(ui: &mut Ui, desk: &Desk, store: &Store, actions: &mut Vec<Action>) -> bool {
    let mut typed = desk.document().report.clone();
    let author = TextEdit::singleline(&mut typed.author).hint_text("Your name").char_limit(200);
    let author = ui.add(author.margin(space::S).desired_width(f32::INFINITY));
    ui.ctx().accesskit_node_builder(author.id, |node| node.set_label("Your name"));
    ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0).show(ui, |ui| {
        let words = TextEdit::multiline(&mut typed.words)
            .hint_text("What did you do, what did you find, and how sure is it?");
        let words = ui.add(
            words.char_limit(50_000).desired_rows(9).desired_width(f32::INFINITY).margin(space::S),
        );
        ui.ctx().accesskit_node_builder(words.id, |node| node.set_label("Your words"));
    });
    if typed != desk.document().report {
        actions.push(Edit::TypeReport(typed).into());
    }
    ui.label(Type::Caption.quiet("The page also has your table, plots, fit and set-up, and a link that brings it all back. Open it in a browser to print it."));
    let is_ready = desk.lab().analysis.is_done();
    let save = |ui: &mut Ui| {
        widgets::primary(ui, if is_ready { "Save the report…" } else { "Fitting…" }, 0.0)
    };
    if !ui.add_enabled_ui(is_ready, save).inner.clicked() {
        return false;
    }
    let page = report(
        &desk.preset(false),
        desk.boards(),
        &desk.lab().analysis,
        &charts(desk),
        &share::address(store),
    );
    actions.push(Action::Export(Export::page(export::stem(desk, "report"), page)));
    true
}

/// The notebook's own, and the plots that its rows are drawn over.
fn charts(desk: &Desk) -> Vec<Chart> {
    let lab = desk.lab();
    let mut charts = Vec::from(lab.charts());
    if let Some(Ok(found)) = lab.matching.as_ref().and_then(|job| job.outcome.as_ref()) {
        let constants: Vec<String> =
            found.constants.iter().map(|(id, value)| format!("{id} = {value}")).collect();
        charts[0].notes.push(format!(
            "The simulation has {}. {}",
            constants.join(", "),
            found.summary
        ));
    }
    charts.retain(|chart| !chart.series.is_empty());
    for plot in desk.plots() {
        let Some(measured) = lab.measured_over(plot, desk.document()) else { continue };
        let chart = match plot.plan() {
            None => Some(plot.chart(&desk.playback().run)),
            Some(_) => desk.sweeps().of(plot).map(|sweep| plot.sweep_chart(sweep.job.results())),
        };
        if let Some(mut chart) = chart {
            chart.add_measured(measured, plot.has_window());
            charts.push(chart);
        }
    }
    charts
}
