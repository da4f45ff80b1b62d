//! Reading a plot from a file, and writing it back.

use super::{Plot, PlotSource, Scale, SweepForm, SweepPlan};
use crate::measure::{
    Average, Quantity, rank,
    sweep::{Measure, Reading, Variation},
};
use crate::parse::{Refusal, Typed, names};
use crate::picture::chart::PLOTTABLE_MAX;
use crate::run::{Experiment, Side, Time, scripts, trace::RECENT_SECONDS};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

const PROBES_MAX: usize = 8;
/// A histogram, a survival curve or a ranking means nothing with one seed.
const TRIALS_OF_A_KIND: u64 = 100;

/// A plot as a lesson or a preset writes it. docs/writing-a-lesson.md describes the keys.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PlotFields {
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub caption: String,
    pub kind: Option<PlotKind>,
    pub x: Option<String>,
    #[serde(default)]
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
    pub and_vary: Option<String>,
    /// Those to rank. With none, all are.
    pub constants: Option<Vec<String>>,
    pub board: Option<Side>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub median: bool,
    pub trials: Option<u64>,
    pub seed: Option<u64>,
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

/// The sweeps that vary no constant along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PlotKind {
    Histogram,
    Survival,
    Ranking,
}

impl PlotFields {
    /// Gives nothing for a plot of the run.
    fn sweep_form(&self, experiment: &Experiment) -> Result<Option<SweepForm>, Refusal> {
        let schema = experiment.schema();
        let average = if self.median { Average::Median } else { Average::Mean };
        let side = self.board.unwrap_or_default();
        Ok(Some(match (self.kind, &self.vary, &self.and_vary) {
            (None, None, None) => return Ok(None),
            (None, Some(vary), None) => SweepForm::Curve(Variation::parse(schema, vary)?, average),
            (None, Some(x), Some(y)) => SweepForm::Map(
                [Variation::parse(schema, x)?, Variation::parse(schema, y)?].into(),
                average,
                side,
            ),
            (None, None, Some(_)) => return Err(Refusal::VarySyntax),
            (Some(PlotKind::Histogram), None, None) => SweepForm::Histogram,
            (Some(PlotKind::Survival), None, None) => SweepForm::Survival,
            (Some(PlotKind::Ranking), None, None) => match &self.constants {
                None => SweepForm::Ranking(rank::rankable(experiment), side),
                Some(keys) => {
                    let ids = keys.iter().map(|key| Ok(scripts::constant_by_key(schema, key)?.id));
                    SweepForm::Ranking(ids.collect::<Result<_, Refusal>>()?, side)
                }
            },
            (Some(_), ..) => return Err(Refusal::KindWithVary),
        }))
    }

    fn sweep_plan(
        &self,
        form: SweepForm,
        experiment: &Experiment,
        duration: Time,
    ) -> Result<SweepPlan, Refusal> {
        let quantity = match (&self.x, &self.y[..]) {
            (None, _) if form == SweepForm::Survival => Quantity::Seconds,
            (None, [typed]) => Quantity::parse(experiment, typed)?,
            _ => return Err(Refusal::SweepProbes),
        };
        let theory = self.theory.as_ref().map(|name| experiment.probe(name)).transpose()?;
        let reading = if self.first { Reading::First } else { Reading::Last };
        let trials = self.trials.unwrap_or(if self.kind.is_some() { TRIALS_OF_A_KIND } else { 1 });
        let duration = self.seconds.map_or(Ok(duration), Time::checked)?;
        let mut plan = SweepPlan::new(
            experiment,
            form,
            Measure { quantity, theory, reading },
            trials,
            duration,
        )?;
        if let Some(seed) = self.seed {
            plan.first_seed = Some(Experiment::parse_seed(&seed.to_string())?);
        }
        for (name, typed) in &self.set {
            let id = names::constant(experiment.schema(), name)?;
            plan.held.push((id, typed.value_of(&experiment.schema().constant(id))?));
        }
        Ok(plan)
    }

    fn run_source(&self, experiment: &Experiment) -> Result<PlotSource, Refusal> {
        if !(1..=PROBES_MAX).contains(&self.y.len()) {
            return Err(Refusal::PlotProbes { max: PROBES_MAX });
        }
        let probe = |name: &String| experiment.probe(name);
        Ok(PlotSource::Run {
            x: self.x.as_ref().map(probe).transpose()?,
            y: self.y.iter().map(probe).collect::<Result<_, _>>()?,
            theory: self.theory.as_ref().map(probe).transpose()?,
            window: self.window,
            dots: self.dots,
        })
    }

    fn write_form(&mut self, form: &SweepForm, experiment: &Experiment) {
        let schema = experiment.schema();
        let mut variations = form.variations().iter().map(|variation| variation.to_text(schema));
        self.vary = variations.next();
        self.and_vary = variations.next();
        self.median = matches!(
            form,
            SweepForm::Curve(_, Average::Median) | SweepForm::Map(_, Average::Median, _)
        );
        self.board = matches!(form, SweepForm::Map(.., Side::B) | SweepForm::Ranking(_, Side::B))
            .then_some(Side::B);
        self.kind = match form {
            SweepForm::Curve(..) | SweepForm::Map(..) => None,
            SweepForm::Histogram => Some(PlotKind::Histogram),
            SweepForm::Survival => Some(PlotKind::Survival),
            SweepForm::Ranking(constants, _) => {
                let keys = constants
                    .iter()
                    .map(|id| scripts::constant_key(*id, experiment.settings.has(*id)));
                self.constants = Some(keys.collect());
                Some(PlotKind::Ranking)
            }
        };
    }
}

impl Plot {
    /// A sweep's runs last for `duration`, unless it says otherwise.
    pub fn from_fields(
        fields: &PlotFields,
        experiment: &Experiment,
        duration: Time,
    ) -> Result<Self, Refusal> {
        let mut included = fields.include_x.iter().chain(&fields.include_y);
        if fields.window.is_some_and(|seconds| !(0.01..=RECENT_SECONDS).contains(&seconds)) {
            return Err(Refusal::PlotWindow { max: RECENT_SECONDS });
        } else if !included.all(|value| value.abs() < PLOTTABLE_MAX) {
            return Err(Refusal::PlotIncludes);
        }
        let source = match fields.sweep_form(experiment)? {
            None => fields.run_source(experiment)?,
            Some(form) => PlotSource::Sweep(fields.sweep_plan(form, experiment, duration)?),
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
        let mut common = PlotFields {
            title: self.title.clone(),
            caption: self.caption.clone(),
            log_x: self.x_scale.is_log,
            log_y: self.y_scale.is_log,
            include_x: self.x_scale.include.clone(),
            include_y: self.y_scale.include.clone(),
            ..PlotFields::default()
        };
        if let Some(plan) = self.plan() {
            common.write_form(&plan.form, experiment);
        }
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
                y: vec![plan.measure.quantity.key(experiment)],
                theory: plan.measure.theory.map(key),

                trials: Some(plan.trials),
                seed: plan.first_seed,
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
