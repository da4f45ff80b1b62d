//! A plot's content, in the units that people read. A [`Figure`] is a chart that has been laid out.

mod axis;
mod figure;
mod heat_map;
mod pen;

pub use axis::Axis;
pub use figure::{Bounds, Figure, LegendEntry, Mark, Tick};
pub use heat_map::HeatMap;
pub use pen::{Marker, Paper, Pattern, Pen};

use crate::run::{Side, trace::Point};
use crate::sim::{
    ProbeInfo,
    number::{rounded, with_unit},
};

/// Beyond this, the arithmetic that places a point on a plot would overflow.
pub const PLOTTABLE_MAX: f64 = 1e30;

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub caption: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// What a picture of it must say to stand on its own.
    pub notes: Vec<String>,
    /// The present moment, or the present value of a swept constant.
    pub cursor: Option<f64>,
    pub map: Option<HeatMap>,
    /// The present values of a map's two constants.
    pub here: Option<Point>,
}

#[derive(Clone, Debug)]
pub struct Series {
    pub name: String,
    pub side: Side,
    pub style: Style,
    /// Which of the plot's probes it is.
    pub rank: usize,
    /// Which pinned run it is from, counted from 1.
    pub pin: Option<usize>,
    pub points: Vec<Point>,
    /// When each point was, if it is from a run.
    pub times: Vec<f64>,
    /// The row and the trial of each point, if it is from a sweep.
    pub trials: Vec<(usize, u64)>,
    pub error_bars: Vec<[Point; 2]>,
    /// Two opposite corners of each.
    pub bars: Vec<[Point; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Line,
    Dots,
    /// The dots of a real measurement, beside the simulation.
    Measured,
    Theory,
    /// Its points, if it has any, are the outline of its bars.
    Bars,
}

pub fn is_plottable(point: &Point) -> bool {
    point.iter().all(|value| value.abs() <= PLOTTABLE_MAX)
}

impl Series {
    pub fn new(name: String, side: Side, style: Style, points: Vec<Point>) -> Self {
        Self {
            name,
            side,
            style,
            rank: 0,
            pin: None,
            points,
            times: Vec::new(),
            trials: Vec::new(),
            error_bars: Vec::new(),
            bars: Vec::new(),
        }
    }

    /// A dashed line is called "theory", unless its `probe` is some other thing to compare with.
    pub fn theory(probe: &ProbeInfo, side: Side, points: Vec<Point>) -> Self {
        let name = if probe.is_theory { "theory".into() } else { probe.label() };
        Self::new(name, side, Style::Theory, points)
    }

    /// The unbroken stretches of its line.
    pub fn stretches(&self) -> impl Iterator<Item = &[Point]> {
        self.points.split(|point| !is_plottable(point)).filter(|stretch| !stretch.is_empty())
    }

    /// The points that get a marker: all dots, and the end of a line.
    fn marked(&self) -> Vec<Point> {
        let points = self.stretches().flatten().copied();
        match self.style {
            Style::Dots | Style::Measured => points.collect(),
            Style::Line if self.pin.is_none() && self.trials.is_empty() => {
                points.last().into_iter().collect()
            }
            Style::Line | Style::Theory | Style::Bars => Vec::new(),
        }
    }

    fn plottable_error_bars(&self) -> impl Iterator<Item = [Point; 2]> {
        self.error_bars
            .iter()
            .copied()
            .filter(|bar| bar[0] != bar[1] && bar.iter().all(is_plottable))
    }
}

impl Chart {
    /// Puts all that it holds onto logarithmic axes. Values that are not positive drop out.
    pub fn into_log(mut self, log_x: bool, log_y: bool) -> Self {
        self.x.is_log = log_x;
        self.y.is_log = log_y;
        for axis in [&mut self.x, &mut self.y] {
            axis.include = axis
                .include
                .iter()
                .map(|value| axis.place(*value))
                .filter(|place| place.is_finite())
                .collect();
        }
        for series in &mut self.series {
            for [x, y] in series.points.iter_mut().chain(series.error_bars.as_flattened_mut()) {
                *x = self.x.place(*x);
                *y = self.y.place(*y);
            }
        }
        self.cursor = self.cursor.map(|x| self.x.place(x)).filter(|x| x.is_finite());
        self
    }

    /// Adds the curves of a pinned run. Within a `window` of time, only their part in it.
    pub fn add_pinned(&mut self, pin: usize, curves: &[Series], window: bool) {
        let [shown, _] = self.extent();
        // A histogram's outline says all that its dots do.
        let has_bars = curves.iter().any(|curve| curve.style == Style::Bars);
        let is_kept = |curve: &&Series| match curve.style {
            Style::Theory | Style::Measured => false,
            Style::Dots => !has_bars,
            Style::Line | Style::Bars => !curve.points.is_empty(),
        };
        for curve in curves.iter().filter(is_kept) {
            let is_shown = |point: &Point| {
                !(window && self.x.is_time) || (shown[0]..=shown[1]).contains(&point[0])
            };
            let points = curve.points.iter().copied().filter(is_shown).collect();
            let name = format!("pin {pin}");
            self.series.push(Series {
                pin: Some(pin),
                rank: curve.rank,
                ..Series::new(name, curve.side, curve.style, points)
            });
        }
    }

    /// The lowest and the highest value on each axis, never equal.
    fn extent(&self) -> Bounds {
        [(0, &self.x), (1, &self.y)].map(|(coordinate, axis)| {
            let bars = self.series.iter().flat_map(|series| {
                series.plottable_error_bars().chain(series.bars.iter().copied())
            });
            let bars = bars.flatten().filter(is_plottable);
            let points =
                self.series.iter().flat_map(Series::stretches).flatten().copied().chain(bars);
            let values = points.map(|point| point[coordinate]).chain(axis.include.iter().copied());
            let range = values.fold(None, |range, value| {
                let [low, high] = range.unwrap_or([value; 2]);
                Some([value.min(low), value.max(high)])
            });
            match range {
                None => [0.0, 1.0],
                // A flat line must not be magnified until its rounding errors show.
                Some([low, high]) if high - low <= 1e-9 * high.abs().max(1.0) => {
                    let margin = if high.abs() < 1e-9 { 1.0 } else { high.abs() * 0.1 };
                    [if low == 0.0 { 0.0 } else { low - margin }, high + margin]
                }
                Some(range) => range,
            }
        })
    }

    /// The range to show on each axis: all of it, with a margin.
    pub fn bounds(&self) -> Bounds {
        let [x, y] = self.extent();
        if self.map.is_some() {
            return [x, y];
        }
        let padded = |[low, high]: [f64; 2], below: f64, above: f64| {
            [low - (high - low) * below, high + (high - low) * above]
        };
        [padded(x, 0.025, 0.04), padded(y, 0.06, 0.07)]
    }

    /// Pinned runs lie lowest. Theory lies on a line that agrees with it, where it cannot be hidden, but under dots.
    fn in_drawing_order(&self) -> Vec<&Series> {
        let mut series: Vec<&Series> = self.series.iter().collect();
        series.sort_by_key(|series| {
            (series.pin.is_none(), series.style == Style::Dots, series.style == Style::Theory)
        });
        series
    }

    /// One entry for each name, with a series that shows its look.
    fn legend(&self) -> Vec<(String, &Series)> {
        let mut entries: Vec<(String, &Series)> = Vec::new();
        for series in self.series.iter().filter(|series| !series.name.is_empty()) {
            if entries.iter().all(|(_, listed)| listed.name != series.name) {
                entries.push((
                    if series.style == Style::Theory {
                        self.theory_label(&series.name)
                    } else {
                        series.name.replace('_', " ")
                    },
                    series,
                ));
            }
        }
        entries.sort_by_key(|(_, series)| (series.style == Style::Theory, series.pin, series.rank));
        entries
    }

    /// Against time, a theory is mostly a level, which is worth stating.
    fn theory_label(&self, name: &str) -> String {
        let theories = self.series.iter().filter(|series| series.style == Style::Theory);
        let mut levels: Vec<String> = theories
            .filter_map(|series| series.stretches().flatten().last())
            .map(|last| rounded(last[1], 3))
            .collect();
        levels.dedup();
        // A theory that swings has no level.
        let is_level = |series: &Series| {
            series
                .points
                .iter()
                .rev()
                .take(8)
                .all(|point| point[1] == series.points[series.points.len() - 1][1])
        };
        let are_level =
            self.series.iter().filter(|series| series.style == Style::Theory).all(is_level);
        match self.x.is_time && !self.y.is_log && are_level && !levels.is_empty() {
            true => format!("{name}: {}", with_unit(&levels.join(" and "), &self.y.unit)),
            false => name.into(),
        }
    }
}
