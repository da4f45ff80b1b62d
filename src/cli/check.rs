//! `tweaklab check`

use super::{BAD_INPUT, CLAIM_FAILED, args, faultless, report::Report};
use crate::document::Preset;
use crate::lesson::{
    Lesson, catalogue,
    claim::{Failure, Verdict},
};
use crate::parse::{Place, Refusal};
use crate::run::board::boards_at;
use crate::sim::number::rounded;
use serde_json::json;
use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

pub fn check(files: &[PathBuf]) -> Report {
    let built_in: Vec<PathBuf> =
        catalogue::all().iter().map(|lesson| lesson.id.clone().into()).collect();
    let (mut text, mut results) = (String::new(), Vec::new());
    let (mut held, mut failed, mut refused) = (0, 0, 0);

    for target in if files.is_empty() { &built_in } else { files } {
        let name = target.to_string_lossy();
        let lesson = match open_and_run(target) {
            Ok(preset) => preset.document.lesson,
            Err(refusal) => {
                eprintln!("tweaklab: {refusal}");
                results.push(json!({ "target": name, "ok": false, "error": refusal.to_string() }));
                refused += 1;
                continue;
            }
        };
        let _ = writeln!(text, "{name}");
        let (mut claims, failed_before) = (Vec::new(), failed);
        for (says, Verdict { measured, failure }) in verdicts(&lesson) {
            let readings: Vec<String> = measured
                .iter()
                .map(|value| value.map_or("-".into(), |value| rounded(value, 4)))
                .collect();
            let readings = if readings.is_empty() {
                String::new()
            } else {
                format!(" [{}]", readings.join(", "))
            };
            let _ = writeln!(
                text,
                "  {}  {says}{readings}",
                if failure.is_some() { "FAILS" } else { "holds" }
            );
            match &failure {
                Some(failure) => {
                    eprintln!("tweaklab: {name}: \"{says}\" fails: {failure}");
                    failed += 1;
                }
                None => held += 1,
            }
            claims.push(json!({ "says": says, "ok": failure.is_none(), "measured": measured, "failure": failure.as_ref().map(Failure::to_string) }));
        }
        results.push(json!({ "target": name, "lesson": lesson.id, "ok": failed == failed_before, "claims": claims }));
    }

    let _ = writeln!(
        text,
        "\nClaims that hold: {held}. Claims that fail: {failed}. Files refused: {refused}."
    );
    let mut report = Report::new(text, results.into());
    report.status = match (refused, failed) {
        (0, 0) => 0,
        (0, _) => CLAIM_FAILED,
        _ => BAD_INPUT,
    };
    report
}

/// Some faults of a script show only when it runs.
fn open_and_run(target: &Path) -> Result<Preset, Refusal> {
    let preset = args::open(target)?.into_preset();
    let experiment = preset.experiment();
    if experiment.has_scripts() {
        faultless(boards_at(&experiment, preset.duration()))
            .map_err(|refusal| refusal.within(Place::File(target.into())))?;
    }
    Ok(preset)
}

fn verdicts(lesson: &Lesson) -> Vec<(&str, Verdict)> {
    let mut verdicts: Vec<_> =
        lesson.claims.iter().map(|claim| (claim.says.as_str(), claim.measure())).collect();
    if let Some(exercise) = &lesson.exercise {
        let verdict = |failure| Verdict { measured: Vec::new(), failure };
        let is_solved_already = exercise.failure_of(&exercise.starter).is_none();
        verdicts.push((
            "The exercise's starter falls short",
            verdict(is_solved_already.then_some(Failure::SolvedAlready)),
        ));
        verdicts.push((
            "The exercise's solution meets its goal",
            verdict(exercise.failure_of(&exercise.solution)),
        ));
    }
    verdicts
}
