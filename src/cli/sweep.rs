//! `tweaklab sweep`

use super::{
    BAD_INPUT,
    args::SweepOptions,
    report::{Report, lined_up},
};
use crate::document::Preset;
use crate::measure::{
    sweep::{Row, Sweep, SweepJob, Variation},
    table::{self, TableCell, TableForm},
};
use crate::parse::Refusal;
use crate::sim::number::rounded;
use indicatif::{ProgressBar, ProgressStyle};
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};
use std::{
    io::{self, Write},
    time::Duration,
};

pub fn sweep(preset: &Preset, options: &SweepOptions) -> Result<Report, Refusal> {
    let lesson = &preset.document.lesson;
    let experiment = preset.experiment();
    let duration = options.seconds.unwrap_or(preset.duration());
    let variation = options
        .vary
        .as_ref()
        .map(|vary| Variation::parse(preset.document.schema(), vary))
        .transpose()?;
    let probe = experiment.probe(&options.measure)?;
    let mut measure = preset.document.measure_of(probe);
    measure.reading = options.reading.unwrap_or(measure.reading);
    let sweep = Sweep::new(experiment, variation, measure, options.trials, duration)?;
    let threads = options.threads.map_or(SweepJob::threads_available().max(1), usize::from);
    let run = || run_to_the_end(SweepJob::start(sweep.clone(), threads));
    let mut rows = Vec::new();
    match &options.csv {
        // The file is opened first, so that a bad name does not cost a long sweep.
        Some(path) => drop(super::save(path, |file| {
            rows = run();
            table::write(sweep.table(&rows), TableForm::Csv, file)
        })?),
        None => rows = run(),
    }

    let mut status = 0;
    if let Some(fault) = rows.iter().find_map(|row| row.first_fault.as_ref()) {
        let count: u32 = rows.iter().map(|row| row.faults).sum();
        eprintln!(
            "tweaklab: {count} runs faulted and are left out of the means. The first, with {fault}"
        );
        status = BAD_INPUT;
    }
    let lesson = lesson.id.clone();
    let mut report = Report::streamed(move |out, as_json| {
        if !as_json {
            return print_table(&sweep, &rows, out);
        }
        let json = SweepJson { lesson, measure: probe.name(), seconds: duration.seconds(), rows };
        serde_json::to_writer_pretty(&mut *out, &json)?;
        writeln!(out)
    });
    report.status = status;
    Ok(report)
}

#[derive(Serialize)]
struct SweepJson {
    lesson: String,
    measure: &'static str,
    seconds: f64,
    #[serde(serialize_with = "one_at_a_time")]
    rows: Vec<Row>,
}

fn one_at_a_time<S: Serializer>(rows: &[Row], json: S) -> Result<S::Ok, S::Error> {
    json.collect_seq(rows.iter().map(row_json))
}

fn print_table(sweep: &Sweep, rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    // The last four columns count what is seldom there, and are shown only if it is.
    let seldom: [fn(&Row) -> u32; 4] =
        [|row| row.empty, |row| row.over, |row| row.faults, |row| row.cut_short];
    let is_there = seldom.map(|count| rows.iter().any(|row| count(row) > 0));
    let shown = move |mut line: Vec<TableCell>| -> Vec<String> {
        let counts = line.split_off(line.len() - is_there.len());
        line.extend(counts.into_iter().zip(is_there).filter_map(|(cell, is)| is.then_some(cell)));
        line.into_iter().map(text_of).collect()
    };
    for line in lined_up(sweep.table(rows).map(shown)) {
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}

fn text_of(cell: TableCell) -> String {
    match cell {
        TableCell::Text(text) => text,
        TableCell::Number(number) => number.map_or("-".into(), |number| rounded(number, 5)),
    }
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
    job.into_rows()
}

fn row_json(row: &Row) -> Json {
    json!({
        "value": row.value,
        "board": row.side.letter().to_lowercase(),
        "mean": row.measured.mean(),
        "sd": row.measured.sd(),
        "trials": row.measured.count,
        "theory": row.theory(),
        "empty": row.empty,
        "over": row.over,
        "cut_short": row.cut_short,
        "faults": row.faults,
        "fault": row.first_fault.as_ref().map(|fault| fault.to_string()),
    })
}
