//! A run's table, being made in memory for a file or the clipboard.

use super::{Desk, command::News};
use crate::measure::table::{RunTable, TableForm};
use crate::parse::{Hint, Refusal};
use crate::run::Job;
use crate::sim::{ProbeId, number::Decimals};

/// A clipboard takes far less than a file does. In megabytes.
const FILE_MAX: usize = 100;
const CLIPBOARD_MAX: usize = 10;

pub(super) struct TableExport {
    stem: String,
    form: TableForm,
    table: RunTable<Vec<u8>>,
}

impl TableExport {
    pub fn new(
        desk: &Desk,
        probes: Vec<ProbeId>,
        form: TableForm,
        decimals: Decimals,
        stem: String,
    ) -> Self {
        let experiment = desk.playback.run.experiment().clone();
        let pins = &desk.document().pins;
        let table = RunTable::new(
            experiment,
            desk.playback.end(),
            pins,
            probes,
            form,
            decimals,
            Vec::new(),
        );
        Self { stem, form, table: table.expect("writing to memory does not fail") }
    }

    pub fn progress(&self) -> f64 {
        self.table.progress()
    }

    fn check_size(&self) -> Result<(), Refusal> {
        let (limit, instead) = match self.form {
            TableForm::Csv => (FILE_MAX, Hint::SmallerTable),
            TableForm::Tabs => (CLIPBOARD_MAX, Hint::SaveAsCsv),
        };
        // Rows are much alike in length, so a table that is far too large is known early.
        let megabytes = self.table.written().len() as f64 / 1e6;
        let will_be_too_large = megabytes > 1.0 && megabytes / self.progress() > 1.5 * limit as f64;
        if megabytes > limit as f64 || will_be_too_large {
            return Err(Refusal::TableTooLarge { megabytes: limit }.with_hint(instead));
        }
        Ok(())
    }

    pub fn into_news(self) -> News {
        let bytes = self.check_size().and_then(|()| {
            self.table.into_written().map_err(|error| Refusal::Malformed(error.to_string()))
        });
        News::Table { stem: self.stem, form: self.form, bytes }
    }
}

impl Job for TableExport {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        self.table.work(has_time);
    }

    fn is_done(&self) -> bool {
        self.table.is_done() || self.check_size().is_err()
    }
}
