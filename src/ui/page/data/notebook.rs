//! The notebook, in the Data tab: its table, its fit, and the check of a hidden constant.

use super::form::entry;
use crate::document::TextBox;
use crate::measure::notebook::{B_PREFIX, Column, Notebook};
use crate::parse::Refusal;
use crate::picture::{chart::Bounds, svg};
use crate::sim::number::{self, titled};
use crate::ui::Action;
use crate::ui::egui::{self, Align, Key, Label, Layout, Response, ScrollArea, Ui, vec2};
use crate::ui::export::{self, Data};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::workspace::{Desk, Edit, NotebookEdit};

const CELL: egui::Vec2 = vec2(128.0, 25.0);
const ROWS_SHOWN: f32 = 6.0;

#[derive(Default)]
pub struct NotebookPanel {
    refusal: Option<Refusal>,
    new_column: String,
}

fn is_entered(response: &Response) -> bool {
    response.lost_focus() && response.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Its contents are laid out from the right.
fn cell<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (rect, _) = ui.allocate_exact_size(CELL, egui::Sense::hover());
    contents(&mut ui.new_child(
        egui::UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)),
    ))
}

impl NotebookPanel {
    /// `zoomed` is the part of its plot that is on show.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        zoomed: Option<Bounds>,
        actions: &mut Vec<Action>,
    ) {
        let notebook = &desk.document().notebook;
        let mut edits = Vec::new();
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, "Record a row", 0.0).clicked() {
                edits.push(NotebookEdit::Record);
            }
            if ui.button("Type a row").clicked() {
                edits.push(NotebookEdit::AddRow);
            }
            widgets::menu(&widgets::menu_button(ui, "Export", "Export the notebook", true), |ui| {
                let picture = || svg::chart(&notebook.charts()[0], zoomed);
                export::menu(
                    ui,
                    desk,
                    "notebook",
                    || Data::Rows(notebook.table()),
                    picture,
                    actions,
                );
            });
        });
        Palette::of(ui).card().inner_margin(space::XS).show(ui, |ui| {
            ScrollArea::horizontal()
                .auto_shrink([false, true])
                .show(ui, |ui| table(ui, notebook, &mut edits));
        });
        ui.horizontal_wrapped(|ui| {
            edits.extend(self.new_column(ui, desk).map(NotebookEdit::AddColumn))
        });
        if !notebook.columns().is_empty() {
            edits.extend(axes(ui, notebook));
            fit(ui, desk, actions);
        }
        answer(ui, desk, actions);

        let has_edits = !edits.is_empty();
        for edit in edits {
            let adds_the_typed_column =
                matches!(&edit, NotebookEdit::AddColumn(text) if *text == self.new_column);
            self.refusal = Action::queue_if_allowed(Edit::Notebook(edit), desk, actions).err();
            if adds_the_typed_column && self.refusal.is_none() {
                self.new_column.clear();
            }
        }
        // Last, so that no control moves when it comes or goes.
        if let Some(refusal) = &self.refusal {
            let message = ui.colored_label(Palette::of(ui).bad, refusal.to_string());
            if has_edits {
                message.scroll_to_me(None);
            }
        }
    }

    /// Returns the text of a column that is to be added.
    fn new_column(&mut self, ui: &mut Ui, desk: &Desk) -> Option<String> {
        let experiment = desk.document().experiment();
        let mut keys: Vec<String> = experiment
            .shown_probes()
            .into_iter()
            .map(|id| Column::name_to_offer(id, &experiment))
            .collect();
        let numbers =
            experiment.shown_constants().filter(|id| experiment.schema().constant(*id).is_number());
        keys.extend(numbers.map(|id| id.to_string()));
        let prefixes = &["", B_PREFIX][..experiment.sides().len()];
        let options: Vec<String> = keys
            .iter()
            .flat_map(|key| prefixes.iter().map(move |prefix| format!("{prefix}{key}")))
            .collect();
        let chosen = widgets::dropdown(ui, "Add a reading", "Add a reading", &options);

        let hint = match desk.document().notebook.names().first() {
            Some(name) => format!("or a formula, such as {name}^2"),
            None => "or a name, to type its values".into(),
        };
        let width = (ui.available_width() - 70.0).clamp(150.0, 260.0);
        let response = entry(
            ui,
            ui.scope_id().with("column"),
            "New column",
            &hint,
            &mut self.new_column,
            width,
        );
        let is_sent = ui.button("Add").clicked() || is_entered(&response);
        let typed =
            (is_sent && !self.new_column.trim().is_empty()).then(|| self.new_column.clone());
        chosen.map(|place| options[place].clone()).or(typed)
    }
}

fn table(ui: &mut Ui, notebook: &Notebook, edits: &mut Vec<NotebookEdit>) {
    let muted = Palette::of(ui).muted;
    ui.spacing_mut().item_spacing = vec2(space::XS, 1.0);
    ui.spacing_mut().interact_size.y = CELL.y;
    ui.horizontal(|ui| {
        for (index, column) in notebook.columns().iter().enumerate() {
            cell(ui, |ui| {
                let name = format!("Remove the column {}", column.name);
                if widgets::small_icon_button(ui, Icon::Close, muted, &name).clicked() {
                    edits.push(NotebookEdit::RemoveColumn(index));
                }
                let heading = Type::Caption.text(titled(&column.name, &column.unit));
                ui.add(Label::new(heading).truncate()).on_hover_text(&column.text);
            });
        }
    });
    if notebook.rows().is_empty() {
        ui.label(
            Type::Caption
                .quiet("  No rows yet. Set a constant, wait for a reading, and record it."),
        );
        return;
    }
    let height = ROWS_SHOWN * (CELL.y + 1.0);
    let rows =
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).stick_to_bottom(true);
    rows.show_rows(ui, CELL.y, notebook.rows().len(), |ui, shown| {
        for index in shown {
            ui.push_id(index, |ui| ui.horizontal(|ui| row(ui, notebook, index, edits)));
        }
    });
}

fn row(ui: &mut Ui, notebook: &Notebook, row: usize, edits: &mut Vec<NotebookEdit>) {
    for (index, (column, value)) in notebook.columns().iter().zip(&notebook.rows()[row]).enumerate()
    {
        let shown = value.map(|value| number::rounded(value, 6)).unwrap_or_default();
        cell(ui, |ui| {
            ui.add_space(space::XL);
            let name = format!("{} in row {}", column.name, row + 1);
            if column.is_formula() {
                ui.label(shown);
            } else if let Some(text) = widgets::value_field(ui, &name, &shown, "") {
                edits.push(NotebookEdit::TypeCell { row, column: index, text });
            }
        });
    }
    let name = format!("Remove row {}", row + 1);
    if widgets::small_icon_button(ui, Icon::Close, Palette::of(ui).muted, &name).clicked() {
        edits.push(NotebookEdit::RemoveRow(row));
    }
}

fn axes(ui: &mut Ui, notebook: &Notebook) -> Option<NotebookEdit> {
    let names = notebook.names();
    let mut axes = notebook.axes;
    let mut has_fit = notebook.has_fit;
    ui.horizontal_wrapped(|ui| {
        for (label, name, axis) in [("Plot", "Column along y", 1), ("against", "Column along x", 0)]
        {
            ui.label(label);
            axes[axis] =
                widgets::dropdown(ui, name, names[axes[axis]], &names).unwrap_or(axes[axis]);
        }
        ui.checkbox(&mut has_fit, "Fit a line");
    });
    (axes != notebook.axes || has_fit != notebook.has_fit)
        .then_some(NotebookEdit::Plot { axes, has_fit })
}

fn fit(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let document = desk.document();
    let fit = match document.notebook.fit() {
        None => return,
        Some(Ok(fit)) => fit,
        Some(Err(refusal)) => {
            ui.label(Type::Control.quiet(refusal.to_string()));
            return;
        }
    };
    ui.label(format!("slope = {}     intercept = {}", fit.slope, fit.intercept));
    ui.horizontal_wrapped(|ui| {
        let id = ui.scope_id().with("result");
        let typed = widgets::live_text(ui, id, document.typed(TextBox::Result), |ui, text| {
            entry(ui, id, "Result", "A result, such as 1 / slope", text, 200.0)
        });
        if let Some(text) = typed {
            actions.push(Edit::Type(TextBox::Result, text).into());
        }
        // The last good formula's value would pass for that of the one in the box.
        if let Some(refusal) = document.mistake_in(TextBox::Result) {
            ui.colored_label(Palette::of(ui).bad, refusal.to_string());
        } else if let Some((name, estimate)) = document.notebook.result(&fit) {
            ui.label(Type::Heading.text(format!("{name} = {estimate}")));
        }
    });
}

fn answer(ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
    let document = desk.document();
    let Some(hidden) = &document.lesson.experiment.hidden else { return };
    let constant = document.lesson.schema().constant(hidden.constant);
    let palette = Palette::of(ui);
    ui.horizontal_wrapped(|ui| {
        ui.set_min_height(CONTROL_HEIGHT);
        ui.label(titled(&format!("Your value for {}", constant.id), &constant.unit));
        let mut text = document.answers.unknown.clone();
        let response = entry(ui, ui.scope_id().with("answer"), "Your answer", "", &mut text, 80.0);
        if response.changed() {
            actions.push(Edit::TypeAnswer(text).into());
        }
        if widgets::primary(ui, "Check", 0.0).clicked() || is_entered(&response) {
            actions.push(Edit::CheckAnswer.into());
        }
        let within = format!("within {} %", number::rounded(hidden.tolerance * 100.0, 3));
        match document.verdict_on_unknown() {
            None => {}
            Some(Ok(true)) => _ = ui.colored_label(palette.good, format!("✓ Right, {within}")),
            Some(Ok(false)) => _ = ui.colored_label(palette.bad, format!("Not {within} yet")),
            Some(Err(refusal)) => _ = ui.colored_label(palette.bad, refusal.to_string()),
        }
    });
}
