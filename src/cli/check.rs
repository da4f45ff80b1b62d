//! `tweaklab check`

use super::{BAD_INPUT, NOT_MET, args, faultless, report::Report};
use crate::document::{Document, Target, TextBox};
use crate::lesson::{
    Lesson, catalogue,
    claim::{Failure, Verdict},
    exercise::Exercise,
};
use crate::parse::{Place, Refusal};
use crate::run::{Job, Side, board::boards_at, ending::Ending};
use crate::sim::number::rounded;
use serde_json::json;
use std::{
    fmt::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

pub fn check(files: &[PathBuf]) -> Report {
    let built_in: Vec<PathBuf> =
        catalogue::all().iter().map(|lesson| lesson.id.clone().into()).collect();
    let (mut text, mut results) = (String::new(), Vec::new());
    let (mut held, mut failed, mut refused) = (0, 0, 0);

    for target in if files.is_empty() { &built_in } else { files } {
        let name = target.to_string_lossy();
        let (lesson, verdicts) = match judge(target) {
            Ok(judged) => judged,
            Err(refusal) => {
                eprintln!("tweaklab: {refusal}");
                results.push(json!({ "target": name, "ok": false, "error": refusal.to_string() }));
                refused += 1;
                continue;
            }
        };
        let _ = writeln!(text, "{name}");
        let of_claims: Vec<Verdict> =
            verdicts.iter().take(lesson.claims.len()).map(|(_, verdict)| verdict.clone()).collect();
        let loose: Vec<String> =
            lesson.loose_figures(&of_claims).iter().map(ToString::to_string).collect();
        let (mut claims, failed_before) = (Vec::new(), failed);
        for (says, Verdict { measured, failure }) in verdicts {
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
        for figure in &loose {
            let _ = writeln!(text, "  loose  {figure}");
        }
        results.push(json!({ "target": name, "lesson": lesson.id, "ok": failed == failed_before, "claims": claims, "loose": loose }));
    }

    let _ = writeln!(
        text,
        "\nClaims that hold: {held}. Claims that fail: {failed}. Files refused: {refused}."
    );
    let mut report = Report::new(text, results.into());
    report.status = match (refused, failed) {
        (0, 0) => 0,
        (0, _) => NOT_MET,
        _ => BAD_INPUT,
    };
    report
}

/// What is claimed, and whether it holds.
type Verdicts = Vec<(String, Verdict)>;

/// A lesson's exercise is judged by its own starter and solution, and a preset by the script in it.
fn judge(name: &Path) -> Result<(Arc<Lesson>, Verdicts), Refusal> {
    let target = args::open(name)?;
    let is_lesson = matches!(target, Target::Lesson(_));
    let preset = target.into_preset();
    let experiment = preset.experiment();
    // Some faults of a script show only when it runs.
    if experiment.has_scripts() {
        faultless(boards_at(&experiment, preset.duration()))
            .map_err(|refusal| refusal.within(Place::File(name.into())))?;
    }

    let lesson = preset.document.lesson.clone();
    let mut verdicts: Verdicts =
        lesson.claims.iter().map(|claim| (claim.says.clone(), claim.measure())).collect();
    if !experiment.ending.is_empty() {
        let ending = Ending::of(&experiment, &boards_at(&experiment, preset.duration()));
        let failure = (ending == Ending::Different).then_some(Failure::EndsOtherwise);
        verdicts.push(unmeasured("The recorded run ends as it did", failure));
    }
    match &lesson.exercise {
        Some(exercise) if is_lesson => verdicts.extend(of_the_exercise(exercise)),
        Some(exercise) => {
            if let Some(script) = script_for(exercise, &preset.document) {
                verdicts.extend(of_a_script(exercise, script));
            }
        }
        None => {}
    }
    Ok((lesson, verdicts))
}

fn unmeasured(says: &str, failure: Option<Failure>) -> (String, Verdict) {
    (says.into(), Verdict { measured: Vec::new(), failure })
}

fn of_the_exercise(exercise: &Exercise) -> Verdicts {
    let is_solved_already = exercise.failure_of(&exercise.starter).is_none();
    vec![
        unmeasured(
            "The exercise's starter falls short",
            is_solved_already.then_some(Failure::SolvedAlready),
        ),
        unmeasured(
            "The exercise's solution meets its goal",
            exercise.failure_of(&exercise.solution),
        ),
    ]
}

/// What was typed for the exercise's rule: in the exercise's own editor or, failing that, in another.
fn script_for<'a>(exercise: &Exercise, document: &'a Document) -> Option<&'a str> {
    let given = Document::new(document.lesson.clone());
    let sides = [exercise.side, None, Some(Side::A), Some(Side::B)];
    let mut boxes = sides.into_iter().map(|side| TextBox::Setting(exercise.rule.into(), side));
    let typed_in = boxes.find(|each| !["", given.typed(*each)].contains(&document.typed(*each)))?;
    Some(document.typed(typed_in))
}

fn of_a_script(exercise: &Exercise, script: &str) -> Verdicts {
    match exercise.attempt(script) {
        Ok(mut attempt) => {
            attempt.finish();
            let says =
                exercise.checks.iter().map(|check| format!("This file's script: {}", check.says));
            says.zip(attempt.verdicts).collect()
        }
        Err(refusal) => {
            vec![unmeasured("This file's script compiles", Some(Failure::Script(refusal)))]
        }
    }
}
