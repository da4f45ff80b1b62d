//! A lesson's figures, as statements that are tested by running the simulation.

mod measure;

pub use measure::Measurement;

use super::front_matter::{LIST_MAX, Name, Reader, Values};
use crate::lab::{Experiment, Refusal, Side, Time, document::Typed, names, sweep};
use crate::refuse;
use crate::sim::number;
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
    probe: usize,
    duration: Time,
    /// Stops early, once this probe has reached this value, and then runs on for so long.
    until: Option<(usize, f64, Time)>,
    /// Tests it at this interval, and not only at the end.
    every: Option<Time>,
    /// The mean over so many seeds is tested.
    trials: u64,
    tolerance: Tolerance,
    cases: Vec<Case>,
}

#[derive(Clone, Debug)]
struct Case {
    /// Which value of `vary` it is, such as `BALL_SPEED = 600`.
    label: Option<String>,
    experiment: Experiment,
    tests: Vec<(Relation, Figure)>,
}

#[derive(Clone, Copy, Debug)]
enum Relation {
    Near,
    ApartFrom,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug)]
enum Figure {
    Number(f64),
    Probe(Side, usize),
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
    pub failure: Option<String>,
}

impl Reader<'_> {
    pub(super) fn claim(
        &self,
        claim: &Spanned<ClaimFields>,
        side: Side,
        duration: Time,
    ) -> Result<Claim, Refusal> {
        let fields = claim.get_ref();
        let side = fields.board.unwrap_or(side);
        let time =
            |seconds: Option<f64>| self.at(claim, |_| seconds.map(Time::checked).transpose());
        let until = fields.until.first().map(|(name, value)| {
            Ok((self.probe(name)?, *value, time(fields.after)?.unwrap_or_default()))
        });
        let experiments = self.variations(fields, side)?;
        let count = experiments.len();
        let case = |(index, experiment): (usize, Experiment)| {
            let tests = self.at(claim, |fields| fields.tests(side, &experiment, index, count))?;
            let varied = fields.vary.first().map(|(name, _)| self.constant(name)).transpose()?;
            let label = varied.map(|index| {
                format!(
                    "{} = {}",
                    experiment.game.settable[index].name,
                    experiment.settings[index].on(side)
                )
            });
            Ok(Case { label, experiment, tests })
        };
        self.at(claim, |_| match count > 0 && fields.vary.len() <= 1 && fields.until.len() <= 1 {
            true => Ok(()),
            false => refuse!(
                "vary takes one constant with at least one value, and until takes one probe"
            ),
        })?;
        let trials = fields.trials.unwrap_or(1);
        self.at(claim, |_| match trials == 1 || fields.every.is_none() {
            true => sweep::check_size(count as u64, trials),
            false => {
                refuse!("a mean over trials is tested only at the end, so it cannot have every")
            }
        })?;
        Ok(Claim {
            trials,
            says: fields.says.clone(),
            side,
            probe: self.probe(&fields.probe)?,
            duration: time(fields.seconds)?.unwrap_or(duration),
            until: until.transpose()?,
            every: time(fields.every)?,
            tolerance: self.at(claim, ClaimFields::tolerance)?,
            cases: experiments.into_iter().enumerate().map(case).collect::<Result<_, _>>()?,
        })
    }

    fn variations(&self, fields: &ClaimFields, side: Side) -> Result<Vec<Experiment>, Refusal> {
        let base = self.changed(&fields.set, &fields.set_b)?;
        let Some((name, values)) = fields.vary.first() else { return Ok(vec![base]) };
        self.at(name, |_| match values.len() <= LIST_MAX {
            true => Ok(()),
            false => refuse!("vary takes at most {LIST_MAX} values"),
        })?;
        let side = (side == Side::B).then_some(Side::B);
        let variation = |typed| {
            let mut experiment = base.clone();
            self.at(name, |name| experiment.set(side, name, typed))?;
            Ok(experiment)
        };
        values.iter().map(variation).collect()
    }
}

impl ClaimFields {
    fn tolerance(&self) -> Result<Tolerance, Refusal> {
        match &self.within {
            None => Ok(Tolerance::Absolute(0.0)),
            Some(Typed::Number(amount)) if amount.is_finite() => Ok(Tolerance::Absolute(*amount)),
            Some(Typed::Text(text))
                if let (true, Ok(percent)) = (text.contains('%'), number::parse(text, "%")) =>
            {
                Ok(Tolerance::Share(percent / 100.0))
            }
            Some(_) => refuse!("within must be a number, or a share such as \"0.5 %\""),
        }
    }

    fn tests(
        &self,
        board: Side,
        experiment: &Experiment,
        case: usize,
        cases: usize,
    ) -> Result<Vec<(Relation, Figure)>, Refusal> {
        let on_board = |side: Side| match experiment.sides().contains(&side) {
            true => Ok(side),
            false => refuse!("this lesson has no board B"),
        };
        on_board(board)?;
        let mut tests = Vec::new();
        for (relation, figures) in [
            (Relation::Near, &self.near),
            (Relation::ApartFrom, &self.apart_from),
            (Relation::AtLeast, &self.at_least),
            (Relation::AtMost, &self.at_most),
        ] {
            let typed = match figures {
                None => continue,
                Some(OneOrEach::One(typed)) => typed,
                Some(OneOrEach::Each(list)) if list.len() == cases => &list[case],
                Some(OneOrEach::Each(list)) => {
                    refuse!("{} figures are given for {cases} values", list.len())
                }
            };
            let figure = match typed {
                Typed::Number(number) => Figure::Number(*number),
                Typed::Text(name) => {
                    let (side, name) = Side::strip_from(name);
                    Figure::Probe(
                        on_board(side.unwrap_or(board))?,
                        names::probe(experiment.game, name)?,
                    )
                }
            };
            tests.push((relation, figure));
        }
        if tests.is_empty() {
            refuse!("a claim needs near, apart_from, at_least or at_most");
        }
        Ok(tests)
    }
}
