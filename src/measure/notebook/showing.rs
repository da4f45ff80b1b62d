//! A notebook's fit, its plots and its table.

use super::{Estimate, Fit, Notebook, column::named};
use crate::measure::table::TableCell;
use crate::parse::Refusal;
use crate::picture::chart::{Axis, Chart, Series, Style};
use crate::run::{Side, trace::Point};
use crate::script::Formula;
use crate::sim::number::{rounded, titled};

impl Notebook {
    fn point(&self, row: &[Option<f64>]) -> Option<Point> {
        Some([(*row.get(self.axes[0])?)?, (*row.get(self.axes[1])?)?])
    }

    fn points(&self) -> Vec<Point> {
        self.rows.iter().filter_map(|row| self.point(row)).collect()
    }

    /// `None` if none is asked for.
    pub fn fit(&self) -> Option<Result<Fit, Refusal>> {
        self.has_fit.then(|| Fit::new(&self.points()))
    }

    /// The name and the value of the result's formula.
    pub fn result(&self, fit: &Fit) -> Option<(&str, Estimate)> {
        let (name, text) = named(&self.result);
        let formula = Formula::new(text, &["slope", "intercept"]).ok()?;
        Some((
            name,
            fit.derived(|slope, intercept| formula.value(&[Some(slope), Some(intercept)]))?,
        ))
    }

    /// The points with their line, and then what the line leaves over.
    pub fn charts(&self) -> [Chart; 2] {
        let [x, y] = self.axes.map(|axis| match self.columns.get(axis) {
            Some(column) => {
                Axis { name: column.name.clone(), unit: column.unit.clone(), ..Axis::default() }
            }
            None => Axis::default(),
        });
        let dots = |name: &str, points| Series::new(name.into(), Side::A, Style::Dots, points);
        let (points, title) = (self.points(), format!("{} against {}", y.name, x.name));
        let mut data =
            Chart { title, caption: "One dot for each row".into(), x, y, ..Chart::default() };
        let mut residuals = Chart {
            title: "Residuals".into(),
            caption: "Fit a line to see what it leaves over".into(),
            ..data.clone()
        };

        if let Some(Ok(fit)) = self.fit() {
            let ends = [f64::min, f64::max]
                .map(|pick| points.iter().map(|point| point[0]).reduce(pick).unwrap_or_default());
            let line = |y: &dyn Fn(f64) -> f64| {
                Series::new("fit".into(), Side::A, Style::Theory, ends.map(|x| [x, y(x)]).into())
            };
            data.series.push(line(&|x| fit.at(x)));
            data.notes.push(format!("slope {}, intercept {}", fit.slope, fit.intercept));
            residuals.series = vec![
                line(&|_| 0.0),
                dots("row − line", points.iter().map(|[x, y]| [*x, y - fit.at(*x)]).collect()),
            ];
            residuals.caption = "A pattern here means that a line is the wrong shape".into();
        }
        data.series.push(dots("rows", points));
        [data, residuals]
    }

    /// In lined-up columns, for a glance.
    pub fn in_plain_text(&self) -> String {
        let cell = |value: &Option<f64>| {
            format!("{:14}", value.map(|value| rounded(value, 6)).unwrap_or_default())
        };
        let mut lines = vec![
            self.columns.iter().map(|column| format!("{:13} ", column.name)).collect::<String>(),
        ];
        lines.extend(self.rows.iter().map(|row| row.iter().map(cell).collect::<String>()));
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    /// A heading and the rows, with the residuals if there is a fit.
    pub fn table(&self) -> Vec<Vec<TableCell>> {
        let fit = self.fit().and_then(Result::ok);
        let headings = self.columns.iter().map(|column| titled(&column.text, &column.unit));
        let headings = headings
            .chain(fit.as_ref().map(|_| titled("residual", &self.columns[self.axes[1]].unit)));
        let line = |row: &Vec<Option<f64>>| {
            let residual = fit.as_ref().map(|fit| self.point(row).map(|[x, y]| y - fit.at(x)));
            row.iter().copied().chain(residual).map(TableCell::Number).collect()
        };
        [headings.map(TableCell::Text).collect()]
            .into_iter()
            .chain(self.rows.iter().map(line))
            .collect()
    }
}
