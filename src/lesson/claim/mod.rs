//! A lesson's figures, as statements that are tested by running the simulation.

mod failure;
mod measurement;

pub use failure::{Failure, Relation};
pub use measurement::Measurement;

use super::{
    figures::set_apart,
    reader::{LIST_MAX, Name, Reader, Values},
};
use crate::measure::Quantity;
use crate::measure::sweep;
use crate::parse::{Refusal, Typed, names};
use crate::run::{Experiment, Side, Time};
use crate::sim::{ProbeId, number};
use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClaimFields {
    says: String,
    board: Option<Side>,
    #[serde(default)]
    set: Values,
    #[serde(default)]
    set_b: Values,
    #[serde(default)]
    vary: IndexMap<Name, Vec<Typed>>,
    seconds: Option<f64>,
    #[serde(default)]
    until: IndexMap<Name, f64>,
    after: Option<f64>,
    every: Option<f64>,
    trials: Option<u64>,
    probe: Name,
    near: Option<OneOrEach>,
    within: Option<Typed>,
    apart_from: Option<OneOrEach>,
    at_least: Option<OneOrEach>,
    at_most: Option<OneOrEach>,
    more_than: Option<OneOrEach>,
    less_than: Option<OneOrEach>,
}

/// One figure, or one for each value in `vary`.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, a probe's name or a list of them")]
enum OneOrEach {
    One(Typed),
    Each(Vec<Typed>),
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub says: String,
    side: Side,
    quantity: Quantity,
    duration: Time,
    until: Option<Until>,
    /// Tests it at this interval, and not only at the end.
    every: Option<Time>,
    /// The mean over so many seeds is tested.
    trials: u64,
    tolerance: Tolerance,
    cases: Vec<Case>,
}

/// The run stops early, once a probe has reached a value and `after` has passed.
#[derive(Clone, Copy, Debug)]
struct Until {
    probe: ProbeId,
    value: f64,
    after: Time,
}

#[derive(Clone, Debug)]
struct Case {
    /// Which value of `vary` it is, such as `BALL_SPEED = 600`.
    label: Option<String>,
    varied: Option<f64>,
    experiment: Experiment,
    tests: Vec<(Relation, Expected)>,
}

#[derive(Clone, Copy, Debug)]
enum Expected {
    Number(f64),
    Probe(Side, ProbeId),
}

#[derive(Clone, Copy, Debug)]
enum Tolerance {
    Absolute(f64),
    Share(f64),
}

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The last reading of each case.
    pub measured: Vec<Option<f64>>,
    /// Why it does not hold.
    pub failure: Option<Failure>,
}

impl Claim {
    /// It is about `side` and lasts for `duration`, unless it says otherwise.
    pub(super) fn read(
        reader: &Reader,
        claim: &Spanned<ClaimFields>,
        side: Side,
        duration: Time,
    ) -> Result<Self, Refusal> {
        let fields = claim.get_ref();
        let side = fields.board.unwrap_or(side);
        let time =
            |seconds: Option<f64>| reader.at(claim, |_| seconds.map(Time::checked).transpose());
        let mut cases = fields.cases(reader, side)?;
        let count = cases.len();
        let is_well_formed = count > 0 && fields.vary.len() <= 1 && fields.until.len() <= 1;
        reader.require(claim, is_well_formed, Refusal::ClaimShape)?;
        let trials = fields.trials.unwrap_or(1);
        reader.require(claim, trials == 1 || fields.every.is_none(), Refusal::EveryWithTrials)?;
        reader.at(claim, |_| sweep::check_size(count as u64, trials))?;
        for (index, case) in cases.iter_mut().enumerate() {
            case.tests =
                reader.at(claim, |fields| fields.tests(side, &case.experiment, index, count))?;
        }
        let until = match fields.until.first() {
            None => None,
            Some((name, value)) => Some(Until {
                probe: reader.probe(name)?,
                value: *value,
                after: time(fields.after)?.unwrap_or_default(),
            }),
        };
        Ok(Self {
            trials,
            says: fields.says.clone(),
            side,
            quantity: reader
                .at(&fields.probe, |typed| Quantity::parse(&reader.experiment, typed))?,
            duration: time(fields.seconds)?.unwrap_or(duration),
            until,
            every: time(fields.every)?,
            tolerance: reader.at(claim, ClaimFields::tolerance)?,
            cases,
        })
    }
}

impl Claim {
    /// The numbers that it sets or expects, which words may therefore quote.
    pub(super) fn figures(&self, given: &Experiment) -> Vec<f64> {
        let mut figures = vec![self.duration.seconds(), self.trials as f64];
        figures.extend(self.until.iter().flat_map(|until| [until.value, until.after.seconds()]));
        for case in &self.cases {
            figures.extend(set_apart(&case.experiment, given));
            figures.extend(case.varied);
            for (_, expected) in &case.tests {
                if let Expected::Number(number) = expected {
                    figures.push(*number);
                }
            }
        }
        figures
    }
}

impl ClaimFields {
    /// One for each value in `vary`, as yet with no tests.
    fn cases(&self, reader: &Reader, side: Side) -> Result<Vec<Case>, Refusal> {
        let base = reader.changed(names::constant, &self.set, &self.set_b)?;
        let Some((name, values)) = self.vary.first() else {
            return Ok(vec![Case {
                label: None,
                varied: None,
                experiment: base,
                tests: Vec::new(),
            }]);
        };
        reader.require(name, values.len() <= LIST_MAX, Refusal::ClaimValues { max: LIST_MAX })?;
        let id = reader.constant(name)?;
        let mut cases = Vec::new();
        for typed in values {
            let mut experiment = base.clone();
            reader.at(name, |_| experiment.set((side == Side::B).then_some(Side::B), id, typed))?;
            let label = format!("{id} = {}", experiment.settings[id].on(side));
            cases.push(Case {
                label: Some(label),
                varied: experiment.settings[id].on(side).number(),
                experiment,
                tests: Vec::new(),
            });
        }
        Ok(cases)
    }

    fn tolerance(&self) -> Result<Tolerance, Refusal> {
        match &self.within {
            None => Ok(Tolerance::Absolute(0.0)),
            Some(Typed::Number(amount)) if amount.is_finite() => Ok(Tolerance::Absolute(*amount)),
            Some(Typed::Text(text))
                if let (true, Ok(percent)) = (text.contains('%'), number::parse(text, "%")) =>
            {
                Ok(Tolerance::Share(percent / 100.0))
            }
            Some(_) => Err(Refusal::Tolerance),
        }
    }

    fn tests(
        &self,
        board: Side,
        experiment: &Experiment,
        case: usize,
        cases: usize,
    ) -> Result<Vec<(Relation, Expected)>, Refusal> {
        let on_board = |side: Side| {
            if experiment.sides().contains(&side) { Ok(side) } else { Err(Refusal::NoBoardB) }
        };
        on_board(board)?;
        let mut tests = Vec::new();
        for (relation, figures) in [
            (Relation::Near, &self.near),
            (Relation::ApartFrom, &self.apart_from),
            (Relation::AtLeast, &self.at_least),
            (Relation::AtMost, &self.at_most),
            (Relation::MoreThan, &self.more_than),
            (Relation::LessThan, &self.less_than),
        ] {
            let typed = match figures {
                None => continue,
                Some(OneOrEach::One(typed)) => typed,
                Some(OneOrEach::Each(list)) if list.len() == cases => &list[case],
                Some(OneOrEach::Each(list)) => {
                    return Err(Refusal::FigureCount { figures: list.len(), values: cases });
                }
            };
            let figure = match typed {
                Typed::Number(number) => Expected::Number(*number),
                Typed::Text(name) => {
                    let (side, name) = Side::strip_from(name);
                    Expected::Probe(
                        on_board(side.unwrap_or(board))?,
                        names::probe(experiment.schema(), name)?,
                    )
                }
            };
            tests.push((relation, figure));
        }
        if tests.is_empty() {
            return Err(Refusal::NoRelation);
        }
        Ok(tests)
    }
}
