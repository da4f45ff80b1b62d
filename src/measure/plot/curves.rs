//! The curves that a run gives a plot.

use super::{Plot, PlotSource};
use crate::picture::chart::{self, Axis, Chart, Series, Style};
use crate::run::{Board, Run, Side, trace::Point};
use crate::sim::{ProbeId, ProbeInfo, Schema};

impl Plot {
    /// The chart with its axes and no curves.
    pub(super) fn frame(&self, x: Axis, y: &ProbeInfo) -> Chart {
        let y = Axis::of(y, &self.y_scale.include);
        Chart { title: self.title.clone(), caption: self.caption.clone(), x, y, ..Chart::default() }
    }

    /// Time is never logarithmic.
    pub(super) fn scaled(&self, chart: Chart) -> Chart {
        let log_x = self.x_scale.is_log && !chart.x.is_time;
        chart.into_log(log_x, self.y_scale.is_log)
    }

    /// The chart of a plot of the run.
    pub fn chart(&self, run: &Run) -> Chart {
        let PlotSource::Run { window, .. } = self.source else {
            return Chart { title: self.title.clone(), ..Chart::default() };
        };
        let mut chart = self.curves(run, window);
        if chart.x.is_time {
            // Time runs to the end even while a probe has no value.
            let now = run.now().seconds();
            let end = run.end().seconds();
            let shown = match window {
                None => [0.0, end.max(1.0)],
                Some(seconds) => self.fit_to_window(&mut chart, run, seconds),
            };
            chart.x.include.extend(shown);
            chart.cursor = (now < end).then_some(now);
        }
        self.scaled(chart)
    }

    /// Returns the times that the window shows. It stays put for as long as the present is in it.
    fn fit_to_window(&self, chart: &mut Chart, run: &Run, seconds: f64) -> [f64; 2] {
        let now = run.now().seconds();
        let end = run.end().seconds();
        let from = if now >= end - seconds { end - seconds } else { now - seconds / 2.0 }.max(0.0);
        let to = (from + seconds).min(end.max(seconds.min(1.0)));
        if now < end {
            for (series, whole) in chart.series.iter_mut().zip(self.curves(run, None).series) {
                series.points.retain(|point| point[0] >= from);
                let later =
                    whole.points.into_iter().filter(|point| now < point[0] && point[0] <= to);
                series.points.extend(later);
            }
        }
        [from, to]
    }

    /// Curves to keep for comparison. Against time they cover the whole run, so that any window finds them.
    pub fn curves_to_pin(&self, run: &Run) -> Vec<Series> {
        let PlotSource::Run { x, window, .. } = self.source else { return Vec::new() };
        self.scaled(self.curves(run, window.filter(|_| x.is_some()))).series
    }

    fn curves(&self, run: &Run, window: Option<f64>) -> Chart {
        let PlotSource::Run { x, y, theory, dots, .. } = &self.source else {
            return Chart::default();
        };
        let schema = run.settings().schema();
        let include = &self.x_scale.include;
        let x_axis = x.map_or_else(|| Axis::time(include), |x| Axis::of(&schema.probe(x), include));
        let mut chart = self.frame(x_axis, &schema.probe(y[0]));
        let x_factor = x.map_or(1.0, |x| factor(schema, x));
        let y_factor = factor(schema, y[0]);

        for (board, trace) in run.boards().iter().zip(run.traces()) {
            // Each point comes with its time.
            let points_of = |probe: ProbeId| -> (Vec<f64>, Vec<Point>) {
                let proper = board.settings.proper_id(probe);
                let points = match (window, *x) {
                    (Some(seconds), x) => trace.recent.points(x, probe, seconds),
                    (None, Some(x)) => trace.overview.against(board.settings.proper_id(x), proper),
                    (None, None) => {
                        let points = trace.overview.against_time(proper).into_iter();
                        points.map(|point| (point[0], point)).collect()
                    }
                };
                points
                    .into_iter()
                    .map(|(time, [x, y])| (time, [x * x_factor, y * y_factor]))
                    .unzip()
            };
            for (rank, probe) in y.iter().enumerate() {
                let name = series_name(run, board, y, rank);
                let style = if *dots { Style::Dots } else { Style::Line };
                let (times, points) = points_of(*probe);
                chart.series.push(Series {
                    rank,
                    times,
                    ..Series::new(name, board.side, style, points)
                });
            }
            if let Some(theory) = *theory {
                let (_, mut points) = points_of(theory);
                if *dots {
                    points.retain(chart::is_plottable);
                    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
                }
                let probe = schema.probe(board.settings.proper_id(theory));
                chart.series.push(Series::theory(&probe, board.side, points));
            }
        }
        chart
    }
}

/// From a probe's own unit to that of its axis.
fn factor(schema: &Schema, probe: ProbeId) -> f64 {
    schema.probe(probe).unit.shown_as().0
}

/// With two boards, the first probe's lines tell the boards apart, and the others' tell the probes apart.
fn series_name(run: &Run, board: &Board, probes: &[ProbeId], rank: usize) -> String {
    let probe = board.settings.proper_id(probes[rank]);
    if run.boards().len() == 1 || rank > 0 {
        run.settings().schema().probe(probe).label()
    } else if probes.len() == 1 || board.side == Side::B {
        board.side.letter().into()
    } else {
        format!("A {probe}")
    }
}
