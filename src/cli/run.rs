//! `tweaklab run`

use super::report::{Report, columns};
use crate::lab::{
    Board, Experiment, Refusal, Time,
    board::boards_at,
    table::{Form, RunTable},
};
use crate::lesson::Opened;
use crate::sim::number::rounded;
use serde_json::{Value as Json, json};
use std::path::Path;

pub fn run(opened: &Opened, seconds: Option<Time>, csv: Option<&Path>) -> Result<Report, Refusal> {
    let Opened { lesson, experiment, .. } = opened;
    let (game, end) = (experiment.game, seconds.unwrap_or(opened.duration()));
    let boards = super::faultless(boards_at(experiment, end))?;
    if let Some(path) = csv {
        let probes = experiment.shown_probes().collect();
        super::save(path, |file| {
            RunTable::new(experiment.clone(), end, probes, Form::Csv, file)?
                .write_while(|| true)
                .map(drop)
        })?;
    }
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
    for (index, probe) in game.probes.iter().enumerate() {
        if boards.iter().any(|board| board.probe(index).is_some()) {
            let cell =
                |board: &Board| board.probe(index).map_or("-".into(), |value| rounded(value, 6));
            rows.push(row(boards[0].probe_name(index), probe.unit, &cell));
        }
    }
    rows.push(row("hash", "", &|board| board.game.hash().to_string()));
    let ending = if is_over { " (game over)" } else { "" };
    let text = format!(
        "{} after {} s{ending}, seed {}\n\n{}",
        lesson.id(),
        rounded(seconds, 6),
        experiment.seed,
        columns(rows)
    );

    let boards: Json = boards.iter().map(|board| board_json(experiment, board)).collect();
    Ok(Report::new(
        text,
        json!({ "lesson": lesson.id(), "seconds": seconds, "seed": experiment.seed, "boards": boards }),
    ))
}

fn board_json(experiment: &Experiment, board: &Board) -> Json {
    let game = experiment.game;
    let constants =
        experiment.shown_constants().map(|index| (&game.settable[index], &board.settings[index]));
    let probes = experiment.shown_probes().map(|index| (index, game.probes[index]));
    let plotted =
        (game.own_probes..game.probes.len()).map(|index| (board.probe_name(index), index));
    let plotted = plotted.filter(|(name, _)| game.probes.iter().all(|probe| probe.name != *name));
    let scripts = board.settings[game.script_setting(0)..]
        .iter()
        .map(|setting| setting.on(board.side).text());
    let rules = game.about.rules.iter().map(|rule| rule.name).zip(scripts);
    json!({
        "board": board.side.letter().to_lowercase(),
        "constants": constants.map(|(constant, setting)| (&constant.name, Json::from(setting.on(board.side)))).collect::<Json>(),
        "probes": probes.map(|(index, probe)| (probe.name, index)).chain(plotted).map(|(name, index)| (name, board.probe(index))).collect::<Json>(),
        "rules": rules.filter(|(_, text)| !text.is_empty()).collect::<Json>(),
        "hash": board.game.hash().to_string(),
        "over": board.game.is_over(),
    })
}
