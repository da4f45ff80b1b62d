//! A lab notebook: a table of readings, columns worked out by formulas, and a fitted line.

mod column;
mod fields;
mod fit;
mod showing;

pub use column::{B_PREFIX, Column, Source};
pub use fields::NotebookFields;
pub use fit::{Estimate, Fit};

use crate::parse::{Place, Refusal, Typed, names};
use crate::run::{Board, Experiment};
use crate::script::Formula;
use crate::sim::number;
use column::named;

const ROWS_MAX: usize = 500;
const COLUMNS_MAX: usize = 12;

/// Every change either succeeds or leaves it as it was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notebook {
    columns: Vec<Column>,
    /// With the formulas' values filled in.
    rows: Vec<Vec<Option<f64>>>,
    /// The columns that are plotted.
    pub axes: [usize; 2],
    pub has_fit: bool,
    /// A formula of `slope` and `intercept`, perhaps with a name, or nothing.
    result: String,
}

impl Notebook {
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub fn rows(&self) -> &[Vec<Option<f64>>] {
        &self.rows
    }

    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| column.name.as_str()).collect()
    }

    pub fn add_column(&mut self, text: &str, experiment: &Experiment) -> Result<(), Refusal> {
        let column = Column::new(text, experiment);
        if self.columns.len() == COLUMNS_MAX {
            return Err(Refusal::TooManyColumns { max: COLUMNS_MAX });
        } else if self.names().contains(&column.name.as_str()) {
            return Err(Refusal::ColumnExists(column.name));
        }
        // A fit, or a plot with points in it, does not give way to an empty column.
        let is_plotted = self.columns.len() < 2
            || !self.has_fit && (self.rows.is_empty() || column.is_formula());
        self.change(|notebook| {
            notebook.columns.push(column);
            for row in &mut notebook.rows {
                row.push(None);
            }
            if is_plotted {
                notebook.axes[1] = notebook.columns.len() - 1;
            }
        })
    }

    pub fn remove_column(&mut self, index: usize) -> Result<(), Refusal> {
        let name = self.columns.get(index).ok_or(Refusal::NoSuchCell)?.name.clone();
        let outcome = self.change(|notebook| {
            notebook.columns.remove(index);
            for row in &mut notebook.rows {
                row.remove(index);
            }
            notebook.axes =
                notebook.axes.map(|axis| if axis >= index { axis.saturating_sub(1) } else { axis });
        });
        outcome.map_err(|_| Refusal::ColumnInUse(name))
    }

    /// Adds a row of what the boards show now. It waits for one probe to have a reading, but not for all: some never do.
    pub fn record(&mut self, boards: &[Board]) -> Result<(), Refusal> {
        let row: Vec<Option<f64>> = self.columns.iter().map(|column| column.read(boards)).collect();
        let mut probes = self
            .columns
            .iter()
            .zip(&row)
            .filter(|(column, _)| matches!(column.source, Source::Probe(..)));
        if let Some((first, None)) = probes.next()
            && probes.all(|(_, reading)| reading.is_none())
        {
            return Err(Refusal::NoReading(first.name.clone()));
        }
        self.push(row)?;
        self.work_out()
    }

    pub fn add_empty_row(&mut self) -> Result<(), Refusal> {
        self.push(vec![None; self.columns.len()])
    }

    pub fn remove_row(&mut self, row: usize) -> Result<(), Refusal> {
        self.rows.get(row).ok_or(Refusal::NoSuchCell)?;
        self.rows.remove(row);
        Ok(())
    }

    pub fn set_plot(&mut self, axes: [usize; 2], has_fit: bool) -> Result<(), Refusal> {
        if axes.iter().any(|axis| *axis >= self.columns.len()) {
            return Err(Refusal::NoSuchCell);
        }
        self.axes = axes;
        self.has_fit = has_fit;
        Ok(())
    }

    pub fn type_cell(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal> {
        self.rows.get(row).and_then(|cells| cells.get(column)).ok_or(Refusal::NoSuchCell)?;
        self.rows[row][column] = self.read_cell(column, &Typed::Text(text.into()))?;
        self.work_out()
    }

    pub fn result_formula(&self) -> &str {
        &self.result
    }

    pub fn set_result(&mut self, text: &str) -> Result<(), Refusal> {
        if !text.trim().is_empty() {
            Formula::new(named(text).1, &["slope", "intercept"]).map_err(Refusal::Formula)?;
        }
        self.result = text.trim().into();
        Ok(())
    }

    /// Whether all that `other` holds is in it too, as it is after rows, columns or cells were only added.
    pub fn contains(&self, other: &Self) -> bool {
        let has_row = |(row, others): (&Vec<Option<f64>>, &Vec<Option<f64>>)| {
            row.iter().zip(others).all(|(cell, other)| other.is_none() || cell == other)
        };
        self.columns.starts_with(&other.columns)
            && (other.result.is_empty() || self.result == other.result)
            && self.rows.len() >= other.rows.len()
            && self.rows.iter().zip(&other.rows).all(has_row)
    }

    fn read_cell(&self, column: usize, cell: &Typed) -> Result<Option<f64>, Refusal> {
        match cell {
            Typed::Number(value) => Ok(value.is_finite().then_some(*value)),
            Typed::Text(text) if text.trim().is_empty() => Ok(None),
            Typed::Text(text) => Ok(Some(number::parse(text, &self.columns[column].unit)?)),
        }
    }

    fn push(&mut self, row: Vec<Option<f64>>) -> Result<(), Refusal> {
        if self.rows.len() == ROWS_MAX {
            return Err(Refusal::TooManyRows { max: ROWS_MAX });
        }
        self.rows.push(row);
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Self)) -> Result<(), Refusal> {
        let mut changed = self.clone();
        change(&mut changed);
        changed.work_out()?;
        *self = changed;
        Ok(())
    }

    /// A formula sees the columns on its left.
    fn work_out(&mut self) -> Result<(), Refusal> {
        for index in 0..self.columns.len() {
            if let Source::Formula(text) = &self.columns[index].source {
                let formula = Formula::new(text, &self.names()[..index]).map_err(|error| {
                    Refusal::Formula(error).within(Place::Formula(names::shortened(text)))
                })?;
                for row in &mut self.rows {
                    row[index] = formula.value(row);
                }
            }
        }
        Ok(())
    }
}
