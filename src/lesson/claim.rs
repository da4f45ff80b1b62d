//! A lesson's figures, as statements that are tested by running the simulation.

use super::front_matter::{Name, Reader, Values};
use crate::lab::{Board, Experiment, Refusal, Side, Time, document::Typed, names};
use crate::refuse;
use crate::sim::number::{self, rounded};
use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClaimFields {
    says: String,
    #[serde(default)]
    board: Side,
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

#[derive(Debug)]
pub struct Claim {
    pub says: String,
    side: Side,
    probe: usize,
    duration: Time,
    /// Stops early, once this probe has reached this value, and then runs on for so long.
    until: Option<(usize, f64, Time)>,
    /// Tests it at this interval, and not only at the end.
    every: Option<Time>,
    tolerance: Tolerance,
    cases: Vec<Case>,
}

#[derive(Debug)]
struct Case {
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

#[derive(Debug)]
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
        duration: Time,
    ) -> Result<Claim, Refusal> {
        let fields = claim.get_ref();
        let time =
            |seconds: Option<f64>| self.at(claim, |_| seconds.map(Time::checked).transpose());
        let until = fields.until.first().map(|(name, value)| {
            Ok((self.probe(name)?, *value, time(fields.after)?.unwrap_or_default()))
        });
        let experiments = self.variations(fields)?;
        let count = experiments.len();
        let case = |(index, experiment): (usize, Experiment)| {
            let tests = self.at(claim, |fields| fields.tests(&experiment, index, count))?;
            Ok(Case { experiment, tests })
        };
        self.at(claim, |_| match count > 0 && fields.vary.len() <= 1 && fields.until.len() <= 1 {
            true => Ok(()),
            false => refuse!(
                "vary takes one constant with at least one value, and until takes one probe"
            ),
        })?;
        Ok(Claim {
            says: fields.says.clone(),
            side: fields.board,
            probe: self.probe(&fields.probe)?,
            duration: time(fields.seconds)?.unwrap_or(duration),
            until: until.transpose()?,
            every: time(fields.every)?,
            tolerance: self.at(claim, ClaimFields::tolerance)?,
            cases: experiments.into_iter().enumerate().map(case).collect::<Result<_, _>>()?,
        })
    }

    fn variations(&self, fields: &ClaimFields) -> Result<Vec<Experiment>, Refusal> {
        let base = self.changed(&fields.set, &fields.set_b)?;
        let Some((name, values)) = fields.vary.first() else { return Ok(vec![base]) };
        let side = (fields.board == Side::B).then_some(Side::B);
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
        experiment: &Experiment,
        case: usize,
        cases: usize,
    ) -> Result<Vec<(Relation, Figure)>, Refusal> {
        let on_board = |side: Side| match experiment.sides().contains(&side) {
            true => Ok(side),
            false => refuse!("this lesson has no board B"),
        };
        on_board(self.board)?;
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
                        on_board(side.unwrap_or(self.board))?,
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

impl Claim {
    pub fn measure(&self) -> Verdict {
        let mut verdict = Verdict { measured: Vec::new(), failure: None };
        for case in &self.cases {
            let mut boards = Board::all_of(&case.experiment);
            let outcome = self.play(case, &mut boards);
            verdict.measured.push(boards[self.side as usize].game.probe(self.probe));
            verdict.failure = verdict.failure.or(outcome.err());
        }
        verdict
    }

    fn play(&self, case: &Case, boards: &mut [Board]) -> Result<(), String> {
        let end = self.end(case)?;
        let step = Time::from_seconds(boards[self.side as usize].step_h);
        let mut time = Time::ZERO;
        loop {
            time = self.every.map_or(end, |every| end.min(time + every.max(step)));
            boards.iter_mut().for_each(|board| board.play(&[], time, |_| {}));
            case.tests.iter().try_for_each(|test| self.test(*test, boards, time))?;
            if time == end {
                return Ok(());
            }
        }
    }

    fn end(&self, case: &Case) -> Result<Time, String> {
        let Some((probe, value, after)) = self.until else { return Ok(self.duration) };
        let mut board = Board::new(&case.experiment, self.side);
        while board.game.probe(probe).is_none_or(|reading| reading < value) {
            if board.time() >= self.duration || board.game.is_over() {
                let name = case.experiment.game.probes[probe].name;
                return Err(format!(
                    "{name} had not reached {value} after {} s",
                    rounded(board.time().seconds(), 4)
                ));
            }
            board.play(&[], board.time_of(board.tick + 1), |_| {});
        }
        Ok(board.time() + after)
    }

    fn test(
        &self,
        (relation, figure): (Relation, Figure),
        boards: &[Board],
        time: Time,
    ) -> Result<(), String> {
        let when = || format!("at {} s", rounded(time.seconds(), 4));
        let read = |side: Side, probe| {
            boards[side as usize]
                .game
                .probe(probe)
                .ok_or_else(|| format!("there was nothing to measure {}", when()))
        };
        let measured = read(self.side, self.probe)?;
        let figure = match figure {
            Figure::Number(number) => number,
            Figure::Probe(side, probe) => read(side, probe)?,
        };
        let margin = match self.tolerance {
            Tolerance::Absolute(amount) => amount,
            Tolerance::Share(share) => share * figure.abs(),
        };
        let (holds, wanted) = match relation {
            Relation::Near => ((measured - figure).abs() <= margin, format!("within {margin} of")),
            Relation::ApartFrom => {
                ((measured - figure).abs() > margin, format!("further than {margin} from"))
            }
            Relation::AtLeast => (measured >= figure, "at least".into()),
            Relation::AtMost => (measured <= figure, "at most".into()),
        };
        match holds {
            true => Ok(()),
            false => Err(format!("it was {measured} {}, not {wanted} {figure}", when())),
        }
    }
}
