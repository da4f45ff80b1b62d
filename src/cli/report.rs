//! What a command has to say, for people and for programs.

use crate::parse::Refusal;
use std::io::{self, Write};

pub struct Report {
    text: String,
    /// `None` if the text is already in the form asked for.
    json: Option<serde_json::Value>,
    pub status: u8,
}

impl Report {
    pub fn new(text: String, json: serde_json::Value) -> Self {
        Self { text, json: Some(json), status: 0 }
    }

    pub fn verbatim(text: String) -> Self {
        Self { text, json: None, status: 0 }
    }

    /// Returns the exit status.
    pub fn print(self, as_json: bool) -> Result<u8, Refusal> {
        let text = self.json.filter(|_| as_json).map_or(self.text, |json| format!("{json:#}\n"));
        match io::stdout().write_all(text.as_bytes()) {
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
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (index, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        widths[index] = cell.chars().count().max(widths[index]);
    }
    let line = |row: &Vec<String>| {
        let cells: String =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:<width$}  ")).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

pub fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}
