//! `tweaklab describe`

use super::report::{Report, columns, row};
use crate::document::Preset;
use crate::lesson::excerpt::EXCERPTS;
use crate::run::{Setting, Side, scripts};
use crate::sim::{
    Constant, Rule,
    constant::Kind,
    number::{self, exact},
};
use serde_json::{Value as Json, json};

pub fn describe(preset: &Preset) -> Report {
    let lesson = &preset.document.lesson;
    let experiment = preset.experiment();
    let game = experiment.schema();
    let constants =
        || experiment.shown_constants().map(|id| (&game.constants[&id], &experiment.settings[id]));
    let probes = || experiment.shown_probes().into_iter().map(|id| game.probe(id));
    let rules = if experiment.allows_scripts() && !game.is_a_world() { game.rules } else { &[] };
    let mut tables = vec![
        format!("{}: {}\n", lesson.id, lesson.title),
        titled(["CONSTANT", "VALUE", "UNIT", "ALLOWED", "MEANING"], constants().map(constant_row)),
        titled(
            ["PROBE", "UNIT", "MEANING"],
            probes().map(|probe| row([probe.id.name(), probe.unit.symbol(), &probe.meaning])),
        ),
    ];
    let script = |rule: &Rule| scripts::built_in(rule, &experiment.settings, Side::A);
    for rule in rules {
        let inputs: Vec<String> =
            rule.inputs.iter().map(|input| number::titled(input.name, input.unit)).collect();
        let results: Vec<String> =
            rule.results.iter().map(|result| number::titled(result.name, result.unit)).collect();
        let (inputs, results, script) =
            (inputs.join(", "), results.join(", "), script(rule).replace('\n', "\n    "));
        tables.push(format!(
            "RULE {}: {}\n  takes {inputs}\n  gives {results}\n    {script}\n",
            rule.name, rule.meaning
        ));
    }
    let prefix = format!("{}/", game.id);
    let anchors: Vec<&str> = EXCERPTS
        .iter()
        .map(|excerpt| excerpt.name)
        .filter(|name| name.starts_with(&prefix))
        .collect();
    let overlays: Vec<&str> = game.overlays.iter().map(|overlay| overlay.name).collect();
    for (title, names) in
        [("OVERLAYS", &overlays[..]), ("EVENTS", &game.events), ("SOURCE ANCHORS", &anchors)]
    {
        tables.extend((!names.is_empty()).then(|| format!("{title}\n{}\n", names.join(", "))));
    }
    let probes = probes()
        .map(|probe| json!({ "name": probe.id.name(), "unit": probe.unit.symbol(), "meaning": probe.meaning }));
    let rules =
        rules.iter().map(|rule| json!({
        "name": rule.name,
        "meaning": rule.meaning,
        "inputs": rule.inputs.iter().map(|input| json!({ "name": input.name, "unit": input.unit })).collect::<Json>(),
        "results": rule.results.iter().map(|result| json!({ "name": result.name, "unit": result.unit })).collect::<Json>(),
        "built_in": script(rule),
    }));
    let json = json!({
        "lesson": lesson.id,
        "title": lesson.title,
        "seconds": lesson.duration.seconds(),
        "constants": constants().map(constant_json).collect::<Json>(),
        "probes": probes.collect::<Json>(),
        "rules": rules.collect::<Json>(),
        "overlays": overlays,
        "events": game.events,
        "anchors": anchors,
    });
    Report::new(tables.join("\n"), json)
}

fn titled<const N: usize>(titles: [&str; N], rows: impl Iterator<Item = Vec<String>>) -> String {
    columns([row(titles)].into_iter().chain(rows))
}

fn constant_row((constant, setting): (&Constant, &Setting)) -> Vec<String> {
    let allowed = match &constant.kind {
        Kind::Number { allowed, .. } if *allowed.end() == f64::MAX => "any number".into(),
        Kind::Number { allowed, .. } => {
            format!("{} to {}", exact(*allowed.start()), exact(*allowed.end()))
        }
        Kind::Choice(choices) => choices.join(", "),
        Kind::Text(_) => "text".into(),
    };
    row([constant.id.name(), &setting.brief(), &constant.unit, &allowed, &constant.meaning])
}

fn constant_json((constant, setting): (&Constant, &Setting)) -> Json {
    let mut json = json!({ "name": constant.id.name(), "unit": constant.unit, "value": Json::from(&setting.a) });
    if let Some(b) = &setting.b {
        json["b"] = b.into();
    }
    match &constant.kind {
        Kind::Number { allowed, whole, .. } => {
            json["min"] = json!(allowed.start());
            json["max"] = json!(allowed.end());
            json["whole"] = json!(whole);
        }
        Kind::Choice(choices) => json["choices"] = json!(choices),
        Kind::Text(_) => {}
    }
    json["restarts"] = json!(constant.restarts);
    json["meaning"] = json!(constant.meaning);
    json
}
