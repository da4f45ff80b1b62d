//! The curves of a desk's pinned runs. Only their recordings are stored, so they are played again when need be.

use crate::measure::plot::Plot;
use crate::picture::chart::Series;
use crate::run::{Experiment, Job, Run};
use std::sync::Arc;

#[derive(Default)]
pub struct Pins(Vec<Pin>);

struct Pin {
    recording: Arc<Experiment>,
    /// The plots of the run. Each has its curves, once they have been drawn.
    plots: Vec<(Plot, Option<Vec<Series>>)>,
    replay: Option<Run>,
}

impl Pins {
    /// For each pinned run that has some.
    pub fn curves_on<'a>(&'a self, plot: &'a Plot) -> impl Iterator<Item = (usize, &'a [Series])> {
        self.0.iter().enumerate().filter_map(move |(place, pin)| {
            let (_, curves) = pin.plots.iter().find(|(each, _)| each == plot)?;
            Some((place, curves.as_deref()?))
        })
    }

    /// A recording of the run on show, `live`, needs no replay.
    pub(super) fn follow(&mut self, recordings: &[Arc<Experiment>], plots: &[Plot], live: &Run) {
        let mut before = std::mem::take(&mut self.0);
        for recording in recordings {
            let old = before.extract_if(.., |pin| Arc::ptr_eq(&pin.recording, recording)).next();
            let is_new = old.is_none();
            let mut pin = old.unwrap_or_else(|| Pin {
                recording: recording.clone(),
                plots: Vec::new(),
                replay: None,
            });
            pin.follow(plots);
            if is_new && live.now() == live.end() && live.recording() == **recording {
                pin.draw_from(live);
            }
            self.0.push(pin);
        }
    }
}

impl Pin {
    fn follow(&mut self, plots: &[Plot]) {
        self.plots.retain(|(plot, _)| plots.contains(plot));
        for plot in plots.iter().filter(|plot| plot.plan().is_none()) {
            if self.plots.iter().all(|(each, _)| each != plot) {
                self.plots.push((plot.clone(), None));
                self.replay = None;
            }
        }
    }

    fn draw_from(&mut self, run: &Run) {
        for (plot, curves) in &mut self.plots {
            *curves = Some(plot.curves_to_pin(run));
        }
    }

    fn is_drawn(&self) -> bool {
        self.plots.iter().all(|(_, curves)| curves.is_some())
    }
}

impl Job for Pins {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        let Some(pin) = self.0.iter_mut().find(|pin| !pin.is_drawn()) else { return };
        let watched = || Plot::watched(pin.plots.iter().map(|(plot, _)| plot));
        let mut run = pin
            .replay
            .take()
            .unwrap_or_else(|| Run::new(Experiment::clone(&pin.recording), watched()));
        if run.play_while(run.end(), has_time) {
            pin.draw_from(&run)
        } else {
            pin.replay = Some(run)
        }
    }

    fn is_done(&self) -> bool {
        self.0.iter().all(Pin::is_drawn)
    }
}
