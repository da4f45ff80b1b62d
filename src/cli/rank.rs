//! `tweaklab rank`

use super::{
    BAD_INPUT,
    args::RankOptions,
    progress::run_to_the_end,
    report::{Report, columns, text_of},
};
use crate::document::Preset;
use crate::measure::{
    Quantity, rank,
    sweep::{Finish, Method},
    table::{self, TableForm},
};
use crate::parse::Refusal;
use crate::run::Side;
use crate::sim::number::Decimals;
use serde_json::json;

pub fn rank(preset: &Preset, options: &RankOptions, decimals: Decimals) -> Result<Report, Refusal> {
    let experiment = preset.experiment();
    let measure = preset.document.measure_of(Quantity::parse(&experiment, &options.measure)?);
    let method =
        Method::of(measure, options.trials, options.runs.seconds.unwrap_or(preset.duration()));
    let constants = rank::rankable(&preset.document.experiment());
    let results =
        run_to_the_end(rank::sweep(experiment, &constants, Side::A, method)?, &options.runs);
    let effects = rank::effects(&results);
    if let Some(trouble) = results.trouble().filter(|_| effects.is_empty()) {
        return Err(trouble);
    }
    let table = rank::table(&results);
    if let Some(path) = &options.csv {
        super::save(path, |file| table::write(table.clone(), TableForm::Csv, decimals, file))?;
    }

    let json = effects.iter().map(|effect| {
        json!({
            "name": effect.constant.name(),
            "effect": effect.change.value.abs(),
            "error": effect.change.error,
            "change": effect.change.value,
            "from": effect.from,
            "to": effect.to,
            "trials": effect.seeds,
            "beyond_noise": effect.is_beyond_noise(),
        })
    });
    let text = columns(table.into_iter().map(|line| line.into_iter().map(text_of).collect()));
    let mut report = Report::new(text, json.collect());
    if let cut @ 1.. = results.count_of(Finish::CutShort) {
        eprintln!(
            "tweaklab: {cut} of {} games were cut short by the time limit, which --seconds sets",
            results.done()
        );
    }
    if let Some(trouble) = results.trouble() {
        eprintln!("tweaklab: {trouble}");
        report.status = BAD_INPUT;
    }
    Ok(report)
}
