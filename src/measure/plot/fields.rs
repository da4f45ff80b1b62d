//! Reading a plot from a file, and writing it back.

use super::{Plot, PlotSource, Scale, SweepPlan};
use crate::measure::sweep::{Measure, Reading, Variation};
use crate::parse::{Refusal, Typed, names};
use crate::picture::chart::PLOTTABLE_MAX;
use crate::run::{Experiment, Time, trace::RECENT_SECONDS};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

const PROBES_MAX: usize = 8;

/// A plot as a lesson or a preset writes it. docs/writing-a-lesson.md describes the keys.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PlotFields {
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub caption: String,
    pub x: Option<String>,
    pub y: Vec<String>,
    pub theory: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dots: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub log_x: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub log_y: bool,
    pub window: Option<f64>,
    pub vary: Option<String>,
    pub trials: Option<u64>,
    pub seconds: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first: bool,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub set: IndexMap<String, Typed>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub include_x: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub include_y: Vec<f64>,
}

impl Plot {
    /// A sweep's runs last for `duration`, unless it says otherwise.
    pub fn from_fields(
        fields: &PlotFields,
        experiment: &Experiment,
        duration: Time,
    ) -> Result<Self, Refusal> {
        let mut included = fields.include_x.iter().chain(&fields.include_y);
        if !(1..=PROBES_MAX).contains(&fields.y.len()) {
            return Err(Refusal::PlotProbes { max: PROBES_MAX });
        } else if fields.window.is_some_and(|seconds| !(0.01..=RECENT_SECONDS).contains(&seconds)) {
            return Err(Refusal::PlotWindow { max: RECENT_SECONDS });
        } else if !included.all(|value| value.abs() < PLOTTABLE_MAX) {
            return Err(Refusal::PlotIncludes);
        }
        let probe = |name: &String| experiment.probe(name);
        let x = fields.x.as_ref().map(probe).transpose()?;
        let y: Vec<_> = fields.y.iter().map(probe).collect::<Result<_, _>>()?;
        let theory = fields.theory.as_ref().map(probe).transpose()?;
        let source = match &fields.vary {
            None => PlotSource::Run { x, y, theory, window: fields.window, dots: fields.dots },
            Some(_) if x.is_some() || y.len() > 1 => return Err(Refusal::SweepProbes),
            Some(vary) => {
                let reading = if fields.first { Reading::First } else { Reading::Last };
                let mut plan = SweepPlan::new(
                    experiment,
                    Variation::parse(experiment.schema(), vary)?,
                    Measure { probe: y[0], theory, reading },
                    fields.trials.unwrap_or(1),
                    fields.seconds.map_or(Ok(duration), Time::checked)?,
                )?;
                for (name, typed) in &fields.set {
                    let id = names::constant(experiment.schema(), name)?;
                    plan.held.push((id, typed.value_of(&experiment.schema().constant(id))?));
                }
                PlotSource::Sweep(plan)
            }
        };
        Ok(Self {
            title: fields.title.clone(),
            caption: fields.caption.clone(),
            source,
            x_scale: Scale { is_log: fields.log_x, include: fields.include_x.clone() },
            y_scale: Scale { is_log: fields.log_y, include: fields.include_y.clone() },
        })
    }

    pub fn to_fields(&self, experiment: &Experiment) -> PlotFields {
        let key = |probe| experiment.key_of(probe);
        let common = PlotFields {
            title: self.title.clone(),
            caption: self.caption.clone(),
            log_x: self.x_scale.is_log,
            log_y: self.y_scale.is_log,
            include_x: self.x_scale.include.clone(),
            include_y: self.y_scale.include.clone(),
            ..PlotFields::default()
        };
        match &self.source {
            PlotSource::Run { x, y, theory, window, dots } => PlotFields {
                x: x.map(key),
                y: y.iter().copied().map(key).collect(),
                theory: theory.map(key),
                window: *window,
                dots: *dots,
                ..common
            },
            PlotSource::Sweep(plan) => PlotFields {
                y: vec![key(plan.measure.probe)],
                theory: plan.measure.theory.map(key),
                vary: Some(plan.variation.to_text(experiment.schema())),
                trials: Some(plan.trials),
                seconds: Some(plan.duration.seconds()),
                first: plan.measure.reading == Reading::First,
                set: plan
                    .held
                    .iter()
                    .filter(|(id, value)| {
                        experiment.settings.has(*id)
                            && experiment.schema().constant(*id).allows(value)
                    })
                    .map(|(id, value)| (id.to_string(), value.into()))
                    .collect(),
                ..common
            },
        }
    }
}
