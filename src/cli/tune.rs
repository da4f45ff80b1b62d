//! `tweaklab tune`

use super::{
    NOT_MET,
    args::TuneOptions,
    export::Format,
    progress::wait_for,
    report::{Report, columns},
};
use crate::document::{Preset, code::Selection};
use crate::measure::tune::{Brief, TuneJob, Verdict};
use crate::parse::Refusal;
use crate::run::Time;
use crate::sim::{Value, number::with_unit};
use serde_json::{Map, Value as Json, json};

pub fn tune(mut preset: Preset, options: &TuneOptions) -> Result<Report, Refusal> {
    // What is not given is as the target's own Tune form has it.
    let fields = &mut preset.document.tuning;
    for (field, given) in [(&mut fields.free, &options.free), (&mut fields.goals, &options.goals)] {
        if !given.is_empty() {
            field.clone_from(given);
        }
    }
    fields.trials = options.trials.or(fields.trials);
    fields.seconds = options.runs.seconds.map(Time::seconds).or(fields.seconds);
    let document = &preset.document;
    let measure_of = |quantity| document.measure_of(quantity);
    let brief = Brief::new(&document.tuning, preset.experiment(), &measure_of, preset.duration())?;
    let output =
        options.output.as_ref().map(|path| Format::for_file(path).map(|format| (path, format)));
    let output = output.transpose()?;

    let mut job = TuneJob::new(brief, options.runs.helpers());
    wait_for(&mut job, "{spinner} {msg}", |job, bar| bar.set_message(job.progress_in_words()));
    let runs = job.runs();
    let verdict = job.verdict.expect("the search has ended")?;

    let mut experiment = preset.experiment();
    for (id, value) in &verdict.constants {
        experiment.set_throughout((*id).into(), None, Value::Number(*value));
    }
    preset.set_experiment(experiment);
    for judged in verdict.goals.iter().filter(|judged| !judged.is_met) {
        let note = preset.document.note.get_or_insert_default();
        *note = format!(
            "{note}\nThe goal {} was missed: it came to {}.",
            judged.goal.text,
            judged.figure()
        )
        .trim()
        .into();
    }
    let mut text = in_words(&verdict, &preset, runs);
    let mut json = as_json(&verdict, runs);
    if let Some((path, format)) = output {
        // The constants are printed even if the file cannot be written, so that the search is not lost.
        let written = format.write(&preset, Selection::All);
        super::save(path, |file| file.write_all(written.as_bytes()))
            .inspect_err(|_| eprint!("{text}"))?;
        text += &format!("Wrote {}\n", path.display());
        json["file"] = path.to_string_lossy().into();
    }
    let mut report = Report::new(text, json);
    report.status = if verdict.is_met() { 0 } else { NOT_MET };
    Ok(report)
}

fn in_words(verdict: &Verdict, preset: &Preset, runs: u64) -> String {
    let constants = verdict.constants.iter().map(|(id, value)| {
        vec![
            id.to_string(),
            with_unit(
                &Value::Number(*value).to_string(),
                &preset.document.schema().constant(*id).unit,
            ),
        ]
    });
    let goals = verdict.goals.iter().map(|judged| {
        vec![
            judged.goal.text.clone(),
            judged.figure(),
            if judged.is_met { "met" } else { "NOT met" }.into(),
        ]
    });
    let remarks: String = verdict.remarks.iter().map(|remark| format!("{remark}\n")).collect();
    format!(
        "{}\n{}\n{} It took {runs} runs.\n{remarks}",
        columns(constants),
        columns(goals),
        verdict.summary()
    )
}

fn as_json(verdict: &Verdict, runs: u64) -> Json {
    let constants: Map<_, _> =
        verdict.constants.iter().map(|(id, value)| (id.to_string(), json!(value))).collect();
    let goals = verdict.goals.iter().map(|judged| {
        json!({
            "goal": judged.goal.text,
            "measured": judged.measured.value,
            "error": judged.measured.error,
            "met": judged.is_met,
        })
    });
    json!({
        "constants": constants,
        "goals": goals.collect::<Json>(),
        "runs": runs,
        "fresh_seeds": verdict.seeds,
        "cut_short": verdict.cut_short,
        "empty": verdict.empty,
    })
}
