//! The tables of one sweep, or of like sweeps of several set-ups.

use super::{Finish, Results, Row};
use crate::measure::table::TableCell;
use crate::sim::{ProbeInfo, Value, number::titled};

pub struct SweepTable<'a> {
    /// Each with its name, which gets a column if there are several.
    set_ups: Vec<(&'a str, &'a Results)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// For a spreadsheet, whose columns must stay put.
    Whole,
    /// Without the columns that have nothing to say.
    Brief,
}

#[derive(Clone, Copy)]
struct Column {
    heading: &'static str,
    /// Whether it is in the measure's unit, where the others count runs.
    is_measured: bool,
    cell: fn(&Row) -> Option<f64>,
}

fn text(text: impl ToString) -> TableCell {
    TableCell::Text(text.to_string())
}

fn title_of(info: &ProbeInfo) -> String {
    titled(info.id.name(), info.unit.symbol())
}

impl<'a> SweepTable<'a> {
    pub fn new(set_ups: Vec<(&'a str, &'a Results)>) -> Self {
        Self { set_ups }
    }

    fn first(&self) -> &Results {
        self.set_ups[0].1
    }

    /// Of the columns that say which row a line is of.
    fn leading_headings(&self) -> Vec<TableCell> {
        let sweep = &self.first().sweep;
        let mut headings = Vec::from_iter((self.set_ups.len() > 1).then(|| text("set-up")));
        for varied in &sweep.varied {
            let is_twice =
                sweep.varied.iter().filter(|each| each.constant == varied.constant).count() > 1;
            let name = if is_twice { varied.name() } else { varied.constant.to_string() };
            headings.push(text(titled(&name, &sweep.base.schema().constant(varied.constant).unit)));
        }
        headings.push(text("board"));
        headings
    }

    /// Every row of every set-up, with the cells that say which it is.
    fn rows(&self) -> impl Iterator<Item = (&Results, usize, Vec<TableCell>)> + Clone {
        self.set_ups.iter().flat_map(move |(name, results)| {
            (0..results.sweep.row_count()).map(move |row| {
                let mut cells = Vec::from_iter((self.set_ups.len() > 1).then(|| text(name)));
                cells.extend(results.sweep.values_of(row).iter().map(|value| match value {
                    Value::Number(number) => TableCell::Number(Some(*number)),
                    other => text(other),
                }));
                cells.push(text(results.sweep.side_of(row).letter()));
                (*results, row, cells)
            })
        })
    }

    fn columns(&self, detail: Detail) -> Vec<Column> {
        let any =
            |has: &dyn Fn(&Results) -> bool| self.set_ups.iter().any(|(_, results)| has(results));
        let is_wanted = |has: &dyn Fn(&Results) -> bool| detail == Detail::Whole || any(has);
        let ended = |finish| is_wanted(&|results| results.count_of(finish) > 0);
        let has_theory =
            any(&|results| results.sweep.method.measures.iter().any(|each| each.theory.is_some()));
        let has_empty = is_wanted(&|results| {
            (0..results.sweep.gauges.len()).any(|each| results.count_empty(each) > 0)
        });
        let has_spread = is_wanted(&|results| results.sweep.method.trials > 1);

        let measured = |heading, cell| Column { heading, is_measured: true, cell };
        let counted = |heading, cell| Column { heading, is_measured: false, cell };
        let columns = [
            (true, measured("mean", |row| row.measured.mean())),
            (true, measured("sd", |row| row.measured.sd())),
            (has_theory, measured("theory", |row| row.theory)),
            (true, counted("trials", |row| Some(row.measured.count() as f64))),
            (has_empty, counted("with no value", |row| Some(row.empty as f64))),
            (ended(Finish::GameOver), counted("game over", |row| Some(row.over as f64))),
            (ended(Finish::Fault), counted("faults", |row| Some(row.faults as f64))),
            (ended(Finish::CutShort), counted("cut short", |row| Some(row.cut_short as f64))),
            (has_spread, measured("median", |row| row.measured.median())),
            (has_spread, measured("p10", |row| row.measured.percentile(10.0))),
            (has_spread, measured("p90", |row| row.measured.percentile(90.0))),
        ];
        columns.into_iter().filter_map(|(is_shown, column)| is_shown.then_some(column)).collect()
    }

    /// The headings, and a line for each measure of each row.
    pub fn summary(&self, detail: Detail) -> impl Iterator<Item = Vec<TableCell>> + Clone {
        let columns = self.columns(detail);
        let gauges = &self.first().sweep.gauges;
        let has_several = gauges.len() > 1;
        let mut headings = self.leading_headings();
        headings.extend(has_several.then(|| text("measure")));
        for Column { heading, is_measured, .. } in &columns {
            let ProbeInfo { id, unit, .. } = &gauges[0].info;
            let is_named = *is_measured && !has_several;
            let named = || titled(&format!("{id} {heading}"), unit.symbol());
            headings.push(if is_named { text(named()) } else { text(heading) });
        }

        let lines = self.rows().flat_map(move |(results, row, leading)| {
            let line = |measure: usize| {
                let summed = results.row(row, measure);
                let mut line = leading.clone();
                line.extend(
                    has_several.then(|| text(title_of(&results.sweep.gauges[measure].info))),
                );
                line.extend(columns.iter().map(|column| TableCell::Number((column.cell)(&summed))));
                line
            };
            (0..gauges.len()).map(line).collect::<Vec<_>>()
        });
        std::iter::once(headings).chain(lines)
    }

    /// The headings, and a line for every run.
    pub fn each_run(&self) -> impl Iterator<Item = Vec<TableCell>> + Clone {
        let gauges = &self.first().sweep.gauges;
        let mut headings = self.leading_headings();
        headings.push(text("seed"));
        headings.extend(gauges.iter().map(|gauge| text(title_of(&gauge.info))));
        headings.extend(["lasted (s)", "ended"].map(text));

        let lines = self.rows().flat_map(move |(results, row, leading)| {
            results.trials(row).map(move |trial| {
                let mut line = leading.clone();
                line.push(text(results.sweep.seed_of(trial.number)));
                line.extend(
                    (0..gauges.len()).map(|measure| TableCell::Number(trial.value(measure))),
                );
                line.extend([
                    TableCell::Number(Some(trial.seconds())),
                    text(trial.finish.in_words()),
                ]);
                line
            })
        });
        std::iter::once(headings).chain(lines)
    }
}
