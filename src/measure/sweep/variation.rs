//! The values that a sweep gives its constant.

use crate::parse::{Place, Refusal, Typed};
use crate::run::{Side, scripts};
use crate::sim::{
    Constant, ConstantId, Schema,
    constant::{Kind, same_name},
    number,
};

pub const RUNS_MAX: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub constant: ConstantId,
    /// `None` is both boards, unless B has its own value.
    pub side: Option<Side>,
    /// At least one, and all allowed.
    values: Vec<f64>,
    /// The count that was asked for, if the values are evenly spaced. Whole numbers may come to fewer.
    even_count: Option<u64>,
}

impl Variation {
    /// Reads `NAME=FROM:TO:COUNT` or `NAME=V1,V2,…`.
    pub fn parse(schema: &Schema, text: &str) -> Result<Self, Refusal> {
        let (name, values) = text.split_once('=').ok_or(Refusal::VarySyntax)?;
        let (side, name) = Side::strip_from(name);
        if same_name(name, "seed") {
            return Err(Refusal::VariesSeed);
        }
        let constant = &*scripts::constant_by_key(schema, name)?;
        if !constant.is_number() {
            return Err(Refusal::VariesWord(constant.id));
        }
        let place = Place::Constant(constant.id);
        match values.split(':').collect::<Vec<_>>()[..] {
            [list] if list.trim().is_empty() => Err(Refusal::NoValues.within(place)),
            [list] => {
                let values = list.split(',').map(|text| value(constant, text));
                let values = values.collect::<Result<_, _>>()?;
                Ok(Self { constant: constant.id, side, values, even_count: None })
            }
            [from, to, count] => Ok(Self { side, ..Self::evenly(constant, from, to, count)? }),
            _ => Err(Refusal::RangeSyntax.within(place)),
        }
    }

    /// From three numbers as they were typed. Both ends are among the values.
    pub fn evenly(constant: &Constant, from: &str, to: &str, count: &str) -> Result<Self, Refusal> {
        let from = value(constant, from)?;
        let to = value(constant, to)?;
        let count = checked_count(from, to, count)
            .map_err(|refusal| refusal.within(Place::Constant(constant.id)))?;
        let is_whole = matches!(constant.kind, Kind::Number { whole: true, .. });
        let mut values = vec![from];
        for index in 1..count - 1 {
            let value = from + (to - from) * index as f64 / (count - 1) as f64;
            // 0.3 is meant, and not 0.30000000000000004.
            values.push(if is_whole {
                value.round()
            } else {
                number::round(value, 14).clamp(from, to)
            });
        }
        values.push(to);
        values.dedup();
        Ok(Self { constant: constant.id, side: None, values, even_count: Some(count) })
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// As [`Self::parse`] reads it under `schema`.
    pub fn to_text(&self, schema: &Schema) -> String {
        let values: Vec<String> = self.values.iter().copied().map(number::exact).collect();
        let is_there = schema.constants.get(&self.constant).is_some_and(Constant::is_number);
        let key =
            if is_there { self.constant.to_string() } else { scripts::constant_key(self.constant) };
        let name = Side::prefixed(self.side, &key);
        match self.even_count {
            Some(count) => format!("{name}={}:{}:{count}", values[0], values[values.len() - 1]),
            None => format!("{name}={}", values.join(",")),
        }
    }
}

pub fn check_size(values: u64, trials: u64) -> Result<(), Refusal> {
    if trials == 0 {
        Err(Refusal::NoTrials)
    } else if values.saturating_mul(trials) > RUNS_MAX {
        Err(Refusal::TooManyRuns { values, trials })
    } else {
        Ok(())
    }
}

fn value(constant: &Constant, text: &str) -> Result<f64, Refusal> {
    Typed::Text(text.into()).value_of(constant)?.number().ok_or(Refusal::VariesWord(constant.id))
}

fn checked_count(from: f64, to: f64, typed: &str) -> Result<u64, Refusal> {
    let count =
        number::parse(typed, "").map_err(|error| Refusal::from(error).within(Place::ValueCount))?;
    if from > to {
        return Err(Refusal::RangeReversed { from, to });
    } else if from == to {
        return Err(Refusal::RangeEmpty { end: from });
    } else if count < 2.0 || count.fract() != 0.0 {
        return Err(Refusal::RangeCount(count));
    }
    check_size(count as u64, 1)?;
    Ok(count as u64)
}
