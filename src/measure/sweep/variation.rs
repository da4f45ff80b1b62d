//! The values that a sweep gives a constant.

use crate::parse::{Place, Refusal, Typed};
use crate::run::{Side, scripts};
use crate::sim::{
    Constant, ConstantId, Schema, Value,
    constant::{Kind, same_name},
    id::intern,
    number,
};

pub const RUNS_MAX: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Varied {
    pub constant: ConstantId,
    /// `None` is both boards, unless B has its own value.
    pub side: Option<Side>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub varied: Varied,
    /// At least one, and all allowed. They are numbers or choices.
    values: Vec<Value>,
    /// The count that was asked for, if the values are evenly spaced. Whole numbers may come to fewer.
    even_count: Option<u64>,
}

impl From<ConstantId> for Varied {
    fn from(constant: ConstantId) -> Self {
        Self { constant, side: None }
    }
}

impl Varied {
    /// Whether the one would overwrite the other.
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.constant == other.constant && self.side.zip(other.side).is_none_or(|(a, b)| a == b)
    }

    pub fn name(self) -> String {
        Side::prefixed(self.side, self.constant.name())
    }
}

impl Variation {
    /// Reads `NAME=FROM:TO:COUNT`, `NAME=V1,V2,…`, or the bare name of a choice.
    pub fn parse(schema: &Schema, text: &str) -> Result<Self, Refusal> {
        let (name, values) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let (side, name) = Side::strip_from(name);
        if same_name(name, "seed") {
            return Err(Refusal::VariesSeed);
        }
        let constant = &*scripts::constant_by_key(schema, name)?;
        let place = Place::Constant(constant.id);
        let parts = values.map(|values| values.split(':').collect::<Vec<_>>());
        let mut variation = match (&constant.kind, parts.as_deref()) {
            (Kind::Text(_), _) => return Err(Refusal::VariesText(constant.id)),
            (Kind::Choice(choices), None) => Self::choices(constant.id, choices),
            (_, None) => return Err(Refusal::VarySyntax),
            (_, Some([list])) if list.trim().is_empty() => {
                return Err(Refusal::NoValues.within(place));
            }
            (_, Some([list])) => {
                let value = |text: &str| match Typed::Text(text.into()).value_of(constant) {
                    // It was a choice of a script that is not there now.
                    Err(_) if scripts::is_a_constant_key(name) => Ok(Value::Choice(intern(text))),
                    value => value,
                };
                let values = list.split(',').map(value).collect::<Result<_, _>>()?;
                Self { varied: constant.id.into(), values, even_count: None }
            }
            (_, Some([from, to, count])) => Self::evenly(constant, from, to, count)?,
            _ => return Err(Refusal::RangeSyntax.within(place)),
        };
        variation.varied.side = side;
        Ok(variation)
    }

    pub fn choices(constant: ConstantId, choices: &[&'static str]) -> Self {
        let values = choices.iter().map(|choice| Value::Choice(choice)).collect();
        Self { varied: constant.into(), values, even_count: None }
    }

    /// From three numbers as they were typed. Both ends are among the values.
    pub fn evenly(constant: &Constant, from: &str, to: &str, count: &str) -> Result<Self, Refusal> {
        let [from, to] = checked_range(constant, from, to)?;
        let count =
            checked_count(count).map_err(|refusal| refusal.within(Place::Constant(constant.id)))?;
        let mut values = vec![from];
        for index in 1..count - 1 {
            let value = from + (to - from) * index as f64 / (count - 1) as f64;
            // 0.3 is meant, and not 0.30000000000000004.
            values.push(if constant.is_whole() {
                value.round()
            } else {
                number::round(value, 14).clamp(from, to)
            });
        }
        values.push(to);
        values.dedup();
        let values = values.into_iter().map(Value::Number).collect();
        Ok(Self { varied: constant.id.into(), values, even_count: Some(count) })
    }

    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// Where a value lies along an axis: a number at itself, and a choice at its place in the list.
    pub fn place_of(&self, value: &Value) -> Option<f64> {
        let in_the_list = || Some(self.values.iter().position(|each| each == value)? as f64);
        value.number().or_else(in_the_list)
    }

    pub fn places(&self) -> Vec<f64> {
        self.values.iter().filter_map(|value| self.place_of(value)).collect()
    }

    /// As [`Self::parse`] reads it under `schema`.
    pub fn to_text(&self, schema: &Schema) -> String {
        let Varied { constant, side } = self.varied;
        let allows_all =
            |constant: &Constant| self.values.iter().all(|value| constant.allows(value));
        let is_there = schema.constants.get(&constant).is_some_and(allows_all);
        let name = Side::prefixed(side, &scripts::constant_key(constant, is_there));
        let values: Vec<String> = self.values.iter().map(Value::to_string).collect();
        let is_every_choice = |constant: &Constant| matches!(&constant.kind, Kind::Choice(choices) if Self::choices(constant.id, choices).values == self.values);
        match self.even_count {
            Some(count) => format!("{name}={}:{}:{count}", values[0], values[values.len() - 1]),
            // A script's choice may have a comma in it, which a list could not hold.
            None if schema.constants.get(&constant).is_some_and(is_every_choice) => name,
            None => format!("{name}={}", values.join(",").replace(':', " ")),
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

/// The two ends of a range of a constant, as they were typed.
pub fn checked_range(constant: &Constant, from: &str, to: &str) -> Result<[f64; 2], Refusal> {
    let number = |text: &str| match constant.is_number() {
        true => Ok(Typed::Text(text.into()).value_of(constant)?.number().unwrap_or_default()),
        false => Err(Refusal::NoRange(constant.id)),
    };
    let [from, to] = [number(from)?, number(to)?];
    let place = Place::Constant(constant.id);
    if from > to {
        Err(Refusal::RangeReversed { from, to }.within(place))
    } else if from == to {
        Err(Refusal::RangeEmpty { end: from }.within(place))
    } else {
        Ok([from, to])
    }
}

fn checked_count(typed: &str) -> Result<u64, Refusal> {
    let count =
        number::parse(typed, "").map_err(|error| Refusal::from(error).within(Place::ValueCount))?;
    if count < 2.0 || count.fract() != 0.0 {
        return Err(Refusal::RangeCount(count));
    }
    check_size(count as u64, 1)?;
    Ok(count as u64)
}
