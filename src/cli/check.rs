//! `tweaklab check`

use super::{BAD_INPUT, CLAIM_FAILED, args, report::Report};
use crate::lesson::catalogue;
use crate::sim::number::rounded;
use serde_json::json;
use std::{fmt::Write, path::PathBuf};

pub fn check(files: &[PathBuf]) -> Report {
    let built_in: Vec<PathBuf> = catalogue::all().iter().map(|lesson| lesson.id().into()).collect();
    let (mut text, mut results) = (String::new(), Vec::new());
    let (mut held, mut failed, mut refused) = (0, 0, 0);

    for target in if files.is_empty() { &built_in } else { files } {
        let name = target.to_string_lossy();
        let lesson = match args::open(target) {
            Ok(opened) => opened.lesson,
            Err(refusal) => {
                eprintln!("tweaklab: {refusal}");
                results.push(json!({ "target": name, "ok": false, "error": refusal.0 }));
                refused += 1;
                continue;
            }
        };
        let _ = writeln!(text, "{name}");
        let (mut claims, failed_before) = (Vec::new(), failed);
        for claim in &lesson.claims {
            let verdict = claim.measure();
            let measured: Vec<String> = verdict
                .measured
                .iter()
                .map(|value| value.map_or("-".into(), |value| rounded(value, 4)))
                .collect();
            let mark = if verdict.failure.is_some() { "FAILS" } else { "holds" };
            let _ = writeln!(text, "  {mark}  {} [{}]", claim.says, measured.join(", "));
            match &verdict.failure {
                Some(failure) => {
                    eprintln!("tweaklab: {name}: \"{}\" fails: {failure}", claim.says);
                    failed += 1;
                }
                None => held += 1,
            }
            claims.push(json!({
                "says": claim.says,
                "ok": verdict.failure.is_none(),
                "measured": verdict.measured,
                "failure": verdict.failure,
            }));
        }
        results.push(json!({ "target": name, "lesson": lesson.id(), "ok": failed == failed_before, "claims": claims }));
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
