//! The preset file: an experiment as TOML or JSON. docs/presets.md describes it.

use super::{
    Experiment, Refusal, Side,
    document::{self, Typed},
    names,
    plot::PlotFields,
    recording,
};
use crate::refuse;
use crate::sim::{Constant, Value, constant::same_name};
use serde_json::{Map, Value as Node, json};
use std::fmt::Write;

pub const FORMAT: u64 = 1;

/// What a preset says about itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: Option<String>,
    pub note: Option<String>,
    /// The whole text of a lesson that is not built in.
    pub lesson_text: Option<String>,
    /// Plots that were added to the lesson's.
    pub plots: Vec<PlotFields>,
}

/// A preset as read, before it is laid over its lesson.
#[derive(Debug)]
pub struct Preset {
    pub lesson: String,
    pub label: Label,
    seed: Option<u64>,
    a: Map<String, Node>,
    /// `None` keeps the lesson's differences.
    b: Option<Map<String, Node>>,
    run: Option<Map<String, Node>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Toml,
    Json,
}

impl Syntax {
    pub fn for_file(name: &str) -> Self {
        if name.to_lowercase().ends_with(".json") { Self::Json } else { Self::Toml }
    }
}

impl Preset {
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        // Text copied from a chat or a web page often comes with its Markdown fence.
        let fenced = text.trim().strip_prefix("```").and_then(|text| text.strip_suffix("```"));
        let text = fenced.map_or(text, |text| text.trim_start_matches(char::is_alphabetic));
        let top: Map<String, Node> = if text.trim_start().starts_with('{') {
            serde_json::from_str(text).map_err(|error| Refusal(error.to_string()))?
        } else {
            document::from_toml(text)?
        };
        // A newer file may have keys that this version does not know, so its format is read first.
        if let Some((_, format)) = top.iter().find(|(key, _)| same_name(key, "format")) {
            check_format(format)?;
        }
        let [_, lesson, name, note, lesson_text, seed, a, b, plots, run] = fields(
            top,
            [
                "format",
                "lesson",
                "name",
                "note",
                "lesson_text",
                "seed",
                "constants",
                "b",
                "plots",
                "run",
            ],
        )?;
        let Some(lesson) = text_of("lesson", lesson)? else {
            refuse!(
                "this is no preset: it lacks a line such as lesson = \"breakout/tunnelling\" at the top"
            );
        };
        let b = table_of("b", b)?.map(|b| {
            let [constants] = fields(b, ["constants"]).map_err(|refusal| refusal.within("[b]"))?;
            Ok(table_of("b.constants", constants)?.unwrap_or_default())
        });
        Ok(Self {
            lesson,
            label: Label {
                name: text_of("name", name)?,
                note: text_of("note", note)?,
                lesson_text: text_of("lesson_text", lesson_text)?,
                plots: plots
                    .map_or(Ok(Vec::new()), serde_json::from_value)
                    .map_err(|error| Refusal(format!("[[plots]]: {error}")))?,
            },
            seed: text_of("seed", seed)?.map(|seed| Experiment::parse_seed(&seed)).transpose()?,
            a: table_of("constants", a)?.unwrap_or_default(),
            b: b.transpose()?,
            run: table_of("run", run)?,
        })
    }

    /// Whatever the preset leaves out comes from `lesson`.
    pub fn laid_over(&self, lesson: &Experiment) -> Result<Experiment, Refusal> {
        let mut experiment = lesson.clone();
        experiment.seed = self.seed.unwrap_or(lesson.seed);
        set_all(&mut experiment, None, &self.a)?;
        if let Some(b) = &self.b {
            experiment.settings.iter_mut().for_each(|setting| setting.b = None);
            set_all(&mut experiment, Some(Side::B), b)
                .map_err(|refusal| refusal.within("[b.constants]"))?;
        }
        if let Some(run) = &self.run {
            let read =
                |[seconds, log]: [Option<Node>; 2]| recording::read(&mut experiment, seconds, log);
            fields(run.clone(), ["seconds", "log"])
                .and_then(read)
                .map_err(|refusal| refusal.within("[run]"))?;
        }
        Ok(experiment)
    }
}

fn check_format(format: &Node) -> Result<(), Refusal> {
    match format.as_f64().or_else(|| format.as_str()?.trim().parse().ok()) {
        Some(format) if format > FORMAT as f64 => refuse!(
            "this preset has format {format}, and this version reads up to {FORMAT}: upgrade tweaklab to open it"
        ),
        Some(format) if format == FORMAT as f64 => Ok(()),
        _ => refuse!("format must be {FORMAT}"),
    }
}

/// Sorts a table's values under `keys`, in any letter case.
fn fields<const N: usize>(
    table: Map<String, Node>,
    keys: [&str; N],
) -> Result<[Option<Node>; N], Refusal> {
    let mut fields = [const { None }; N];
    for (key, value) in table {
        let index = names::find("key", &key, keys.into_iter()).map_err(|refusal| {
            let looks_like_constant = !value.is_object() && key == key.to_uppercase();
            let hint = if looks_like_constant {
                ". Constants go under [constants] or [b.constants]"
            } else {
                ""
            };
            Refusal(format!("{refusal}{hint}"))
        })?;
        if fields[index].replace(value).is_some() {
            refuse!("{} is given twice", keys[index]);
        }
    }
    Ok(fields)
}

fn text_of(key: &str, node: Option<Node>) -> Result<Option<String>, Refusal> {
    match node {
        None => Ok(None),
        Some(Node::String(text)) => Ok(Some(text)),
        Some(Node::Number(number)) => Ok(Some(number.to_string())),
        Some(_) => refuse!("{key} must be text or a number"),
    }
}

fn table_of(key: &str, node: Option<Node>) -> Result<Option<Map<String, Node>>, Refusal> {
    match node {
        None => Ok(None),
        Some(Node::Object(table)) => Ok(Some(table)),
        Some(_) => refuse!("{key} must be a table, begun by [{key}] on a line of its own"),
    }
}

fn set_all(
    experiment: &mut Experiment,
    side: Option<Side>,
    values: &Map<String, Node>,
) -> Result<(), Refusal> {
    let mut seen = Vec::new();
    for (name, node) in values {
        let typed = match node {
            Node::Number(number) => Typed::Number(number.as_f64().unwrap_or(f64::NAN)),
            Node::String(text) => Typed::Text(text.clone()),
            // TOML's nan and inf arrive as null.
            Node::Null => refuse!("{}: nan, inf or null is no number", names::shortened(name)),
            other => Typed::Text(other.to_string()),
        };
        let index = experiment.set(side, name, &typed)?;
        if seen.contains(&index) {
            refuse!("{} is given twice", experiment.game.constants[index].name);
        }
        seen.push(index);
    }
    Ok(())
}

/// Writes every constant, so that a later change of a default cannot alter the preset.
pub fn write(experiment: &Experiment, label: &Label, syntax: Syntax) -> String {
    let mut top = vec![("format", json!(FORMAT)), ("lesson", json!(experiment.lesson))];
    top.extend(label.name.iter().map(|name| ("name", json!(name))));
    top.extend(label.note.iter().map(|note| ("note", json!(note))));
    top.push(("seed", json!(experiment.seed)));
    top.extend(label.lesson_text.iter().map(|text| ("lesson_text", json!(text))));

    let constants = || experiment.game.constants.iter().zip(&experiment.settings);
    let a: Vec<_> = constants().map(|(constant, setting)| (constant, &setting.a)).collect();
    let b: Vec<_> = constants()
        .filter_map(|(constant, setting)| Some((constant, setting.b.as_ref()?)))
        .collect();

    if syntax == Syntax::Json {
        let table = |values: &[(&Constant, &Value)]| -> Node {
            values
                .iter()
                .map(|(constant, value)| (constant.name.clone(), Node::from(*value)))
                .collect()
        };
        top.extend([("constants", table(&a)), ("b", json!({ "constants": table(&b) }))]);
        top.extend((!label.plots.is_empty()).then(|| ("plots", json!(label.plots))));
        top.extend(experiment.recorded.map(|end| {
            ("run", json!({ "seconds": end.seconds(), "log": recording::lines(experiment) }))
        }));
        return format!("{:#}\n", top.into_iter().collect::<Node>());
    }
    let mut text = String::new();
    for (key, value) in top {
        let _ = writeln!(text, "{key} = {}", toml_of(&value));
    }
    for (heading, values) in
        [("[constants]", a), ("[b.constants]   # board B, where it differs", b)]
    {
        let _ = writeln!(text, "\n{heading}");
        for (constant, value) in values {
            let line = format!("{} = {}", constant.name, toml_of(&value.into()));
            let _ = match constant.unit {
                "" => writeln!(text, "{line}"),
                unit => writeln!(text, "{line:<24} # {unit}"),
            };
        }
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
