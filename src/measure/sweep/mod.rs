//! One probe in each of many runs: over the values of a constant, and over seeds.

mod job;
mod row;
mod variation;

pub use job::SweepJob;
pub use row::{Row, Statistics};
pub use variation::{Variation, check_size};

use super::table::TableCell;
use crate::parse::{Place, Refusal, names};
use crate::run::{Board, Experiment, Side, Time};
use crate::sim::{ProbeId, Value, number::titled};
use row::Outcome;

/// What is read from each run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measure {
    pub probe: ProbeId,
    /// A second probe, for the value that a formula expects.
    pub theory: Option<ProbeId>,
    pub reading: Reading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The run ends as soon as the probe has a value.
    First,
    Last,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    base: Experiment,
    sides: &'static [Side],
    pub variation: Option<Variation>,
    pub measure: Measure,
    pub trials: u64,
    pub duration: Time,
}

impl Measure {
    /// The last reading, with nothing to compare it to.
    pub fn of(probe: ProbeId) -> Self {
        Self { probe, theory: None, reading: Reading::Last }
    }
}

impl Sweep {
    /// The seeds count up from that of `base`.
    pub fn new(
        mut base: Experiment,
        variation: Option<Variation>,
        measure: Measure,
        trials: u64,
        duration: Time,
    ) -> Result<Self, Refusal> {
        check_size(variation.as_ref().map_or(1, |each| each.values().len() as u64), trials)?;
        // With the swept constant's present value out of it, moving its slider gives an equal sweep.
        if let Some(variation) = &variation {
            let id = variation.constant.into();
            base.check_settable(id)?;
            base.set_throughout(id, variation.side, Value::Number(variation.values()[0]));
            names::constant(base.schema(), id.name())?;
        }
        Ok(Self { sides: base.sides(), base, variation, measure, trials, duration })
    }

    /// The experiment of the first trial of a row.
    pub fn experiment(&self, row: usize) -> Experiment {
        let mut experiment = self.base.clone();
        if let (Some(variation), Some(value)) = (&self.variation, self.value_of(row)) {
            experiment.settings.set(variation.constant, variation.side, Value::Number(value));
        }
        experiment
    }

    fn value_of(&self, row: usize) -> Option<f64> {
        Some(self.variation.as_ref()?.values()[row / self.sides.len()])
    }

    fn side_of(&self, row: usize) -> Side {
        self.sides[row % self.sides.len()]
    }

    fn empty_rows(&self) -> Vec<Row> {
        let row = |row| Row::new(self.value_of(row), self.side_of(row));
        (0..self.row_count() as usize).map(row).collect()
    }

    fn row_count(&self) -> u64 {
        (self.variation.as_ref().map_or(1, |each| each.values().len()) * self.sides.len()) as u64
    }

    /// Runs go through every row before the next seed, so that the whole curve appears early.
    fn seed(&self, run: u64) -> u64 {
        (self.base.seed + run / self.row_count()) & Experiment::SEED_MAX
    }

    fn start(&self, run: u64) -> Board {
        let row = (run % self.row_count()) as usize;
        let mut experiment = self.experiment(row);
        if let Some(hidden) = &mut experiment.hidden {
            hidden.seed = Some(self.base.seed);
        }
        experiment.seed = self.seed(run);
        let mut board = Board::new(&experiment, self.side_of(row));
        board.awaited = (self.measure.reading == Reading::First).then_some(self.measure.probe);
        board
    }

    fn outcome(&self, run: u64, board: &Board) -> Outcome {
        let Measure { probe, theory, .. } = self.measure;
        let measured = match board.probe(probe) {
            _ if let Some(fault) = board.fault() => Err(fault),
            Some(value) if !value.is_finite() => Err(Refusal::NotFinite { probe, value }),
            value => Ok(value),
        };
        Outcome {
            measured: measured.map_err(|fault| fault.within(Place::Seed(self.seed(run)))),
            theory: theory.and_then(|probe| board.probe(probe)).filter(|value| value.is_finite()),
            is_over: board.game.is_over(),
            is_cut_short: board.game.runs_to_its_end() && !board.game.is_over(),
        }
    }

    /// A heading and a line for each row.
    pub fn table<'a>(
        &'a self,
        rows: &'a [Row],
    ) -> impl Iterator<Item = Vec<TableCell>> + Clone + 'a {
        let last = self.base.last_settings();
        let schema = last.schema();
        let probe = schema.probe(self.start(0).proper_id(self.measure.probe));
        let of_probe = |what: &str| titled(&format!("{} {what}", probe.id), probe.unit.symbol());
        let mut headings = Vec::new();
        if let Some(variation) = &self.variation {
            let constant = schema.constant(variation.constant);
            headings.push(titled(constant.id.name(), &constant.unit));
        }
        headings.extend(["board".into(), of_probe("mean"), of_probe("sd")]);
        headings.extend(self.measure.theory.map(|_| of_probe("theory")));
        headings.extend(
            ["trials", "with no value", "game over", "faults", "cut short"].map(String::from),
        );

        let headings = headings.into_iter().map(TableCell::Text).collect();
        std::iter::once(headings).chain(rows.iter().map(|row| self.line_of(row)))
    }

    fn line_of(&self, row: &Row) -> Vec<TableCell> {
        let mut line = Vec::new();
        line.extend(row.value.map(|value| TableCell::Number(Some(value))));
        line.push(TableCell::Text(row.side.letter().into()));
        line.extend([row.measured.mean(), row.measured.sd()].map(TableCell::Number));
        line.extend(self.measure.theory.map(|_| TableCell::Number(row.theory())));
        line.push(TableCell::Number(Some(row.measured.count as f64)));
        let counts = [row.empty, row.over, row.faults, row.cut_short];
        line.extend(counts.map(|count| TableCell::Number(Some(count.into()))));
        line
    }
}
