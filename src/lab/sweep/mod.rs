//! One probe at the end of many runs: over the values of a constant, and over seeds.

mod axis;
mod runner;

pub use axis::Axis;
pub use runner::Runner;

use super::{Board, Experiment, Refusal, Side, Time, chart::titled, table::Cell};
use crate::refuse;
use crate::sim::Value;

pub const RUNS_MAX: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    base: Experiment,
    sides: &'static [Side],
    pub axis: Option<Axis>,
    pub probe: usize,
    /// A second probe, for the value that a formula expects.
    pub theory: Option<usize>,
    pub trials: u64,
    pub duration: Time,
    /// Whether a run ends as soon as the probe has a reading.
    pub takes_first: bool,
}

/// What the trials of one value on one board have come to.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub value: Option<f64>,
    pub side: Side,
    pub measured: Statistics,
    pub theory: Statistics,
    /// Trials that ended with nothing to measure.
    pub empty: u64,
    /// Trials whose game was over before the time was up.
    pub over: u64,
    /// Trials that were meant to be whole games, and were still going then.
    pub cut_short: u64,
    pub faults: u64,
    pub first_fault: Option<String>,
}

/// Welford's running mean and spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Statistics {
    pub count: u64,
    mean: f64,
    squares: f64,
}

/// How one trial ended on one board.
#[derive(Debug)]
struct Outcome {
    measured: Result<Option<f64>, String>,
    theory: Option<f64>,
    is_over: bool,
    is_cut_short: bool,
}

impl Statistics {
    fn add(&mut self, value: f64) {
        self.count += 1;
        let offset = value - self.mean;
        self.mean += offset / self.count as f64;
        self.squares += offset * (value - self.mean);
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The sample's standard deviation, which for one trial is 0.
    pub fn sd(&self) -> Option<f64> {
        (self.count > 0).then(|| (self.squares / (self.count - 1).max(1) as f64).sqrt())
    }
}

impl Row {
    fn add(&mut self, outcome: Outcome) {
        match outcome.measured {
            Ok(Some(value)) => self.measured.add(value),
            Ok(None) => self.empty += 1,
            Err(fault) => {
                self.faults += 1;
                self.first_fault.get_or_insert(fault);
                return;
            }
        }
        outcome.theory.into_iter().for_each(|value| self.theory.add(value));
        self.over += u64::from(outcome.is_over);
        self.cut_short += u64::from(outcome.is_cut_short);
    }

    pub fn is_begun(&self) -> bool {
        self.measured.count + self.empty + self.faults > 0
    }
}

impl Sweep {
    /// The seeds count up from that of `base`.
    pub fn new(
        mut base: Experiment,
        axis: Option<Axis>,
        probe: usize,
        theory: Option<usize>,
        trials: u64,
        duration: Time,
    ) -> Result<Self, Refusal> {
        check_size(axis.as_ref().map_or(1, |axis| axis.values.len() as u64), trials)?;
        // With the swept constant's present value out of it, moving its slider gives an equal sweep.
        if let Some(axis) = &axis {
            base.check_settable(axis.constant)?;
            base.throughout(axis.constant).set(axis.side, Value::Number(axis.values[0]));
        }
        Ok(Self {
            sides: base.sides(),
            base,
            axis,
            probe,
            theory,
            trials,
            duration,
            takes_first: false,
        })
    }

    /// The experiment of the first trial of a row.
    pub fn experiment(&self, row: usize) -> Experiment {
        let mut experiment = self.base.clone();
        if let Some(axis) = &self.axis {
            let value = Value::Number(axis.values[row / self.sides.len()]);
            experiment.settings[axis.constant].set(axis.side, value);
        }
        experiment
    }

    fn empty_rows(&self) -> Vec<Row> {
        let values = self
            .axis
            .as_ref()
            .map_or(vec![None], |axis| axis.values.iter().copied().map(Some).collect());
        let row = |value, side| {
            let (measured, theory) = Default::default();
            Row {
                value,
                side,
                measured,
                theory,
                empty: 0,
                over: 0,
                cut_short: 0,
                faults: 0,
                first_fault: None,
            }
        };
        values
            .into_iter()
            .flat_map(|value| self.sides.iter().map(move |side| row(value, *side)))
            .collect()
    }

    fn row_count(&self) -> u64 {
        (self.axis.as_ref().map_or(1, |axis| axis.values.len()) * self.sides.len()) as u64
    }

    /// Jobs go through every row before the next seed, so that the whole curve appears early.
    fn seed(&self, job: u64) -> u64 {
        (self.base.seed + job / self.row_count()) & Experiment::SEED_MAX
    }

    fn start(&self, job: u64) -> Board {
        let row = (job % self.row_count()) as usize;
        let mut experiment = self.experiment(row);
        experiment.hidden.iter_mut().for_each(|hidden| hidden.seed = Some(self.base.seed));
        experiment.seed = self.seed(job);
        let mut board = Board::new(&experiment, self.sides[row % self.sides.len()]);
        board.awaited = self.takes_first.then_some(self.probe);
        board
    }

    fn outcome(&self, job: u64, board: &Board) -> Outcome {
        let measured = match board.probe(self.probe) {
            _ if let Some(fault) = board.fault() => Err(fault),
            Some(value) if !value.is_finite() => {
                Err(format!("{} became {value}", board.probe_name(self.probe)))
            }
            value => Ok(value),
        };
        Outcome {
            measured: measured.map_err(|fault| format!("seed {}: {fault}", self.seed(job))),
            theory: self
                .theory
                .and_then(|probe| board.probe(probe))
                .filter(|value| value.is_finite()),
            is_over: board.game.is_over(),
            is_cut_short: board.game.runs_to_its_end() && !board.game.is_over(),
        }
    }

    /// A heading and a line for each row.
    pub fn table(&self, rows: &[Row]) -> Vec<Vec<Cell>> {
        let (game, probe) = (self.base.game, self.base.game.probes[self.probe]);
        let constant = self.axis.as_ref().map(|axis| &game.settable[axis.constant]);
        let board = self.start(0);
        let of_probe =
            |what: &str| titled(&format!("{} {what}", board.probe_name(self.probe)), probe.unit);
        let headings = (constant.map(|constant| titled(&constant.name, constant.unit)).into_iter())
            .chain(["board".into(), of_probe("mean"), of_probe("sd")])
            .chain(self.theory.map(|_| of_probe("theory")))
            .chain(
                ["trials", "with no value", "game over", "faults", "cut short"].map(String::from),
            );
        let line = |row: &Row| {
            let counts = [row.measured.count, row.empty, row.over, row.faults, row.cut_short]
                .map(|count| Some(count as f64));
            let numbers = [row.measured.mean(), row.measured.sd()]
                .into_iter()
                .chain(self.theory.map(|_| row.theory.mean()))
                .chain(counts);
            let value = row.value.map(|value| Cell::Number(Some(value)));
            value
                .into_iter()
                .chain([Cell::Text(row.side.letter().into())])
                .chain(numbers.map(Cell::Number))
                .collect()
        };
        [headings.map(Cell::Text).collect()].into_iter().chain(rows.iter().map(line)).collect()
    }
}

pub fn check_size(values: u64, trials: u64) -> Result<(), Refusal> {
    if trials == 0 {
        refuse!("a sweep needs at least one trial");
    } else if values.saturating_mul(trials) > RUNS_MAX {
        refuse!("{values} values × {trials} trials is past the limit of 1,000,000 runs in a sweep");
    }
    Ok(())
}
