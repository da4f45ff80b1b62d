//! An experiment's scripts: giving them to a board, and what is known of them without running them.

use super::{Setting, Side};
use crate::script;
use crate::sim::{
    GameKind, Rules,
    rule::{Fault, PLOTS_MAX, Rule},
};
use std::sync::Arc;

/// Text that was typed for a rule and does not compile. It is kept, but never run.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The index of the rule's script among all that can be set.
    pub setting: usize,
    /// `None` is both boards.
    pub side: Option<Side>,
    pub text: String,
}

/// The names under which any script on either board plots, each with a probe of its own.
pub fn plot_names(game: &GameKind, settings: &[Setting]) -> Vec<Arc<str>> {
    let scripts = settings[game.script_setting(0)..]
        .iter()
        .flat_map(|setting| Side::BOTH.map(|side| setting.on(side).text()));
    let names: indexmap::IndexSet<&str> = scripts.flat_map(script::plot_names).collect();
    names.into_iter().take(PLOTS_MAX).map(Arc::from).collect()
}

/// The script that does what a board's built-in Rust does.
pub fn built_in(game: &GameKind, rule: &Rule, settings: &[Setting], side: Side) -> &'static str {
    let has = |(name, choice): (&str, &str)| {
        game.constants()
            .iter()
            .zip(settings)
            .any(|(constant, setting)| constant.name == name && setting.on(side).text() == choice)
    };
    rule.built_in.iter().find(|each| each.when.is_none_or(has)).map_or("", |each| each.script)
}

/// Gives `rules` the script that `settings` has for one rule.
pub fn install(
    game: &'static GameKind,
    rule: usize,
    settings: &[Setting],
    side: Side,
    rules: &mut Rules,
) {
    let (about, text) =
        (&game.about.rules[rule], settings[game.script_setting(rule)].on(side).text());
    match (!text.is_empty()).then(|| script::compile(game, about, text)).transpose() {
        Ok(script) => rules.set_script(rule, script),
        Err(mistake) => rules.fault = Some(Fault { rule: about.name, mistake }),
    }
    rules.plotted = plot_names(game, settings).into_iter().map(|name| (name, None)).collect();
}
