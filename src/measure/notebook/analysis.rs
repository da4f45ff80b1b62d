//! What is worked out from a notebook: its fit, and its two plots.

use super::{
    Notebook,
    column::named,
    showing::{DOTS_MAX, dots_of, rows_to_dot},
};
use crate::measure::fit::{Data, Fit, FitJob, Found, Model};
use crate::measure::table::TableCell;
use crate::parse::Refusal;
use crate::picture::chart::{Axis, Chart, Series, Style};
use crate::run::{Job, Side, trace::Point};
use crate::sim::number::titled;
use std::sync::Arc;

/// A fitted curve is drawn through so many points.
const CURVE_POINTS: u32 = 600;

pub struct Analysis {
    notebook: Notebook,
    /// There is none if no fit is asked for.
    fitting: Option<Result<(Arc<Model>, FitJob), Refusal>>,
    /// The rows with their curve, and then what the curve leaves over.
    pub charts: [Chart; 2],
}

impl Analysis {
    pub fn new(notebook: &Notebook) -> Self {
        let view = &notebook.view;
        let fitting = view.fit.as_ref().map(|shape| {
            let mut model = Model::new(shape, &notebook.data(), view.axes, view.errors)?;
            model.start_from(&view.starts)?;
            let model = Arc::new(model);
            Ok((model.clone(), FitJob::new(model)))
        });
        let mut analysis = Self { notebook: notebook.clone(), fitting, charts: Default::default() };
        analysis.draw();
        analysis
    }

    /// Starts again, unless all that has changed leaves the fit as it is. Says whether it has.
    pub fn follow(&mut self, notebook: &Notebook) -> bool {
        let fitted = |notebook: &Notebook| {
            let view = &notebook.view;
            (
                notebook.columns.clone(),
                notebook.cells.clone(),
                view.axes,
                view.errors,
                view.fit.clone(),
                view.starts.clone(),
            )
        };
        let starts_again = fitted(notebook) != fitted(&self.notebook);
        if starts_again {
            *self = Self::new(notebook);
        } else if *notebook != self.notebook {
            self.notebook = notebook.clone();
            self.draw();
        }
        starts_again
    }

    pub fn model(&self) -> Option<&Model> {
        self.fitting.as_ref()?.as_ref().ok().map(|(model, _)| &**model)
    }

    /// `None` if none is asked for, or it is still being worked out.
    pub fn fit(&self) -> Option<Result<&Fit, &Refusal>> {
        match self.fitting.as_ref()? {
            Ok((_, job)) => job.outcome.as_ref().map(Result::as_ref),
            Err(refusal) => Some(Err(refusal)),
        }
    }

    fn found(&self) -> Option<(&Model, &Fit)> {
        self.model().zip(self.fit()?.ok())
    }

    /// The equation that is fitted, in the columns' names.
    pub fn equation(&self) -> Option<String> {
        let [x, y] = self
            .notebook
            .view
            .axes
            .map(|axis| self.notebook.columns.get(axis).map_or("", |column| &column.name));
        Some(self.notebook.view.fit.as_ref()?.equation(x, y))
    }

    /// What the result's formula gives, if there is one and a fit.
    pub fn result(&self) -> Option<Result<Found, Refusal>> {
        let (_, fit) = self.found().filter(|_| !self.notebook.result.is_empty())?;
        let result = named(&self.notebook.result);
        let found = fit.derived(result.name, result.formula);
        Some(
            found
                .map(|found| Found { unit: result.unit.map_or(found.unit, String::from), ..found }),
        )
    }

    /// The columns along x and along y. A typed model decides them.
    fn plotted(&self) -> Option<[Data; 2]> {
        let data = self.notebook.data();
        let [x, y] = self.notebook.view.axes.map(|axis| data.get(axis).cloned());
        Some(match self.model() {
            Some(model) if model.variables.len() == 1 => {
                [model.variables[0].clone(), model.y.clone()]
            }
            Some(model) => [x?, model.y.clone()],
            None => [x?, y?],
        })
    }

    fn draw(&mut self) {
        let Some([x, y]) = self.plotted() else { return };
        let axis = |data: &Data| Axis {
            name: data.name.clone(),
            unit: data.unit.clone(),
            ..Axis::default()
        };
        let data = self.notebook.data();
        let errors = self.notebook.view.errors.and_then(|place| data[place].as_errors_of(&y).ok());
        let errors = errors.as_deref();
        let dotted = rows_to_dot(&x.values, &y.values);
        let dots = dots_of(&y.name, &dotted, [&x, &y], errors);
        let is_thinned = x.values.len() > DOTS_MAX;
        let mut rows = Chart {
            title: format!("{} against {}", y.name, x.name),
            caption: if is_thinned {
                "Some of the rows, with the highest and lowest among them"
            } else {
                "One dot for each row"
            }
            .into(),
            x: axis(&x),
            y: axis(&y),
            ..Chart::default()
        };
        let mut residuals = Chart {
            title: "Residuals".into(),
            caption: "Fit a curve to see what it leaves over".into(),
            ..rows.clone()
        };

        if let Some((model, fit)) = self.found() {
            let values = fit.values();
            let xs = || model.rows.iter().map(|row| x.values[*row]);
            let ends = [xs().fold(f64::INFINITY, f64::min), xs().fold(f64::NEG_INFINITY, f64::max)];
            let curve =
                |points: Vec<Point>| Series::new("fit".into(), Side::A, Style::Theory, points);
            let along = |index: u32| {
                ends[0] + (ends[1] - ends[0]) * f64::from(index) / f64::from(CURVE_POINTS)
            };
            // With several variables, there is no one curve against x.
            if model.variables.len() == 1 {
                rows.series.push(curve(
                    (0..=CURVE_POINTS)
                        .map(along)
                        .map(|x| [x, model.at([x].into_iter(), &values)])
                        .collect(),
                ));
            }
            rows.notes.extend(self.equation());
            rows.notes
                .push(fit.parameters.iter().map(Found::to_string).collect::<Vec<_>>().join(", "));

            // Of a long table, only the rows that have a dot are worked out.
            let mut left =
                Series { name: "row − fit".into(), error_bars: Vec::new(), ..dots.clone() };
            for (point, row) in left.points.iter_mut().zip(dotted) {
                point[1] -= model.at_row(row, &values);
                left.error_bars.extend(
                    errors.map(|errors| {
                        [-1.0, 1.0].map(|way| [point[0], point[1] + way * errors[row]])
                    }),
                );
            }
            residuals.series = vec![curve(ends.map(|x| [x, 0.0]).into()), left];
            residuals.caption = "A pattern here means a wrong curve".into();
        }
        rows.series.push(dots);
        for (rank, other) in (1..).zip(self.notebook.view.also.iter().map(|place| &data[*place])) {
            let name = if other.unit == y.unit {
                other.name.clone()
            } else {
                titled(&other.name, &other.unit)
            };
            rows.series.push(Series {
                rank,
                ..dots_of(&name, &rows_to_dot(&x.values, &other.values), [&x, other], None)
            });
        }
        self.charts = [rows, residuals];
    }

    /// The headings and the rows, with the residuals if there is a fit.
    pub fn table(&self) -> impl Iterator<Item = Vec<TableCell>> {
        let found = self.found().map(|(model, fit)| (model, fit.values()));
        let mut headings: Vec<String> =
            self.notebook.columns.iter().map(|column| column.heading()).collect();
        headings.extend(found.as_ref().map(|(model, _)| titled("residual", &model.y.unit)));
        let lines = self.notebook.rows().enumerate().map(move |(row, cells)| {
            let residual = |(model, values): &(&Model, Vec<f64>)| {
                Some(model.y.values[row] - model.at_row(row, values)).filter(|left| !left.is_nan())
            };
            cells.into_iter().chain(found.as_ref().map(residual)).map(TableCell::Number).collect()
        });
        std::iter::once(headings.into_iter().map(TableCell::Text).collect()).chain(lines)
    }
}

impl Job for Analysis {
    fn work(&mut self, has_time: &dyn Fn() -> bool) {
        let Some(Ok((_, job))) = self
            .fitting
            .as_mut()
            .filter(|fitting| fitting.as_ref().is_ok_and(|(_, job)| !job.is_done()))
        else {
            return;
        };
        job.work(has_time);
        if job.is_done() {
            self.draw();
        }
    }

    fn is_done(&self) -> bool {
        self.fitting.is_none() || self.fit().is_some()
    }
}
