//! `tweaklab sweep`

use super::{
    BAD_INPUT,
    args::SweepOptions,
    report::{Report, columns},
};
use crate::document::Preset;
use crate::measure::{
    sweep::{Row, Sweep, SweepJob, Variation},
    table::{self, TableCell, TableForm},
};
use crate::parse::Refusal;
use crate::sim::number::rounded;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value as Json, json};
use std::time::Duration;

pub fn sweep(preset: &Preset, options: &SweepOptions) -> Result<Report, Refusal> {
    let lesson = &preset.document.lesson;
    let experiment = preset.experiment();
    let duration = options.seconds.unwrap_or(preset.duration());
    let variation =
        options.vary.as_ref().map(|vary| Variation::parse(lesson.schema(), vary)).transpose()?;
    let probe = experiment.probe(&options.measure)?;
    let mut measure = lesson.measure_of(probe);
    measure.reading = options.reading.unwrap_or(measure.reading);
    let sweep = Sweep::new(experiment, variation, measure, options.trials, duration)?;
    let threads = options.threads.map_or(SweepJob::threads_available().max(1), usize::from);
    let run = || run_to_the_end(SweepJob::start(sweep.clone(), threads));
    let mut rows = Vec::new();
    match &options.csv {
        // The file is opened first, so that a bad name does not cost a long sweep.
        Some(path) => drop(super::save(path, |file| {
            rows = run();
            table::write(&sweep.table(&rows), TableForm::Csv, file)
        })?),
        None => rows = run(),
    }

    let shown = |cell: TableCell| match cell {
        TableCell::Text(text) => text,
        TableCell::Number(number) => number.map_or("-".into(), |number| rounded(number, 5)),
    };
    // The last four columns count what is seldom there, and are shown only if it is.
    let mut cells = sweep.table(&rows);
    for column in (cells[0].len() - 4..cells[0].len()).rev() {
        if cells[1..].iter().all(|row| row[column] == TableCell::Number(Some(0.0))) {
            cells.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    let text = columns(cells.into_iter().map(|row| row.into_iter().map(shown).collect()));
    let json = json!({
        "lesson": lesson.id,
        "measure": probe.name(),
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
fn run_to_the_end(job: SweepJob) -> Vec<Row> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3} %, {eta} left")
        .expect("the template is valid");
    let bar = ProgressBar::new(job.progress().1).with_style(style);
    while job.is_running() {
        bar.set_position(job.progress().0);
        std::thread::sleep(Duration::from_millis(2));
    }
    bar.finish_and_clear();
    job.rows()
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
        "fault": row.first_fault.as_ref().map(Refusal::to_string),
    })
}
