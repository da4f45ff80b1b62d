//! An experiment's scripts: giving them to a board, trying them out, and the names of what they plot.

use super::{Board, Experiment, Settings, Side};
use crate::parse::{Refusal, names};
use crate::script::Program;
use crate::sim::{
    Constant, ConstantId, ProbeId, Rule, RuleId, Rules, Schema, id::intern, rule::Mistake,
};
use std::borrow::Cow;

/// `plot.wind` is what a script plots as "wind", even while no script does.
const PLOT_PREFIX: &str = "plot.";
/// `slider.WIND` is a number that a script declares as WIND, even while no script does.
const SLIDER_PREFIX: &str = "slider.";
/// The first three values that scripts plot can also be asked for by their places.
pub const BY_PLACE: [ProbeId; 3] =
    [ProbeId::new("plot_1"), ProbeId::new("plot_2"), ProbeId::new("plot_3")];

/// By its name, or by its key.
pub fn constant_by_key<'a>(schema: &'a Schema, key: &str) -> Result<Cow<'a, Constant>, Refusal> {
    match key.strip_prefix(SLIDER_PREFIX) {
        Some(name) => Ok(Cow::Owned(Constant::missing(ConstantId::new(intern(name))))),
        None => Ok(schema.constant(names::constant(schema, key)?)),
    }
}

/// By which [`constant_by_key`] finds it again: its name if it `is_there` as it was, and else its key.
pub fn constant_key(id: ConstantId, is_there: bool) -> String {
    if is_there { id.to_string() } else { format!("{SLIDER_PREFIX}{id}") }
}

pub fn is_a_constant_key(key: &str) -> bool {
    key.starts_with(SLIDER_PREFIX)
}

pub fn plot_by_key(key: &str) -> Option<ProbeId> {
    match key.strip_prefix(PLOT_PREFIX) {
        Some(name) => Some(ProbeId::new(intern(name))),
        None => BY_PLACE.into_iter().find(|id| id.name().eq_ignore_ascii_case(key)),
    }
}

pub fn plot_key(id: ProbeId) -> String {
    if place_of(id).is_some() { id.to_string() } else { format!("{PLOT_PREFIX}{id}") }
}

/// Where `id` stands among the values that scripts plot, if it asks for one by its place.
pub fn place_of(id: ProbeId) -> Option<usize> {
    BY_PLACE.iter().position(|each| *each == id)
}

/// The script that does what a board's built-in Rust does.
pub fn built_in(rule: &Rule, settings: &Settings, side: Side) -> &'static str {
    let is_chosen = |(constant, choice): (&'static str, &str)| {
        settings[ConstantId::new(constant)].on(side).text() == choice
    };
    let chosen = rule.built_in.iter().find(|each| each.when.is_none_or(is_chosen));
    chosen.map_or("", |each| each.script)
}

/// Gives `rules` the scripts of one board. What was plotted stays, where it is still plotted.
pub fn install(settings: &Settings, side: Side, rules: &mut Rules) {
    for rule in settings.game().rules {
        rules.set_script(rule, settings.script(rule.id(), side));
    }
    let before = std::mem::take(&mut rules.plotted);
    let latest = |id| before.iter().find(|(each, _)| *each == id).and_then(|(_, value)| *value);
    rules.plotted = settings.plotted().map(|id| (id, latest(id))).collect();
}

/// Finds what would stop a board at once, so that text which is still being typed need not.
pub fn try_out(experiment: &Experiment, rule: RuleId, side: Side) -> Result<(), Mistake> {
    let rule = experiment.game().rule(rule);
    let text = experiment.settings[rule.id()].on(side).text();
    let program = Program::of(experiment.game(), rule, text).map_err(|flaw| flaw.mistake)?;
    if let Some(mistake) = program.unfinished() {
        return Err(mistake.clone());
    }
    let mut board = Board::new(experiment, side);
    if rule.is_a_world() {
        board.play(&[], board.time_of(1), |_| {});
        return board.rules.fault.map_or(Ok(()), |fault| Err(fault.mistake));
    }
    // A sound rule may have no answer for some one set of inputs, so it gets two tries.
    let call_with = |more: f64| {
        let inputs: Vec<f64> = rule.inputs.iter().map(|input| input.example + more).collect();
        board.rules.clone().try_call(rule, &inputs)
    };
    call_with(0.0).or_else(|mistake| call_with(1.0).map_err(|_| mistake))
}
