//! Writing a preset.

use super::{
    Preset, Syntax,
    file::{BoardB, FIRST_COMMENT, FORMAT, LAST_LINE, PresetFile, SetUp, Share, Words},
    recording,
};
use crate::document::{Answers, Report};
use crate::run::{Experiment, SettingId};
use crate::sim::{Schema, Value};
use serde_json::Value as Node;
use toml_edit::{DocumentMut, Item, Table};

/// Units are lined up in comments that begin at this column.
const UNIT_COLUMN: usize = 25;

impl Preset {
    /// Writes every constant, so that a later change of a default cannot alter the preset.
    pub fn to_text(&self, syntax: Syntax) -> String {
        self.written(&self.to_file(), syntax)
    }

    /// Leaves out the constants that are as its lesson has them.
    pub fn changes_to_text(&self, syntax: Syntax) -> String {
        let mut file = self.to_file();
        let settings = self.experiment().settings;
        for (id, _) in
            settings.constants().filter(|(id, setting)| *setting == self.document.home_of(*id))
        {
            file.constants.shift_remove(id.name());
        }
        self.written(&file, syntax)
    }

    fn written(&self, file: &PresetFile, syntax: Syntax) -> String {
        if syntax == Syntax::Json {
            return serde_json::to_string_pretty(file).expect("a preset is plain data") + "\n";
        }
        let mut toml = toml_edit::ser::to_document(file).expect("a preset is plain data");
        put_under_headings(&mut toml);
        decorate(&mut toml, self.document.schema(), syntax);
        if syntax == Syntax::BareToml {
            return toml.to_string();
        }
        format!("{FIRST_COMMENT}\n{toml}\n{LAST_LINE}\n")
    }

    fn to_file(&self) -> PresetFile {
        let document = &self.document;
        let lesson = &document.lesson;
        let experiment = self.experiment();
        let SetUp { seed, constants, rules, b, run } = set_up_of(&experiment, &lesson.experiment);
        let pin = |pin: &Experiment| {
            let mut set_up = set_up_of(pin, &lesson.experiment);
            for id in pin
                .game()
                .constants
                .keys()
                .filter(|id| pin.settings[**id] == experiment.settings[**id])
            {
                set_up.constants.shift_remove(id.name());
            }
            set_up
        };
        PresetFile {
            format: FORMAT,
            lesson: Some(Words::Text(lesson.id.clone())),
            name: document.name.clone().map(Words::Text),
            note: document.note.clone().map(Words::Text),
            controls: document.offered.names(&document.settings),
            seed,
            constants,
            rules,
            b,
            run,
            lesson_text: lesson.own_text.clone(),
            drafts: document
                .drafts
                .iter()
                .map(|(place, text)| (place.key(), text.clone()))
                .collect(),
            notebook: (document.notebook != lesson.notebook).then(|| document.notebook.to_fields()),
            plots: document
                .plots
                .iter()
                .map(|plot| plot.to_fields(&document.experiment()))
                .collect(),
            answers: Some(document.answers.clone())
                .filter(|answers| *answers != Answers::default()),
            share: document
                .offered_in_links
                .as_ref()
                .map(|offered| Share { controls: offered.names(&document.settings) }),
            report: Some(document.report.clone()).filter(|report| *report != Report::default()),
            tune: (document.tuning != lesson.tuning).then(|| document.tuning.clone()),
            pins: document.pins.iter().map(|each| pin(each)).collect(),
        }
    }
}

fn set_up_of(experiment: &Experiment, given: &Experiment) -> SetUp {
    let seed = Some(Words::Number(experiment.seed.into()));
    let mut file = SetUp { seed, run: recording::write(experiment), ..SetUp::default() };
    // An empty table says that the boards do not differ, whatever the lesson says.
    let mut b = BoardB::default();
    for (id, setting) in experiment.settings.iter() {
        // A rule is listed only if it has a script here, or has one in the lesson to be cancelled.
        let is_scripted =
            setting.has_text() || setting.b.is_some() || given.settings[id].has_text();
        // A script's own constant is listed only if it has another value than the text gives it.
        let is_as_written = experiment.settings.in_the_text(id) == Some(setting)
            && [None, Some(setting)].contains(&given.settings.has(id).then(|| &given.settings[id]))
            && setting.b.is_none();
        let (on_a, on_b) = match id {
            SettingId::Constant(id) if experiment.shows_constant(id) && !is_as_written => {
                (&mut file.constants, &mut b.constants)
            }
            SettingId::Script(_) if is_scripted && experiment.allows_scripts() => {
                (&mut file.rules, &mut b.rules)
            }
            _ => continue,
        };
        on_a.insert(id.to_string(), Node::from(&setting.a));
        on_b.extend(setting.b.as_ref().map(|value| (id.to_string(), Node::from(value))));
    }
    file.b = Some(b);
    file
}

impl From<&Value> for Node {
    fn from(value: &Value) -> Self {
        value.number().map_or_else(|| value.to_string().into(), Self::from)
    }
}

/// serde gives tables in braces, and people read them better under headings.
fn put_under_headings(table: &mut Table) {
    let has_tables = table.iter().any(|(_, item)| item.is_inline_table());
    table.set_implicit(has_tables);
    for (_, item) in table.iter_mut() {
        *item = match std::mem::take(item).into_table() {
            Ok(mut inner) => {
                put_under_headings(&mut inner);
                Item::Table(inner)
            }
            Err(other) => {
                other.into_array_of_tables().map_or_else(|other| other, Item::ArrayOfTables)
            }
        };
    }
}

fn decorate(toml: &mut DocumentMut, schema: &Schema, syntax: Syntax) {
    if let Some(constants) = toml["constants"].as_table_mut() {
        add_units(constants, schema, syntax);
    }
    if let Some(constants) = toml["b"]["constants"].as_table_mut() {
        add_units(constants, schema, syntax);
        if syntax == Syntax::Toml {
            constants.decor_mut().set_suffix("   # board B, where it differs");
        }
    }
    if let Some(log) = toml.get_mut("run").and_then(|run| run["log"].as_array_mut()) {
        for line in log.iter_mut() {
            line.decor_mut().set_prefix("\n  ");
        }
        log.set_trailing_comma(true);
        log.set_trailing("\n");
    }
}

fn add_units(constants: &mut Table, schema: &Schema, syntax: Syntax) {
    for constant in schema.constants.values() {
        let Some((mut key, Item::Value(value))) = constants.get_key_value_mut(constant.id.name())
        else {
            continue;
        };
        if syntax == Syntax::BareToml {
            key.leaf_decor_mut().set_suffix("");
            value.decor_mut().set_prefix("");
        } else if !constant.unit.is_empty() {
            let width = format!("{} = {value}", constant.id).len();
            let gap = " ".repeat(UNIT_COLUMN.saturating_sub(width).max(1));
            value
                .decor_mut()
                .set_suffix(format!("{gap}# {}", constant.unit.replace(char::is_control, " ")));
        }
    }
}
