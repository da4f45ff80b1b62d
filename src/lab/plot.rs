//! What a plot asks for, and the curves that a run or a sweep gives it.

use super::{
    Experiment, Refusal, Run, Side, Time,
    chart::{self, Chart, Series, Style},
    document::Typed,
    names,
    sweep::{self, Row, Sweep},
    trace::{Point, RECENT_SECONDS},
};
use crate::refuse;
use crate::sim::Value;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// More values than this could not be told apart on a plot.
const VALUES_MAX: usize = 1000;
const PROBES_MAX: usize = 8;

/// A plot as a lesson or a preset writes it. docs/writing-a-lesson.md describes the keys.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PlotFields {
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub caption: String,
    pub x: Option<String>,
    pub y: Vec<String>,
    pub theory: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dots: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub log_x: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub log_y: bool,
    pub window: Option<f64>,
    pub vary: Option<String>,
    pub trials: Option<u64>,
    pub seconds: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first: bool,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub set: IndexMap<String, Typed>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub include_x: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub include_y: Vec<f64>,
}

/// A plot whose names have been looked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub fields: PlotFields,
    x: Option<usize>,
    y: Vec<usize>,
    theory: Option<usize>,
    sweep: Option<SweepPlan>,
}

#[derive(Clone, Debug, PartialEq)]
struct SweepPlan {
    axis: sweep::Axis,
    duration: Time,
    /// Constants that the sweep holds at values of its own.
    held: Vec<(usize, Value)>,
}

impl Plot {
    /// A sweep's runs last for `duration`, unless it says otherwise.
    pub fn new(
        fields: PlotFields,
        experiment: &Experiment,
        duration: Time,
    ) -> Result<Self, Refusal> {
        let game = experiment.game;
        let probe = |name: &String| experiment.probe(name);
        if !(1..=PROBES_MAX).contains(&fields.y.len()) {
            refuse!("a plot needs from 1 to {PROBES_MAX} probes in y");
        } else if fields.window.is_some_and(|seconds| !(0.01..=RECENT_SECONDS).contains(&seconds)) {
            refuse!("a plot's window must be from 0.01 to {RECENT_SECONDS} s");
        } else if !fields
            .include_x
            .iter()
            .chain(&fields.include_y)
            .all(|value| value.abs() < chart::PLOTTABLE_MAX)
        {
            refuse!("a plot can include only ordinary numbers");
        }
        let plan = |vary: &String| {
            let axis = sweep::Axis::parse(game, vary)?;
            experiment.check_settable(axis.constant)?;
            sweep::check_size(axis.values.len() as u64, fields.trials.unwrap_or(1))?;
            if axis.values.len() > VALUES_MAX {
                refuse!("a plot shows at most {VALUES_MAX} values; `tweaklab sweep` takes more");
            } else if fields.x.is_some() || fields.y.len() > 1 {
                refuse!("a sweep has one probe in y, and no x");
            }
            let held = fields.set.iter().map(|(name, typed)| {
                let index = names::constant(game, name)?;
                Ok((index, typed.value_for(game, index)?))
            });
            let duration = fields.seconds.map_or(Ok(duration), Time::checked)?;
            Ok(SweepPlan { axis, duration, held: held.collect::<Result<_, Refusal>>()? })
        };
        Ok(Self {
            x: fields.x.as_ref().map(probe).transpose()?,
            y: fields.y.iter().map(probe).collect::<Result<_, _>>()?,
            theory: fields.theory.as_ref().map(probe).transpose()?,
            sweep: fields.vary.as_ref().map(plan).transpose()?,
            fields,
        })
    }

    pub fn probes(&self) -> impl Iterator<Item = usize> {
        self.x.into_iter().chain(self.y.iter().copied()).chain(self.theory)
    }

    pub fn theory_of(&self, probe: usize) -> Option<usize> {
        self.theory.filter(|_| self.y[0] == probe)
    }

    /// The probes that any of `plots` needs step by step.
    pub fn watched<'a>(plots: impl IntoIterator<Item = &'a Self>) -> Vec<usize> {
        let windowed = plots.into_iter().filter(|plot| plot.fields.window.is_some());
        windowed
            .flat_map(Self::probes)
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// The sweep that it shows around `experiment`, if it is of that kind.
    pub fn sweep(&self, mut experiment: Experiment) -> Option<Sweep> {
        let SweepPlan { axis, duration, held } = self.sweep.clone()?;
        held.into_iter().for_each(|(index, value)| experiment.settings[index].set(None, value));
        let trials = self.fields.trials.unwrap_or(1);
        let mut sweep =
            Sweep::new(experiment, Some(axis), self.y[0], self.theory, trials, duration).ok()?;
        sweep.takes_first = self.fields.first;
        Some(sweep)
    }

    /// The chart with its axes and no curves, and the factors from probes' units to those of the axes.
    fn frame(&self, experiment: &Experiment) -> (Chart, Point) {
        let (x_factor, x) = chart::Axis::of(experiment.game, self.x, &self.fields.include_x);
        let (y_factor, y) =
            chart::Axis::of(experiment.game, Some(self.y[0]), &self.fields.include_y);
        let (title, caption) = (self.fields.title.clone(), self.fields.caption.clone());
        (Chart { title, caption, x, y, ..Chart::default() }, [x_factor, y_factor])
    }

    pub fn chart(&self, run: &Run) -> Chart {
        let mut chart = self.curves(run, self.fields.window);
        if self.x.is_none() {
            // Time runs to the end even while a probe has no value.
            let (now, end) = (run.now().seconds(), run.end().seconds());
            let shown = match self.fields.window {
                None => [0.0, end.max(1.0)],
                Some(seconds) => {
                    // It stays put for as long as the present is in it.
                    let start =
                        if now >= end - seconds { end - seconds } else { now - seconds / 2.0 }
                            .max(0.0);
                    let shown = [start, (start + seconds).min(end.max(seconds.min(1.0)))];
                    let later = if now < end { self.curves(run, None).series } else { Vec::new() };
                    for (series, later) in chart.series.iter_mut().zip(later) {
                        series.points.retain(|point| point[0] >= start);
                        series.points.extend(
                            later
                                .points
                                .into_iter()
                                .filter(|point| now < point[0] && point[0] <= shown[1]),
                        );
                    }
                    shown
                }
            };
            chart.x.include.extend(shown);
            chart.cursor = (now < end).then_some(now);
        }
        self.scaled(chart)
    }

    /// Curves to keep for comparison. Against time they cover the whole run, so that any window finds them.
    pub fn curves_to_pin(&self, run: &Run) -> Vec<Series> {
        self.scaled(self.curves(run, self.fields.window.filter(|_| self.x.is_some()))).series
    }

    /// Time is never logarithmic.
    fn scaled(&self, chart: Chart) -> Chart {
        let log_x = self.fields.log_x && !chart.x.is_time();
        chart.into_log(log_x, self.fields.log_y)
    }

    fn curves(&self, run: &Run, window: Option<f64>) -> Chart {
        let (mut chart, factors) = self.frame(run.experiment());
        for (board, trace) in run.boards().iter().zip(run.traces()) {
            let points = |probe: usize| -> Vec<(f64, Point)> {
                let points = match (window, self.x) {
                    (Some(seconds), x) => trace.recent.points(x, probe, seconds),
                    (None, None) => trace
                        .history
                        .against_time(probe)
                        .into_iter()
                        .map(|point| (point[0], point))
                        .collect(),
                    (None, Some(x)) => trace.history.against(x, probe),
                };
                points
                    .into_iter()
                    .map(|(time, [x, y])| (time, [x * factors[0], y * factors[1]]))
                    .collect()
            };
            for (rank, probe) in self.y.iter().enumerate() {
                let name = match (run.boards().len(), self.y.len()) {
                    (2, 1) => board.side.letter().into(),
                    (2, _) if rank == 0 && board.side == Side::B => "B".into(),
                    (2, _) if rank == 0 => format!("A {}", board.probe_name(*probe)),
                    _ => board.probe_name(*probe).into(),
                };
                let style = if self.fields.dots { Style::Dots } else { Style::Line };
                let (times, points) = points(*probe).into_iter().unzip();
                chart.series.push(Series {
                    rank,
                    times,
                    ..Series::new(name, board.side, style, points)
                });
            }
            if let Some(theory) = self.theory {
                let mut points: Vec<Point> =
                    points(theory).into_iter().map(|(_, point)| point).collect();
                if self.fields.dots {
                    points.retain(chart::is_plottable);
                    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
                }
                chart.series.push(Series::theory(board.probe_name(theory), board.side, points));
            }
        }
        chart
    }

    /// The means and spreads of `rows`, with the constant's value in `present` marked.
    pub fn sweep_chart(&self, rows: &[Row], present: &Experiment) -> Chart {
        let (mut chart, [_, factor]) = self.frame(present);
        let Some(SweepPlan { axis, duration, .. }) = &self.sweep else { return chart };
        let (trials, seconds) = (self.fields.trials.unwrap_or(1), duration.seconds());
        let run =
            if self.fields.first { "the first reading".into() } else { format!("{seconds} s") };
        chart.notes.push(format!(
            "Mean and standard deviation of {trials} × {run}, from seed {}",
            present.seed
        ));
        if let cut @ 1.. = rows.iter().map(|row| row.cut_short).sum::<u64>() {
            chart.notes.push(format!("{cut} games were cut short by the time limit"));
        }
        let constant = &present.game.settable[axis.constant];
        (chart.x.name, chart.x.unit) = (constant.name.clone(), constant.unit);
        chart.x.include.extend(&axis.values);
        chart.cursor = present.settings[axis.constant].on(axis.side.unwrap_or_default()).number();

        let is_paired = rows.iter().any(|row| row.side == Side::B);
        for side in &Side::BOTH[..1 + usize::from(is_paired)] {
            let mut rows: Vec<&Row> = rows.iter().filter(|row| row.side == *side).collect();
            rows.sort_by(|a, b| a.value.partial_cmp(&b.value).unwrap_or(std::cmp::Ordering::Equal));
            let scaled = |value: Option<f64>| value.map_or(f64::NAN, |value| value * factor);
            let points = |y: fn(&Row) -> Option<f64>| {
                rows.iter().map(|row| [row.value.unwrap_or_default(), scaled(y(row))]).collect()
            };
            let name = if is_paired { side.letter() } else { present.game.probes[self.y[0]].name };
            let spreads = rows.iter().map(|row| scaled(row.measured.sd())).collect();
            chart.series.push(Series {
                spreads,
                ..Series::new(name.into(), *side, Style::Dots, points(|row| row.measured.mean()))
            });
            chart.series.extend(self.theory.map(|theory| {
                Series::theory(
                    present.game.probes[theory].name,
                    *side,
                    points(|row| row.theory.mean()),
                )
            }));
        }
        self.scaled(chart)
    }
}
