//! The preset file: an experiment as TOML or JSON. docs/presets.md describes it.

mod recording;
mod write;

pub use write::write;

use super::{
    Experiment, Refusal, Side,
    document::{self, Typed},
    experiment::Setter,
    names,
    notebook::NotebookFields,
    plot::PlotFields,
};
use crate::refuse;
use crate::sim::constant::same_name;
use indexmap::IndexMap;
use serde_json::{Map, Value as Node};

pub const FORMAT: u64 = 1;

/// What a preset says about itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub name: Option<String>,
    pub note: Option<String>,
    /// The only controls to show, if only some.
    pub controls: Option<Vec<String>>,
    /// The whole text of a lesson that is not built in.
    pub lesson_text: Option<String>,
    /// Plots that were added to the lesson's.
    pub plots: Vec<PlotFields>,
    /// Scripts that do not compile yet, by the name of their rule, with `a.` or `b.` if for one board.
    pub drafts: IndexMap<String, String>,
    pub notebook: Option<NotebookFields>,
}

/// A preset as read, before it is laid over its lesson.
#[derive(Debug)]
pub struct Preset {
    pub lesson: String,
    pub label: Label,
    seed: Option<u64>,
    a: Values,
    /// `None` keeps the lesson's differences.
    b: Option<Values>,
    run: Option<Map<String, Node>>,
}

#[derive(Debug)]
struct Values {
    constants: Map<String, Node>,
    rules: Map<String, Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Toml,
    /// With no comments, which makes a link a fifth shorter.
    BareToml,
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
        let [
            _,
            lesson,
            name,
            note,
            controls,
            lesson_text,
            seed,
            constants,
            rules,
            b,
            plots,
            drafts,
            notebook,
            run,
        ] = fields(
            top,
            [
                "format",
                "lesson",
                "name",
                "note",
                "controls",
                "lesson_text",
                "seed",
                "constants",
                "rules",
                "b",
                "plots",
                "drafts",
                "notebook",
                "run",
            ],
        )?;
        let Some(lesson) = text_of("lesson", lesson)? else {
            refuse!(
                "this is no preset: it lacks a line such as lesson = \"breakout/tunnelling\" at the top"
            );
        };
        let b = table_of("b", b)?.map(|b| {
            let [constants, rules] =
                fields(b, ["constants", "rules"]).map_err(|refusal| refusal.within("[b]"))?;
            Values::new("b.", constants, rules)
        });
        Ok(Self {
            lesson,
            label: Label {
                name: text_of("name", name)?,
                note: text_of("note", note)?,
                controls: section("controls", controls)?,
                lesson_text: text_of("lesson_text", lesson_text)?,
                drafts: section("[drafts]", drafts)?,
                notebook: section("[notebook]", notebook)?,
                plots: section("[[plots]]", plots)?,
            },
            seed: text_of("seed", seed)?.map(|seed| Experiment::parse_seed(&seed)).transpose()?,
            a: Values::new("", constants, rules)?,
            b: b.transpose()?,
            run: table_of("run", run)?,
        })
    }

    /// Whatever the preset leaves out comes from `lesson`.
    pub fn laid_over(&self, lesson: &Experiment) -> Result<Experiment, Refusal> {
        let mut experiment = lesson.clone();
        experiment.seed = self.seed.unwrap_or(lesson.seed);
        self.a.set_on(&mut experiment, None)?;
        if let Some(b) = &self.b {
            experiment.settings.iter_mut().for_each(|setting| setting.b = None);
            b.set_on(&mut experiment, Some(Side::B))
                .map_err(|refusal| refusal.within("board B"))?;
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

fn section<T: Default + serde::de::DeserializeOwned>(
    heading: &str,
    node: Option<Node>,
) -> Result<T, Refusal> {
    node.map_or(Ok(T::default()), serde_json::from_value)
        .map_err(|error| Refusal(error.to_string()).within(heading))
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

impl Values {
    fn new(prefix: &str, constants: Option<Node>, rules: Option<Node>) -> Result<Self, Refusal> {
        let table =
            |key: &str, node| Ok(table_of(&format!("{prefix}{key}"), node)?.unwrap_or_default());
        Ok(Self { constants: table("constants", constants)?, rules: table("rules", rules)? })
    }

    fn set_on(&self, experiment: &mut Experiment, side: Option<Side>) -> Result<(), Refusal> {
        let mut seen = Vec::new();
        for (values, set) in
            [(&self.constants, Experiment::set as Setter), (&self.rules, Experiment::set_rule)]
        {
            for (name, node) in values {
                let typed = match node {
                    Node::Number(number) => Typed::Number(number.as_f64().unwrap_or(f64::NAN)),
                    Node::String(text) => Typed::Text(text.clone()),
                    // TOML's nan and inf arrive as null.
                    Node::Null => {
                        refuse!("{}: nan, inf or null is no number", names::shortened(name))
                    }
                    other => Typed::Text(other.to_string()),
                };
                let index = set(experiment, side, name, &typed)?;
                if seen.contains(&index) {
                    refuse!("{} is given twice", experiment.game.settable[index].name);
                }
                seen.push(index);
            }
        }
        Ok(())
    }
}
