//! The sweeps behind a desk's plots. They follow the document, and run only while they are on show.

use crate::document::Document;
use crate::measure::{
    plot::{Plot, caveats},
    sweep::{Sweep, SweepJob},
};
use crate::parse::Refusal;
use crate::picture::chart::Chart;
use crate::run::Job;

#[derive(Default)]
pub struct Sweeps {
    shown: Vec<Plot>,
    all: Vec<PlotSweep>,
    /// The plots that cannot be swept as the scripts stand, and why.
    refused: Vec<(Plot, Refusal)>,
}

pub struct PlotSweep {
    plot: Plot,
    /// The place of the pinned run that it is around, unless it is around the document.
    pin: Option<usize>,
    pub job: SweepJob,
    /// That of the last sweep stays until the new one has a picture, so that a moving slider does not make the plot flicker.
    pub chart: Chart,
    pub caveats: Vec<String>,
    /// How many runs the chart has in it, once it is of this sweep.
    charted: Option<u64>,
}

impl Sweeps {
    /// The one around the document.
    pub fn of(&self, plot: &Plot) -> Option<&PlotSweep> {
        self.all.iter().find(|each| each.plot == *plot && each.pin.is_none())
    }

    /// Those around the pinned runs, each with its pin's place.
    pub fn pinned<'a>(&'a self, plot: &'a Plot) -> impl Iterator<Item = (usize, &'a PlotSweep)> {
        self.all
            .iter()
            .filter_map(move |each| Some((each.pin.filter(|_| each.plot == *plot)?, each)))
    }

    pub fn refusal_of(&self, plot: &Plot) -> Option<&Refusal> {
        self.refused.iter().find(|(each, _)| each == plot).map(|(_, refusal)| refusal)
    }

    pub fn shown(&self) -> &[Plot] {
        &self.shown
    }

    pub(super) fn show(&mut self, shown: Vec<Plot>, plots: &[Plot], document: &Document) {
        self.shown = shown;
        self.follow(plots, document);
    }

    /// Starts the sweeps on show again, where they are no longer around the document or its pins.
    pub(super) fn follow(&mut self, plots: &[Plot], document: &Document) {
        let mut before = std::mem::take(&mut self.all);
        self.refused.clear();
        let pins = document.pins.iter().map(|pin| pin.afresh(pin.last_settings()));
        let set_ups = pins.enumerate().map(|(place, pin)| (Some(place), pin));
        for (pin, experiment) in [(None, document.experiment())].into_iter().chain(set_ups) {
            for plot in plots {
                let Some(plan) = plot.plan().filter(|plan| pin.is_none() || plan.form.takes_pins())
                else {
                    continue;
                };
                let old =
                    before.extract_if(.., |each| each.plot == *plot && each.pin == pin).next();
                let is_shown = self.shown.contains(plot);
                if !is_shown && old.as_ref().is_none_or(|old| !old.job.is_done()) {
                    continue;
                }
                match (plan.around(&experiment), old) {
                    (Ok(sweep), Some(old)) if *old.job.sweep() == sweep => self.all.push(old),
                    (Ok(sweep), old) if is_shown => {
                        self.all.push(PlotSweep::new(plot, pin, sweep, old))
                    }
                    (Err(refusal), _) if pin.is_none() => {
                        self.refused.push((plot.clone(), refusal))
                    }
                    _ => {}
                }
            }
        }
    }

    pub(super) fn cancel(&mut self, plot: &Plot) {
        for sweep in self.all.iter_mut().filter(|each| each.plot == *plot) {
            sweep.job.cancel();
            sweep.draw();
        }
    }

    pub(super) fn pause(&mut self) {
        for sweep in &mut self.all {
            sweep.job.pause();
        }
    }

    pub(super) fn forget(&mut self, plot: &Plot) {
        self.all.retain(|each| each.plot != *plot);
    }
}

impl PlotSweep {
    fn new(plot: &Plot, pin: Option<usize>, sweep: Sweep, old: Option<Self>) -> Self {
        let job = SweepJob::new(sweep, SweepJob::helpers_beside_a_window());
        // A pin's place may have passed to another run.
        let old = old.filter(|_| pin.is_none());
        let charted = old.is_none().then_some(0);
        let chart = old.map_or_else(|| plot.sweep_chart(job.results()), |old| old.chart);
        Self { plot: plot.clone(), pin, job, chart, caveats: Vec::new(), charted }
    }

    fn has_a_picture(&self) -> bool {
        self.job.is_done()
            || self.plot.plan().is_some_and(|plan| plan.has_a_picture_in(self.job.results()))
    }

    fn draw(&mut self) {
        self.chart = self.plot.sweep_chart(self.job.results());
        self.caveats = caveats(self.job.results());
        self.charted = Some(self.job.results().done());
    }

    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        self.job.work(has_time);
        // A chart takes time in proportion to its runs, so it is drawn again only when they have grown by a share.
        let is_due = match self.charted {
            Some(charted) => self.job.results().done() > charted + charted / 20,
            None => self.has_a_picture(),
        };
        if is_due || self.job.is_done() {
            self.draw();
        }
    }
}

impl Job for Sweeps {
    /// One at a time, or together they would crowd out the frames. Each gets a picture, and then they take turns
    /// to double their runs.
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        let running = self.all.iter_mut().filter(|each| !each.job.is_done());
        let mut running: Vec<&mut PlotSweep> = running.collect();
        running.sort_by_key(|each| {
            each.has_a_picture().then(|| each.job.results().done().max(1).ilog2())
        });
        for (place, sweep) in running.into_iter().enumerate() {
            if place == 0 {
                sweep.work(has_time);
            } else {
                sweep.job.pause();
            }
        }
    }

    fn is_done(&self) -> bool {
        self.all.iter().all(|each| each.job.is_done())
    }
}
