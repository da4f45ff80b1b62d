//! `tweaklab sweep`

use super::{
    BAD_INPUT,
    args::SweepOptions,
    report::{Report, columns},
};
use crate::lab::{
    Refusal,
    sweep::{Axis, Row, Runner, Sweep},
    table::{self, Cell, Form},
};
use crate::lesson::Opened;
use crate::sim::number::rounded;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value as Json, json};
use std::time::Duration;

pub fn sweep(opened: &Opened, options: &SweepOptions) -> Result<Report, Refusal> {
    let (experiment, duration) = (&opened.experiment, options.seconds.unwrap_or(opened.duration()));
    let axis = options.vary.as_ref().map(|vary| Axis::parse(experiment.game, vary)).transpose()?;
    let probe = experiment.probe(&options.measure)?;
    let sweep = Sweep::new(
        experiment.clone(),
        axis,
        probe,
        opened.lesson.theory_of(probe),
        options.trials,
        duration,
    )?;

    let threads = options.threads.map_or(Runner::threads_available().max(1), usize::from);
    let measure = || run_to_the_end(Runner::start(sweep.clone(), threads));
    let mut rows = Vec::new();
    match &options.csv {
        // The file is opened first, so that a bad name does not cost a long sweep.
        Some(path) => drop(super::save(path, |file| {
            rows = measure();
            table::write(&sweep.table(&rows), Form::Csv, file)
        })?),
        None => rows = measure(),
    }

    let shown = |cell: Cell| match cell {
        Cell::Text(text) => text,
        Cell::Number(number) => number.map_or("-".into(), |number| rounded(number, 5)),
    };
    // The last four columns count what is seldom there, and are shown only if it is.
    let mut cells = sweep.table(&rows);
    for column in (cells[0].len() - 4..cells[0].len()).rev() {
        if cells[1..].iter().all(|row| row[column] == Cell::Number(Some(0.0))) {
            cells.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    let text = columns(cells.into_iter().map(|row| row.into_iter().map(shown).collect()));
    let json = json!({
        "lesson": experiment.lesson,
        "measure": experiment.game.probes[probe].name,
        "seconds": duration.seconds(),
        "rows": rows.iter().map(row_json).collect::<Json>(),
    });
    let mut report = Report::new(text, json);
    if let Some(fault) = rows.iter().find_map(|row| row.first_fault.as_ref()) {
        let count: u64 = rows.iter().map(|row| row.faults).sum();
        eprintln!(
            "tweaklab: {count} runs faulted and are left out of the means. The first, with {fault}"
        );
        report.status = BAD_INPUT;
    }
    Ok(report)
}

/// The bar shows only on a terminal.
fn run_to_the_end(runner: Runner) -> Vec<Row> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3} %, {eta} left")
        .expect("the template is valid");
    let bar = ProgressBar::new(runner.progress().1).with_style(style);
    while runner.is_running() {
        bar.set_position(runner.progress().0);
        std::thread::sleep(Duration::from_millis(2));
    }
    bar.finish_and_clear();
    runner.rows()
}

fn row_json(row: &Row) -> Json {
    json!({
        "value": row.value,
        "board": row.side.letter().to_lowercase(),
        "mean": row.measured.mean(),
        "sd": row.measured.sd(),
        "trials": row.measured.count,
        "theory": row.theory.mean(),
        "empty": row.empty,
        "over": row.over,
        "cut_short": row.cut_short,
        "faults": row.faults,
        "fault": row.first_fault,
    })
}
