//! A chart laid out: what is drawn, with which pen and where. The window and the SVG writer only copy it.

use super::{Axis, Chart, Paper, Pattern, Pen, Style};
use crate::run::trace::Point;
use crate::sim::Vec2;

/// The lowest and the highest place along x, and then along y.
pub type Bounds = [[f64; 2]; 2];

pub struct Figure {
    pub x_ticks: Vec<Tick>,
    pub y_ticks: Vec<Tick>,
    /// From the lowest to the highest.
    pub marks: Vec<Mark>,
    /// One row above the plot.
    pub legend: Vec<LegendEntry>,
    /// That of y. It stands at the start of the legend, over that axis's numbers.
    pub unit: String,
    /// It stands along that axis, where the legend does not name it.
    pub y_title: Option<String>,
}

pub struct Tick {
    pub place: f64,
    pub label: String,
}

/// Its points are places along the axes. `series` is the name to show when it is pointed at.
pub enum Mark {
    Line {
        series: String,
        points: Vec<Point>,
        pen: Pen,
    },
    /// A short straight line, such as an error bar.
    Stroke {
        ends: [Point; 2],
        pen: Pen,
    },
    /// Two opposite corners.
    Area {
        corners: [Point; 2],
        pen: Pen,
    },
    /// Small dark text on a light plate, which reads on any colour.
    Label {
        at: Point,
        text: String,
    },
    /// A light dot in a dark ring.
    Here(Point),
    Markers {
        series: String,
        points: Vec<Point>,
        pen: Pen,
    },
}

/// Its distances are in points from the start of the row.
pub struct LegendEntry {
    pub pen: Pen,
    pub start: f64,
    pub line: Option<[f64; 2]>,
    pub marker_at: Option<f64>,
    pub label_at: f64,
    pub label: String,
}

impl Chart {
    /// Lays out the part in `view`, for a plot of `size` in points. `text_width` measures the legend's words.
    pub fn lay_out(
        &self,
        view: Bounds,
        size: Vec2,
        paper: Paper,
        text_width: impl Fn(&str) -> f64,
    ) -> Figure {
        /// The least room for a number on each axis, in points.
        const TICK_ROOM: Vec2 = Vec2::new(52.0, 26.0);
        let counts = (size / TICK_ROOM).min(Vec2::splat(10.0));
        Figure {
            x_ticks: ticks(&self.x, view[0], counts.x),
            y_ticks: ticks(&self.y, view[1], counts.y),
            marks: self.marks(view, paper),
            legend: match &self.map {
                Some(map) => map.legend(text_width),
                None => self.legend_row(paper, text_width),
            },
            unit: if self.map.is_some() { String::new() } else { self.y.unit.clone() },
            y_title: self.map.as_ref().map(|_| self.y.title()),
        }
    }

    fn marks(&self, view: Bounds, paper: Paper) -> Vec<Mark> {
        let mut marks = self.map.as_ref().map_or_else(Vec::new, |map| map.marks(view));
        marks.extend(self.here.map(Mark::Here));
        for series in self.in_drawing_order() {
            let pen = self.pen(series, paper);
            for corners in series.bars.iter().copied() {
                // Bars with an outline may lie over others.
                let opacity = if series.points.is_empty() { 0.6 } else { 0.25 };
                marks.push(Mark::Area { corners, pen: Pen { opacity, ..pen } });
            }
            if !matches!(series.style, Style::Dots | Style::Measured) {
                for stretch in series.stretches().filter(|stretch| stretch.len() > 1) {
                    let is_solid = pen.pattern == Pattern::Solid;
                    let points = if is_solid { stretch.to_vec() } else { corners(stretch) };
                    marks.push(Mark::Line { series: series.name.clone(), points, pen });
                }
            }
            for ends in series.plottable_error_bars() {
                let pen = Pen { width: 1.2, pattern: Pattern::Solid, ..pen };
                marks.push(Mark::Stroke { ends, pen });
            }
            marks.push(Mark::Markers { series: series.name.clone(), points: series.marked(), pen });
        }
        marks
    }

    fn legend_row(&self, paper: Paper, text_width: impl Fn(&str) -> f64) -> Vec<LegendEntry> {
        const GAP: f64 = 10.0;
        let mut at =
            if self.y.unit.is_empty() { 0.0 } else { text_width(&self.y.unit) + 1.6 * GAP };
        let mut row = Vec::new();
        for (label, series) in self.legend() {
            let pen = self.pen(series, paper);
            let has_line = matches!(series.style, Style::Line | Style::Theory);
            let sample = if has_line { 16.0 } else { 8.0 };
            let label_at = at + sample + 4.0;
            let next = label_at + text_width(&label) + GAP;
            row.push(LegendEntry {
                pen: Pen { width: pen.width.min(3.0), ..pen },
                start: at,
                line: has_line.then_some([at, at + sample]),
                marker_at: (pen.pattern == Pattern::Solid || !has_line)
                    .then_some(at + sample / 2.0),
                label_at,
                label,
            });
            at = next;
        }
        row
    }
}

fn ticks(axis: &Axis, range: [f64; 2], count: f64) -> Vec<Tick> {
    let places = axis.round_places(range, count).into_iter();
    places.map(|place| Tick { place, label: axis.label(place, 5) }).collect()
}

/// Keeps only the two ends of each level run: dashes come out ragged between crowded points.
fn corners(points: &[Point]) -> Vec<Point> {
    let runs = points.chunk_by(|a, b| a[1] == b[1] && a[0] < b[0]);
    runs.flat_map(|run| [run.first(), run[1..].last()]).flatten().copied().collect()
}
