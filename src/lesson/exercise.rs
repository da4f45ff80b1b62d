//! An exercise: a broken rule, and a goal that is checked by running the simulation.

use super::claim::{Claim, ClaimFields, Measurement, Verdict};
use super::front_matter::{LIST_MAX, Name, Reader};
use crate::lab::{Refusal, Side, Time, document::Typed, names};
use crate::refuse;
use crate::sim::GameKind;
use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ExerciseFields {
    rule: Name,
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
    /// The index of the rule's script among all that can be set.
    pub setting: usize,
    /// `None` on a lesson with one board.
    pub side: Option<Side>,
    pub goal: String,
    pub hint: String,
    /// It need not compile.
    pub starter: String,
    pub solution: String,
    pub checks: Vec<Claim>,
    game: &'static GameKind,
}

/// A script being checked against an exercise, with the lesson's own constants.
pub struct Attempt {
    waiting: Vec<Measurement>,
    /// Of the checks that are done, in their order.
    pub verdicts: Vec<Verdict>,
}

impl Reader<'_> {
    pub(super) fn exercise(
        &self,
        exercise: &Spanned<ExerciseFields>,
        duration: Time,
    ) -> Result<Exercise, Refusal> {
        let (fields, game, sides) =
            (exercise.get_ref(), self.experiment.game, self.experiment.sides());
        let setting = self.at(&fields.rule, |name| names::rule(game, name))?;
        self.at(&fields.rule, |_| self.experiment.check_settable(setting))?;
        self.at(&fields.solution, |text| Typed::Text(text.clone()).value_for(game, setting))?;
        self.at(exercise, |fields| match (1..=LIST_MAX).contains(&fields.checks.len()) {
            true => Ok(()),
            false => refuse!("an exercise needs from 1 to {LIST_MAX} checks"),
        })?;
        let side = fields.board.unwrap_or(sides[sides.len() - 1]);
        Ok(Exercise {
            setting,
            side: (sides.len() > 1).then_some(side),
            goal: fields.goal.clone(),
            hint: fields.hint.clone(),
            starter: fields.starter.trim_end().into(),
            solution: fields.solution.get_ref().trim_end().into(),
            checks: fields
                .checks
                .iter()
                .map(|check| self.claim(check, side, duration))
                .collect::<Result<_, _>>()?,
            game,
        })
    }
}

impl Exercise {
    pub fn attempt(&self, text: &str) -> Result<Attempt, Refusal> {
        let script = Typed::Text(text.into()).value_for(self.game, self.setting)?;
        if script.text().is_empty() {
            refuse!("there is no script to check yet");
        }
        let measurement = |check: &Claim| {
            check.measurement(|experiment| {
                experiment.settings[self.setting].set(self.side, script.clone())
            })
        };
        Ok(Attempt {
            waiting: self.checks.iter().rev().map(measurement).collect(),
            verdicts: Vec::new(),
        })
    }

    /// The first way in which a script falls short.
    pub fn failure_of(&self, text: &str) -> Option<String> {
        match self.attempt(text) {
            Ok(mut attempt) => {
                attempt.work(|| true);
                attempt.verdicts.into_iter().find_map(|verdict| verdict.failure)
            }
            Err(refusal) => Some(refusal.0),
        }
    }
}

impl Attempt {
    pub fn work(&mut self, has_time: impl Fn() -> bool) {
        while let Some(verdict) =
            self.waiting.last_mut().and_then(|measurement| measurement.work(&has_time))
        {
            self.verdicts.push(verdict);
            self.waiting.pop();
        }
    }

    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn has_passed(&self) -> bool {
        self.is_done() && self.verdicts.iter().all(|verdict| verdict.failure.is_none())
    }
}
