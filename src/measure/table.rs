//! Data for a spreadsheet. A run's table is made by replaying it, so no step is left out.

use crate::run::{Board, Experiment, Job, Side, Time};
use crate::sim::{
    ProbeId,
    number::{Decimals, titled},
};
use serde::Serialize;
use serde_json::Value as Json;
use std::{
    io::{self, Write},
    sync::Arc,
};

/// Excel reads a file as UTF-8 only if it begins with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableForm {
    /// For a file.
    Csv,
    /// For the clipboard.
    Tabs,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TableCell {
    Text(String),
    Number(Option<f64>),
}

impl Serialize for TableCell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            // A spreadsheet would take these as the start of a formula.
            Self::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
                format!("'{text}").serialize(serializer)
            }
            Self::Text(text) => text.serialize(serializer),
            Self::Number(Some(whole)) if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                (*whole as i64).serialize(serializer)
            }
            Self::Number(number) => number.serialize(serializer),
        }
    }
}

struct TableWriter<W: Write> {
    csv: csv::Writer<W>,
    decimals: Decimals,
}

impl<W: Write> TableWriter<W> {
    /// Where commas are decimal, spreadsheets expect semicolons between cells.
    fn new(mut out: W, form: TableForm, decimals: Decimals) -> io::Result<Self> {
        if form == TableForm::Csv {
            out.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        let separator = match (form, decimals) {
            (TableForm::Tabs, _) => b'\t',
            (TableForm::Csv, Decimals::Point) => b',',
            (TableForm::Csv, Decimals::Comma) => b';',
        };
        Ok(Self { csv: csv::WriterBuilder::new().delimiter(separator).from_writer(out), decimals })
    }

    fn add(&mut self, row: Vec<TableCell>) -> io::Result<()> {
        if self.decimals == Decimals::Point {
            return Ok(self.csv.serialize(row)?);
        }
        let with_a_comma = |cell: &TableCell| match serde_json::to_value(cell) {
            Ok(Json::String(text)) => text,
            Ok(Json::Number(number)) => number.to_string().replace('.', ","),
            _ => String::new(),
        };
        Ok(self.csv.write_record(row.iter().map(with_a_comma))?)
    }
}

pub fn write(
    rows: impl IntoIterator<Item = Vec<TableCell>>,
    form: TableForm,
    decimals: Decimals,
    out: impl Write,
) -> io::Result<()> {
    let mut table = TableWriter::new(out, form, decimals)?;
    for row in rows {
        table.add(row)?;
    }
    table.csv.flush()
}

/// One row for each step of board A, and a column for each of some probes on each board.
pub struct RunTable<W: Write> {
    table: TableWriter<W>,
    probes: Vec<ProbeId>,
    /// The run, and then those that are pinned.
    replays: Vec<Replay>,
    next_tick: u64,
    failure: Option<io::Error>,
}

struct Replay {
    experiment: Experiment,
    boards: Vec<Board>,
    /// The last row in which it has values.
    last_tick: u64,
}

impl<W: Write> RunTable<W> {
    /// The `pins` are recordings. Their columns follow those of the run.
    pub fn new(
        experiment: Experiment,
        end: Time,
        pins: &[Arc<Experiment>],
        probes: Vec<ProbeId>,
        form: TableForm,
        decimals: Decimals,
        out: W,
    ) -> io::Result<Self> {
        let clock = Board::new(&experiment, Side::A);
        let replay = |experiment: Experiment, end: Time| Replay {
            boards: Board::all_of(&experiment),
            last_tick: clock.tick_at(end),
            experiment,
        };
        let mut replays = vec![replay(experiment, end)];
        replays.extend(
            pins.iter().map(|pin| replay(Experiment::clone(pin), pin.recorded.unwrap_or_default())),
        );

        let mut headings = vec!["time (s)".into()];
        for (pin, replay) in replays.iter().enumerate() {
            let pin = if pin == 0 { String::new() } else { format!("pin {pin} ") };
            let settings = replay.experiment.last_settings();
            for board in &replay.boards {
                for probe in &probes {
                    let name =
                        format!("{pin}{} {}", board.side.letter(), settings.proper_id(*probe));
                    headings.push(titled(&name, settings.schema().probe(*probe).unit.symbol()));
                }
            }
        }
        let mut table = TableWriter::new(out, form, decimals)?;
        table.add(headings.into_iter().map(TableCell::Text).collect())?;
        Ok(Self { table, probes, replays, next_tick: 0, failure: None })
    }

    fn last_tick(&self) -> u64 {
        self.replays.iter().map(|replay| replay.last_tick).max().unwrap_or_default()
    }

    fn write_row(&mut self) -> io::Result<()> {
        let tick = self.next_tick;
        let time = self.replays[0].boards[0].time_of(tick);
        self.next_tick += 1;
        let mut row = vec![TableCell::Number(Some(time.seconds()))];
        let mut has_values = false;
        for (place, replay) in self.replays.iter_mut().enumerate() {
            let mut is_on = tick <= replay.last_tick;
            for board in replay.boards.iter_mut().filter(|_| is_on) {
                board.play(&replay.experiment.log, time, |_| {});
            }
            match replay.boards.iter().find_map(Board::fault) {
                Some(fault) if place == 0 && tick < replay.last_tick => {
                    return Err(io::Error::other(fault));
                }
                // The columns of a run that was stopped by a fault end just before it.
                Some(_) => is_on = false,
                None if replay.boards.iter().all(|board| board.game.is_over()) => {
                    replay.last_tick = replay.last_tick.min(tick);
                }
                None => {}
            }
            has_values |= is_on;
            for board in &replay.boards {
                row.extend(
                    self.probes
                        .iter()
                        .map(|probe| TableCell::Number(board.probe(*probe).filter(|_| is_on))),
                );
            }
        }
        if has_values {
            self.table.add(row)?;
        }
        Ok(())
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.next_tick as f64 / (self.last_tick() + 1) as f64
    }

    pub fn written(&self) -> &W {
        self.table.csv.get_ref()
    }

    pub fn into_written(self) -> io::Result<W> {
        match self.failure {
            Some(failure) => Err(failure),
            None => self.table.csv.into_inner().map_err(|error| error.into_error()),
        }
    }
}

impl<W: Write> Job for RunTable<W> {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        let get_ready = |replay: &mut Replay| Board::all_get_ready(&mut replay.boards, has_time);
        while !self.is_done() && self.replays.iter_mut().all(get_ready) {
            self.failure = self.write_row().err();
            if !has_time() {
                break;
            }
        }
    }

    fn is_done(&self) -> bool {
        self.next_tick > self.last_tick() || self.failure.is_some()
    }
}
