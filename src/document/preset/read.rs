//! Reading a preset, and laying it over its lesson.

use super::{
    Preset,
    file::{
        BoardB, FIRST_COMMENT, FORMAT, LAST_LINE, PresetFile, RecordedRun, SetUp, Values, Words,
    },
    recording,
};
use crate::document::{Document, Offered, TextBox};
use crate::lesson::{Lesson, catalogue};
use crate::measure::{notebook::Notebook, plot::Plot};
use crate::parse::{Hint, NameOf, Place, Refusal, Typed, json::from_json, names, text};
use crate::run::{Experiment, Setting, SettingId, Side};
use crate::sim::{Schema, constant::same_name};
use serde_json::{Map, Value as Node};
use std::sync::Arc;

type Table = Map<String, Node>;

impl Preset {
    /// Whatever the text leaves out comes from its lesson.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let mut file = read_file(text)?;
        let id = file.lesson.as_ref().ok_or(Refusal::NoPreset)?.text();
        let lesson = match &file.lesson_text {
            Some(text) => {
                Arc::new(Lesson::parse(text).map_err(|refusal| refusal.under_key("lesson_text"))?)
            }
            None => catalogue::find(&id)?.clone(),
        };
        let set_up = SetUp {
            seed: file.seed.take(),
            constants: std::mem::take(&mut file.constants),
            rules: std::mem::take(&mut file.rules),
            b: file.b.take(),
            run: file.run.take(),
        };
        let experiment = experiment_of(&set_up, &lesson.experiment)?;
        let mut preset = Self::from(Document::new(lesson.clone()));
        preset.document.pins =
            pins_of(std::mem::take(&mut file.pins), &experiment, &lesson.experiment)
                .map_err(|refusal| refusal.under_key("[[pins]]"))?;
        read_the_rest(file, &experiment.afresh(experiment.last_settings()), &mut preset.document)?;
        preset.set_experiment(experiment);
        Ok(preset)
    }
}

fn read_file(text: &str) -> Result<PresetFile, Refusal> {
    // Text copied from a chat or a web page often comes with its Markdown fence.
    let fenced = text.trim().strip_prefix("```").and_then(|text| text.strip_suffix("```"));
    let text = fenced.map_or(text, |text| text.trim_start_matches(char::is_alphabetic));
    let has_line = |wanted: &str| text.lines().any(|line| line.trim() == wanted);
    if has_line(FIRST_COMMENT) && !has_line(LAST_LINE) {
        return Err(Refusal::CutOff(LAST_LINE));
    }
    let top: Table =
        if text.trim_start().starts_with('{') { from_json(text)? } else { text::from_toml(text)? };
    // A newer file may have keys that this version does not know, so its format is read first.
    if let Some((_, format)) = top.iter().find(|(key, _)| same_name(key, "format")) {
        check_format(format)?;
    }
    let mut top = with_exact_keys(top, PresetFile::KEYS)?;
    for key in ["constants", "rules", "b", "run"] {
        if top.get(key).is_some_and(|node| !node.is_object()) {
            return Err(Refusal::NoTable(key.into()));
        }
    }
    for (key, heading, keys) in [("b", "[b]", BoardB::KEYS), ("run", "[run]", RecordedRun::KEYS)] {
        if let Some(Node::Object(table)) = top.get_mut(key) {
            *table = with_exact_keys(std::mem::take(table), keys)
                .map_err(|refusal| refusal.under_key(heading))?;
        }
    }
    serde_path_to_error::deserialize(Node::Object(top)).map_err(|error| {
        Refusal::Malformed(error.inner().to_string()).under_key(&error.path().to_string())
    })
}

fn check_format(format: &Node) -> Result<(), Refusal> {
    match format.as_f64().or_else(|| format.as_str()?.trim().parse().ok()) {
        Some(found) if found > FORMAT as f64 => Err(Refusal::NewerFormat { found, newest: FORMAT }),
        Some(found) if found == FORMAT as f64 => Ok(()),
        _ => Err(Refusal::WrongFormat(FORMAT)),
    }
}

/// People type keys in any letter case.
fn with_exact_keys(table: Table, keys: &'static [&'static str]) -> Result<Table, Refusal> {
    let mut exact = Table::new();
    for (typed, value) in table {
        let looks_like_a_constant = !value.is_object() && typed == typed.to_uppercase();
        let key = match names::find(NameOf::Key, &typed, keys, |key| key) {
            Ok(key) => *key,
            Err(refusal) if looks_like_a_constant => {
                return Err(refusal.with_hint(Hint::ConstantsTable));
            }
            Err(refusal) => return Err(refusal),
        };
        if exact.insert(key.into(), value).is_some() {
            return Err(Refusal::GivenTwice(key));
        }
    }
    Ok(exact)
}

/// A constant of the game that a pin leaves out is as the `preset` has it.
fn pins_of(
    pins: Vec<SetUp>,
    preset: &Experiment,
    lesson: &Experiment,
) -> Result<Vec<Arc<Experiment>>, Refusal> {
    if pins.len() > Document::PINS_MAX {
        return Err(Refusal::TooManyPins { max: Document::PINS_MAX });
    }
    let mut base = lesson.clone();
    for id in lesson.game().constants.keys() {
        base.settings.put(*id, preset.settings[*id].clone());
    }
    let pin = |set_up: &SetUp| match experiment_of(set_up, &base)? {
        Experiment { recorded: None, .. } => Err(Refusal::NoRunLength),
        pin => Ok(Arc::new(pin)),
    };
    pins.iter().map(pin).collect()
}

fn experiment_of(file: &SetUp, lesson: &Experiment) -> Result<Experiment, Refusal> {
    let mut experiment = lesson.clone();
    if let Some(seed) = &file.seed {
        experiment.seed = Experiment::parse_seed(&seed.text())?;
    }
    let no_board_b = BoardB::default();
    let b = file.b.as_ref().unwrap_or(&no_board_b);
    let on_b = |refusal: Refusal| refusal.within(Place::BoardB);
    if file.b.is_some() {
        experiment.settings.join();
    }
    // Scripts come first, as they may declare constants.
    set_all(&mut experiment, None, &file.rules, names::rule)?;
    set_all(&mut experiment, Some(Side::B), &b.rules, names::rule).map_err(on_b)?;
    let given = set_all(&mut experiment, None, &file.constants, names::constant)?;
    // Under [b], a constant that is listed for A alone is for both, whatever B's own script gives it.
    for id in given.into_iter().filter(|_| file.b.is_some()) {
        experiment.settings.put(id, Setting::on_both(experiment.settings[id].a.clone()));
    }
    set_all(&mut experiment, Some(Side::B), &b.constants, names::constant).map_err(on_b)?;
    if let Some(run) = &file.run {
        recording::read(&mut experiment, run).map_err(|refusal| refusal.under_key("[run]"))?;
    }
    Ok(experiment)
}

/// Returns what it has set.
fn set_all<Id: Into<SettingId>>(
    experiment: &mut Experiment,
    side: Option<Side>,
    values: &Values,
    find: fn(&Schema, &str) -> Result<Id, Refusal>,
) -> Result<Vec<SettingId>, Refusal> {
    let mut seen = Vec::new();
    for (name, node) in values {
        let typed = match node {
            Node::Number(number) => Typed::Number(number.as_f64().unwrap_or(f64::NAN)),
            Node::String(text) => Typed::Text(text.clone()),
            // TOML's nan and inf arrive as null.
            Node::Null => return Err(Refusal::Null(names::shortened(name))),
            other => Typed::Text(other.to_string()),
        };
        let id: SettingId = find(experiment.schema(), name)?.into();
        if seen.contains(&id) {
            return Err(Refusal::GivenTwice(id.name()));
        }
        seen.push(id);
        experiment.set(side, id, &typed)?;
    }
    Ok(seen)
}

/// All that does not decide the run.
fn read_the_rest(
    file: PresetFile,
    experiment: &Experiment,
    document: &mut Document,
) -> Result<(), Refusal> {
    let offered = |names: Option<Vec<String>>| {
        Offered::named(names.as_deref(), experiment)
            .map_err(|refusal| refusal.under_key("controls"))
    };
    document.name = file.name.as_ref().map(Words::text);
    document.note = file.note.as_ref().map(Words::text);
    document.offered = offered(file.controls)?;
    document.offered_in_links = file.share.map(|share| offered(share.controls)).transpose()?;
    document.answers = file.answers.unwrap_or_default();
    document.report = file.report.unwrap_or_default();
    if let Some(tuning) = file.tune {
        document.tuning = tuning;
    }
    if file.plots.len() > Document::PLOTS_MAX {
        return Err(Refusal::TooManyPlots { max: Document::PLOTS_MAX }.under_key("[[plots]]"));
    }
    for fields in &file.plots {
        let plot = Plot::from_fields(fields, experiment, document.lesson.duration);
        document.plots.push(plot.map_err(|refusal| refusal.under_key("[[plots]]"))?);
    }
    for (key, text) in file.drafts {
        document.drafts.insert(TextBox::from_key(&key, experiment.game())?, text);
    }
    if let Some(fields) = &file.notebook {
        document.notebook = Notebook::from_fields(fields, experiment)
            .map_err(|refusal| refusal.under_key("[notebook]"))?;
    }
    Ok(())
}
