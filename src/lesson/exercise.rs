//! An exercise: a broken rule, and a goal that is checked by running the simulation.

use super::claim::{Claim, ClaimFields, Failure, Measurement, Verdict};
use super::reader::{LIST_MAX, Name, Reader};
use crate::parse::{Refusal, Typed, names};
use crate::run::{Job, Side, Time};
use crate::script::Program;
use crate::sim::{RuleId, Schema, rule::Fault};
use serde::Deserialize;
use std::sync::Arc;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExerciseFields {
    /// A world has only the one.
    rule: Option<Name>,
    board: Option<Side>,
    goal: String,
    hint: String,
    #[serde(default)]
    starter: String,
    solution: Spanned<String>,
    checks: Vec<Spanned<ClaimFields>>,
}

#[derive(Debug)]
pub struct Exercise {
    pub rule: RuleId,
    /// `None` on a lesson with one board.
    pub side: Option<Side>,
    pub goal: String,
    pub hint: String,
    /// It need not compile.
    pub starter: String,
    pub solution: String,
    pub checks: Vec<Claim>,
    game: Arc<Schema>,
}

/// A script being checked against an exercise, with the lesson's own constants.
pub struct Attempt {
    waiting: Vec<Measurement>,
    /// Of the checks that are done, in their order.
    pub verdicts: Vec<Verdict>,
}

impl Exercise {
    pub(super) fn read(
        reader: &Reader,
        exercise: &Spanned<ExerciseFields>,
        duration: Time,
    ) -> Result<Self, Refusal> {
        let fields = exercise.get_ref();
        let experiment = &reader.experiment;
        let rule =
            match reader.optional(&fields.rule, |name| names::rule(experiment.game(), name))? {
                Some(rule) => rule,
                None if experiment.game().is_a_world() => RuleId::WORLD,
                None => return reader.at(exercise, |_| Err(Refusal::ExerciseRule)),
            };
        reader.at(exercise, |_| experiment.check_settable(rule.into()))?;
        reader.at(&fields.solution, |text| {
            Typed::Text(text.clone()).script_for(experiment.game(), rule)
        })?;
        let has_checks = (1..=LIST_MAX).contains(&fields.checks.len());
        reader.require(exercise, has_checks, Refusal::ExerciseChecks { max: LIST_MAX })?;
        let sides = experiment.sides();
        let side = fields.board.unwrap_or(sides[sides.len() - 1]);
        let checks = fields.checks.iter().map(|check| Claim::read(reader, check, side, duration));
        Ok(Self {
            rule,
            side: (sides.len() > 1).then_some(side),
            goal: fields.goal.clone(),
            hint: fields.hint.clone(),
            starter: fields.starter.trim_end().into(),
            solution: fields.solution.get_ref().trim_end().into(),
            checks: checks.collect::<Result<_, _>>()?,
            game: experiment.game().clone(),
        })
    }

    pub fn attempt(&self, text: &str) -> Result<Attempt, Refusal> {
        let script = Typed::Text(text.into()).script_for(&self.game, self.rule)?;
        if script.text().is_empty() {
            return Err(Refusal::NothingToCheck);
        } else if let Err(flaw) = Program::of(&self.game, self.game.rule(self.rule), text) {
            return Err(Refusal::Script(Fault { rule: self.rule, mistake: flaw.mistake }));
        }
        let measurement = |check: &Claim| {
            check.measurement(|experiment| {
                let given = experiment.settings.clone();
                experiment.settings.set(self.rule, self.side, script.clone());
                // The check's constants hold, whatever values the script's own text gives them.
                for (id, setting) in given.constants() {
                    experiment.settings.put(id, setting.clone());
                }
            })
        };
        Ok(Attempt {
            waiting: self.checks.iter().rev().map(measurement).collect(),
            verdicts: Vec::new(),
        })
    }

    /// The first way in which a script falls short.
    pub fn failure_of(&self, text: &str) -> Option<Failure> {
        match self.attempt(text) {
            Ok(mut attempt) => {
                attempt.finish();
                attempt.verdicts.into_iter().find_map(|verdict| verdict.failure)
            }
            Err(refusal) => Some(Failure::Script(refusal)),
        }
    }
}

impl Attempt {
    pub fn has_passed(&self) -> bool {
        self.is_done() && self.verdicts.iter().all(|verdict| verdict.failure.is_none())
    }
}

impl Job for Attempt {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        while let Some(measurement) = self.waiting.last_mut() {
            measurement.work(has_time);
            if !measurement.is_done() {
                return;
            }
            self.verdicts.push(measurement.verdict.clone());
            self.waiting.pop();
        }
    }

    fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }
}
