//! What a command has to say, for people and for programs.

use crate::measure::table::TableCell;
use crate::parse::Refusal;
use crate::sim::number::rounded;
use std::io::{self, Write};

/// It is told whether JSON was asked for.
type Printer = Box<dyn FnOnce(&mut dyn Write, bool) -> io::Result<()>>;

pub struct Report {
    printer: Printer,
    pub status: u8,
}

impl Report {
    /// For a report that may be too long to hold in memory.
    pub fn streamed(
        printer: impl FnOnce(&mut dyn Write, bool) -> io::Result<()> + 'static,
    ) -> Self {
        Self { printer: Box::new(printer), status: 0 }
    }

    pub fn new(text: String, json: serde_json::Value) -> Self {
        Self::streamed(
            move |out, as_json| {
                if as_json { writeln!(out, "{json:#}") } else { write!(out, "{text}") }
            },
        )
    }

    /// The text is already in the form asked for.
    pub fn verbatim(text: String) -> Self {
        Self::streamed(move |out, _| write!(out, "{text}"))
    }

    /// Returns the exit status.
    pub fn print(self, as_json: bool) -> Result<u8, Refusal> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        match (self.printer)(&mut out, as_json).and_then(|()| out.flush()) {
            // A reader such as `head` may stop early.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Refusal::CannotPrint(error.to_string()))
            }
            _ => Ok(self.status),
        }
    }
}

/// Lines up rows of cells.
pub fn columns(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = rows.into_iter().collect();
    lined_up(rows.into_iter()).collect()
}

/// The same, a line at a time. It goes through the rows twice.
pub fn lined_up(rows: impl Iterator<Item = Vec<String>> + Clone) -> impl Iterator<Item = String> {
    let mut widths = Vec::new();
    for row in rows.clone() {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    rows.map(move |row| {
        let cells: String =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:<width$}  ")).collect();
        format!("{}\n", cells.trim_end())
    })
}

/// A cell of a spreadsheet, for reading.
pub fn text_of(cell: TableCell) -> String {
    match cell {
        TableCell::Text(text) => text,
        TableCell::Number(number) => number.map_or("-".into(), |number| rounded(number, 5)),
    }
}

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}
