//! Data for a spreadsheet. A run's table is made by replaying it, so no step is left out.

use super::{Board, Experiment, Time, chart::titled};
use serde::Serialize;
use std::io::{self, Write};

/// Excel reads a file as UTF-8 only if it begins with this.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// For a file.
    Csv,
    /// For the clipboard.
    Tabs,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Number(Option<f64>),
}

impl Serialize for Cell {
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

fn writer<W: Write>(mut out: W, form: Form) -> io::Result<csv::Writer<W>> {
    if form == Form::Csv {
        out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    }
    Ok(csv::WriterBuilder::new()
        .delimiter(if form == Form::Csv { b',' } else { b'\t' })
        .from_writer(out))
}

pub fn write(rows: &[Vec<Cell>], form: Form, out: impl Write) -> io::Result<()> {
    let mut table = writer(out, form)?;
    rows.iter().try_for_each(|row| table.serialize(row))?;
    table.flush()
}

/// One row for each step of board A, and a column for each of some probes on each board.
pub struct RunTable<W: Write> {
    table: csv::Writer<W>,
    experiment: Experiment,
    probes: Vec<usize>,
    boards: Vec<Board>,
    next_tick: u64,
    last_tick: u64,
}

impl<W: Write> RunTable<W> {
    pub fn new(
        experiment: Experiment,
        end: Time,
        probes: Vec<usize>,
        form: Form,
        out: W,
    ) -> io::Result<Self> {
        let (mut table, boards) = (writer(out, form)?, Board::all_of(&experiment));
        let heading = |board: &Board, probe: &usize| {
            titled(
                &format!("{} {}", board.side.letter(), board.probe_name(*probe)),
                experiment.game.probes[*probe].unit,
            )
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
        })
    }

    /// Writes rows while `has_time` holds, and says whether they are all written.
    pub fn write_while(&mut self, has_time: impl Fn() -> bool) -> io::Result<bool> {
        while self.next_tick <= self.last_tick && Board::all_get_ready(&mut self.boards, &has_time)
        {
            let time = self.boards[0].time_of(self.next_tick);
            self.boards.iter_mut().for_each(|board| board.play(&self.experiment.log, time, |_| {}));
            if let Some(fault) = self.boards.iter().find_map(Board::fault) {
                // The table of a run that was stopped by a fault ends just before it.
                match self.next_tick == self.last_tick {
                    true => self.next_tick += 1,
                    false => return Err(io::Error::other(fault)),
                }
                break;
            }
            let values = self
                .boards
                .iter()
                .flat_map(|board| self.probes.iter().map(|probe| board.probe(*probe)));
            self.table.serialize(
                [Some(time.seconds())]
                    .into_iter()
                    .chain(values)
                    .map(Cell::Number)
                    .collect::<Vec<_>>(),
            )?;
            if self.boards.iter().all(|board| board.game.is_over()) {
                self.last_tick = self.next_tick;
            }
            self.next_tick += 1;
            if !has_time() {
                break;
            }
        }
        self.table.flush()?;
        Ok(self.next_tick > self.last_tick)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.next_tick as f64 / (self.last_tick + 1) as f64
    }

    pub fn written(&self) -> &W {
        self.table.get_ref()
    }

    pub fn into_written(self) -> io::Result<W> {
        self.table.into_inner().map_err(|error| error.into_error())
    }
}
