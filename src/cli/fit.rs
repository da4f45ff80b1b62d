//! `tweaklab fit`

use super::{
    NOT_MET,
    args::{FitOptions, from_file},
    report::Report,
};
use crate::measure::fit::{Data, FitJob, Model, Shape};
use crate::parse::{Hint, NameOf, Refusal, names, table::Table, text};
use crate::run::Job;
use crate::sim::number::Decimals;
use serde_json::{Map, json};
use std::{path::Path, sync::Arc};

pub fn fit(file: &Path, options: &FitOptions, decimals: Decimals) -> Result<Report, Refusal> {
    let decimals =
        Some(decimals).filter(|decimals| *decimals == Decimals::Comma || options.decimal_point);
    let table = from_file(file, |bytes| {
        Table::read(&text::decode_file(bytes)?, decimals).map_err(|refusal| match refusal.cause() {
            Refusal::AmbiguousMark(_) => refusal.with_hint(Hint::DecimalMark),
            _ => refusal,
        })
    })?;
    if !table.left_out.is_empty() {
        eprintln!(
            "tweaklab: these hold no numbers, and are left out: {}",
            table.left_out.join(", ")
        );
    }
    let columns = table.headings.into_iter().zip(table.columns);
    let columns: Vec<Data> = columns
        .map(|(heading, values)| Data {
            name: heading.name,
            unit: heading.unit,
            values: values.into(),
        })
        .collect();
    let place_of = |name: &String| {
        names::find(NameOf::Column, name, columns.iter().enumerate(), |(_, column)| &column.name)
            .map(|(place, _)| place)
    };
    // Columns that are called x and y are the axes, wherever they stand.
    let named = ["x", "y"].map(|name| place_of(&name.into()).ok().filter(|_| columns.len() == 2));
    let axes = if let [Some(x), Some(y)] = named { [x, y] } else { [0, 1] };

    let shape = Shape::parse(&options.model)?;
    let mut model =
        Model::new(&shape, &columns, axes, options.errors.as_ref().map(place_of).transpose()?)?;
    model.start_from(&options.starts.join(";"))?;
    let model = Arc::new(model);
    let mut job = FitJob::new(model.clone());
    job.finish();
    let fit = match job.outcome.expect("the job is done") {
        Err(refusal @ (Refusal::FitDiverged | Refusal::FitUndecided(_) | Refusal::FitNoValue)) => {
            eprintln!("tweaklab: {refusal}");
            let mut report =
                Report::new(String::new(), json!({ "converged": false, "rows": model.rows.len() }));
            report.status = NOT_MET;
            return Ok(report);
        }
        other => other?,
    };

    let mut lines = vec![shape.equation(&model.variables[0].name, &model.y.name)];
    lines.extend(fit.parameters.iter().map(|found| format!("  {found}")));
    lines.push(format!("{}.\n", fit.scatter_in_words(&model.y.unit)));
    let parameters = fit.parameters.iter().map(|found| {
        (found.name.clone(), json!({ "value": found.estimate.value, "error": found.estimate.error, "unit": found.unit }))
    });
    let scatter = if fit.is_weighted {
        ("reduced_chi_squared", fit.variance)
    } else {
        ("residual_sd", fit.variance.sqrt())
    };
    let json = json!({ "parameters": parameters.collect::<Map<_, _>>(), "rows": fit.rows, "converged": true, scatter.0: scatter.1 });
    Ok(Report::new(lines.join("\n"), json))
}
