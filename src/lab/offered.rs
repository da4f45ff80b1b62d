//! The controls that a preset shows, when a teacher has chosen only some.

use super::{Experiment, Refusal, names};
use crate::sim::{GameKind, constant::same_name};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Constant(usize),
    Experiments,
    Code,
    Data,
}

/// With no set, everything is offered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offered(pub Option<BTreeSet<Control>>);

impl Control {
    pub const PANELS: [Self; 3] = [Self::Experiments, Self::Code, Self::Data];

    pub fn name(self, game: &GameKind) -> &str {
        match self {
            Self::Constant(index) => &game.settable[index].name,
            Self::Experiments => "experiments",
            Self::Code => "code",
            Self::Data => "data",
        }
    }

    fn named(name: &str, experiment: &Experiment) -> Result<Self, Refusal> {
        if let Some(panel) =
            Self::PANELS.into_iter().find(|panel| same_name(panel.name(experiment.game), name))
        {
            return Ok(panel);
        }
        let index = names::constant(experiment.game, name)?;
        experiment.check_settable(index).map(|()| Self::Constant(index))
    }
}

impl Offered {
    pub fn named(names: Option<&[String]>, experiment: &Experiment) -> Result<Self, Refusal> {
        let controls =
            |names: &[String]| names.iter().map(|name| Control::named(name, experiment)).collect();
        names.map(controls).transpose().map(Self)
    }

    pub fn names(&self, game: &GameKind) -> Option<Vec<String>> {
        Some(self.0.as_ref()?.iter().map(|control| control.name(game).into()).collect())
    }

    pub fn has(&self, control: Control) -> bool {
        self.0.as_ref().is_none_or(|controls| controls.contains(&control))
    }

    /// The chosen constants, or else `usual`.
    pub fn constants(&self, usual: &[usize]) -> Vec<usize> {
        let constant = |control: &Control| {
            if let Control::Constant(index) = control { Some(*index) } else { None }
        };
        self.0
            .as_ref()
            .map_or(usual.into(), |controls| controls.iter().filter_map(constant).collect())
    }
}
