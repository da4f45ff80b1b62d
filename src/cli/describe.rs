//! `tweaklab describe`

use super::report::{Report, columns, row};
use crate::lab::{Setting, Side, chart, scripts};
use crate::lesson::{Opened, catalogue};
use crate::sim::{Constant, Rule, constant::Kind, number::exact};
use serde_json::{Value as Json, json};

pub fn describe(Opened { lesson, experiment, .. }: &Opened) -> Report {
    let game = experiment.game;
    let constants = || {
        experiment
            .shown_constants()
            .map(|index| (&game.settable[index], &experiment.settings[index]))
    };
    let probes = || experiment.shown_probes().map(|index| game.probes[index]);
    let rules = if experiment.allows_scripts() { game.about.rules } else { &[] };
    let mut tables = vec![
        format!("{}: {}\n", lesson.id(), lesson.title),
        titled(["CONSTANT", "VALUE", "UNIT", "ALLOWED", "MEANING"], constants().map(constant_row)),
        titled(
            ["PROBE", "UNIT", "MEANING"],
            probes().map(|probe| row([probe.name, probe.unit, probe.meaning])),
        ),
    ];
    let script = |rule: &Rule| scripts::built_in(game, rule, &experiment.settings, Side::A);
    for rule in rules {
        let inputs: Vec<String> =
            rule.inputs.iter().map(|input| chart::titled(input.name, input.unit)).collect();
        let results: Vec<String> =
            rule.results.iter().map(|result| chart::titled(result.name, result.unit)).collect();
        let (inputs, results, script) =
            (inputs.join(", "), results.join(", "), script(rule).replace('\n', "\n    "));
        tables.push(format!(
            "RULE {}: {}\n  takes {inputs}\n  gives {results}\n    {script}\n",
            rule.name, rule.meaning
        ));
    }
    let prefix = format!("{}/", game.about.id);
    let anchors: Vec<&str> = catalogue::EXCERPTS
        .iter()
        .map(|excerpt| excerpt.name)
        .filter(|name| name.starts_with(&prefix))
        .collect();
    let overlays: Vec<&str> = game.about.overlays.iter().map(|overlay| overlay.name).collect();
    for (title, names) in
        [("OVERLAYS", &overlays[..]), ("EVENTS", game.about.events), ("SOURCE ANCHORS", &anchors)]
    {
        tables.push(format!("{title}\n{}\n", names.join(", ")));
    }
    let probes = probes()
        .map(|probe| json!({ "name": probe.name, "unit": probe.unit, "meaning": probe.meaning }));
    let rules =
        rules.iter().map(|rule| json!({
        "name": rule.name,
        "meaning": rule.meaning,
        "inputs": rule.inputs.iter().map(|input| json!({ "name": input.name, "unit": input.unit })).collect::<Json>(),
        "results": rule.results.iter().map(|result| json!({ "name": result.name, "unit": result.unit })).collect::<Json>(),
        "built_in": script(rule),
    }));
    let json = json!({
        "lesson": lesson.id(),
        "title": lesson.title,
        "seconds": lesson.duration.seconds(),
        "constants": constants().map(constant_json).collect::<Json>(),
        "probes": probes.collect::<Json>(),
        "rules": rules.collect::<Json>(),
        "overlays": overlays,
        "events": game.about.events,
        "anchors": anchors,
    });
    Report::new(tables.join("\n"), json)
}

fn titled<const N: usize>(titles: [&str; N], rows: impl Iterator<Item = Vec<String>>) -> String {
    columns([row(titles)].into_iter().chain(rows))
}

fn constant_row((constant, setting): (&Constant, &Setting)) -> Vec<String> {
    let allowed = match &constant.kind {
        Kind::Number { allowed, .. } => {
            format!("{} to {}", exact(*allowed.start()), exact(*allowed.end()))
        }
        Kind::Choice(choices) => choices.join(", "),
        Kind::Text(_) | Kind::Script(_) => "text".into(),
    };
    row([&constant.name, &setting.brief(), constant.unit, &allowed, constant.meaning])
}

fn constant_json((constant, setting): (&Constant, &Setting)) -> Json {
    let mut json =
        json!({ "name": constant.name, "unit": constant.unit, "value": Json::from(&setting.a) });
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
        Kind::Text(_) | Kind::Script(_) => {}
    }
    json["restarts"] = json!(constant.restarts);
    json["meaning"] = json!(constant.meaning);
    json
}
