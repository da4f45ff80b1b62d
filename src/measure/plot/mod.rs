//! What a plot asks for.

mod curves;
mod fields;

pub use fields::PlotFields;

use super::sweep::{self, Measure, Sweep, Variation};
use crate::parse::Refusal;
use crate::run::{Experiment, Time, trace::RECENT_SECONDS};
use crate::script::DeclaredPlot;
use crate::sim::{ConstantId, ProbeId, Value};
use std::collections::BTreeSet;

/// More values than this could not be told apart on a plot.
const VALUES_MAX: usize = 1000;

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

/// A sweep that can be made around any settings.
#[derive(Clone, Debug, PartialEq)]
pub struct SweepPlan {
    pub variation: Variation,
    pub measure: Measure,
    pub trials: u64,
    pub duration: Time,
    /// Constants that the sweep holds at values of its own.
    held: Vec<(ConstantId, Value)>,
}

impl SweepPlan {
    pub fn new(
        experiment: &Experiment,
        variation: Variation,
        measure: Measure,
        trials: u64,
        duration: Time,
    ) -> Result<Self, Refusal> {
        experiment.check_settable(variation.constant.into())?;
        sweep::check_size(variation.values().len() as u64, trials)?;
        if variation.values().len() > VALUES_MAX {
            return Err(Refusal::PlotValues { max: VALUES_MAX });
        }
        Ok(Self { variation, measure, trials, duration, held: Vec::new() })
    }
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

    /// The sweep that it shows around `experiment`, if it is of that kind.
    pub fn sweep(&self, experiment: &Experiment) -> Option<Sweep> {
        let PlotSource::Sweep(plan) = &self.source else { return None };
        let mut base = experiment.clone();
        for (id, value) in &plan.held {
            base.settings.set(*id, None, value.clone());
        }
        Sweep::new(base, Some(plan.variation.clone()), plan.measure, plan.trials, plan.duration)
            .ok()
    }
}
