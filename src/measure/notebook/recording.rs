//! Takes rows from a run, by playing it again.

use super::Notebook;
use crate::parse::{Refusal, table::check_size};
use crate::run::{Board, Experiment, Job, Time};

/// When a row is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moments {
    /// From time 0 on.
    Every(Time),
    /// At each event of that name on board A.
    At(&'static str),
}

pub struct Recording {
    notebook: Notebook,
    moments: Moments,
    experiment: Experiment,
    boards: Vec<Board>,
    end: Time,
    /// How many intervals have had their row.
    intervals: u64,
    rows: Vec<Vec<Option<f64>>>,
    /// Why the last moment gave no row.
    refusal: Refusal,
    is_done: bool,
}

impl Recording {
    /// Of the columns of `notebook`, up to `end`.
    pub fn new(
        notebook: Notebook,
        moments: Moments,
        experiment: Experiment,
        end: Time,
    ) -> Result<Self, Refusal> {
        if moments == Moments::Every(Time::ZERO) {
            return Err(Refusal::Interval);
        }
        let boards = Board::all_of(&experiment);
        let refusal = Refusal::NothingToRecord;
        Ok(Self {
            notebook,
            moments,
            experiment,
            boards,
            end,
            intervals: 0,
            rows: Vec::new(),
            refusal,
            is_done: false,
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.boards[0].time().0 as f64 / self.end.0.max(1) as f64
    }

    /// They are for `notebook`, which must still have the columns that it had.
    pub fn into_rows(self, notebook: &Notebook) -> Result<Vec<Vec<Option<f64>>>, Refusal> {
        match self.rows.len() {
            0 => Err(self.refusal),
            _ if notebook.columns != self.notebook.columns => Err(Refusal::NoSuchCell),
            _ => Ok(self.rows),
        }
    }

    fn is_due(&mut self) -> bool {
        let board = &self.boards[0];
        match self.moments {
            Moments::At(name) => board.events().iter().any(|event| event.name == name),
            Moments::Every(interval) => {
                // The step nearest to each moment stands for it.
                let begun =
                    (board.time() + Time::from_seconds(board.step_h / 2.0)).0 / interval.0 + 1;
                std::mem::replace(&mut self.intervals, begun) < begun
            }
        }
    }
}

impl Job for Recording {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        while !self.is_done && Board::all_get_ready(&mut self.boards, has_time) {
            if self.is_due() {
                match self.notebook.reading_of(&self.boards) {
                    Ok(row) => self.rows.push(row),
                    Err(refusal) => self.refusal = refusal,
                }
            }
            let next = self.boards[0].time_of(self.boards[0].tick + 1);
            let is_too_long = check_size(self.rows.len(), self.notebook.columns.len()).is_err();
            self.is_done = next > self.end || self.boards[0].has_stopped() || is_too_long;
            for board in &mut self.boards {
                board.play(&self.experiment.log, next, |_| {});
            }
            if !has_time() {
                return;
            }
        }
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
