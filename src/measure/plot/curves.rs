//! The curves that a run or a sweep gives a plot.

use super::{Plot, PlotSource, SweepPlan};
use crate::measure::sweep::{Reading, Row};
use crate::picture::chart::{self, Axis, Chart, Series, Style};
use crate::run::{Board, Experiment, Run, Side, trace::Point};
use crate::sim::{ProbeId, Schema};

impl Plot {
    /// The chart with its axes and no curves.
    fn frame(&self, schema: &Schema, x: Axis) -> Chart {
        let y = Axis::of(&schema.probe(self.measure().probe), &self.y_scale.include);
        Chart { title: self.title.clone(), caption: self.caption.clone(), x, y, ..Chart::default() }
    }

    /// Time is never logarithmic.
    fn scaled(&self, chart: Chart) -> Chart {
        let log_x = self.x_scale.is_log && !chart.x.is_time;
        chart.into_log(log_x, self.y_scale.is_log)
    }

    /// The chart of a plot of the run.
    pub fn chart(&self, run: &Run) -> Chart {
        let PlotSource::Run { window, .. } = self.source else { return Chart::default() };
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
        let mut chart = self.frame(schema, x_axis);
        let x_factor = x.map_or(1.0, |x| factor(schema, x));
        let y_factor = factor(schema, y[0]);

        for (board, trace) in run.boards().iter().zip(run.traces()) {
            // Each point comes with its time.
            let points_of = |probe: ProbeId| -> (Vec<f64>, Vec<Point>) {
                let proper = board.proper_id(probe);
                let points = match (window, *x) {
                    (Some(seconds), x) => trace.recent.points(x, probe, seconds),
                    (None, Some(x)) => trace.overview.against(board.proper_id(x), proper),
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
                let probe = schema.probe(board.proper_id(theory));
                chart.series.push(Series::theory(&probe, board.side, points));
            }
        }
        chart
    }

    /// The means and spreads of `rows`, with the constant's value in `present` marked.
    pub fn sweep_chart(&self, rows: &[Row], present: &Experiment) -> Chart {
        let PlotSource::Sweep(plan) = &self.source else { return Chart::default() };
        let SweepPlan { variation, measure, .. } = plan;
        let schema = present.schema();
        let x_axis = Axis {
            name: variation.constant.to_string(),
            unit: schema.constant(variation.constant).unit.clone(),
            include: [&self.x_scale.include, variation.values()].concat(),
            ..Axis::default()
        };
        let mut chart = self.frame(schema, x_axis);
        chart.notes = plan.notes(rows, present.seed);
        if !present.settings.has(variation.constant) {
            chart.caption = format!("No script has a slider {} now", variation.constant);
        }
        chart.cursor =
            present.settings[variation.constant].on(variation.side.unwrap_or_default()).number();

        let factor = factor(schema, measure.probe);
        let scaled = |value: Option<f64>| value.map_or(f64::NAN, |value| value * factor);
        let is_paired = rows.iter().any(|row| row.side == Side::B);
        for side in &Side::BOTH[..1 + usize::from(is_paired)] {
            let mut rows: Vec<&Row> = rows.iter().filter(|row| row.side == *side).collect();
            rows.sort_by(|a, b| a.value.partial_cmp(&b.value).unwrap_or(std::cmp::Ordering::Equal));
            let points = |y: fn(&Row) -> Option<f64>| {
                rows.iter().map(|row| [row.value.unwrap_or_default(), scaled(y(row))]).collect()
            };
            let name = if is_paired { side.letter() } else { measure.probe.name() };
            chart.series.push(Series {
                spreads: rows.iter().map(|row| scaled(row.measured.sd())).collect(),
                ..Series::new(name.into(), *side, Style::Dots, points(|row| row.measured.mean()))
            });
            if let Some(theory) = measure.theory {
                let points = points(|row| row.theory());
                chart.series.push(Series::theory(&schema.probe(theory), *side, points));
            }
        }
        self.scaled(chart)
    }
}

impl SweepPlan {
    fn notes(&self, rows: &[Row], seed: u64) -> Vec<String> {
        let run = match self.measure.reading {
            Reading::First => "the first reading".into(),
            Reading::Last => format!("{} s", self.duration.seconds()),
        };
        let fewest = rows.iter().map(Row::runs).min().unwrap_or(0);
        let most = rows.iter().map(Row::runs).max().unwrap_or(0);
        let trials = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
        let mut notes =
            vec![format!("Mean and standard deviation of {trials} × {run}, from seed {seed}")];
        if fewest < self.trials {
            notes.push(format!(
                "The sweep was stopped before it had {} seeds for each",
                self.trials
            ));
        }
        let mut count = |of: fn(&Row) -> u32, what: &str| {
            if let count @ 1.. = rows.iter().map(of).sum::<u32>() {
                notes.push(format!("{count} {what}"));
            }
        };
        count(|row| row.cut_short, "games were cut short by the time limit");
        count(|row| row.empty, "runs had nothing to measure, and are left out");
        count(|row| row.faults, "runs faulted, and are left out");
        notes
    }
}

/// From a probe's own unit to that of its axis.
fn factor(schema: &Schema, probe: ProbeId) -> f64 {
    schema.probe(probe).unit.shown_as().0
}

/// With two boards, the first probe's lines tell the boards apart, and the others' tell the probes apart.
fn series_name(run: &Run, board: &Board, probes: &[ProbeId], rank: usize) -> String {
    let probe = board.proper_id(probes[rank]);
    if run.boards().len() == 1 || rank > 0 {
        run.settings().schema().probe(probe).label()
    } else if probes.len() == 1 || board.side == Side::B {
        board.side.letter().into()
    } else {
        format!("A {probe}")
    }
}
