//! Data for a spreadsheet. A run's table is made by replaying it, so no step is left out.

use crate::run::{Board, Experiment, Job, Time};
use crate::sim::{ProbeId, number::titled};
use serde::Serialize;
use std::io::{self, Write};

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

fn writer<W: Write>(mut out: W, form: TableForm) -> io::Result<csv::Writer<W>> {
    if form == TableForm::Csv {
        out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    }
    Ok(csv::WriterBuilder::new()
        .delimiter(if form == TableForm::Csv { b',' } else { b'\t' })
        .from_writer(out))
}

pub fn write(
    rows: impl IntoIterator<Item = Vec<TableCell>>,
    form: TableForm,
    out: impl Write,
) -> io::Result<()> {
    let mut table = writer(out, form)?;
    for row in rows {
        table.serialize(row)?;
    }
    table.flush()
}

/// One row for each step of board A, and a column for each of some probes on each board.
pub struct RunTable<W: Write> {
    table: csv::Writer<W>,
    experiment: Experiment,
    probes: Vec<ProbeId>,
    boards: Vec<Board>,
    next_tick: u64,
    last_tick: u64,
    failure: Option<io::Error>,
}

impl<W: Write> RunTable<W> {
    pub fn new(
        experiment: Experiment,
        end: Time,
        probes: Vec<ProbeId>,
        form: TableForm,
        out: W,
    ) -> io::Result<Self> {
        let mut table = writer(out, form)?;
        let boards = Board::all_of(&experiment);
        let heading = |board: &Board, probe: &ProbeId| {
            let name = format!("{} {}", board.side.letter(), board.proper_id(*probe));
            titled(&name, experiment.last_settings().schema().probe(*probe).unit.symbol())
        };
        let headings =
            boards.iter().flat_map(|board| probes.iter().map(move |probe| heading(board, probe)));
        table.write_record(["time (s)".into()].into_iter().chain(headings))?;
        Ok(Self {
            table,
            next_tick: 0,
            last_tick: boards[0].tick_at(end),
            experiment,
            probes,
            boards,
            failure: None,
        })
    }

    fn write_row(&mut self) -> io::Result<()> {
        let time = self.boards[0].time_of(self.next_tick);
        let is_last = self.next_tick == self.last_tick;
        for board in &mut self.boards {
            board.play(&self.experiment.log, time, |_| {});
        }
        if self.boards.iter().all(|board| board.game.is_over()) {
            self.last_tick = self.next_tick;
        }
        self.next_tick += 1;
        if let Some(fault) = self.boards.iter().find_map(Board::fault) {
            // The table of a run that was stopped by a fault ends just before it.
            return if is_last { Ok(()) } else { Err(io::Error::other(fault)) };
        }
        let mut row = vec![TableCell::Number(Some(time.seconds()))];
        for board in &self.boards {
            row.extend(self.probes.iter().map(|probe| TableCell::Number(board.probe(*probe))));
        }
        Ok(self.table.serialize(row)?)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.next_tick as f64 / (self.last_tick + 1) as f64
    }

    pub fn written(&self) -> &W {
        self.table.get_ref()
    }

    pub fn into_written(self) -> io::Result<W> {
        match self.failure {
            Some(failure) => Err(failure),
            None => self.table.into_inner().map_err(|error| error.into_error()),
        }
    }
}

impl<W: Write> Job for RunTable<W> {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        while !self.is_done() && Board::all_get_ready(&mut self.boards, has_time) {
            self.failure = self.write_row().err();
            if !has_time() {
                break;
            }
        }
    }

    fn is_done(&self) -> bool {
        self.next_tick > self.last_tick || self.failure.is_some()
    }
}
