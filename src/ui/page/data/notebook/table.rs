//! The notebook's table. Only the rows in view are laid out.

use crate::measure::notebook::Notebook;
use crate::sim::number::titled;
use crate::ui::egui::{self, Align, Label, Layout, ScrollArea, Ui, vec2};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::workspace::NotebookEdit;

const CELL: egui::Vec2 = vec2(128.0, 25.0);
const ROWS_SHOWN: f32 = 5.0;

/// Its contents are laid out from the right.
fn cell<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (rect, _) = ui.allocate_exact_size(CELL, egui::Sense::hover());
    contents(&mut ui.new_child(
        egui::UiBuilder::new().max_rect(rect).layout(Layout::right_to_left(Align::Center)),
    ))
}

pub fn show(ui: &mut Ui, notebook: &Notebook, edits: &mut Vec<NotebookEdit>) {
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
    if notebook.row_count() == 0 {
        ui.label(
            Type::Caption
                .quiet("  No rows yet. Record a reading, or paste cells from a spreadsheet."),
        );
        return;
    }
    let height = ROWS_SHOWN * (CELL.y + 1.0);
    let rows =
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).stick_to_bottom(true);
    rows.show_rows(ui, CELL.y, notebook.row_count(), |ui, shown| {
        for index in shown {
            ui.push_id(index, |ui| ui.horizontal(|ui| row(ui, notebook, index, edits)));
        }
    });
}

fn row(ui: &mut Ui, notebook: &Notebook, row: usize, edits: &mut Vec<NotebookEdit>) {
    for (index, column) in notebook.columns().iter().enumerate() {
        let shown = notebook.cell_in_words(row, index);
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
