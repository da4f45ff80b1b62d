//! The notebook, in the Data tab: recording, new columns, and the check of a hidden constant.

mod fitting;
mod matching;
mod table;

use super::form::{entry, parse_duration};
use crate::document::is_a_table;
use crate::measure::notebook::{B_PREFIX, Column, Moments, TIME_KEY};
use crate::parse::Refusal;
use crate::picture::{chart::Bounds, svg};
use crate::sim::number::{self, titled};
use crate::ui::egui::{Event, Key, Response, ScrollArea, Ui, vec2};
use crate::ui::export::{self, Data};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, space};
use crate::ui::{Action, sheets::Sheet, widgets};
use crate::workspace::{Command, Desk, Edit, NotebookEdit};

#[derive(Default)]
pub struct NotebookPanel {
    refusal: Option<Refusal>,
    new_column: String,
    /// Between two recorded rows, as it was typed.
    interval: Option<String>,
}

fn is_entered(response: &Response) -> bool {
    response.lost_focus() && response.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Cells that are pasted while a box has the keys are still meant for the table.
fn take_pasted_table(ui: &Ui, actions: &mut Vec<Action>) {
    let is_table = |event: &mut Event| matches!(event, Event::Paste(text) if text.trim().contains(['\n', '\t']) && is_a_table("".as_ref(), text.as_bytes()));
    if !ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    for event in ui.input_mut(|input| input.events.extract_if(.., is_table).collect::<Vec<_>>()) {
        if let Event::Paste(text) = event {
            actions.push(Action::OpenText(text));
        }
    }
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
        take_pasted_table(ui, actions);
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, "Record a row", 0.0).clicked() {
                edits.push(NotebookEdit::Record);
            }
            if ui.button("Type a row").clicked() {
                edits.push(NotebookEdit::AddRow);
            }
            if let Some(recording) = &desk.lab().recording {
                if ui.button(format!("Cancel, at {:.0} %", 100.0 * recording.progress())).clicked()
                {
                    actions.push(Command::CancelLabJobs.into());
                }
            } else {
                widgets::menu(&widgets::menu_button(ui, "Many rows", "Many rows", true), |ui| {
                    self.many_rows(ui, desk, actions)
                });
            }
            widgets::menu(&widgets::menu_button(ui, "Export", "Export the notebook", true), |ui| {
                let picture = || svg::chart(&desk.lab().charts()[0], zoomed);
                export::menu(
                    ui,
                    desk,
                    "notebook",
                    || Data::Rows(desk.lab().analysis.table().collect()),
                    picture,
                    actions,
                );
            });
            if ui.button("Report…").clicked() {
                actions.push(Action::Show(Sheet::Report));
            }
        });
        Palette::of(ui).card().inner_margin(space::XS).show(ui, |ui| {
            ScrollArea::horizontal()
                .auto_shrink([false, true])
                .show(ui, |ui| table::show(ui, notebook, &mut edits));
        });
        ui.horizontal_wrapped(|ui| {
            edits.extend(self.new_column(ui, desk).map(NotebookEdit::AddColumn))
        });
        if !notebook.columns().is_empty() {
            fitting::show(ui, desk, actions);
        }
        answer(ui, desk, actions);
        if notebook.row_count() > 0 && notebook.columns().len() > 1 {
            widgets::fold("Fit the simulation").show(ui, |ui| matching::show(ui, desk, actions));
        }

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

    fn many_rows(&mut self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
        widgets::menu_heading(
            ui,
            "From a real measurement. You can also paste cells, or drop a file",
        );
        if widgets::menu_item(ui, "Open a table…", "", false) {
            actions.push(Action::OpenFile);
        }
        widgets::menu_heading(ui, "From the run so far");
        let interval = self.interval.get_or_insert_with(|| "0.1".into());
        let item = |ui: &mut Ui| widgets::menu_item(ui, "A row at every interval of", "", false);
        let field = |ui: &mut Ui| widgets::value_field(ui, "Interval", interval, "s");
        let (is_chosen, typed) = widgets::row(CONTROL_HEIGHT).show(ui, item, field);
        if let Some(typed) = typed {
            *interval = typed;
        }
        if is_chosen {
            self.refusal = parse_duration(interval)
                .map(|time| actions.push(Command::RecordRun(Moments::Every(time)).into()))
                .err();
        }
        let events = desk.document().schema().events.iter().enumerate();
        for (_, event) in events.filter(|(kind, _)| desk.lesson().marks.has(*kind)) {
            if widgets::menu_item(ui, &format!("A row at every “{event}”"), "", false) {
                actions.push(Command::RecordRun(Moments::At(event)).into());
            }
        }
        if desk.document().notebook.row_count() > 0 {
            ui.separator();
            if widgets::menu_item(ui, "Remove all rows", "", false) {
                actions.push(NotebookEdit::RemoveAllRows.into());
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
        let mut options: Vec<String> = keys
            .iter()
            .flat_map(|key| prefixes.iter().map(move |prefix| format!("{prefix}{key}")))
            .collect();
        options.insert(0, "time".into());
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
        chosen
            .map(|place| if place == 0 { TIME_KEY.into() } else { options[place].clone() })
            .or(typed)
    }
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
