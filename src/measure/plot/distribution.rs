//! How the runs of one set-up differ: the histogram and the survival curve.

use super::Plot;
use crate::measure::{
    Statistics,
    sweep::{Finish, Results, Trial},
};
use crate::picture::chart::{Axis, Chart, PLOTTABLE_MAX, Series, Style};
use crate::sim::{Unit, maths::round_spacing};

const BINS_MAX: f64 = 24.0;
/// Of many runs, this many at each extreme get a dot, and as many again between them.
const EXTREMES: usize = 60;

/// A run, with its value in the unit of the axis.
type Reading<'a> = (Trial<'a>, f64);

/// Bins of a round width, which together hold every reading.
struct Bins {
    start: f64,
    width: f64,
    count: usize,
}

impl Bins {
    fn around(values: &[f64]) -> Self {
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = values.iter().copied().reduce(f64::max).unwrap_or(0.0);
        let wanted = (2.0 * (values.len() as f64).sqrt()).clamp(5.0, BINS_MAX);
        let span = if high - low > 1e-9 * high.abs() { high - low } else { high.abs().max(1.0) };
        let mut width = round_spacing(span / wanted);
        let mut start = (low / width).floor() * width;
        if width <= 1.0 && values.iter().all(|value| value.fract() == 0.0) {
            // Each whole number stands in the middle of its own bar.
            width = 1.0;
            start = low - 0.5;
        }
        Self { start, width, count: ((high - start) / width) as usize + 1 }
    }

    /// Two opposite corners of each bar.
    fn bars<'a>(&self, readings: impl Iterator<Item = &'a Reading<'a>>) -> Vec<[[f64; 2]; 2]> {
        let mut heights = vec![0.0; self.count];
        for (_, value) in readings {
            heights[(((value - self.start) / self.width) as usize).min(self.count - 1)] += 1.0;
        }
        let edge = |bin: usize| self.start + self.width * bin as f64;
        heights
            .iter()
            .enumerate()
            .map(|(bin, height)| [[edge(bin), 0.0], [edge(bin + 1), *height]])
            .collect()
    }
}

/// From the lowest to the highest.
fn sorted<'a>(readings: impl Iterator<Item = Reading<'a>>) -> Vec<Reading<'a>> {
    let mut readings: Vec<Reading> =
        readings.filter(|(_, value)| value.abs() < PLOTTABLE_MAX).collect();
    readings.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.number.cmp(&b.0.number)));
    readings
}

/// Whether the reading at that place of so many is one that gets a dot.
fn is_dotted(place: usize, count: usize) -> bool {
    place < EXTREMES
        || place + EXTREMES >= count
        || place.is_multiple_of(count / (2 * EXTREMES) + 1)
}

fn in_figures(measured: &Statistics, unit: &Unit) -> Option<String> {
    let [median, mean, low, high] = [
        measured.median()?,
        measured.mean()?,
        measured.percentile(10.0)?,
        measured.percentile(90.0)?,
    ]
    .map(|value| unit.show(value));
    Some(format!("Median {median}, mean {mean}; 80 % in {low} to {high}"))
}

impl Plot {
    pub(super) fn histogram(&self, results: &Results) -> Chart {
        let sweep = &results.sweep;
        let info = &sweep.gauges[0].info;
        let factor = info.unit.shown_as().0;
        let readings_of = |row| {
            sorted(results.trials(row).filter_map(|trial| Some((trial, trial.value(0)? * factor))))
        };
        let boards: Vec<Vec<Reading>> = (0..sweep.row_count()).map(readings_of).collect();
        let bins =
            Bins::around(&boards.iter().flatten().map(|(_, value)| *value).collect::<Vec<_>>());
        let tallest = boards
            .iter()
            .flat_map(|readings| bins.bars(readings.iter()))
            .map(|[_, top]| top[1])
            .fold(1.0, f64::max);

        let mut chart = self.of_the_runs(Axis::of(info, &self.x_scale.include), "runs", results);
        for (row, readings) in boards.iter().enumerate() {
            let side = sweep.side_of(row);
            let name =
                if boards.len() > 1 { side.letter() } else { "click a dot to watch its run" };
            let bars = bins.bars(readings.iter());
            let mut outline = vec![bars[0][0]];
            outline.extend(
                bars.iter().flat_map(|[[left, _], [right, top]]| [[*left, *top], [*right, *top]]),
            );
            outline.push([bars[bars.len() - 1][1][0], 0.0]);
            chart
                .series
                .push(Series { bars, ..Series::new(name.into(), side, Style::Bars, outline) });

            let cut_short =
                || readings.iter().filter(|(trial, _)| trial.finish == Finish::CutShort);
            if cut_short().next().is_some() {
                let series = Series::new("cut short".into(), side, Style::Bars, Vec::new());
                chart.series.push(Series { rank: 3, bars: bins.bars(cut_short()), ..series });
            }
            let mut dots = Series::new(name.into(), side, Style::Dots, Vec::new());
            for (_, (trial, value)) in
                readings.iter().enumerate().filter(|(place, _)| is_dotted(*place, readings.len()))
            {
                dots.points.push([*value, -0.09 * tallest * (row + 1) as f64]);
                dots.trials.push((row, trial.number));
            }
            chart.series.push(dots);
            if let Some(median) = Statistics::of(readings.iter().map(|(_, value)| *value)).median()
            {
                let line = vec![[median, 0.0], [median, tallest]];
                chart.series.push(Series::new("median".into(), side, Style::Theory, line));
            }
        }
        chart
    }

    /// All runs have one time limit, so up to that limit the curve is exact, however many were cut short.
    pub(super) fn survival(&self, results: &Results) -> Chart {
        let sweep = &results.sweep;
        let x = Axis { is_time: false, ..Axis::time(&[0.0]) };
        let mut chart = self.of_the_runs(x, "still going", results);
        chart.y.unit = "%".into();
        chart.y.include = vec![0.0, 100.0];
        for row in 0..sweep.row_count() {
            let trials = results.trials(row).filter(|trial| trial.finish != Finish::Fault);
            let readings = sorted(trials.map(|trial| (trial, trial.seconds())));
            let Some((first, _)) = readings.first() else { continue };
            let side = sweep.side_of(row);
            let name = if sweep.sides.len() > 1 { side.letter() } else { "games still going" };
            let mut curve = Series::new(name.into(), side, Style::Line, vec![[0.0, 100.0]]);
            curve.trials.push((row, first.number));
            let mut left = readings.len();
            for (place, (trial, seconds)) in readings.iter().enumerate() {
                let before = left;
                left -= usize::from(trial.finish == Finish::GameOver);
                if is_dotted(place, readings.len()) {
                    curve.points.extend(
                        [before, left]
                            .map(|count| [*seconds, 100.0 * count as f64 / readings.len() as f64]),
                    );
                    curve.trials.extend([(row, trial.number); 2]);
                }
            }
            chart.series.push(curve);
        }
        chart
    }

    /// With no series yet. Under it stand board A's figures, unless the plot has a caption.
    fn of_the_runs(&self, x: Axis, y: &str, results: &Results) -> Chart {
        let figures = in_figures(&results.row(0, 0).measured, &results.sweep.gauges[0].info.unit);
        let board = if results.sweep.sides.len() > 1 { "On A: " } else { "" };
        let figures = figures.map(|figures| format!("{board}{figures}"));
        Chart {
            title: self.title.clone(),
            caption: figures
                .clone()
                .filter(|_| self.caption.is_empty())
                .unwrap_or_else(|| self.caption.clone()),
            notes: figures.into_iter().collect(),
            x,
            y: Axis { name: y.into(), unit: y.into(), ..Axis::default() },
            ..Chart::default()
        }
    }
}
