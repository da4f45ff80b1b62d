//! Reading a notebook from a file, and writing it back.

use super::Notebook;
use crate::parse::{NameOf, Place, Refusal, Typed, names};
use crate::run::Experiment;
use serde::{Deserialize, Serialize};

/// A notebook as a lesson or a preset writes it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct NotebookFields {
    pub columns: Vec<String>,
    /// Each has a cell for each column that is no formula. An empty cell is `""`.
    pub rows: Vec<Vec<Typed>>,
    pub x: Option<String>,
    pub y: Option<String>,
    pub fit: bool,
    pub result: String,
}

impl Notebook {
    pub fn from_fields(fields: &NotebookFields, experiment: &Experiment) -> Result<Self, Refusal> {
        let mut notebook = Self { has_fit: fields.fit, ..Self::default() };
        for text in &fields.columns {
            notebook.add_column(text, experiment)?;
        }
        if let Some(mended) = notebook.with_pi_as_a_formula(fields) {
            return Self::from_fields(&mended, experiment);
        }
        notebook.set_result(&fields.result)?;
        for (axis, name) in [&fields.x, &fields.y].into_iter().enumerate() {
            if let Some(name) = name {
                notebook.axes[axis] = notebook.column_named(name)?;
            }
        }
        for (index, cells) in fields.rows.iter().enumerate() {
            let row = notebook
                .read_row(cells)
                .map_err(|refusal| refusal.within(Place::Row(index + 1)))?;
            notebook.push(row)?;
        }
        notebook.work_out()?;
        Ok(notebook)
    }

    pub fn to_fields(&self) -> NotebookFields {
        let cell = |value: Option<f64>| value.map_or(Typed::Text(String::new()), Typed::Number);
        let row =
            |row: &Vec<Option<f64>>| self.stored_columns().map(|index| cell(row[index])).collect();
        let [x, y] = self.axes.map(|axis| self.columns.get(axis).map(|column| column.name.clone()));
        NotebookFields {
            columns: self.columns.iter().map(|column| column.text.clone()).collect(),
            rows: self.rows.iter().map(row).collect(),
            x,
            y,
            fit: self.has_fit,
            result: self.result.clone(),
        }
    }

    /// The places of the columns that are no formulas.
    fn stored_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|index| !self.columns[*index].is_formula())
    }

    fn column_named(&self, name: &str) -> Result<usize, Refusal> {
        let names = self.names();
        match names.iter().position(|each| *each == name) {
            Some(exact) => Ok(exact),
            None => {
                Ok(names::find(NameOf::Column, name, names.into_iter().enumerate(), |each| each.1)?
                    .0)
            }
        }
    }

    fn read_row(&self, cells: &[Typed]) -> Result<Vec<Option<f64>>, Refusal> {
        let columns = self.stored_columns().count();
        if cells.len() != columns {
            return Err(Refusal::RowLength { cells: cells.len(), columns });
        }
        let mut row = vec![None; self.columns.len()];
        for (column, cell) in self.stored_columns().zip(cells) {
            row[column] = self.read_cell(column, cell)?;
        }
        Ok(row)
    }

    /// Release 0.1 wrote the column `PI = PI` as `PI`, and gave it no cells.
    fn with_pi_as_a_formula(&self, fields: &NotebookFields) -> Option<NotebookFields> {
        let place = fields.columns.iter().position(|text| text == "PI")?;
        let lacks_a_cell = fields.rows.first()?.len() + 1 == self.stored_columns().count();
        let mut mended = lacks_a_cell.then(|| fields.clone())?;
        mended.columns[place] = "PI = PI".into();
        Some(mended)
    }
}
