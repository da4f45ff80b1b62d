//! What the notebook plots, the curve that is fitted to it, and the result.

use crate::document::TextBox;
use crate::measure::{
    fit::{Fit, Shape},
    notebook::{Notebook, View},
};
use crate::ui::egui::{Label, Ui};
use crate::ui::page::data::form::entry;
use crate::ui::theme::{Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::{Desk, Edit, NotebookEdit};

const NO_FIT: &str = "nothing";

pub fn show(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let notebook = &desk.document().notebook;
    let analysis = &desk.lab().analysis;
    let mut view = notebook.view().clone();
    ui.horizontal_wrapped(|ui| choices(ui, notebook, &mut view));
    if view != *notebook.view() {
        return actions.push(NotebookEdit::Show(view).into());
    }
    let Some(mut equation) = analysis.equation() else { return };

    let has_failed = matches!(analysis.fit(), Some(Err(_))) && analysis.model().is_some();
    let shows_starts = matches!(view.fit, Some(Shape::Typed(_)))
        || !view.starts.is_empty()
        || has_failed && view.fit != Some(Shape::LINE);
    if entry(
        ui,
        ui.scope_id().with("model"),
        "Model",
        "y = a * x + b",
        &mut equation,
        f32::INFINITY,
    )
    .changed()
    {
        view.fit = Some(Shape::Typed(equation));
    }
    if shows_starts {
        let hint = "Values to start from, if it needs them: a = 1; b = 0.5";
        entry(
            ui,
            ui.scope_id().with("starts"),
            "Starting values",
            hint,
            &mut view.starts,
            f32::INFINITY,
        );
    }
    if view != *notebook.view() {
        actions.push(NotebookEdit::TypeIntoView(view).into());
    }
    match analysis.fit() {
        None => _ = ui.label(Type::Control.quiet("Fitting…")),
        Some(Err(refusal)) => _ = ui.label(Type::Control.quiet(refusal.to_string())),
        Some(Ok(fit)) => found(ui, fit, desk, actions),
    }
}

fn choices(ui: &mut Ui, notebook: &Notebook, view: &mut View) {
    let names = notebook.names();
    for (label, name, axis) in [("Plot", "Column along y", 1), ("against", "Column along x", 0)] {
        ui.label(label);
        view.axes[axis] =
            widgets::dropdown(ui, name, names[view.axes[axis]], &names).unwrap_or(view.axes[axis]);
    }
    ui.label("and fit");
    let curves: Vec<&str> = [NO_FIT].into_iter().chain(Shape::usual_names()).collect();
    if let Some(place) = widgets::dropdown(
        ui,
        "Curve to fit",
        view.fit.as_ref().map_or(NO_FIT, Shape::name),
        &curves,
    ) {
        view.fit = place.checked_sub(1).map(Shape::Usual);
        view.starts.clear();
    }
    let others: Vec<usize> = (0..names.len())
        .filter(|place| !view.axes.contains(place) || view.errors == Some(*place))
        .collect();
    if others.is_empty() {
        return;
    }
    widgets::menu(&widgets::menu_button(ui, "More", "More to plot", true), |ui| {
        widgets::menu_heading(ui, "Uncertainties, which give error bars and weigh the rows");
        for place in &others {
            if widgets::menu_switch(
                ui,
                &format!("± {}", names[*place]),
                view.errors == Some(*place),
            ) {
                view.errors = Some(*place).filter(|_| view.errors != Some(*place));
            }
        }
        widgets::menu_heading(ui, "Further series");
        for place in &others {
            let is_plotted = view.also.contains(place);
            if widgets::menu_switch(ui, &format!("Also plot {}", names[*place]), is_plotted) {
                view.also.retain(|each| each != place);
                view.also.extend((!is_plotted).then_some(*place));
            }
        }
    });
}

fn found(ui: &mut Ui, fit: &Fit, desk: &Desk, actions: &mut Vec<Action>) {
    let document = desk.document();
    let analysis = &desk.lab().analysis;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = (space::XL, 2.0).into();
        ui.spacing_mut().interact_size.y = 0.0;
        for parameter in &fit.parameters {
            ui.add(Label::new(parameter.to_string()).extend());
        }
    });
    ui.label(
        Type::Caption
            .quiet(fit.scatter_in_words(analysis.model().map_or("", |model| &model.y.unit))),
    );
    ui.horizontal_wrapped(|ui| {
        let id = ui.scope_id().with("result");
        let hint = format!("A result, such as 1 / {}", fit.parameters[0].name);
        let typed = widgets::live_text(ui, id, document.typed(TextBox::Result), |ui, text| {
            entry(ui, id, "Result", &hint, text, 250.0)
        });
        if let Some(text) = typed {
            actions.push(Edit::Type(TextBox::Result, text).into());
        }
        // The last good formula's value would pass for that of the one in the box.
        match document.mistake_in(TextBox::Result).map(Err).or_else(|| analysis.result()) {
            None => {}
            Some(Ok(result)) => _ = ui.label(Type::Heading.text(result.to_string())),
            Some(Err(refusal)) => _ = ui.colored_label(Palette::of(ui).bad, refusal.to_string()),
        }
    });
}
