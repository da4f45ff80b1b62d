//! The controls that a preset shows, when a teacher has chosen only some.

use crate::parse::{Refusal, names};
use crate::run::{Experiment, Settings};
use crate::sim::{ConstantId, constant::same_name};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Constant(ConstantId),
    Experiments,
    Code,
    Data,
}

/// With no set, everything is offered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offered(pub Option<BTreeSet<Control>>);

impl Control {
    pub const PANELS: [Self; 3] = [Self::Experiments, Self::Code, Self::Data];

    pub fn name(self) -> &'static str {
        match self {
            Self::Constant(id) => id.name(),
            Self::Experiments => "experiments",
            Self::Code => "code",
            Self::Data => "data",
        }
    }

    fn named(name: &str, experiment: &Experiment) -> Result<Self, Refusal> {
        if let Some(panel) = Self::PANELS.into_iter().find(|panel| same_name(panel.name(), name)) {
            return Ok(panel);
        }
        let id = names::constant(experiment.schema(), name)?;
        experiment.check_settable(id.into()).map(|()| Self::Constant(id))
    }
}

impl Offered {
    pub fn named(names: Option<&[String]>, experiment: &Experiment) -> Result<Self, Refusal> {
        let controls =
            |names: &[String]| names.iter().map(|name| Control::named(name, experiment)).collect();
        names.map(controls).transpose().map(Self)
    }

    /// It leaves out any slider that has gone from its script.
    pub fn names(&self, settings: &Settings) -> Option<Vec<String>> {
        let is_there =
            |control: &&Control| !matches!(control, Control::Constant(id) if !settings.has(*id));
        Some(
            self.0.as_ref()?.iter().filter(is_there).map(|control| control.name().into()).collect(),
        )
    }

    pub fn has(&self, control: Control) -> bool {
        self.0.as_ref().is_none_or(|controls| controls.contains(&control))
    }

    /// The chosen constants, or else `usual`.
    pub fn constants(&self, experiment: &Experiment, usual: &[ConstantId]) -> Vec<ConstantId> {
        match &self.0 {
            None => usual.into(),
            Some(chosen) => experiment
                .shown_constants()
                .filter(|id| chosen.contains(&Control::Constant(*id)))
                .collect(),
        }
    }

    pub(super) fn leave_out_the_unknown(&mut self, experiment: &Experiment) {
        if let (Some(chosen), Some(hidden)) = (&mut self.0, &experiment.hidden) {
            chosen.remove(&Control::Constant(hidden.constant));
        }
    }
}
