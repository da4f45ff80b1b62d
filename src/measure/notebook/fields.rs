//! Reading a notebook from a file, and writing it back.

use super::{Notebook, View, cells::Cells};
use crate::measure::fit::Shape;
use crate::parse::{NameOf, Place, Refusal, Typed, names, table::check_size};
use crate::run::Experiment;
use serde::{Deserialize, Serialize};
use std::fmt::Write;

/// A notebook as a lesson or a preset writes it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct NotebookFields {
    pub columns: Vec<String>,
    /// Each has a cell for each column that is no formula. An empty cell is `""`.
    pub rows: Vec<Vec<Typed>>,
    /// Many rows are written so: a line each, with commas between the cells.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub lines: String,
    pub x: Option<String>,
    pub y: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    pub errors: Option<String>,
    pub fit: bool,
    /// The name of a usual curve. With neither this nor a `model`, a line is fitted.
    pub curve: Option<String>,
    pub model: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub starts: String,
    pub result: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub over: Vec<String>,
    pub probe: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub free: Vec<String>,
}

/// More rows than this are written as `lines`, and are stored apart from the rest.
const FEW_ROWS: usize = 500;

impl Notebook {
    pub fn from_fields(fields: &NotebookFields, experiment: &Experiment) -> Result<Self, Refusal> {
        let mut notebook = Self::default();
        notebook.view.fit = match (&fields.model, &fields.curve) {
            (Some(model), _) => Some(Shape::Typed(model.clone())),
            (None, Some(name)) => Some(Shape::parse(name)?),
            (None, None) => fields.fit.then_some(Shape::LINE),
        };
        for text in &fields.columns {
            notebook.add_column(text, experiment)?;
        }
        if let Some(mended) = notebook.with_pi_as_a_formula(fields) {
            return Self::from_fields(&mended, experiment);
        }
        notebook.set_result(&fields.result)?;
        let place = |name: &Option<String>| {
            name.as_ref().map(|name| notebook.column_named(name)).transpose()
        };
        let [x, y] = notebook.view.axes;
        notebook.view = View {
            axes: [place(&fields.x)?.unwrap_or(x), place(&fields.y)?.unwrap_or(y)],
            also: fields
                .also
                .iter()
                .map(|name| notebook.column_named(name))
                .collect::<Result<_, _>>()?,
            errors: place(&fields.errors)?,
            fit: notebook.view.fit.clone(),
            starts: fields.starts.clone(),
            over: fields.over.clone(),
            probe: fields.probe.clone(),
            free: fields.free.clone(),
        };
        let read = |(index, cells): (usize, &Vec<Typed>)| {
            notebook.read_row(cells).map_err(|refusal| refusal.within(Place::Row(index + 1)))
        };
        let rows: Vec<_> = fields.rows.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        notebook.add_rows(&rows)?;
        if !fields.lines.is_empty() {
            notebook.add_lines(&fields.lines)?;
        }
        Ok(notebook)
    }

    pub fn to_fields(&self) -> NotebookFields {
        let cell = |value: Option<f64>| value.map_or(Typed::Text(String::new()), Typed::Number);
        let row =
            |row: Vec<Option<f64>>| self.stored_columns().map(|index| cell(row[index])).collect();
        let name = |place: usize| self.columns.get(place).map(|column| column.name.clone());
        let View { axes: [x, y], also, errors, fit, starts, over, probe, free } = self.view.clone();
        NotebookFields {
            columns: self.columns.iter().map(|column| column.text.clone()).collect(),
            rows: if self.is_long() { Vec::new() } else { self.rows().map(row).collect() },
            lines: if self.is_long() { self.to_lines() } else { String::new() },
            x: name(x),
            y: name(y),
            also: also.into_iter().filter_map(name).collect(),
            errors: errors.and_then(name),
            fit: fit.is_some(),
            curve: fit
                .as_ref()
                .filter(|shape| matches!(shape, Shape::Usual(1..)))
                .map(|shape| shape.name().into()),
            model: if let Some(Shape::Typed(text)) = fit { Some(text) } else { None },
            starts,
            result: self.result.clone(),
            over,
            probe,
            free,
        }
    }

    pub fn is_long(&self) -> bool {
        self.row_count() > FEW_ROWS
    }

    /// It stands for its cells.
    pub fn fingerprint(&self) -> u64 {
        self.cells.fingerprint()
    }

    pub fn to_lines(&self) -> String {
        let stored: Vec<usize> = self.stored_columns().collect();
        let mut lines = String::new();
        for row in 0..self.row_count() {
            for (index, place) in stored.iter().enumerate() {
                lines.extend((index > 0).then_some(','));
                if let Some(value) = self.cell(row, *place) {
                    let _ = write!(lines, "{value:?}");
                }
            }
            lines.push('\n');
        }
        lines
    }

    /// As [`Self::to_lines`] writes them.
    pub fn add_lines(&mut self, lines: &str) -> Result<(), Refusal> {
        let stored: Vec<usize> = self.stored_columns().collect();
        let row_count = self.row_count() + lines.lines().count();
        check_size(row_count, self.columns.len())?;
        let mut draft: Vec<Vec<f64>> =
            self.cells.columns().iter().map(|column| column.to_vec()).collect();
        for (index, line) in lines.lines().enumerate() {
            let in_its_row =
                |refusal: Refusal| refusal.within(Place::Row(self.row_count() + index + 1));
            let cells = line.split(',').count();
            if cells != stored.len().max(1) {
                return Err(in_its_row(Refusal::RowLength { cells, columns: stored.len() }));
            }
            for (place, text) in stored.iter().zip(line.split(',').map(str::trim)) {
                let value = if text.is_empty() {
                    Some(f64::NAN)
                } else {
                    text.parse().ok().filter(|value: &f64| value.is_finite())
                };
                draft[*place]
                    .push(value.ok_or_else(|| in_its_row(Refusal::Cell(names::shortened(text))))?);
            }
        }
        self.work_out(draft, row_count)
    }

    /// The same, with only its first row. That still tells it from a lesson's empty notebook.
    pub fn first_row(&self) -> Self {
        let first = self.cells.columns().iter().map(|column| column[..1].into());
        Self { cells: Cells::new(first.collect(), 1), ..self.clone() }
    }

    /// The same, with no rows.
    pub fn emptied(&self) -> Self {
        Self { cells: Cells::new(vec![[].into(); self.columns.len()], 0), ..self.clone() }
    }

    /// Takes the rows of `other`, if that has the same columns. Says whether it has.
    pub fn share_rows_with(&mut self, other: &Self) -> bool {
        let is_alike = self.columns == other.columns;
        if is_alike {
            self.cells = other.cells.clone();
        }
        is_alike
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
