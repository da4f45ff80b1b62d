//! Finding things by the names that people type.

use super::{NameOf, Refusal};
use crate::sim::{
    ConstantId, ProbeId, RuleId, Schema,
    constant::{nearest_name, same_name},
};

/// The one of `things` that has the name `typed`, or a refusal that offers the nearest.
pub fn find<T>(
    what: NameOf,
    typed: &str,
    things: impl IntoIterator<Item = T>,
    name_of: impl Fn(&T) -> &str,
) -> Result<T, Refusal> {
    let mut others = Vec::new();
    for thing in things {
        if same_name(name_of(&thing), typed) {
            return Ok(thing);
        }
        others.push(thing);
    }
    let typed = shortened(typed.trim());
    let nearest = nearest_name(&typed, others.iter().map(name_of)).map(String::from);
    Err(Refusal::NoSuch { what, typed, nearest })
}

/// Cuts text that is too long to quote in a message.
pub fn shortened(text: &str) -> String {
    const CHARS_MAX: usize = 60;
    match text.char_indices().nth(CHARS_MAX) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

pub fn constant(schema: &Schema, typed: &str) -> Result<ConstantId, Refusal> {
    find(NameOf::Constant, typed, schema.constants.keys().copied(), |id| id.name())
}

pub fn rule(schema: &Schema, typed: &str) -> Result<RuleId, Refusal> {
    find(NameOf::Rule, typed, schema.rules.iter().map(|rule| rule.id()), |id| id.name())
}

pub fn probe(schema: &Schema, typed: &str) -> Result<ProbeId, Refusal> {
    let probes = || schema.probes.keys().copied();
    // A script may plot both v and V.
    let exact = probes().find(|id| id.name() == typed);
    exact.map_or_else(|| find(NameOf::Probe, typed, probes(), |id| id.name()), Ok)
}
