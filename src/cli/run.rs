//! `tweaklab run`

use super::{
    args::ChangedTarget,
    report::{Report, columns},
};
use crate::measure::table::{RunTable, TableForm};
use crate::parse::Refusal;
use crate::run::{Board, Experiment, Job, Time, board::boards_at, ending::Ending, scripts};
use crate::sim::{
    Rule, RuleId,
    number::{Decimals, rounded},
};
use serde_json::{Value as Json, json};
use std::path::Path;

pub fn run(
    target: &ChangedTarget,
    seconds: Option<Time>,
    csv: Option<&Path>,
    decimals: Decimals,
) -> Result<Report, Refusal> {
    let preset = target.open()?;
    let lesson = &preset.document.lesson;
    let experiment = &preset.experiment();
    let end = seconds.unwrap_or(preset.duration());
    let boards = super::faultless(boards_at(experiment, end))?;
    if let Some(path) = csv {
        super::save(path, |file| {
            let probes = experiment.shown_probes();
            let mut table = RunTable::new(
                experiment.clone(),
                end,
                &preset.document.pins,
                probes,
                TableForm::Csv,
                decimals,
                file,
            )?;
            table.finish();
            table.into_written().map(drop)
        })?;
    }

    for rule in unused_scripts(experiment, &boards) {
        eprintln!(
            "tweaklab: nothing in this run has used the rule {rule}, so its script had no effect"
        );
    }
    let ending = if target.is_changed() { None } else { ending_of(experiment, end, &boards) };
    if let Some(ending @ (Ending::Different | Ending::Unknown)) = ending {
        eprintln!("tweaklab: {ending}");
    }
    let as_recorded = ending
        .filter(|ending| *ending != Ending::Unknown)
        .map(|ending| ending == Ending::AsRecorded);

    let is_over = boards.iter().all(|board| board.game.is_over());
    let seconds =
        if is_over { boards.iter().map(Board::time).fold(Time::ZERO, Time::max) } else { end }
            .seconds();

    let row = |name: &str, unit: &str, cell: &dyn Fn(&Board) -> String| {
        [name.into()]
            .into_iter()
            .chain(boards.iter().map(cell))
            .chain([unit.into()])
            .collect::<Vec<String>>()
    };
    let mut rows = vec![row("", "", &|board| {
        format!("{}: {}", board.side.letter(), lesson.heading(board).label)
    })];
    for (id, _) in boards[0].readings() {
        if boards.iter().any(|board| board.probe(id).is_some()) {
            let cell =
                |board: &Board| board.probe(id).map_or("-".into(), |value| rounded(value, 6));
            rows.push(row(id.name(), preset.document.schema().probe(id).unit.symbol(), &cell));
        }
    }
    rows.push(row("hash", "", &|board| board.game.hash().to_string()));
    let over = if is_over { " (game over)" } else { "" };
    let text = format!(
        "{} after {} s{over}, seed {}\n\n{}",
        lesson.id,
        rounded(seconds, 6),
        experiment.seed,
        columns(rows)
    );

    let boards: Json = boards.iter().map(|board| board_json(experiment, board)).collect();
    Ok(Report::new(
        text,
        json!({ "lesson": lesson.id, "seconds": seconds, "seed": experiment.seed, "as_recorded": as_recorded, "boards": boards }),
    ))
}

fn unused_scripts(experiment: &Experiment, boards: &[Board]) -> Vec<RuleId> {
    let is_unused = |rule: &&Rule| {
        boards.iter().any(|board| board.rules.is_scripted(rule))
            && !boards.iter().any(|board| board.rules.has_run_script(rule))
    };
    experiment.schema().rules.iter().filter(is_unused).map(Rule::id).collect()
}

/// Gives nothing unless `boards`, which stand at `time`, have come through all of a recording.
fn ending_of(experiment: &Experiment, time: Time, boards: &[Board]) -> Option<Ending> {
    match experiment.recorded? {
        end if end == time => Some(Ending::of(experiment, boards)),
        end if end < time => Some(Ending::of(experiment, &boards_at(experiment, end))),
        _ => None,
    }
}

fn board_json(experiment: &Experiment, board: &Board) -> Json {
    let side = board.side;
    let constants = board
        .settings
        .constants()
        .filter(|(id, _)| experiment.shows_constant(*id))
        .map(|(id, setting)| (id.name(), Json::from(setting.on(side))));
    let by_place = scripts::BY_PLACE.map(|id| (id, board.probe(id)));
    let probes = board.readings().chain(by_place).filter(|(id, _)| experiment.shows_probe(*id));
    let rules = board.settings.scripts().map(|(id, script)| (id.name(), script.on(side).text()));
    json!({
        "board": side.letter().to_lowercase(),
        "constants": constants.collect::<Json>(),
        "probes": probes.map(|(id, value)| (id.name(), value)).collect::<Json>(),
        "rules": rules.filter(|(_, text)| !text.is_empty()).collect::<Json>(),
        "hash": board.game.hash().to_string(),
        "over": board.game.is_over(),
    })
}
