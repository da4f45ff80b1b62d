//! A game's schema, with all that its scripts add to it: constants, probes, plots, events and buttons.

use super::{Setting, Side};
use crate::script::{DeclaredPlot, Interface, Linked, Program, Source};
use crate::sim::{
    Constant, ConstantId, Rule, RuleId, Schema, Unit, constant::same_name, id::intern, rule::Script,
};
use indexmap::IndexMap;
use std::sync::Arc;

pub struct Declared {
    /// With nothing added.
    pub game: Arc<Schema>,
    pub schema: Arc<Schema>,
    pub plots: Vec<DeclaredPlot>,
    /// The constants that scripts declare, each with its rule and the value that its text gives on each board.
    constants: IndexMap<ConstantId, (RuleId, Setting)>,
    scripts: Vec<(RuleId, Side, Arc<dyn Script>)>,
}

impl Declared {
    pub fn of<'a>(
        game: &Arc<Schema>,
        scripts: impl Iterator<Item = (RuleId, &'a Setting)>,
    ) -> Self {
        let mut declared = Self {
            game: game.clone(),
            schema: game.clone(),
            plots: Vec::new(),
            constants: IndexMap::new(),
            scripts: Vec::new(),
        };
        for (rule, setting) in scripts {
            for side in Side::BOTH {
                let text = setting.on(side).text();
                if !text.is_empty() {
                    let script = declared.link(game.rule(rule), side, text);
                    declared.scripts.push((rule, side, script));
                }
            }
        }
        for (_, default) in declared.constants.values_mut() {
            default.b.take_if(|b| *b == default.a);
        }
        declared
    }

    pub fn script(&self, rule: RuleId, side: Side) -> Option<Arc<dyn Script>> {
        let found = self.scripts.iter().find(|each| (each.0, each.1) == (rule, side));
        found.map(|(.., script)| script.clone())
    }

    /// What the text gives a constant, if a script declares it.
    pub fn in_the_text(&self, id: ConstantId) -> Option<&Setting> {
        self.constants.get(&id).map(|(_, setting)| setting)
    }

    pub fn default_of(&self, constant: &Constant) -> Setting {
        self.in_the_text(constant.id)
            .cloned()
            .unwrap_or_else(|| Setting::on_both(constant.default.clone()))
    }

    fn link(&mut self, rule: &'static Rule, side: Side, text: &str) -> Arc<dyn Script> {
        let program = match Program::of(&self.game, rule, text) {
            Ok(program) => program,
            Err(flaw) => return Arc::new(flaw.mistake),
        };
        let mut constants = Vec::new();
        for each in &program.interface.constants {
            let id = match each.source {
                Source::Game => each.constant.id,
                Source::Script | Source::Toggle => self.add_constant(&each.constant, rule, side),
            };
            constants.push(self.schema.constants.get_index_of(&id).expect("it has been added"));
        }
        let probes = self.add_the_rest(&program.interface);
        Arc::new(Linked { program, game: self.game.clone(), rule, constants, probes })
    }

    /// Returns its id. That is its own name, unless the game or another rule has taken it.
    fn add_constant(&mut self, constant: &Constant, rule: &Rule, side: Side) -> ConstantId {
        let schema = Arc::make_mut(&mut self.schema);
        let mut name = constant.id.name();
        while let Some(other) =
            schema.constants.values_mut().find(|each| same_name(each.id.name(), name))
        {
            // A world sets the length of its own step.
            if rule.is_a_world() && constant.id == ConstantId::STEP_H {
                self.constants
                    .entry(other.id)
                    .or_insert((rule.id(), Setting::on_both(other.default.clone())));
            }
            if let Some((owner, default)) = self.constants.get_mut(&other.id)
                && *owner == rule.id()
                && other.is_like(constant)
                && (side == Side::B || other.id == ConstantId::STEP_H)
            {
                other.restarts |= constant.restarts;
                default.set(Some(side), constant.default.clone());
                return other.id;
            }
            let prefix = if rule.is_a_world() { side.letter() } else { rule.name };
            name = intern(&format!("{prefix}_{name}"));
        }
        let id = ConstantId::new(name);
        schema
            .constants
            .insert(id, Constant { id, group: "Your script".into(), ..constant.clone() });
        self.constants.insert(id, (rule.id(), Setting::on_both(constant.default.clone())));
        id
    }

    /// Returns the place of each of its probes among those that scripts plot.
    fn add_the_rest(&mut self, interface: &Interface) -> Vec<usize> {
        fn add_new<T: Clone + PartialEq>(all: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
            for each in more {
                if !all.contains(&each) {
                    all.push(each);
                }
            }
        }
        let schema = Arc::make_mut(&mut self.schema);
        add_new(&mut schema.events, interface.events.iter().copied());
        add_new(&mut schema.buttons, interface.buttons.iter().copied());
        let is_new = |plot: &&DeclaredPlot| {
            self.plots.iter().all(|each| (each.x, each.y) != (plot.x, plot.y))
        };
        let plots: Vec<DeclaredPlot> = interface.plots.iter().filter(is_new).cloned().collect();
        self.plots.extend(plots);

        let is_a_world = self.game.is_a_world();
        let mut places = Vec::new();
        for (probe, _) in &interface.probes {
            let entry = schema.probes.entry(probe.id);
            places.push(entry.index() - self.game.probes.len());
            let known = entry.or_insert_with(|| probe.clone());
            if known.unit != probe.unit && is_a_world {
                known.unit = Unit::Symbol(format!(
                    "{} on A, {} on B",
                    known.unit.symbol(),
                    probe.unit.symbol()
                ));
            }
        }
        places
    }
}
