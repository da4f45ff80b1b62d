//! Writing a preset.

use super::{FORMAT, Label, Syntax, recording};
use crate::lab::{Experiment, Side};
use crate::sim::{Constant, Value};
use serde_json::{Value as Node, json};
use std::fmt::Write;

/// Writes every constant, so that a later change of a default cannot alter the preset.
pub fn write(
    experiment: &Experiment,
    lesson: &Experiment,
    label: &Label,
    syntax: Syntax,
) -> String {
    let mut top = vec![("format", json!(FORMAT)), ("lesson", json!(experiment.lesson))];
    top.extend(label.name.iter().map(|name| ("name", json!(name))));
    top.extend(label.note.iter().map(|note| ("note", json!(note))));
    top.extend(label.controls.iter().map(|controls| ("controls", json!(controls))));
    top.push(("seed", json!(experiment.seed)));
    top.extend(label.lesson_text.iter().map(|text| ("lesson_text", json!(text))));

    // A rule is listed only if it has a script here, or has one in the lesson to be cancelled.
    let first_rule = experiment.game.script_setting(0);
    let is_listed = |index: &usize| {
        [experiment, lesson].iter().any(|each| each.settings[*index].has_text())
            || experiment.settings[*index].b.is_some()
    };
    let (constants, rules): (Vec<usize>, Vec<usize>) = (
        experiment.shown_constants().collect(),
        (first_rule..experiment.settings.len()).filter(is_listed).collect(),
    );
    let values = |indices: &[usize], side: Side| -> Vec<(&Constant, &Value)> {
        let value = |index: usize| {
            if side == Side::A {
                Some(&experiment.settings[index].a)
            } else {
                experiment.settings[index].b.as_ref()
            }
        };
        indices
            .iter()
            .filter_map(|index| Some((&experiment.game.settable[*index], value(*index)?)))
            .collect()
    };
    let [a, a_rules, b, b_rules] = [
        values(&constants, Side::A),
        values(&rules, Side::A),
        values(&constants, Side::B),
        values(&rules, Side::B),
    ];

    if syntax == Syntax::Json {
        let table = |values: &[(&Constant, &Value)]| -> Node {
            values
                .iter()
                .map(|(constant, value)| (constant.name.clone(), Node::from(*value)))
                .collect()
        };
        top.extend([
            ("constants", table(&a)),
            ("rules", table(&a_rules)),
            ("b", json!({ "constants": table(&b), "rules": table(&b_rules) })),
        ]);
        top.extend((!label.plots.is_empty()).then(|| ("plots", json!(label.plots))));
        top.extend(label.notebook.iter().map(|notebook| ("notebook", json!(notebook))));
        top.extend((!label.drafts.is_empty()).then(|| ("drafts", json!(label.drafts))));
        top.extend(experiment.recorded.map(|end| {
            ("run", json!({ "seconds": end.seconds(), "log": recording::lines(experiment) }))
        }));
        return format!("{:#}\n", top.into_iter().collect::<Node>());
    }
    let mut text = String::new();
    for (key, value) in top {
        let _ = writeln!(text, "{key} = {}", toml_of(&value));
    }
    // An empty [b.constants] says that the boards do not differ, whatever the lesson says.
    let b_heading = match syntax {
        Syntax::BareToml => "[b.constants]",
        _ => "[b.constants]   # board B, where it differs",
    };
    for (heading, values) in
        [("[constants]", a), ("[rules]", a_rules), (b_heading, b), ("[b.rules]", b_rules)]
    {
        if heading == b_heading || !values.is_empty() {
            let _ = writeln!(text, "\n{heading}");
        }
        for (constant, value) in values {
            let (name, value) = (&constant.name, toml_of(&value.into()));
            let line = format!("{name} = {value}");
            let _ = match constant.unit {
                _ if syntax == Syntax::BareToml => writeln!(text, "{name}={value}"),
                "" => writeln!(text, "{line}"),
                unit => writeln!(text, "{line:<24} # {unit}"),
            };
        }
    }
    if !label.drafts.is_empty() {
        let _ = write!(text, "\n[drafts]\n{}", toml::to_string(&label.drafts).unwrap_or_default());
    }
    if let Some(notebook) = &label.notebook {
        let _ = write!(text, "\n[notebook]\n{}", toml::to_string(notebook).unwrap_or_default());
    }
    for plot in &label.plots {
        let _ = write!(text, "\n[[plots]]\n");
        for (key, value) in toml::Table::try_from(plot).unwrap_or_default() {
            let _ = writeln!(text, "{key} = {value}");
        }
    }
    if let Some(end) = experiment.recorded {
        let _ = write!(text, "\n[run]\nseconds = {}\nlog = [\n", json!(end.seconds()));
        for line in recording::lines(experiment) {
            let _ = writeln!(text, "  {},", toml_of(&line.into()));
        }
        text += "]\n";
    }
    text
}

fn toml_of(node: &Node) -> String {
    // JSON's way of writing a number is also TOML's, and is the shortest that keeps every bit.
    node.as_str().map_or_else(|| node.to_string(), |text| toml::Value::from(text).to_string())
}
