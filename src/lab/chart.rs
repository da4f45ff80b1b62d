//! What a plot asks for, and the curves that a run gives it.

use super::{Run, Side, trace::Point};
use crate::sim::GameKind;

/// A plot of probes, given by their indices.
#[derive(Clone, Debug, PartialEq)]
pub struct PlotSpec {
    pub title: String,
    pub caption: String,
    /// `None` is time.
    pub x: Option<usize>,
    pub y: Vec<usize>,
    pub theory: Option<usize>,
    pub has_dots: bool,
    /// Shows only this many of the last seconds, where `None` shows the whole run.
    pub window: Option<f64>,
    /// Values that the axes always include, in the probes' own units.
    pub include_x: Vec<f64>,
    pub include_y: Vec<f64>,
}

/// A plot's content, in the units that people read.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub caption: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub name: String,
    pub unit: &'static str,
    pub include: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    pub side: Side,
    pub style: Style,
    /// Which of the plot's probes it is.
    pub rank: usize,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Line,
    Dots,
    Theory,
}

/// Beyond this, the arithmetic that places a point on a plot would overflow.
const PLOTTABLE_MAX: f64 = 1e30;

pub fn titled(name: &str, unit: &str) -> String {
    if unit.is_empty() { name.into() } else { format!("{name} ({unit})") }
}

impl PlotSpec {
    /// The probes that it needs step by step.
    pub fn watched(&self) -> impl Iterator<Item = usize> {
        let all = self.y.iter().copied().chain(self.x).chain(self.theory);
        all.filter(|_| self.window.is_some())
    }

    pub fn chart(&self, run: &Run) -> Chart {
        let game = run.experiment().game;
        let (x_factor, x) = Axis::of(game, self.x, &self.include_x);
        let (y_factor, y) = Axis::of(game, Some(self.y[0]), &self.include_y);
        let mut chart = Chart {
            title: self.title.clone(),
            caption: self.caption.clone(),
            x,
            y,
            series: Vec::new(),
        };

        if self.x.is_none() {
            // Time runs to the present even while a probe has no value.
            let now = run.now().seconds();
            let [start, end] = self
                .window
                .map_or([0.0, run.end().seconds()], |seconds| [(now - seconds).max(0.0), now]);
            chart.x.include.extend([start, end.max(start + self.window.unwrap_or(1.0).min(1.0))]);
        }

        for (board, trace) in run.boards().iter().zip(run.traces()) {
            let points = |probe: usize| {
                let points = match (self.window, self.x) {
                    (Some(seconds), x) => trace.recent.points(x, probe, seconds),
                    (None, None) => trace.history.against_time(probe),
                    (None, Some(x)) => trace.history.against(x, probe),
                };
                points
                    .into_iter()
                    .map(|[x, y]| [x * x_factor, y * y_factor])
                    .collect::<Vec<Point>>()
            };
            for (rank, probe) in self.y.iter().enumerate() {
                let name = match (run.boards().len(), self.y.len()) {
                    (1, _) => game.probes[*probe].name.into(),
                    (_, 1) => board.side.letter().into(),
                    _ => format!("{} {}", board.side.letter(), game.probes[*probe].name),
                };
                let style = if self.has_dots { Style::Dots } else { Style::Line };
                chart.series.push(Series {
                    name,
                    side: board.side,
                    style,
                    rank,
                    points: points(*probe),
                });
            }
            if let Some(mut points) = self.theory.map(points) {
                if self.has_dots {
                    points.retain(is_plottable);
                    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
                }
                chart.series.push(Series::theory(board.side, points));
            }
        }
        chart
    }
}

impl Axis {
    /// The axis of a probe or of time, and the factor from the probe's unit to the axis's.
    pub fn of(game: &GameKind, probe: Option<usize>, include: &[f64]) -> (f64, Self) {
        let (name, (factor, unit)) = match probe {
            Some(probe) => (game.probes[probe].name, game.probes[probe].shown_as()),
            None => ("time", (1.0, "s")),
        };
        (
            factor,
            Self {
                name: name.into(),
                unit,
                include: include.iter().map(|value| value * factor).collect(),
            },
        )
    }
}

fn is_plottable(point: &Point) -> bool {
    point.iter().all(|value| value.abs() <= PLOTTABLE_MAX)
}

impl Series {
    pub fn theory(side: Side, points: Vec<Point>) -> Self {
        Self { name: "theory".into(), side, style: Style::Theory, rank: 0, points }
    }

    /// The unbroken stretches of its line.
    pub fn stretches(&self) -> impl Iterator<Item = &[Point]> {
        self.points.split(|point| !is_plottable(point)).filter(|stretch| !stretch.is_empty())
    }
}

impl Chart {
    /// The lowest and the highest value to show on each axis, never equal.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        [(0, &self.x), (1, &self.y)].map(|(coordinate, axis)| {
            let points = self.series.iter().flat_map(Series::stretches).flatten();
            let values = points.map(|point| point[coordinate]).chain(axis.include.iter().copied());
            let range = values.fold(None, |range, value| {
                let [low, high] = range.unwrap_or([value; 2]);
                Some([value.min(low), value.max(high)])
            });
            match range {
                None => [0.0, 1.0],
                // A flat line must not be magnified until its rounding errors show.
                Some([low, high]) if high - low <= 1e-9 * high.abs().max(1.0) => {
                    let margin = (high.abs() * 0.1).max(1.0);
                    [if low == 0.0 { 0.0 } else { low - margin }, high + margin]
                }
                Some(range) => range,
            }
        })
    }
}

/// The spacing, 1, 2 or 5 times a power of ten, that puts at most `count` marks in `length`.
pub fn mark_spacing(length: f64, count: f64) -> f64 {
    let least = length / count.max(1.0);
    let power = libm::pow(10.0, libm::log10(least).floor());
    power * [1.0, 2.0, 5.0].into_iter().find(|n| n * power >= least).unwrap_or(10.0)
}
