//! Running the simulation to see whether a claim holds.

use super::{Case, Claim, Figure, Relation, Tolerance, Verdict};
use crate::lab::{Board, Experiment, Time};
use crate::sim::number::{rounded, with_unit};

/// A claim being measured, a slice at a time.
pub struct Measurement {
    claim: Claim,
    verdict: Verdict,
    /// The case in hand.
    trial: Option<Trial>,
}

struct Trial {
    boards: Vec<Board>,
    now: Time,
    /// Unknown while it waits for `until`.
    end: Option<Time>,
    next_test: Time,
    /// How many seeds came before this one, and the sum of their readings.
    earlier: (u64, f64),
}

impl Trial {
    fn new(claim: &Claim, case: &Case, earlier: (u64, f64)) -> Self {
        let seed = (case.experiment.seed + earlier.0) & Experiment::SEED_MAX;
        Self {
            boards: Board::all_of(&Experiment { seed, ..case.experiment.clone() }),
            now: Time::ZERO,
            end: claim.until.is_none().then_some(claim.duration),
            next_test: claim.every.unwrap_or(Time(u64::MAX)),
            earlier,
        }
    }

    /// Over this seed and those before it.
    fn mean(&self, claim: &Claim) -> Option<f64> {
        let (count, sum) = self.earlier;
        Some((sum + self.boards[claim.side as usize].probe(claim.probe)?) / (count + 1) as f64)
    }
}

impl Measurement {
    /// Gives the verdict once there is one, if that is before `has_time` fails.
    pub fn work(&mut self, has_time: impl Fn() -> bool) -> Option<Verdict> {
        while let Some(case) = self.claim.cases.get(self.verdict.measured.len()) {
            let trial = self.trial.get_or_insert_with(|| Trial::new(&self.claim, case, (0, 0.0)));
            if let Some(outcome) = self.claim.step(case, trial).transpose() {
                self.verdict.measured.push(trial.mean(&self.claim));
                self.verdict.failure =
                    self.verdict.failure.take().or(outcome.err().map(|failure| {
                        match &case.label {
                            Some(label) => format!("with {label}, {failure}"),
                            None => failure,
                        }
                    }));
                self.trial = None;
            } else if !has_time() {
                return None;
            }
        }
        Some(self.verdict.clone())
    }
}

impl Claim {
    pub fn measure(&self) -> Verdict {
        self.measurement(|_| {}).work(|| true).expect("it has all the time that it needs")
    }

    /// `change` is made to the experiment of each case.
    pub fn measurement(&self, change: impl Fn(&mut Experiment)) -> Measurement {
        let mut claim = self.clone();
        claim.cases.iter_mut().for_each(|case| change(&mut case.experiment));
        Measurement { claim, verdict: Verdict { measured: Vec::new(), failure: None }, trial: None }
    }

    /// Takes one step of the claim's board. Gives `Some` when the case has held to its end.
    fn step(&self, case: &Case, trial: &mut Trial) -> Result<Option<()>, String> {
        let board = &trial.boards[self.side as usize];
        if let (None, Some((probe, value, after))) = (trial.end, self.until) {
            if board.probe(probe).is_some_and(|reading| reading >= value) {
                trial.end = Some(trial.now + after);
            } else if trial.now >= self.duration || board.has_stopped() {
                let name = case.experiment.game.probes[probe].name;
                return Err(format!(
                    "{name} had not reached {value} after {} s",
                    rounded(trial.now.seconds(), 4)
                ));
            }
        }
        let next_step = board.time_of(board.tick_at(trial.now) + 1);
        trial.now = trial
            .end
            .map_or(next_step, |end| if board.has_stopped() { end } else { end.min(next_step) });
        trial.boards.iter_mut().for_each(|board| board.play(&[], trial.now, |_| {}));
        if let Some(fault) = trial.boards.iter().find_map(Board::fault) {
            return Err(fault);
        }
        let has_ended = trial.end == Some(trial.now);
        let (count, sum) = trial.earlier;
        let reading = trial.boards[self.side as usize].probe(self.probe);
        if let Some(reading) = reading.filter(|_| has_ended && count + 1 < self.trials) {
            *trial = Trial::new(self, case, (count + 1, sum + reading));
            return Ok(None);
        } else if has_ended || trial.now >= trial.next_test {
            trial.next_test = trial.next_test + self.every.unwrap_or_default();
            let shown_as = case.experiment.game.probes[self.probe].shown_as();
            case.tests.iter().try_for_each(|test| self.test(*test, shown_as, trial))?;
        }
        Ok(has_ended.then_some(()))
    }

    fn test(
        &self,
        (relation, figure): (Relation, Figure),
        (factor, unit): (f64, &str),
        trial: &Trial,
    ) -> Result<(), String> {
        let when = || format!("at {} s", rounded(trial.now.seconds(), 4));
        let read = |reading: Option<f64>| {
            reading.ok_or_else(|| format!("there was nothing to measure {}", when()))
        };
        let measured = read(trial.mean(self))?;
        let figure = match figure {
            Figure::Number(number) => number,
            Figure::Probe(side, probe) => read(trial.boards[side as usize].probe(probe))?,
        };
        let margin = match self.tolerance {
            Tolerance::Absolute(amount) => amount,
            Tolerance::Share(share) => share * figure.abs(),
        };
        let gap = with_unit(&rounded(margin * factor, 4), unit);
        let (holds, wanted) = match relation {
            Relation::Near if margin == 0.0 => (measured == figure, "exactly".into()),
            Relation::Near => ((measured - figure).abs() <= margin, format!("within {gap} of")),
            Relation::ApartFrom => {
                ((measured - figure).abs() > margin, format!("further than {gap} from"))
            }
            Relation::AtLeast => (measured >= figure, "at least".into()),
            Relation::AtMost => (measured <= figure, "at most".into()),
        };
        match holds {
            true => Ok(()),
            false => {
                let [measured, figure] =
                    shown([measured * factor, figure * factor]).map(|text| with_unit(&text, unit));
                Err(format!("it was {measured} {}, not {wanted} {figure}", when()))
            }
        }
    }
}

/// In a few digits, unless those would make the two look the same.
fn shown(pair: [f64; 2]) -> [String; 2] {
    let short = pair.map(|value| rounded(value, 4));
    if short[0] != short[1] { short } else { pair.map(|value| value.to_string()) }
}
