//! What a plot asks for.

mod curves;
mod distribution;
mod fields;
mod map;
mod plan;
mod ranking;
mod swept;

pub use fields::PlotFields;
pub use plan::{SweepForm, SweepPlan};
pub use swept::caveats;

use super::sweep::{Measure, Sweep};
use crate::parse::Refusal;
use crate::run::{Experiment, trace::RECENT_SECONDS};
use crate::script::DeclaredPlot;
use crate::sim::ProbeId;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub title: String,
    pub caption: String,
    pub source: PlotSource,
    pub x_scale: Scale,
    pub y_scale: Scale,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlotSource {
    /// The run on the boards.
    Run {
        /// `None` is time.
        x: Option<ProbeId>,
        y: Vec<ProbeId>,
        theory: Option<ProbeId>,
        /// Only the last so many seconds, step by step.
        window: Option<f64>,
        dots: bool,
    },
    Sweep(SweepPlan),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scale {
    pub is_log: bool,
    /// Values that the axis always shows.
    pub include: Vec<f64>,
}

impl Plot {
    pub fn new(title: String, caption: String, source: PlotSource) -> Self {
        Self { title, caption, source, x_scale: Scale::default(), y_scale: Scale::default() }
    }

    /// Of what a script plots. A path is shown step by step, as a whole run's would be too coarse.
    pub fn declared(&DeclaredPlot { ref title, x, y, theory }: &DeclaredPlot) -> Self {
        let window = x.map(|_| RECENT_SECONDS);
        let caption = window.map(|seconds| format!("Its path over the last {seconds} s"));
        let source = PlotSource::Run { x, y: vec![y], theory, window, dots: false };
        Self::new(title.clone(), caption.unwrap_or_default(), source)
    }

    /// What it shows along y, or the first of those, with its theory.
    pub fn measure(&self) -> Measure {
        match &self.source {
            PlotSource::Run { y, theory, .. } => Measure { theory: *theory, ..Measure::of(y[0]) },
            PlotSource::Sweep(plan) => plan.measure,
        }
    }

    /// The probes that it reads from the run on the boards.
    pub fn probes(&self) -> Vec<ProbeId> {
        match &self.source {
            PlotSource::Run { x, y, theory, .. } => {
                x.iter().chain(y).chain(theory).copied().collect()
            }
            PlotSource::Sweep(_) => Vec::new(),
        }
    }

    pub fn has_window(&self) -> bool {
        matches!(self.source, PlotSource::Run { window: Some(_), .. })
    }

    /// The probes that any of `plots` needs step by step.
    pub fn watched<'a>(plots: impl IntoIterator<Item = &'a Self>) -> Vec<ProbeId> {
        let windowed = plots.into_iter().filter(|plot| plot.has_window());
        let probes: BTreeSet<ProbeId> = windowed.flat_map(Self::probes).collect();
        probes.into_iter().collect()
    }

    pub fn plan(&self) -> Option<&SweepPlan> {
        match &self.source {
            PlotSource::Run { .. } => None,
            PlotSource::Sweep(plan) => Some(plan),
        }
    }

    /// The sweep that it shows around `experiment`, if it is of that kind. A script may since have lost what it needs.
    pub fn sweep(&self, experiment: &Experiment) -> Option<Result<Sweep, Refusal>> {
        Some(self.plan()?.around(experiment))
    }
}
