//! Fits the simulation itself to a table: the search of tuning, with the misfit as its one goal.

use super::{
    Aim, FREE_MAX, Free,
    search::{Candidate, Request, Search},
};
use crate::measure::{Estimate, Statistics, notebook::Notebook};
use crate::parse::Refusal;
use crate::picture::chart::{Series, Style};
use crate::run::{Board, Experiment, Job, SettingId, Side, Time, trace::Point};
use crate::script::Units;
use crate::sim::{
    ConstantId, ProbeId, Value,
    number::{rounded, with_unit},
};

/// A long table is thinned to so many rows.
const ROWS_MAX: usize = 1500;
/// Over many swings, a period that is a little off fits no better than one that is far off. So the search begins with
/// these shares of the rows, each time from the best so far.
const SHARES: [f64; 4] = [0.04, 0.12, 0.35, 1.0];

pub struct MatchJob {
    /// What it was asked to fit.
    pub notebook: Notebook,
    base: Experiment,
    probe: ProbeId,
    /// In seconds and the probe's own unit, in order of time.
    points: Vec<Point>,
    /// From the columns' units to those.
    factors: [f64; 2],
    free: Vec<Free>,
    stage: usize,
    search: Search,
    request: Option<Request>,
    replay: Option<Replay>,
    /// The least misfit of this stage so far, with the probe's readings at the rows' times.
    closest: Option<(f64, Vec<f64>)>,
    /// Set once it is done.
    pub outcome: Option<Result<Match, Refusal>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub constants: Vec<(ConstantId, f64)>,
    /// How well they fit, and anything else that a reader must know.
    pub summary: String,
}

/// One candidate's run, as far as it has got.
struct Replay {
    board: Board,
    readings: Vec<f64>,
    /// The probe at the step before the present one.
    before: f64,
}

impl MatchJob {
    /// The notebook's x is the time of the run, and its y a measurement of `probe` on board A.
    pub fn new(notebook: &Notebook, probe: ProbeId, base: Experiment) -> Result<Self, Refusal> {
        let view = notebook.view();
        let free: Vec<Free> =
            view.free.iter().map(|text| Free::parse(&base, text)).collect::<Result<_, _>>()?;
        if !(1..=FREE_MAX).contains(&free.len()) {
            return Err(Refusal::FreeCount { max: FREE_MAX });
        }
        let data = notebook.data();
        let [Some(x), Some(y)] = view.axes.map(|axis| data.get(axis)) else {
            return Err(Refusal::MatchRows);
        };
        let factor = |column: &str, probe: &str, unit: &str| {
            Units::factor(column, unit).ok_or_else(|| Refusal::UnitsDiffer {
                column: column.into(),
                probe: probe.into(),
                unit: unit.into(),
            })
        };
        let factors = [
            factor(&x.unit, "time", "s")?,
            factor(&y.unit, probe.name(), base.schema().probe(probe).unit.symbol())?,
        ];
        let points =
            x.values.iter().zip(y.values.iter()).map(|(x, y)| [x * factors[0], y * factors[1]]);
        let mut points: Vec<Point> =
            points.filter(|[time, y]| Time::checked(*time).is_ok() && !y.is_nan()).collect();
        if points.len() <= free.len() {
            return Err(Refusal::MatchRows);
        }
        points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let points = points.iter().copied().step_by(points.len().div_ceil(ROWS_MAX)).collect();
        let search = Search::new(free.clone(), vec![Aim::Least], 1);
        let notebook = notebook.clone();
        Ok(Self {
            notebook,
            base,
            probe,
            points,
            factors,
            free,
            stage: 0,
            search,
            request: None,
            replay: None,
            closest: None,
            outcome: None,
        })
    }

    /// Whether it still answers what `notebook` asks of `experiment`. The free constants may have any values.
    pub fn is_of(&self, notebook: &Notebook, experiment: &Experiment) -> bool {
        let question = |notebook: &Notebook| {
            let view = notebook.view();
            (notebook.fingerprint(), view.axes, view.probe.clone(), view.free.clone())
        };
        let is_free = |id: SettingId| self.free.iter().any(|free| id == free.constant.into());
        let is_same = |id| is_free(id) || !experiment.settings.differs_in(id, &self.base.settings);
        question(notebook) == question(&self.notebook)
            && experiment.settings.iter().all(|(id, _)| is_same(id))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.stage as f64 / SHARES.len() as f64
    }

    /// The closest run so far, in the units of the notebook.
    pub fn curve(&self) -> Option<Series> {
        let (_, readings) = self.closest.as_ref()?;
        let point = |([time, _], reading): (&Point, &f64)| {
            [time / self.factors[0], reading / self.factors[1]]
        };
        let points = self.points.iter().zip(readings).map(point).collect();
        Some(Series { rank: 2, ..Series::new("simulation".into(), Side::A, Style::Line, points) })
    }

    fn points_in_hand(&self) -> &[Point] {
        let count = (SHARES[self.stage] * self.points.len() as f64) as usize;
        &self.points[..count.max(4 * self.free.len()).min(self.points.len())]
    }

    fn ask_the_search(&mut self) {
        let found = match self.search.go() {
            Ok(found) => found.candidate,
            Err(request) => return self.request = Some(request),
        };
        if self.stage + 1 < SHARES.len() {
            for (free, value) in
                self.free.iter_mut().zip(found.values).filter(|_| found.estimates.is_some())
            {
                free.present = value;
            }
            self.stage += 1;
            self.closest = None;
            self.search = Search::new(self.free.clone(), vec![Aim::Least], 1);
        } else {
            self.outcome = Some(self.match_of(found));
        }
    }

    fn match_of(&self, found: Candidate) -> Result<Match, Refusal> {
        let misfit = found.estimates.ok_or(Refusal::SeldomAValue(self.probe.name()))?[0].value;
        let spread = Statistics::of(self.points.iter().map(|[_, y]| *y)).sd().unwrap_or_default();
        let unit = self.base.schema().probe(self.probe).unit.symbol().to_owned();
        let readings = self.closest.iter().flat_map(|(_, readings)| readings);
        let mut summary = format!(
            "{} of the {} rows were compared. They are typically {} from the simulation.",
            readings.filter(|reading| reading.is_finite()).count(),
            self.notebook.row_count(),
            with_unit(&rounded(misfit, 2), &unit)
        );
        if misfit > 0.3 * spread {
            summary += " That is a poor match: check the ranges, the other constants, and that time 0 is the start of the run.";
        }
        let mut constants = Vec::new();
        for (free, value) in self.free.iter().zip(found.values) {
            if [free.from, free.to].contains(&value) {
                summary += &format!(" {} is at the end of its range.", free.constant);
            }
            constants.push((free.constant, value));
        }
        Ok(Match { constants, summary })
    }

    /// Plays on with a candidate, and gives its run once that is whole.
    fn replay(&mut self, values: &[f64], has_time: &dyn Fn() -> bool) -> Option<Replay> {
        let mut replay = self.replay.take().unwrap_or_else(|| {
            let mut experiment = self.base.clone();
            for (free, value) in self.free.iter().zip(values) {
                experiment.settings.set(free.constant, None, Value::Number(*value));
            }
            Replay {
                board: Board::new(&experiment, Side::A),
                readings: Vec::new(),
                before: f64::NAN,
            }
        });
        while let Some([seconds, _]) = self.points_in_hand().get(replay.readings.len()) {
            if !replay.read_at(*seconds, self.probe, has_time) {
                self.replay = Some(replay);
                return None;
            }
        }
        Some(replay)
    }

    fn take_in(
        &mut self,
        values: Vec<f64>,
        request: &Request,
        Replay { board, readings, .. }: Replay,
    ) {
        let gaps = self
            .points
            .iter()
            .zip(&readings)
            .map(|([_, y], reading)| (y - reading) * (y - reading));
        let gaps = Statistics::of(gaps.filter(|gap| gap.is_finite()));
        let is_sound = board.fault().is_none() && 2 * gaps.count() >= readings.len();
        let misfit = gaps.mean().filter(|_| is_sound).map(f64::sqrt);
        if let Some(misfit) =
            misfit.filter(|misfit| self.closest.as_ref().is_none_or(|(least, _)| misfit < least))
        {
            self.closest = Some((misfit, readings));
        }
        let estimates = misfit.map(|value| vec![Estimate { value, error: 0.0 }]);
        self.search.add(Candidate {
            values,
            seeds: request.seeds.clone(),
            estimates,
            is_noisy: false,
            cut_short: 0,
            empty: 0,
        });
    }
}

impl Replay {
    /// Takes the probe's value at a time, in proportion between two steps. Says whether there was time for that.
    fn read_at(&mut self, seconds: f64, probe: ProbeId, has_time: &dyn Fn() -> bool) -> bool {
        let board = &mut self.board;
        let read = |board: &Board| board.probe(probe).unwrap_or(f64::NAN);
        let tick = board.tick_at(Time::from_seconds(seconds));
        if board.tick <= tick {
            if !board.play_while(&[], board.time_of(tick), has_time) {
                return false;
            }
            self.before = read(board);
            board.play(&[], board.time_of(tick + 1), |_| {});
        }
        let share = seconds / board.step_h - tick as f64;
        self.readings.push(self.before + (read(board) - self.before) * share);
        true
    }
}

impl Job for MatchJob {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        while !self.is_done() {
            match self.request.take() {
                None => self.ask_the_search(),
                Some(mut request) => {
                    let values = request.candidates[request.candidates.len() - 1].clone();
                    if let Some(replay) = self.replay(&values, has_time) {
                        self.take_in(values, &request, replay);
                        request.candidates.pop();
                    }
                    self.request = Some(request).filter(|request| !request.candidates.is_empty());
                }
            }
            if !has_time() {
                return;
            }
        }
    }

    fn is_done(&self) -> bool {
        self.outcome.is_some()
    }
}
