//! All that is known of a game before one is started.

use super::{
    Button, Constant, ConstantId, ConstantSet, Game, Overlay, ProbeId, ProbeInfo, Rule, RuleId,
    Simulation, Value, game::Tuned,
};
use indexmap::IndexMap;
use std::{borrow::Cow, fmt, sync::Arc};

/// It owns what it lists, so one can also be made while the program runs.
#[derive(Clone, Debug)]
pub struct Schema {
    /// The first half of its lessons' ids.
    pub id: String,
    pub title: String,
    pub summary: String,
    pub constants: IndexMap<ConstantId, Constant>,
    pub probes: IndexMap<ProbeId, ProbeInfo>,
    pub rules: &'static [Rule],
    pub overlays: Vec<Overlay>,
    /// The names of its events, 32 at most.
    pub events: Vec<&'static str>,
    pub buttons: Vec<Button>,
    /// Whether it has a thing whose path is worth previewing.
    pub has_track: bool,
    pub starter: Arc<dyn Starter>,
}

/// Starts a game from a seed and its constants' values, which are in the schema's order.
pub trait Starter: Send + Sync {
    fn start(&self, values: &[Value], seed: u64) -> Box<dyn Simulation>;
}

impl<F: Fn(&[Value], u64) -> Box<dyn Simulation> + Send + Sync> Starter for F {
    fn start(&self, values: &[Value], seed: u64) -> Box<dyn Simulation> {
        self(values, seed)
    }
}

impl fmt::Debug for dyn Starter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Starter")
    }
}

impl Schema {
    /// The schema of a game that is written in Rust.
    pub fn of<G: Game>() -> Arc<Self> {
        let constants = G::Constants::declare().into_iter();
        let probes = G::PROBES.iter().map(|probe| probe.info());
        Arc::new(Self {
            id: G::ABOUT.id.into(),
            title: G::ABOUT.title.into(),
            summary: G::ABOUT.summary.into(),
            constants: constants.map(|constant| (constant.id, constant)).collect(),
            probes: probes.map(|probe| (probe.id, probe)).collect(),
            rules: G::ABOUT.rules,
            overlays: G::ABOUT.overlays.into(),
            events: G::ABOUT.events.into(),
            buttons: G::BUTTONS.into(),
            has_track: G::TRACK.is_some(),
            starter: Arc::new(Tuned::<G>::start),
        })
    }

    pub fn is_a_world(&self) -> bool {
        self.rules.iter().any(Rule::is_a_world)
    }

    /// A constant that it does not have is one that a script had, and may have again.
    pub fn constant(&self, id: ConstantId) -> Cow<'_, Constant> {
        self.constants.get(&id).map_or_else(|| Cow::Owned(Constant::missing(id)), Cow::Borrowed)
    }

    /// Likewise.
    pub fn probe(&self, id: ProbeId) -> Cow<'_, ProbeInfo> {
        match self.probes.get(&id) {
            Some(info) => Cow::Borrowed(info),
            None => Cow::Owned(ProbeInfo::plotted(id)),
        }
    }

    pub fn rule(&self, id: RuleId) -> &'static Rule {
        self.rules.iter().find(|rule| rule.id() == id).expect("the rule is one of this game's")
    }
}

/// A schema is shared, so it is equal only to itself.
impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
