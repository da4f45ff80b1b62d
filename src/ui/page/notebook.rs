//! The notebook, in the Data tab: its table, its fit, and the check of a hidden constant.

use crate::lab::{
    Refusal,
    chart::titled,
    notebook::{B_PREFIX, Notebook},
    svg,
};
use crate::sim::{constant::Kind, number};
use crate::ui::egui::{self, Align, Key, Label, Layout, ScrollArea, TextEdit, Ui, vec2};
use crate::ui::export::{self, Data};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::ui::{Action, bench::Bench};

const CELL: egui::Vec2 = vec2(128.0, 25.0);
const ROWS_SHOWN: f32 = 6.0;

#[derive(Default)]
pub struct NotebookPanel {
    error: Option<Refusal>,
    new_column: String,
    /// The result's formula, while it is being typed or is refused.
    result: Option<String>,
    answer: String,
    is_right: Option<bool>,
}

/// A one-line box. Returns whether Enter was pressed in it.
fn entry(ui: &mut Ui, name: &str, hint: &str, text: &mut String, width: f32) -> bool {
    let response = ui.add(
        TextEdit::singleline(text)
            .hint_text(hint.to_owned())
            .margin(vec2(space::S, 6.0))
            .desired_width(width),
    );
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// Its contents are laid out from the right.
fn cell<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (rect, _) = ui.allocate_exact_size(CELL, egui::Sense::hover());
    contents(&mut ui.new_child(
        egui::UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)),
    ))
}

impl NotebookPanel {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Bench, actions: &mut Vec<Action>) {
        let error_before = self.error.clone();
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, "Record a row", 0.0).clicked() {
                let boards = bench.player.boards().to_vec();
                self.apply(bench, |notebook| notebook.record(&boards));
            }
            if ui.button("Type a row").clicked() {
                self.apply(bench, Notebook::add_empty_row);
            }
            widgets::menu(&widgets::menu_button(ui, "Export", "Export the notebook", true), |ui| {
                let notebook = bench.notebook();
                export::menu(
                    ui,
                    bench,
                    "notebook",
                    || Data::Rows(notebook.table()),
                    || svg::chart(&notebook.charts()[0]),
                    actions,
                );
            });
        });
        Palette::of(ui).card().inner_margin(space::XS).show(ui, |ui| {
            ScrollArea::horizontal()
                .auto_shrink([false, true])
                .show(ui, |ui| self.table(ui, bench));
        });
        ui.horizontal_wrapped(|ui| self.add_column(ui, bench));
        if !bench.notebook().columns().is_empty() {
            self.fit(ui, bench);
        }
        self.check_answer(ui, bench);
        // Last, so that no control moves when it comes or goes.
        if let Some(refusal) = &self.error {
            let message = ui.colored_label(Palette::of(ui).bad, &refusal.0);
            if self.error != error_before {
                message.scroll_to_me(None);
            }
        }
    }

    /// Returns whether the change was made.
    fn apply(
        &mut self,
        bench: &mut Bench,
        change: impl FnOnce(&mut Notebook) -> Result<(), Refusal>,
    ) -> bool {
        self.error = bench.change_notebook(change).err();
        self.error.is_none()
    }

    fn table(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let (notebook, muted) = (bench.notebook().clone(), Palette::of(ui).muted);
        ui.spacing_mut().item_spacing = vec2(space::XS, 1.0);
        ui.spacing_mut().interact_size.y = CELL.y;
        ui.horizontal(|ui| {
            for (index, column) in notebook.columns().iter().enumerate() {
                cell(ui, |ui| {
                    if widgets::small_icon_button(
                        ui,
                        Icon::Close,
                        muted,
                        &format!("Remove the column {}", column.name),
                    )
                    .clicked()
                    {
                        self.apply(bench, |notebook| notebook.remove_column(index));
                    }
                    ui.add(
                        Label::new(Type::Caption.text(titled(&column.name, column.unit)))
                            .truncate(),
                    )
                    .on_hover_text(column.text());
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
        let rows = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .stick_to_bottom(true);
        rows.show_rows(ui, CELL.y, notebook.rows().len(), |ui, shown| {
            for row in shown {
                ui.push_id(row, |ui| ui.horizontal(|ui| self.row(ui, &notebook, row, bench)));
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, notebook: &Notebook, row: usize, bench: &mut Bench) {
        for (index, (column, value)) in
            notebook.columns().iter().zip(&notebook.rows()[row]).enumerate()
        {
            let shown = value.map(|value| number::rounded(value, 6)).unwrap_or_default();
            cell(ui, |ui| {
                ui.add_space(space::XL);
                if column.is_formula() {
                    ui.label(shown);
                } else if let Some(typed) = widgets::value_field(
                    ui,
                    &format!("{} in row {}", column.name, row + 1),
                    &shown,
                    "",
                ) {
                    self.apply(bench, |notebook| notebook.type_cell(row, index, &typed));
                }
            });
        }
        if widgets::small_icon_button(
            ui,
            Icon::Close,
            Palette::of(ui).muted,
            &format!("Remove row {}", row + 1),
        )
        .clicked()
        {
            self.apply(bench, |notebook| {
                notebook.remove_row(row);
                Ok(())
            });
        }
    }

    fn add_column(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let experiment = bench.player.as_it_stands();
        let (game, is_paired) = (experiment.game, experiment.sides().len() == 2);
        let is_number = |index: &usize| matches!(game.settable[*index].kind, Kind::Number { .. });
        let constants = experiment
            .shown_constants()
            .filter(is_number)
            .map(|index| game.settable[index].name.as_str());
        let probes = experiment.shown_probes().map(|index| game.probes[index].name);
        let on_boards = |name: &str| {
            [name.to_owned()].into_iter().chain(is_paired.then(|| format!("{B_PREFIX}{name}")))
        };
        let options: Vec<String> = probes.chain(constants).flat_map(on_boards).collect();

        let chosen = widgets::dropdown(ui, "Add a reading", "Add a reading", &options)
            .map(|index| options[index].clone());
        let hint = match bench.notebook().names().first() {
            Some(name) => format!("or a formula, such as {name}^2"),
            None => "or a name, to type its values".into(),
        };
        let is_entered = entry(
            ui,
            "New column",
            &hint,
            &mut self.new_column,
            (ui.available_width() - 70.0).clamp(150.0, 260.0),
        );
        let typed = ((is_entered | ui.button("Add").clicked())
            && !self.new_column.trim().is_empty())
        .then(|| self.new_column.clone());
        if chosen.or(typed).is_some_and(|text| {
            self.apply(bench, |notebook| notebook.add_column(&text, &experiment))
        }) {
            self.new_column.clear();
        }
    }

    fn fit(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let notebook = bench.notebook().clone();
        let (names, mut axes, mut has_fit) = (notebook.names(), notebook.axes, notebook.has_fit);
        ui.horizontal_wrapped(|ui| {
            for (label, name, axis) in
                [("Plot", "Column along y", 1), ("against", "Column along x", 0)]
            {
                ui.label(label);
                axes[axis] =
                    widgets::dropdown(ui, name, names[axes[axis]], &names).unwrap_or(axes[axis]);
            }
            ui.checkbox(&mut has_fit, "Fit a line");
        });
        self.error = bench
            .change_notebook(|notebook| Ok((notebook.axes, notebook.has_fit) = (axes, has_fit)))
            .err()
            .or(self.error.take());

        let fit = match notebook.fit() {
            None => return,
            Some(Err(refusal)) => return drop(ui.label(Type::Control.quiet(refusal.0))),
            Some(Ok(fit)) => fit,
        };
        ui.label(format!("slope = {}     intercept = {}", fit.slope, fit.intercept));
        ui.horizontal_wrapped(|ui| {
            let mut text = self.result.clone().unwrap_or_else(|| notebook.result_formula().into());
            let is_entered = entry(ui, "Result", "A result, such as 1 / slope", &mut text, 200.0);
            let is_applied = is_entered && self.apply(bench, |notebook| notebook.set_result(&text));
            self.result = (!is_applied && text != notebook.result_formula()).then_some(text);
            if let Some((name, estimate)) = notebook.result(&fit) {
                ui.label(Type::Heading.text(format!("{name} = {estimate}")));
            }
        });
    }

    fn check_answer(&mut self, ui: &mut Ui, bench: &mut Bench) {
        let experiment = bench.player.run.experiment();
        let (Some(hidden), seed) = (experiment.hidden.clone(), experiment.seed) else { return };
        let (constant, palette) = (&experiment.game.settable[hidden.constant], Palette::of(ui));
        ui.horizontal_wrapped(|ui| {
            ui.set_min_height(CONTROL_HEIGHT);
            ui.label(titled(&format!("Your value for {}", constant.name), constant.unit));
            let before = self.answer.clone();
            let is_entered = entry(ui, "Your answer", "", &mut self.answer, 80.0);
            self.is_right.take_if(|_| self.answer != before);
            if is_entered | widgets::primary(ui, "Check", 0.0).clicked() {
                let answer = number::parse(&self.answer, constant.unit)
                    .map_err(|error| Refusal(error.to_string()));
                (self.is_right, self.error) = (
                    answer.as_ref().ok().map(|answer| hidden.accepts(*answer, seed)),
                    answer.err(),
                );
            }
            let within = format!("within {} %", number::rounded(hidden.tolerance * 100.0, 3));
            match self.is_right {
                Some(true) => _ = ui.colored_label(palette.good, format!("✓ Right, {within}")),
                Some(false) => _ = ui.colored_label(palette.bad, format!("Not {within} yet")),
                None => {}
            }
        });
    }
}
