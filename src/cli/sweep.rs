//! `tweaklab sweep`

use super::{
    BAD_INPUT,
    args::{Changes, SweepOptions},
    progress::run_to_the_end,
    report::{Report, columns, lined_up, text_of},
};
use crate::document::{Preset, link::Link};
use crate::measure::{
    Quantity, compare,
    sweep::{Detail, Method, Results, Row, Sweep, SweepTable, Variation},
    table::{self, TableCell, TableForm},
};
use crate::parse::{Place, Refusal, names::shortened};
use crate::sim::number::Decimals;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};
use std::{
    io::{self, Write},
    path::PathBuf,
};

/// All that the command has found.
struct Swept {
    /// The targets as they were named, each with its preset and its results.
    targets: Vec<(String, Preset, Results)>,
    is_each: bool,
}

pub fn sweep(
    targets: &[PathBuf],
    changes: &Changes,
    options: &SweepOptions,
    decimals: Decimals,
) -> Result<Report, Refusal> {
    let mut planned: Vec<(String, Preset, Sweep)> = Vec::new();
    for target in targets {
        let preset = changes.applied_to(target)?;
        let sweep = sweep_of(&preset, options).map_err(|refusal| match targets {
            [_] => refusal,
            _ => refusal.within(Place::File(target.clone())),
        })?;
        let name = target.to_string_lossy();
        // A link is too long to stand in a table.
        let name = if Link::parse(&name).is_some() { shortened(&name) } else { name.into() };
        planned.push((name, preset, sweep));
    }
    // Targets are compared on the same seeds, and for the same time.
    let first_seed = planned[0].2.first_seed;
    let longest = planned.iter().map(|(.., sweep)| sweep.method.duration).max().unwrap_or_default();
    for (.., sweep) in &mut planned {
        sweep.first_seed = first_seed;
        sweep.method.duration = longest;
    }
    let mut swept = Swept { targets: Vec::new(), is_each: options.each };
    let run = |swept: &mut Swept| {
        for (name, preset, sweep) in planned {
            swept.targets.push((name, preset, run_to_the_end(sweep, &options.runs)));
        }
    };
    match &options.csv {
        // The file is opened first, so that a bad name does not cost a long sweep.
        Some(path) => drop(super::save(path, |file| {
            run(&mut swept);
            swept.write_csv(decimals, file)
        })?),
        None => run(&mut swept),
    }

    let trouble = swept.targets.iter().find_map(|(.., results)| results.trouble());
    let mut report =
        Report::streamed(
            move |out, as_json| if as_json { swept.print_json(out) } else { swept.print(out) },
        );
    if let Some(trouble) = trouble {
        eprintln!("tweaklab: {trouble}");
        report.status = BAD_INPUT;
    }
    Ok(report)
}

fn sweep_of(preset: &Preset, options: &SweepOptions) -> Result<Sweep, Refusal> {
    let experiment = preset.experiment();
    let mut variations = Vec::new();
    for text in &options.vary {
        variations.push(Variation::parse(preset.document.schema(), text)?);
    }
    let mut measures = Vec::new();
    for text in &options.measures {
        let mut measure = preset.document.measure_of(Quantity::parse(&experiment, text)?);
        measure.reading = options.reading.unwrap_or(measure.reading);
        measures.push(measure);
    }
    let duration = options.runs.seconds.unwrap_or(preset.duration());
    Sweep::new(experiment, &variations, Method { measures, trials: options.trials, duration })
}

impl Swept {
    fn table(&self) -> SweepTable<'_> {
        SweepTable::new(
            self.targets.iter().map(|(name, _, results)| (name.as_str(), results)).collect(),
        )
    }

    fn write_csv(&self, decimals: Decimals, file: &mut dyn Write) -> io::Result<()> {
        match self.is_each {
            true => table::write(self.table().each_run(), TableForm::Csv, decimals, file),
            false => {
                table::write(self.table().summary(Detail::Whole), TableForm::Csv, decimals, file)
            }
        }
    }

    /// Only targets of one game have any.
    fn differences(&self) -> Vec<compare::Difference> {
        let set_ups: Vec<_> =
            self.targets.iter().map(|(_, preset, _)| &preset.document.settings).collect();
        let are_alike =
            set_ups.iter().all(|each| compare::check_same_game(set_ups[0], each).is_ok());
        if are_alike { compare::differences(&set_ups) } else { Vec::new() }
    }

    fn print(&self, out: &mut dyn Write) -> io::Result<()> {
        let differences = self.differences();
        if !differences.is_empty() {
            let mut lines = vec![vec!["they differ in".to_string()]];
            lines[0].extend(self.targets.iter().map(|(name, ..)| name.clone()));
            lines.extend(
                differences
                    .iter()
                    .map(|each| [vec![each.id.to_string()], each.in_brief()].concat()),
            );
            writeln!(out, "{}", columns(lines))?;
        }
        match self.is_each {
            true => print_lines(self.table().each_run(), out),
            false => print_lines(self.table().summary(Detail::Brief), out),
        }
    }

    fn print_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let (_, preset, results) = &self.targets[0];
        let difference = |each: &compare::Difference| {
            (
                each.id.to_string(),
                each.values.iter().map(|value| value.as_ref().map(Json::from)).collect(),
            )
        };
        let json = SweepJson {
            lesson: &preset.document.lesson.id,
            measure: results.sweep.method.measures[0].quantity.name(),
            seconds: results.sweep.method.duration.seconds(),
            differences: self.differences().iter().map(difference).collect(),
            rows: self,
        };
        serde_json::to_writer_pretty(&mut *out, &json)?;
        writeln!(out)
    }

    /// The lines of one row: one for each measure, and with `--each` for each run.
    fn row_json(&self, target: &str, results: &Results, row: usize) -> impl Iterator<Item = Json> {
        let sweep = &results.sweep;
        let trials: Vec<_> = match self.is_each {
            true => results.trials(row).map(Some).collect(),
            false => vec![None],
        };
        let lines = trials
            .into_iter()
            .flat_map(|trial| (0..sweep.gauges.len()).map(move |measure| (trial, measure)));
        lines.map(move |(trial, measure)| {
            let summed = trial.map_or_else(
                || results.row(row, measure),
                |trial| results.sum_up([trial].into_iter(), measure),
            );
            let names = sweep.varied.iter().map(|varied| varied.name());
            let values: Map<_, _> =
                names.zip(sweep.values_of(row).iter().map(Json::from)).collect();
            let mut json = summed_json(&summed);
            json["target"] = target.into();
            json["value"] = sweep.values_of(row).first().map(Json::from).into();
            json["values"] = values.into();
            json["board"] = sweep.side_of(row).letter().to_lowercase().into();
            json["measure"] = sweep.method.measures[measure].quantity.name().into();
            json["fault"] = results.first_fault.as_deref().filter(|_| summed.faults > 0).into();
            if let Some(trial) = trial {
                json["seed"] = sweep.seed_of(trial.number).into();
                json["seconds"] = trial.seconds().into();
            }
            json
        })
    }
}

fn print_lines(
    lines: impl Iterator<Item = Vec<TableCell>> + Clone,
    out: &mut dyn Write,
) -> io::Result<()> {
    for line in lined_up(lines.map(|line| line.into_iter().map(text_of).collect())) {
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}

#[derive(Serialize)]
struct SweepJson<'a> {
    lesson: &'a str,
    measure: &'static str,
    seconds: f64,
    differences: Map<String, Json>,
    #[serde(serialize_with = "one_at_a_time")]
    rows: &'a Swept,
}

fn one_at_a_time<S: Serializer>(swept: &Swept, json: S) -> Result<S::Ok, S::Error> {
    json.collect_seq(swept.targets.iter().flat_map(|(name, _, results)| {
        (0..results.sweep.row_count()).flat_map(|row| swept.row_json(name, results, row))
    }))
}

fn summed_json(row: &Row) -> Json {
    json!({
        "mean": row.measured.mean(),
        "sd": row.measured.sd(),
        "median": row.measured.median(),
        "p10": row.measured.percentile(10.0),
        "p90": row.measured.percentile(90.0),
        "trials": row.measured.count(),
        "theory": row.theory,
        "empty": row.empty,
        "over": row.over,
        "cut_short": row.cut_short,
        "faults": row.faults,
    })
}
