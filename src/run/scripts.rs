//! An experiment's scripts: giving them to a board, and what is known of them without running them.

use super::{Settings, Side};
use crate::script;
use crate::sim::{ConstantId, ProbeId, Rule, Rules, Schema, id::intern, rule::Fault};
use indexmap::IndexSet;

/// `plot.wind` is what a script plots as "wind", even while no script does.
const PLOT_PREFIX: &str = "plot.";
/// The first three values that scripts plot can also be asked for by their places.
pub const BY_PLACE: [ProbeId; 3] =
    [ProbeId::new("plot_1"), ProbeId::new("plot_2"), ProbeId::new("plot_3")];

/// What any script on either board plots.
pub fn plotted(settings: &Settings) -> IndexSet<ProbeId> {
    let texts = settings.scripts().flat_map(|(_, setting)| setting.values());
    let names = texts.flat_map(|text| script::plot_names(text.text()));
    names.map(|name| ProbeId::new(intern(name))).collect()
}

/// By the name that a script gives it, or by its key.
pub fn plot_named(name: &str, settings: &Settings) -> Option<ProbeId> {
    plotted(settings).into_iter().find(|id| id.name() == name).or_else(|| plot_by_key(name))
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

/// Gives `rules` the script that `settings` has for one rule.
pub fn install(
    schema: &Schema,
    rule: &'static Rule,
    settings: &Settings,
    side: Side,
    rules: &mut Rules,
) {
    let text = settings[rule.id()].on(side).text();
    match (!text.is_empty()).then(|| script::compile(schema, rule, text)).transpose() {
        Ok(script) => rules.set_script(rule, script),
        Err(mistake) => rules.fault = Some(Fault { rule: rule.id(), mistake }),
    }
    rules.plotted = plotted(settings).into_iter().map(|id| (id, None)).collect();
}
