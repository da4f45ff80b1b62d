//! The values that a sweep gives its constant.

use crate::lab::{Refusal, Side, document::Typed, names};
use crate::refuse;
use crate::sim::{
    Constant, GameKind,
    constant::{Kind, same_name},
    number,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub constant: usize,
    /// `None` is both boards, unless B has its own value.
    pub side: Option<Side>,
    /// At least one, and all allowed.
    pub values: Vec<f64>,
}

impl Axis {
    /// Reads `NAME=FROM:TO:COUNT` or `NAME=V1,V2,…`.
    pub fn parse(game: &GameKind, text: &str) -> Result<Self, Refusal> {
        let Some((name, values)) = text.split_once('=') else {
            refuse!("write what to vary as NAME=FROM:TO:COUNT or NAME=V1,V2,…");
        };
        let (side, name) = Side::strip_from(name);
        if same_name(name, "seed") {
            refuse!("seeds are varied by the number of trials");
        }
        let index = names::constant(game, name)?;
        let constant = &game.settable[index];
        let Kind::Number { whole, .. } = constant.kind else {
            refuse!("{} is not a number, so it cannot be swept", constant.name);
        };
        let values = match values.split(':').collect::<Vec<_>>()[..] {
            [list] if list.trim().is_empty() => {
                refuse!("{}: the list of values is empty", constant.name)
            }
            [list] => {
                list.split(',').map(|text| value(constant, text)).collect::<Result<_, _>>()?
            }
            [from, to, count] => evenly(value(constant, from)?, value(constant, to)?, count, whole)
                .map_err(|refusal| refusal.within(&constant.name))?,
            _ => refuse!("{}: write a range as FROM:TO:COUNT", constant.name),
        };
        Ok(Self { constant: index, side, values })
    }
}

fn value(constant: &Constant, text: &str) -> Result<f64, Refusal> {
    Ok(Typed::Text(text.into()).checked_by(constant)?.number().unwrap_or_default())
}

fn evenly(from: f64, to: f64, count: &str, whole: bool) -> Result<Vec<f64>, Refusal> {
    let count = number::parse(count, "")
        .map_err(|error| Refusal(format!("the count of values: {error}")))?;
    let (low, high) = (number::exact(from), number::exact(to));
    if from > to {
        refuse!("the range from {low} to {high} is reversed: put the lower end first");
    } else if from == to {
        refuse!("the range from {low} to {high} is empty");
    } else if count < 2.0 || count.fract() != 0.0 {
        refuse!("a range needs a whole count of at least 2 values, not {count}");
    }
    super::check_size(count as u64, 1)?;
    let inner = (1..count as u64 - 1).map(|index| {
        let value = from + (to - from) * index as f64 / (count - 1.0);
        // 0.3 is meant, and not 0.30000000000000004.
        if whole { value.round() } else { number::round(value, 14).clamp(from, to) }
    });
    let mut values: Vec<f64> = [from].into_iter().chain(inner).chain([to]).collect();
    values.dedup();
    Ok(values)
}
