//! A sweep as text, for a browser's worker, which shares no memory with the page.

use super::{Measure, Method, Reading, Sweep, Varied, runner::Runner};
use crate::measure::Quantity;
use crate::parse::{Refusal, Typed, names};
use crate::run::{Experiment, Setting, SettingId, Side, Time, job::budget};
use crate::sim::{ProbeId, Value, id::intern};
use crate::{games, world};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::*;

/// A worker reports, and listens for new orders, after so many milliseconds.
const SLICE: u64 = 8;

#[derive(Deserialize, Serialize)]
struct Order {
    game: String,
    /// A's value and B's own, for each script and then for each constant.
    settings: Vec<(Typed, Option<Typed>)>,
    varied: Vec<(String, Option<Side>)>,
    values: Vec<Typed>,
    order: Vec<u32>,
    sides: Vec<Side>,
    /// Each with its theory.
    measures: Vec<(String, Option<String>, Reading)>,
    trials: u64,
    nanoseconds: u64,
    first_seed: u64,
}

/// One worker's share of a sweep.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Assignment {
    runner: Runner,
    is_done: bool,
}

impl Sweep {
    /// Gives nothing for a sweep of a recorded run, which only the command line makes.
    pub fn to_order(&self) -> Option<String> {
        let base = Some(&self.base).filter(|base| base.log.is_empty())?;
        let mut settings = base.settings.clone();
        if let Some(hidden) = &base.hidden {
            settings.put(hidden.constant, Setting::on_both(Value::Number(hidden.value(base.seed))));
        }
        let typed =
            |(_, Setting { a, b }): (SettingId, &Setting)| (a.into(), b.as_ref().map(Typed::from));
        let measure = |&Measure { quantity, theory, reading }: &Measure| {
            (quantity.key(base), theory.map(|probe| probe.to_string()), reading)
        };
        let order = Order {
            game: base.game().id.clone(),
            settings: settings.in_order().map(typed).collect(),
            varied: self.varied.iter().map(|each| (each.constant.to_string(), each.side)).collect(),
            values: self.values.iter().map(Typed::from).collect(),
            order: self.order.clone(),
            sides: self.sides.clone(),
            measures: self.method.measures.iter().map(measure).collect(),
            trials: self.method.trials,
            nanoseconds: self.method.duration.0,
            first_seed: self.first_seed,
        };
        serde_json::to_string(&order).ok()
    }
}

impl Order {
    fn experiment(&self) -> Result<Experiment, Refusal> {
        let game = games::all().iter().find(|game| game.id == self.game);
        let mut experiment = Experiment::new(game.unwrap_or(world::schema()));
        let scripts = experiment.game().rules.len();
        for (place, (a, b)) in self.settings.iter().enumerate() {
            let id = experiment.settings.in_order().nth(place).expect("the scripts are the same").0;
            let value = |typed: &Typed| match place < scripts {
                true => Ok(Value::Text(typed.text().into())),
                false => experiment.value_for(id, typed),
            };
            let setting = Setting { a: value(a)?, b: b.as_ref().map(value).transpose()? };
            experiment.settings.put(id, setting);
        }
        Ok(experiment)
    }

    fn into_sweep(self) -> Result<Sweep, Refusal> {
        let base = self.experiment()?;
        let mut varied = Vec::new();
        for (name, side) in &self.varied {
            varied.push(Varied { constant: names::constant(base.schema(), name)?, side: *side });
        }
        let mut values = Vec::new();
        for (typed, each) in self.values.iter().zip(varied.iter().cycle()) {
            values.push(typed.value_of(&base.schema().constant(each.constant))?);
        }
        let mut measures = Vec::new();
        for (key, theory, reading) in self.measures {
            let theory = theory.map(|name| ProbeId::new(intern(&name)));
            measures.push(Measure { quantity: Quantity::parse(&base, &key)?, theory, reading });
        }
        let method = Method { measures, trials: self.trials, duration: Time(self.nanoseconds) };
        let mut sweep = Sweep::at(base, varied, values, method)?;
        sweep.run_in_order(self.order);
        Ok(Sweep { sides: self.sides, first_seed: self.first_seed, ..sweep })
    }
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Assignment {
    /// It takes every `stride`th run, from `first_run` on.
    pub fn of(order: &str, first_run: u32, stride: u32) -> Result<Assignment, String> {
        let order: Order = serde_json::from_str(order).map_err(|error| error.to_string())?;
        let sweep = order.into_sweep().map_err(|refusal| refusal.to_string())?;
        let next_run = Arc::new(u64::from(first_run).into());
        Ok(Self { runner: Runner::new(sweep.into(), next_run, stride.into()), is_done: false })
    }

    /// Does a slice, and gives its report.
    pub fn work(&mut self) -> String {
        let mut outcomes = Vec::new();
        self.is_done = self.runner.work(&budget(SLICE), &mut |outcome| outcomes.push(outcome));
        serde_json::to_string(&outcomes).expect("an outcome is plain data")
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }
}
