//! A lab notebook: a table of readings, columns worked out by formulas, and how they are plotted and fitted.

mod analysis;
mod cells;
mod column;
mod fields;
mod recording;
mod showing;

pub use analysis::Analysis;
pub use column::{B_PREFIX, Column, Source, TIME_KEY};
pub use fields::NotebookFields;
pub use recording::{Moments, Recording};

use super::fit::{Data, Shape, check_angles, known_units};
use crate::parse::{
    Place, Refusal, Typed, names,
    table::{Heading, Table, check_size},
};
use crate::run::{Board, Experiment};
use crate::script::{Formula, KnownUnits, Outline};
use crate::sim::{constant::same_name, number};
use cells::Cells;
use column::named;
use std::{ops::Range, sync::Arc};

/// Every change either succeeds or leaves it as it was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notebook {
    columns: Vec<Column>,
    /// With the formulas' values filled in.
    cells: Cells,
    view: View,
    /// A formula of the fit's parameters, perhaps with a name, or nothing.
    result: String,
}

/// What is done with the table. Columns are given by their places.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub axes: [usize; 2],
    /// Further columns to plot along y.
    pub also: Vec<usize>,
    /// The uncertainties of y.
    pub errors: Option<usize>,
    pub fit: Option<Shape>,
    /// Values for the fit to start from, as they were typed.
    pub starts: String,
    /// The titles of the plots that the table is drawn over.
    pub over: Vec<String>,
    /// The probe that y is a measurement of, and the constants that may change to fit it, as `NAME=FROM:TO`.
    pub probe: Option<String>,
    pub free: Vec<String>,
}

/// A notebook's stored columns while they are being changed.
type Draft = Vec<Vec<f64>>;

impl Notebook {
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn row_count(&self) -> usize {
        self.cells.row_count()
    }

    pub fn cell(&self, row: usize, column: usize) -> Option<f64> {
        self.cells.get(row, column)
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<Option<f64>>> {
        (0..self.row_count())
            .map(|row| (0..self.columns.len()).map(|column| self.cell(row, column)).collect())
    }

    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| column.name.as_str()).collect()
    }

    pub fn data(&self) -> Vec<Data> {
        let data = |(column, values): (&Column, &Arc<[f64]>)| Data {
            name: column.name.clone(),
            unit: column.unit.clone(),
            values: values.clone(),
        };
        self.columns.iter().zip(self.cells.columns()).map(data).collect()
    }

    fn known_units(&self) -> KnownUnits {
        known_units(self.columns.iter().map(|each| (each.name.as_str(), each.unit.as_str())))
    }

    /// One that has just been typed. What is stored opens whatever its angles are in.
    pub fn add_typed_column(&mut self, text: &str, experiment: &Experiment) -> Result<(), Refusal> {
        if let Ok(outline) = Outline::of(named(text).formula) {
            check_angles(&outline, &self.known_units())?;
        }
        self.add_column(text, experiment)
    }

    pub fn add_column(&mut self, text: &str, experiment: &Experiment) -> Result<(), Refusal> {
        let mut column = Column::new(text, experiment);
        check_size(self.row_count(), self.columns.len() + 1)?;
        if self.names().contains(&column.name.as_str()) {
            return Err(Refusal::ColumnExists(column.name));
        }
        if let (Source::Formula(text), "") = (&column.source, column.unit.as_str()) {
            let known = self.known_units();
            column.unit = Outline::of(text)
                .ok()
                .and_then(|outline| outline.units(&known))
                .unwrap_or_default()
                .to_string();
        }
        // A fit, or a plot with points in it, does not give way to an empty column.
        let is_plotted = self.columns.len() < 2
            || self.view.fit.is_none() && (self.row_count() == 0 || column.is_formula());
        self.change(|notebook, draft| {
            notebook.columns.push(column);
            draft.push(vec![f64::NAN; notebook.row_count()]);
            if is_plotted {
                notebook.view.axes[1] = notebook.columns.len() - 1;
            }
            notebook.row_count()
        })
    }

    pub fn remove_column(&mut self, index: usize) -> Result<(), Refusal> {
        let name = self.columns.get(index).ok_or(Refusal::NoSuchCell)?.name.clone();
        let outcome = self.change(|notebook, draft| {
            notebook.columns.remove(index);
            draft.remove(index);
            let view = &mut notebook.view;
            let moved = |place: usize| if place >= index { place.saturating_sub(1) } else { place };
            // A usual curve would pass on to the next column, and its result with it.
            view.fit
                .take_if(|shape| matches!(shape, Shape::Usual(_)) && view.axes.contains(&index));
            view.axes = view.axes.map(moved);
            view.errors = view.errors.filter(|place| *place != index).map(moved);
            view.also =
                view.also.iter().copied().filter(|place| *place != index).map(moved).collect();
            notebook.row_count()
        });
        outcome.map_err(|_| Refusal::ColumnInUse(name))
    }

    /// What the boards show now. It waits for one probe to have a reading, but not for all: some never do.
    fn reading_of(&self, boards: &[Board]) -> Result<Vec<Option<f64>>, Refusal> {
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
        Ok(row)
    }

    pub fn record(&mut self, boards: &[Board]) -> Result<(), Refusal> {
        self.add_rows(&[self.reading_of(boards)?])
    }

    pub fn add_empty_row(&mut self) -> Result<(), Refusal> {
        self.add_rows(&[Vec::new()])
    }

    /// Each has a cell for each column, or for the first few.
    pub fn add_rows(&mut self, rows: &[Vec<Option<f64>>]) -> Result<(), Refusal> {
        self.change(|notebook, draft| {
            for (place, column) in draft.iter_mut().enumerate() {
                column.extend(
                    rows.iter().map(|row| row.get(place).copied().flatten().unwrap_or(f64::NAN)),
                );
            }
            notebook.row_count() + rows.len()
        })
    }

    pub fn remove_rows(&mut self, rows: Range<usize>) -> Result<(), Refusal> {
        if rows.end > self.row_count() {
            return Err(Refusal::NoSuchCell);
        }
        self.change(|notebook, draft| {
            for column in draft {
                column.drain(rows.clone());
            }
            notebook.row_count() - rows.len()
        })
    }

    pub fn type_cell(&mut self, row: usize, column: usize, text: &str) -> Result<(), Refusal> {
        if row >= self.row_count() || column >= self.columns.len() {
            return Err(Refusal::NoSuchCell);
        }
        let value = self.read_cell(column, &Typed::Text(text.into()))?;
        self.change(|notebook, draft| {
            draft[column][row] = value.unwrap_or(f64::NAN);
            notebook.row_count()
        })
    }

    /// Its rows take the place of those that were there. The columns and their formulas stay if the table has them.
    pub fn take_table(&mut self, table: &Table, experiment: &Experiment) -> Result<(), Refusal> {
        let mut new = self.clone();
        let places = self.places_for(table).unwrap_or_else(|| {
            new.columns =
                table.headings.iter().map(|heading| Column::typed(heading, experiment)).collect();
            let last = new.columns.len() - 1;
            new.view = View {
                axes: [0, 1.min(last)],
                also: Vec::new(),
                errors: None,
                ..self.view.clone()
            };
            (0..=last).collect()
        });
        let mut draft = vec![vec![f64::NAN; table.row_count()]; new.columns.len()];
        for (place, column) in places.into_iter().zip(&table.columns) {
            draft[place].clone_from(column);
        }
        new.work_out(draft, table.row_count())?;
        *self = new;
        Ok(())
    }

    /// Where each of the table's columns goes, if they are just those that it has.
    fn places_for(&self, table: &Table) -> Option<Vec<usize>> {
        let mut free: Vec<usize> = self.stored_columns().collect();
        if free.len() != table.headings.len() {
            return None;
        }
        let take = |heading: &Heading| {
            let fits = |place: &usize| {
                let column = &self.columns[*place];
                (!table.has_headings || same_name(&column.name, &heading.name))
                    && ["", &column.unit].contains(&heading.unit.as_str())
            };
            Some(free.remove(free.iter().position(fits)?))
        };
        table.headings.iter().map(take).collect()
    }

    pub fn set_view(&mut self, view: View) -> Result<(), Refusal> {
        let places = view.axes.iter().chain(&view.also).chain(&view.errors);
        if places.max().is_some_and(|place| *place >= self.columns.len().max(1)) {
            return Err(Refusal::NoSuchCell);
        }
        self.view = view;
        Ok(())
    }

    pub fn result_formula(&self) -> &str {
        &self.result
    }

    /// Its names are checked only against a fit, as the model may change under it.
    pub fn set_result(&mut self, text: &str) -> Result<(), Refusal> {
        if !text.trim().is_empty() {
            Outline::of(named(text).formula).map_err(Refusal::Formula)?;
        }
        self.result = text.trim().into();
        Ok(())
    }

    /// Whether all that `other` holds is in it too, as it is after rows, columns or cells were only added.
    pub fn contains(&self, other: &Self) -> bool {
        let has_the_model =
            !matches!(other.view.fit, Some(Shape::Typed(_))) || self.view.fit == other.view.fit;
        self.columns.starts_with(&other.columns)
            && (other.result.is_empty() || self.result == other.result)
            && has_the_model
            && self.cells.contains(&other.cells)
    }

    /// The places of the columns that are no formulas.
    fn stored_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(|index| !self.columns[*index].is_formula())
    }

    fn read_cell(&self, column: usize, cell: &Typed) -> Result<Option<f64>, Refusal> {
        match cell {
            Typed::Number(value) => Ok(value.is_finite().then_some(*value)),
            Typed::Text(text) if text.trim().is_empty() => Ok(None),
            Typed::Text(text) => Ok(Some(number::parse(text, &self.columns[column].unit)?)),
        }
    }

    /// `change` gives the new count of rows.
    fn change(
        &mut self,
        change: impl FnOnce(&mut Self, &mut Draft) -> usize,
    ) -> Result<(), Refusal> {
        let mut changed = self.clone();
        let mut draft = self.cells.columns().iter().map(|column| column.to_vec()).collect();
        let row_count = change(&mut changed, &mut draft);
        changed.work_out(draft, row_count)?;
        *self = changed;
        Ok(())
    }

    /// A formula sees the columns on its left.
    fn work_out(&mut self, mut draft: Draft, row_count: usize) -> Result<(), Refusal> {
        check_size(row_count, self.columns.len())?;
        for (index, column) in self.columns.iter().enumerate() {
            let Source::Formula(text) = &column.source else { continue };
            let formula = Formula::remembered(text, &self.names()[..index]).map_err(|error| {
                Refusal::Formula(error).within(Place::Formula(names::shortened(text)))
            })?;
            let mut inputs = vec![None; index];
            let value_in = |row: usize| {
                for place in formula.names_used() {
                    inputs[*place] = Some(draft[*place][row]).filter(|value| !value.is_nan());
                }
                formula.value(&inputs).unwrap_or(f64::NAN)
            };
            draft[index] = (0..row_count).map(value_in).collect();
        }
        // A column that is as it was stays shared with the copies that Undo keeps.
        let share = |(place, new): (usize, Vec<f64>)| {
            let is_same = |old: &&Arc<[f64]>| {
                old.iter().map(|value| value.to_bits()).eq(new.iter().map(|value| value.to_bits()))
            };
            self.cells.columns().get(place).filter(is_same).cloned().unwrap_or_else(|| new.into())
        };
        self.cells = Cells::new(draft.into_iter().enumerate().map(share).collect(), row_count);
        Ok(())
    }
}
