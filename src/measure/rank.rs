//! Which constants matter: each is nudged down and up by itself, on the same seeds.

use super::{
    Average, Estimate, Statistics,
    sweep::{Method, Results, Sweep, Varied},
    table::TableCell,
};
use crate::parse::Refusal;
use crate::run::{Experiment, Side};
use crate::sim::{
    Constant, ConstantId, Value,
    constant::Kind,
    number::{self, titled},
};

/// A nudge is this share of a slider's length, each way.
const NUDGE: f64 = 0.1;
/// An effect of fewer standard errors than this may be noise. Among dozens of constants, two would often mislead.
const CLEAR_ERRORS: f64 = 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub constant: ConstantId,
    pub from: f64,
    pub to: f64,
    /// Of the measure's mean, as the constant goes from the one to the other.
    pub change: Estimate,
    /// How many seeds had a value, at the end that had fewer.
    pub seeds: usize,
}

impl Effect {
    pub fn is_beyond_noise(&self) -> bool {
        // With few seeds the error itself is unsure. This follows Student's t within a tenth, from four seeds on.
        let freedom = (self.seeds - 1) as f64;
        let errors = CLEAR_ERRORS + 7.0 / freedom + 35.0 / (freedom * freedom);
        self.change.value.abs() > errors * self.change.error
    }
}

/// The numbers that are not only looks.
pub fn rankable(experiment: &Experiment) -> Vec<ConstantId> {
    let counts = |constant: &Constant| constant.is_number() && !constant.is_personal;
    experiment.shown_constants().filter(|id| counts(&experiment.schema().constant(*id))).collect()
}

/// It has two rows for each constant.
pub fn sweep(
    base: Experiment,
    constants: &[ConstantId],
    side: Side,
    method: Method,
) -> Result<Sweep, Refusal> {
    if constants.is_empty() {
        return Err(Refusal::NothingToRank);
    } else if method.trials == 1 {
        return Err(Refusal::RankTrials);
    }
    let settings = base.last_settings();
    let present: Vec<Value> = constants.iter().map(|id| settings[*id].on(side).clone()).collect();
    let mut values = Vec::new();
    for (place, id) in constants.iter().enumerate() {
        let nudged = nudged(&settings.schema().constant(*id), &present[place]);
        for value in nudged.ok_or(Refusal::NoRange(*id))? {
            let mut point = present.clone();
            point[place] = Value::Number(value);
            values.extend(point);
        }
    }
    let varied = constants
        .iter()
        .map(|id| Varied { constant: *id, side: settings[*id].b.as_ref().map(|_| side) });
    Ok(Sweep::at(base, varied.collect(), values, method)?.on(side))
}

/// A lower value and a higher one.
fn nudged(constant: &Constant, value: &Value) -> Option<[f64; 2]> {
    let Kind::Number { slider, allowed, whole } = &constant.kind else { return None };
    let value = value.number()?;
    let [lowest, highest] = constant.slider_ends()?;
    if !(lowest..=highest).contains(&value) {
        // A value that was typed beyond the slider's ends is nudged by a share of itself.
        let by = if *whole { (NUDGE * value.abs()).ceil() } else { NUDGE * value.abs() };
        let tidy = |value: f64| number::round(value, 12).clamp(*allowed.start(), *allowed.end());
        return Some([value - by, value + by].map(tidy));
    }
    let last = slider.last_notch() as f64;
    let reach = (NUDGE * last).max(1.0);
    let position = slider.position_of(value);
    Some(
        [-reach, reach]
            .map(|by| slider.value_at((position + by).round().clamp(0.0, last) as usize)),
    )
}

/// Of a ranking's sweep, the largest first. A constant is left out until two of its seeds have values at both ends.
pub fn effects(results: &Results) -> Vec<Effect> {
    let sweep = &results.sweep;
    let effect = |place: usize| {
        let [low, high] = [2 * place, 2 * place + 1];
        // Each seed is compared with itself, so what the seeds do by themselves drops out.
        let pairs = || results.trials(low).zip(results.trials(high));
        let changes =
            Statistics::of(pairs().filter_map(|(low, high)| Some(high.value(0)? - low.value(0)?)));
        let (change, seeds) = if changes.count() == pairs().count() {
            (changes.estimate(Average::Mean)?, changes.count())
        } else {
            // The constant may decide which seeds give a value, so here all that do are counted.
            let [low, high] = [low, high].map(|row| results.row(row, 0).measured);
            let [before, after] = [low.estimate(Average::Mean)?, high.estimate(Average::Mean)?];
            let error = libm::hypot(before.error, after.error);
            (Estimate { value: after.value - before.value, error }, low.count().min(high.count()))
        };
        Some(Effect {
            constant: sweep.varied[place].constant,
            from: sweep.values_of(low)[place].number()?,
            to: sweep.values_of(high)[place].number()?,
            change,
            seeds,
        })
        .filter(|_| seeds > 1)
    };
    let mut effects: Vec<Effect> = (0..sweep.varied.len()).filter_map(effect).collect();
    effects.sort_by(|a, b| b.change.value.abs().total_cmp(&a.change.value.abs()));
    effects
}

pub fn table(results: &Results) -> Vec<Vec<TableCell>> {
    let info = &results.sweep.gauges[0].info;
    let change = titled(&format!("change of {}", info.id), info.unit.symbol());
    let headings = ["constant", "from", "to", &change, "standard error", "seeds", "beyond noise"];
    let mut table = vec![headings.map(|heading| TableCell::Text(heading.into())).into()];
    for effect in effects(results) {
        let numbers =
            [effect.from, effect.to, effect.change.value, effect.change.error, effect.seeds as f64];
        let mut line = vec![TableCell::Text(effect.constant.to_string())];
        line.extend(numbers.map(|number| TableCell::Number(Some(number))));
        line.push(TableCell::Text(if effect.is_beyond_noise() { "yes" } else { "no" }.into()));
        table.push(line);
    }
    table
}
