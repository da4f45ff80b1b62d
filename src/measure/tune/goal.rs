//! What tuning is asked for, such as `max range` or `median(seconds) = 90`.

use crate::measure::{Average, Estimate, Quantity, sweep::Measure};
use crate::parse::{Place, Refusal, names};
use crate::run::{Experiment, Time};
use crate::sim::{Unit, constant::same_name, number};

/// A number is met within this share of it and three standard errors, but never beyond the second share.
const CLOSE: f64 = 0.01;
const FURTHEST: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// As it was typed.
    pub text: String,
    pub measure: Measure,
    pub unit: Unit,
    pub average: Average,
    pub aim: Aim,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Most,
    Least,
    Equal(f64),
}

impl Aim {
    /// What counts as a lot for a measure that has the given `spread` over the ranges.
    pub(super) fn scale(self, spread: f64) -> f64 {
        match self {
            Self::Equal(wanted) if wanted != 0.0 => wanted.abs(),
            _ if spread > 0.0 => spread,
            _ => 1.0,
        }
    }

    pub(super) fn is_met_by(self, Estimate { value, error }: Estimate, scale: f64) -> bool {
        let Self::Equal(wanted) = self else { return true };
        (value - wanted).abs() <= (CLOSE * scale + 3.0 * error).min(FURTHEST * scale)
    }
}

impl Goal {
    /// `measure_of` says how the lesson reads a quantity. Runs last for `limit` at most.
    pub fn parse(
        typed: &str,
        experiment: &Experiment,
        measure_of: &dyn Fn(Quantity) -> Measure,
        limit: Time,
    ) -> Result<Self, Refusal> {
        let text = typed.trim();
        let read = || {
            let (measured, wanted) = split(text)?;
            let (average, measured) = strip_average(measured);
            let quantity = Quantity::parse(experiment, measured)?;
            let unit = quantity.gauge(experiment)?.info.unit;
            let aim = wanted.aim(&unit)?;
            match aim {
                Aim::Equal(share) if unit == Unit::Share && !(0.0..=1.0).contains(&share) => {
                    Err(Refusal::GoalShare)
                }
                Aim::Equal(seconds)
                    if quantity == Quantity::Seconds && seconds >= limit.seconds() =>
                {
                    Err(Refusal::GoalPastLimit { limit: limit.seconds() })
                }
                _ => Ok(Self {
                    text: text.into(),
                    measure: measure_of(quantity),
                    unit,
                    average,
                    aim,
                }),
            }
        };
        read().map_err(|refusal| refusal.within(Place::Formula(names::shortened(text))))
    }

    /// Whether they ask different things of one figure.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let figure = |goal: &Self| (goal.measure.quantity.name().replace(' ', ""), goal.average);
        figure(self) == figure(other) && self.aim != other.aim
    }
}

enum Wanted<'a> {
    Extreme(Aim),
    Number(&'a str),
}

impl Wanted<'_> {
    fn aim(self, unit: &Unit) -> Result<Aim, Refusal> {
        Ok(match self {
            Self::Extreme(aim) => aim,
            Self::Number(typed) if typed.ends_with('%') && unit.symbol() != "%" => {
                Aim::Equal(number::round(number::parse(typed, "%")? / 100.0, 14))
            }
            Self::Number(typed) => Aim::Equal(number::parse(typed, unit.symbol())?),
        })
    }
}

/// Into what is measured, and what is wanted of it.
fn split(text: &str) -> Result<(&str, Wanted<'_>), Refusal> {
    // The measure may have comparisons of its own, as in `cleared >= 1 = 70 %`.
    if let Some((measured, number)) = text.rsplit_once('=')
        && !measured.ends_with(['=', '<', '>', '!'])
    {
        return Ok((measured, Wanted::Number(number)));
    }
    let (word, measured) = text.split_at(text.find([' ', '(']).unwrap_or(0));
    let extremes = [("max", Aim::Most), ("min", Aim::Least)];
    let extreme = extremes.into_iter().find(|(name, _)| same_name(name, word));
    Ok((measured, Wanted::Extreme(extreme.ok_or(Refusal::GoalSyntax)?.1)))
}

fn strip_average(measured: &str) -> (Average, &str) {
    let measured = measured.trim();
    let inside = measured.strip_suffix(')').and_then(|text| text.split_once('('));
    match inside.filter(|(_, inner)| is_balanced(inner)) {
        Some((word, inner)) if same_name(word, "median") => (Average::Median, inner),
        Some((word, inner)) if same_name(word, "mean") || word.is_empty() => (Average::Mean, inner),
        _ => (Average::Mean, measured),
    }
}

/// Whether no bracket closes that was not opened in it.
fn is_balanced(text: &str) -> bool {
    let mut depth = 0;
    text.chars().all(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth >= 0
    })
}
