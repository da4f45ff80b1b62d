//! A notebook's rows as dots, and as text.

use super::{Notebook, Source};
use crate::measure::fit::Data;
use crate::picture::chart::{Axis, Chart, Series, Style};
use crate::run::Side;
use crate::script::Units;
use crate::sim::{Unit, number::rounded};

pub(super) const DOTS_MAX: usize = 900;

/// The rows that have both values. Of many, each short stretch gives its first, its highest and its lowest.
pub(super) fn rows_to_dot(xs: &[f64], ys: &[f64]) -> Vec<usize> {
    let rows: Vec<usize> =
        (0..xs.len()).filter(|row| !xs[*row].is_nan() && !ys[*row].is_nan()).collect();
    if rows.len() <= DOTS_MAX {
        return rows;
    }
    let by_height = |a: &&usize, b: &&usize| ys[**a].total_cmp(&ys[**b]);
    let stretches = rows.chunks(rows.len().div_ceil(DOTS_MAX / 3));
    stretches
        .flat_map(|rows| {
            [rows.first(), rows.iter().max_by(by_height), rows.iter().min_by(by_height)]
        })
        .flatten()
        .copied()
        .collect()
}

pub(super) fn dots_of(
    name: &str,
    rows: &[usize],
    [x, y]: [&Data; 2],
    errors: Option<&[f64]>,
) -> Series {
    let point = |row: usize, shift: f64| [x.values[row], y.values[row] + shift];
    let bar =
        |row: &usize| errors.map(|errors| [-1.0, 1.0].map(|way| point(*row, way * errors[*row])));
    Series {
        error_bars: rows.iter().filter_map(bar).collect(),
        ..Series::new(
            name.into(),
            Side::A,
            Style::Dots,
            rows.iter().map(|row| point(*row, 0.0)).collect(),
        )
    }
}

/// From the unit of a column to that of an axis.
fn factor(from: &Axis, to: &Axis) -> Option<f64> {
    let is_a_share = to.unit == "%" && from.unit == Unit::Share.symbol();
    if is_a_share { Some(100.0) } else { Units::factor(&from.unit, &to.unit) }
}

impl Chart {
    /// Draws the dots of a notebook's chart over it, in its own units. Within a `window` of time, only those in it.
    pub fn add_measured(&mut self, notebook: &Self, window: bool) {
        let Some(dots) = notebook.series.iter().find(|series| series.style == Style::Dots) else {
            return;
        };
        let (Some(along), Some(up)) = (factor(&notebook.x, &self.x), factor(&notebook.y, &self.y))
        else {
            self.caption = format!(
                "Your data is in {} against {}, which does not fit this plot",
                notebook.y.unit, notebook.x.unit
            );
            return;
        };
        let [shown, _] = self.bounds();
        let placed = |[x, y]: [f64; 2]| [self.x.place(x * along), self.y.place(y * up)];
        let is_shown =
            |[x, _]: &[f64; 2]| !(window && self.x.is_time) || (shown[0]..=shown[1]).contains(x);
        let points = dots.points.iter().copied().map(placed).filter(is_shown).collect();
        let error_bars = dots
            .error_bars
            .iter()
            .map(|ends| ends.map(placed))
            .filter(|ends| is_shown(&ends[0]))
            .collect();
        self.series.push(Series {
            error_bars,
            ..Series::new("my data".into(), Side::A, Style::Measured, points)
        });
    }
}

impl Notebook {
    /// With no more digits than mean something. A typed number keeps those that it was given.
    pub fn cell_in_words(&self, row: usize, column: usize) -> String {
        let Some(value) = self.cell(row, column) else { return String::new() };
        let error = self
            .view
            .errors
            .filter(|_| column == self.view.axes[1])
            .and_then(|errors| self.cell(row, errors));
        let magnitude = |value: f64| libm::log10(value.abs()).floor();
        let digits = match (&self.columns[column].source, error.filter(|error| *error > 0.0)) {
            (Source::Typed | Source::Time | Source::Constant(..), _) => 8.0,
            (_, Some(error)) => (magnitude(value) - magnitude(error) + 2.0).clamp(1.0, 8.0),
            (_, None) => 5.0,
        };
        rounded(value, digits as usize)
    }

    /// Its first rows in lined-up columns, for a glance.
    pub fn in_plain_text(&self) -> String {
        const ROWS_MAX: usize = 500;
        let mut lines = vec![
            self.columns.iter().map(|column| format!("{:13} ", column.name)).collect::<String>(),
        ];
        for row in 0..self.row_count().min(ROWS_MAX) {
            lines.push(
                (0..self.columns.len())
                    .map(|column| format!("{:14}", self.cell_in_words(row, column)))
                    .collect(),
            );
        }
        lines.extend((self.row_count() > ROWS_MAX).then(|| "…".into()));
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }
}
