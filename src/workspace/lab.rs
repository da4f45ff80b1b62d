//! What is being worked out for a desk's notebook.

use crate::document::Document;
use crate::measure::{
    notebook::{Analysis, Recording},
    plot::Plot,
    tune::MatchJob,
};
use crate::picture::chart::Chart;
use crate::run::{Job, job::budget};

/// A short table is fitted within the frame of its edit, so that its figures do not blink. In milliseconds.
const AT_ONCE: u64 = 6;

pub struct Lab {
    pub analysis: Analysis,
    pub recording: Option<Recording>,
    /// The last fit of the simulation, for as long as its rows and its set-up stand.
    pub matching: Option<MatchJob>,
}

impl Lab {
    pub(super) fn new(document: &Document) -> Self {
        Self { analysis: Analysis::new(&document.notebook), recording: None, matching: None }
    }

    pub(super) fn follow(&mut self, document: &Document) {
        let notebook = &document.notebook;
        if self.analysis.follow(notebook) {
            self.analysis.work(&budget(AT_ONCE));
        }
        self.matching.take_if(|job| !job.is_of(notebook, &document.experiment()));
    }

    /// The rows with their curves, and what the fit leaves over.
    pub fn charts(&self) -> [Chart; 2] {
        let [mut rows, residuals] = self.analysis.charts.clone();
        let is_of_the_axes = |job: &&MatchJob| {
            let names = job.notebook.names();
            job.notebook.view().axes.map(|axis| names[axis]) == [&rows.x.name, &rows.y.name]
        };
        let simulated = self.matching.as_ref().filter(is_of_the_axes).and_then(MatchJob::curve);
        rows.series.extend(simulated);
        [rows, residuals]
    }

    /// The notebook's chart, if it is to be drawn over `plot`.
    pub fn measured_over(&self, plot: &Plot, document: &Document) -> Option<&Chart> {
        document.notebook.view().over.contains(&plot.title).then_some(&self.analysis.charts[0])
    }
}

impl Job for Lab {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        if let Some(recording) = &mut self.recording {
            recording.work(has_time);
        }
        self.analysis.work(has_time);
        if let Some(matching) = &mut self.matching {
            matching.work(has_time);
        }
    }

    fn is_done(&self) -> bool {
        self.recording.is_none()
            && self.analysis.is_done()
            && self.matching.as_ref().is_none_or(Job::is_done)
    }
}
