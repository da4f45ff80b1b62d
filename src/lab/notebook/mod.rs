//! A lab notebook: a table of readings, columns worked out by formulas, and a fitted line.

mod fit;
mod showing;

pub use fit::{Estimate, Fit};

use super::{Board, Experiment, Refusal, Side, document::Typed, names};
use crate::refuse;
use crate::script::Formula;
use crate::sim::{constant::Kind, number};
use serde::{Deserialize, Serialize};

const ROWS_MAX: usize = 500;
const COLUMNS_MAX: usize = 12;
/// Marks a column that is read from board B.
pub const B_PREFIX: &str = "b_";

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

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub unit: &'static str,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Constant(Side, usize),
    Probe(Side, usize),
    Formula(String),
    Typed,
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Splits `name = formula`. A formula with no name is its own.
fn named(text: &str) -> (&str, &str) {
    let parts = text
        .split_once('=')
        .filter(|(name, formula)| is_name(name.trim()) && !formula.starts_with('='));
    parts.map_or((text.trim(), text.trim()), |(name, formula)| (name.trim(), formula.trim()))
}

impl Column {
    /// A constant's or a probe's name, a formula, or else a name for numbers that are typed in.
    fn new(text: &str, experiment: &Experiment) -> Self {
        let (game, (name, formula)) = (experiment.game, named(text));
        let (side, prefix, bare) = name
            .strip_prefix(B_PREFIX)
            .map_or((Side::A, "", name), |bare| (Side::B, B_PREFIX, bare));
        let is_number = |index: &usize| matches!(game.settable[*index].kind, Kind::Number { .. });
        let constant = names::constant(game, bare)
            .ok()
            .filter(|index| is_number(index) && experiment.shows_constant(*index));
        let probe = names::probe(game, bare).ok();
        // Where a constant and a probe differ only in their letter case, the case decides.
        let probe = probe.filter(|index| constant.is_none() || game.probes[*index].name == bare);
        let (name, unit, source) = match (constant, probe) {
            _ if !is_name(text.trim()) => (name.into(), "", Source::Formula(formula.into())),
            (_, Some(index)) => (
                format!("{prefix}{}", game.probes[index].name),
                game.probes[index].unit,
                Source::Probe(side, index),
            ),
            (Some(index), _) => (
                format!("{prefix}{}", game.settable[index].name),
                game.settable[index].unit,
                Source::Constant(side, index),
            ),
            _ => (name.into(), "", Source::Typed),
        };
        Self { name, unit, source }
    }

    pub fn is_formula(&self) -> bool {
        matches!(self.source, Source::Formula(_))
    }

    /// As it would be typed.
    pub fn text(&self) -> String {
        match &self.source {
            Source::Formula(formula) if *formula != self.name => {
                format!("{} = {formula}", self.name)
            }
            _ => self.name.clone(),
        }
    }
}

impl Notebook {
    pub fn from_fields(fields: &NotebookFields, experiment: &Experiment) -> Result<Self, Refusal> {
        let mut notebook = Self { has_fit: fields.fit, ..Self::default() };
        fields.columns.iter().try_for_each(|text| notebook.add_column(text, experiment))?;
        notebook.set_result(&fields.result)?;
        for (axis, name) in [&fields.x, &fields.y].into_iter().enumerate() {
            if let Some(name) = name {
                let exact = notebook.columns.iter().position(|column| column.name == *name);
                notebook.axes[axis] = exact.map_or_else(
                    || names::find("column", name, notebook.names().into_iter()),
                    Ok,
                )?;
            }
        }
        let stored: Vec<usize> = (0..notebook.columns.len())
            .filter(|index| !notebook.columns[*index].is_formula())
            .collect();
        for (row, cells) in fields.rows.iter().enumerate() {
            if cells.len() != stored.len() {
                refuse!(
                    "row {} has {} cells, for {} columns that are no formulas",
                    row + 1,
                    cells.len(),
                    stored.len()
                );
            }
            let mut values = vec![None; notebook.columns.len()];
            for (column, cell) in stored.iter().zip(cells) {
                values[*column] = notebook
                    .read_cell(*column, cell)
                    .map_err(|refusal| refusal.within(format!("row {}", row + 1)))?;
            }
            notebook.push(values)?;
        }
        notebook.work_out()?;
        Ok(notebook)
    }

    pub fn to_fields(&self) -> NotebookFields {
        let cell = |(value, _): (&Option<f64>, &Column)| {
            value.map_or(Typed::Text(String::new()), Typed::Number)
        };
        let row = |row: &Vec<Option<f64>>| {
            row.iter()
                .zip(&self.columns)
                .filter(|(_, column)| !column.is_formula())
                .map(cell)
                .collect()
        };
        let [x, y] = self.axes.map(|axis| self.columns.get(axis).map(|column| column.name.clone()));
        let (columns, rows) =
            (self.columns.iter().map(Column::text).collect(), self.rows.iter().map(row).collect());
        NotebookFields { columns, rows, x, y, fit: self.has_fit, result: self.result.clone() }
    }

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
            refuse!("a notebook has at most {COLUMNS_MAX} columns");
        } else if self.names().contains(&column.name.as_str()) {
            refuse!("there is a column {} already", column.name);
        }
        // A fit, or a plot with points in it, does not give way to an empty column.
        let is_plotted = self.columns.len() < 2
            || !self.has_fit && (self.rows.is_empty() || column.is_formula());
        self.change(|notebook| {
            notebook.columns.push(column);
            notebook.rows.iter_mut().for_each(|row| row.push(None));
            if is_plotted {
                notebook.axes[1] = notebook.columns.len() - 1;
            }
        })
    }

    pub fn remove_column(&mut self, index: usize) -> Result<(), Refusal> {
        let name = self.columns[index].name.clone();
        let outcome = self.change(|notebook| {
            notebook.columns.remove(index);
            notebook.rows.iter_mut().for_each(|row| _ = row.remove(index));
            notebook.axes =
                notebook.axes.map(|axis| if axis >= index { axis.saturating_sub(1) } else { axis });
        });
        outcome
            .map_err(|_| Refusal(format!("{name} is used by a formula: remove that column first")))
    }

    /// Adds a row of what the boards show now.
    pub fn record(&mut self, boards: &[Board]) -> Result<(), Refusal> {
        let read = |column: &Column| {
            let value = match column.source {
                Source::Constant(side, index) => boards[0].settings[index].on(side).number(),
                Source::Probe(side, index) => {
                    boards.get(side as usize).and_then(|board| board.probe(index))
                }
                Source::Formula(_) | Source::Typed => return Ok(None),
            };
            let missing = || {
                Refusal(format!("{} has no value yet. Let the run go on a little.", column.name))
            };
            value.filter(|value| value.is_finite()).map(Some).ok_or_else(missing)
        };
        let row = self.columns.iter().map(read).collect::<Result<_, _>>()?;
        self.push(row)?;
        self.work_out()
    }

    pub fn add_empty_row(&mut self) -> Result<(), Refusal> {
        self.push(vec![None; self.columns.len()])
    }

    pub fn remove_row(&mut self, row: usize) {
        self.rows.remove(row);
    }

    pub fn type_cell(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal> {
        self.rows[row][column] = self.read_cell(column, &Typed::Text(text.into()))?;
        self.work_out()
    }

    pub fn result_formula(&self) -> &str {
        &self.result
    }

    pub fn set_result(&mut self, text: &str) -> Result<(), Refusal> {
        if !text.trim().is_empty() {
            Formula::new(named(text).1, &["slope", "intercept"]).map_err(Refusal)?;
        }
        self.result = text.trim().into();
        Ok(())
    }

    fn read_cell(&self, column: usize, cell: &Typed) -> Result<Option<f64>, Refusal> {
        match cell {
            Typed::Number(value) => Ok(value.is_finite().then_some(*value)),
            Typed::Text(text) if text.trim().is_empty() => Ok(None),
            Typed::Text(text) => number::parse(text, self.columns[column].unit)
                .map(Some)
                .map_err(|error| Refusal(error.to_string())),
        }
    }

    fn push(&mut self, row: Vec<Option<f64>>) -> Result<(), Refusal> {
        if self.rows.len() == ROWS_MAX {
            refuse!("a notebook has at most {ROWS_MAX} rows");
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
                let formula = Formula::new(text, &self.names()[..index])
                    .map_err(|error| Refusal(error).within(names::shortened(text)))?;
                self.rows.iter_mut().for_each(|row| row[index] = formula.value(row));
            }
        }
        Ok(())
    }
}
