//! Works a fit out: from several starts on a few of the rows, and then from the best of those on all.

use super::{Fit, alias::Gaps, guess, model::Model, pass::Pass};
use crate::parse::Refusal;
use crate::run::Job;
use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, storage::Owned};
use std::{cell::RefCell, sync::Arc};

const FEW_ROWS: usize = 200;
const ATTEMPTS: u64 = 8;
/// So many attempts that end on an alias are made up for.
const ALIASES_MAX: u64 = 24;
/// Passes for each parameter, before a fit is given up.
const PATIENCE: usize = 60;
/// The same for an attempt, which must fit into a frame or two. The best of them goes on afterwards.
const ATTEMPT_PATIENCE: usize = 12;

pub struct FitJob {
    model: Arc<Model>,
    few_rows: Vec<usize>,
    sizes: Vec<f64>,
    gaps: Gaps,
    attempts_done: u64,
    aliases: u64,
    /// The best so far on the few rows, with where it started.
    best: Option<(Pass, Vec<f64>)>,
    /// Over all rows, in the order in which they were asked for. The last may be under way.
    passes: Vec<Pass>,
    /// Set once it is done.
    pub outcome: Option<Result<Fit, Refusal>>,
}

/// What the library sees: the small problem of a pass.
struct Problem<'a> {
    parameters: DVector<f64>,
    pass: Option<Pass>,
    pass_at: &'a dyn Fn(&[f64]) -> Option<Pass>,
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for Problem<'_> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    fn set_params(&mut self, parameters: &DVector<f64>) {
        self.parameters = parameters.clone();
        self.pass = (self.pass_at)(parameters.as_slice());
    }

    fn params(&self) -> DVector<f64> {
        self.parameters.clone()
    }

    /// Where the model gives no number, they are huge, so that the step is taken back.
    fn residuals(&self) -> Option<DVector<f64>> {
        let pass = self.pass.as_ref()?;
        Some(if pass.is_sound() {
            pass.residuals()
        } else {
            DVector::repeat(self.parameters.len() + 1, 1e140)
        })
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        self.pass.as_ref().filter(|pass| pass.is_sound()).map(Pass::slopes)
    }
}

/// By Levenberg and Marquardt's method. It stops early if `pass_at` gives nothing.
fn descend(
    start: &[f64],
    patience: usize,
    pass_at: &dyn Fn(&[f64]) -> Option<Pass>,
) -> Option<Pass> {
    let problem =
        Problem { parameters: DVector::from_column_slice(start), pass: pass_at(start), pass_at };
    let (problem, _) = LevenbergMarquardt::new().with_patience(patience).minimize(problem);
    problem.pass.filter(Pass::is_sound)
}

impl FitJob {
    pub fn new(model: Arc<Model>) -> Self {
        let outcome = model.check().err().map(Err);
        // Steps of the golden ratio cannot fall in time with a wave, as even steps could.
        let spread_out = |index: usize| {
            let share = (index as f64 * std::f64::consts::GOLDEN_RATIO).fract();
            model.rows[(share * model.rows.len() as f64) as usize]
        };
        let few_rows = if model.rows.len() <= FEW_ROWS {
            model.rows.clone()
        } else {
            (0..FEW_ROWS).map(spread_out).collect()
        };
        let sizes = if outcome.is_none() { guess::likely_sizes(&model) } else { Vec::new() };
        let gaps = Gaps::of(&model);
        Self {
            model,
            few_rows,
            sizes,
            gaps,
            attempts_done: 0,
            aliases: 0,
            best: None,
            passes: Vec::new(),
            outcome,
        }
    }

    fn attempt(&mut self) {
        let start = guess::start(
            &self.model,
            &self.few_rows,
            &self.sizes,
            self.attempts_done + self.aliases,
        );
        let pass_at = |parameters: &[f64]| {
            let mut pass = Pass::new(parameters, &start);
            pass.add(&self.model, &self.few_rows);
            Some(pass)
        };
        let found = descend(&start, ATTEMPT_PATIENCE, &pass_at);
        if found.as_ref().is_some_and(|found| self.gaps.hide_swings(&self.model, &found.parameters))
        {
            self.aliases += 1;
            self.attempts_done += u64::from(self.aliases > ALIASES_MAX);
            return;
        }
        // Many sets of parameters give the same wave. The first that was found is the plainest.
        let is_better = |found: &Pass| {
            self.best.as_ref().is_none_or(|(best, _)| {
                found.squares()
                    < (1.0 - 1e-6) * best.squares()
                        - super::rounding_in(&self.model, &self.few_rows)
            })
        };
        if let Some(found) = found.filter(is_better) {
            self.best = Some((found, start));
        }
        let is_given = self.model.parameters.iter().all(|parameter| parameter.start.is_some());
        self.attempts_done = if is_given { ATTEMPTS } else { self.attempts_done + 1 };
    }

    /// The library cannot be paused. So it is run again from its start after each new pass, which takes next to no time.
    fn ask_for_the_next_pass(&mut self) {
        let Some((best, start)) = &self.best else {
            let refusal = if self.aliases > 0 { Refusal::FitDiverged } else { Refusal::FitNoValue };
            return self.outcome = Some(Err(refusal));
        };
        let wanted = RefCell::new(None);
        let pass_at = |parameters: &[f64]| {
            let is_at = |pass: &&Pass| {
                pass.parameters.iter().zip(parameters).all(|(a, b)| a.total_cmp(b).is_eq())
            };
            let pass = self.passes.iter().find(is_at).cloned();
            if pass.is_none() {
                wanted.borrow_mut().get_or_insert_with(|| Pass::new(parameters, start));
            }
            pass
        };
        let found = descend(&self.model.plainest(&best.parameters), PATIENCE, &pass_at);
        match wanted.into_inner() {
            Some(pass) => self.passes.push(pass),
            None => {
                self.outcome = Some(
                    found.ok_or(Refusal::FitNoValue).and_then(|pass| Fit::at(&self.model, &pass)),
                )
            }
        }
    }
}

impl Job for FitJob {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        while !self.is_done() {
            let rows = &self.model.rows;
            match self.passes.last_mut().filter(|pass| pass.rows_done < rows.len()) {
                _ if self.attempts_done < ATTEMPTS => self.attempt(),
                Some(pass) => pass.add(
                    &self.model,
                    &rows[pass.rows_done..rows.len().min(pass.rows_done + FEW_ROWS)],
                ),
                None => self.ask_for_the_next_pass(),
            }
            if !has_time() {
                return;
            }
        }
    }

    fn is_done(&self) -> bool {
        self.outcome.is_some()
    }
}
