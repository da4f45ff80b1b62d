//! The sweeps behind a desk's plots. They follow the document, and run only while they are on show.

use crate::measure::{
    plot::Plot,
    sweep::{Row, SweepJob},
};
use crate::run::{Experiment, Job};

#[derive(Default)]
pub struct Sweeps {
    shown: Vec<Plot>,
    all: Vec<PlotSweep>,
}

pub struct PlotSweep {
    plot: Plot,
    pub job: SweepJob,
    /// The rows to show. Those of the last sweep stay until the new one reaches them, so that a
    /// moving slider does not make the plot flicker.
    pub rows: Vec<Row>,
    /// Whether more was to come when those rows were read.
    pub is_running: bool,
}

impl Sweeps {
    pub fn of(&self, plot: &Plot) -> Option<&PlotSweep> {
        self.all.iter().find(|each| each.plot == *plot)
    }

    pub fn shown(&self) -> &[Plot] {
        &self.shown
    }

    pub(super) fn show(&mut self, shown: Vec<Plot>, plots: &[Plot], experiment: &Experiment) {
        self.shown = shown;
        self.follow(plots, experiment);
    }

    /// Starts the sweeps on show again, where they are no longer around `experiment`.
    pub(super) fn follow(&mut self, plots: &[Plot], experiment: &Experiment) {
        let mut before = std::mem::take(&mut self.all);
        for plot in plots {
            let Some(sweep) = plot.sweep(experiment) else { continue };
            let is_shown = self.shown.contains(plot);
            let old = before.extract_if(.., |each| each.plot == *plot).next();
            match old {
                Some(old) if *old.job.sweep() == sweep && (is_shown || !old.is_running) => {
                    self.all.push(old)
                }
                old if is_shown => {
                    let rows = old.map(|old| old.rows).unwrap_or_default();
                    let job = SweepJob::start(sweep, 0);
                    self.all.push(PlotSweep { plot: plot.clone(), job, rows, is_running: true });
                }
                _ => {}
            }
        }
    }

    pub(super) fn cancel(&self, plot: &Plot) {
        if let Some(sweep) = self.of(plot) {
            sweep.job.cancel();
        }
    }

    pub(super) fn forget(&mut self, plot: &Plot) {
        self.all.retain(|each| each.plot != *plot);
    }
}

impl PlotSweep {
    fn read_rows(&mut self) {
        self.is_running = self.job.is_running();
        let mut rows = self.job.rows();
        if self.is_running && rows.len() == self.rows.len() {
            for (new, old) in rows.iter_mut().zip(&self.rows) {
                if new.runs() == 0 {
                    *new = old.clone();
                }
            }
        }
        self.rows = rows;
    }
}

impl Job for Sweeps {
    /// One at a time, or together they would crowd out the frames.
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        if let Some(sweep) = self.all.iter_mut().find(|each| each.job.is_running()) {
            match SweepJob::threads_available() {
                0 => sweep.job.work(has_time),
                // One core is left for the frames, if there is more than one.
                threads => sweep.job.use_threads((threads - 1).max(1)),
            }
        }
        for sweep in self.all.iter_mut().filter(|each| each.is_running) {
            sweep.read_rows();
        }
    }

    fn is_done(&self) -> bool {
        self.all.iter().all(|each| !each.is_running)
    }
}
