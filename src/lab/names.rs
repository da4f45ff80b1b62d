//! Finding things by the names that people type.

use super::Refusal;
use crate::refuse;
use crate::sim::{
    GameKind,
    constant::{nearest_name, same_name},
};

/// The index of `typed` among `names`, or a refusal that offers the nearest.
pub fn find<'a>(
    what: &str,
    typed: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Refusal> {
    if let Some(index) = names.clone().position(|name| same_name(name, typed)) {
        return Ok(index);
    }
    let typed = shortened(typed.trim());
    match nearest_name(&typed, names) {
        Some(nearest) => refuse!("there is no {what} \"{typed}\"; the nearest is {nearest}"),
        None => refuse!("there is no {what} \"{typed}\""),
    }
}

/// Cuts text that is too long to quote in a message.
pub fn shortened(text: &str) -> String {
    const CHARS_MAX: usize = 60;
    match text.char_indices().nth(CHARS_MAX) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

pub fn constant(game: &GameKind, typed: &str) -> Result<usize, Refusal> {
    find("constant", typed, game.constants().iter().map(|constant| constant.name.as_str()))
}

/// The index of its script among all that can be set.
pub fn rule(game: &GameKind, typed: &str) -> Result<usize, Refusal> {
    find("rule", typed, game.about.rules.iter().map(|rule| rule.name))
        .map(|rule| game.script_setting(rule))
}

pub fn probe(game: &GameKind, typed: &str) -> Result<usize, Refusal> {
    find("probe", typed, game.probes.iter().map(|probe| probe.name))
}
