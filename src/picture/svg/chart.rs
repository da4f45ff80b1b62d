//! A chart as an SVG picture.

use super::{MUTED, Svg, TEXT, circle_of, hex, points_of, rect_of, wrapped};
use crate::picture::chart::{Bounds, Chart, LegendEntry, Mark, Marker, Paper, Pattern, Pen};
use crate::sim::{Anchor, Rect, Vec2, vec2};

const SIZE: Vec2 = vec2(640.0, 420.0);
const AREA: Rect = Rect::new(68.0, 70.0, 548.0, 296.0);
const LEGEND_START: Vec2 = vec2(20.0, 49.0);
/// The room for the title and the legend, and the height of each further line of them.
const TEXT_WIDTH: f64 = 600.0;
const LINE: f64 = 21.0;

impl Svg {
    fn stroke(&mut self, points: impl IntoIterator<Item = Vec2>, pen: Pen) {
        let Pen { opacity, width, .. } = pen;
        let colour = hex(pen.rgb);
        let dash = pen.pattern.dash().map_or("none".into(), |dash| dash.to_string());
        self.element(format_args!(
            r#"polyline {} fill="none" stroke="{colour}" stroke-opacity="{opacity}" stroke-width="{width}" stroke-dasharray="{dash}""#,
            points_of(points.into_iter())
        ));
    }

    fn marker(&mut self, at: Vec2, pen: Pen) {
        let Some(marker) = pen.marker else { return };
        let radius = f64::from(marker.radius());
        let outline = match marker {
            Marker::Circle | Marker::Speck => circle_of(at, radius),
            Marker::Square => rect_of(Rect::around(at, Vec2::splat(radius / 2f64.sqrt())), 0.0),
        };
        let colour = hex(pen.rgb);
        self.element(format_args!(r#"{outline} fill="{colour}" fill-opacity="{}""#, pen.opacity));
    }

    fn area(&mut self, rect: Rect, Pen { rgb, opacity, .. }: Pen) {
        // Smoothed edges would leave seams between a map's cells.
        self.element(format_args!(
            r#"{} fill="{}" fill-opacity="{opacity}" shape-rendering="crispEdges""#,
            rect_of(rect, 0.0),
            hex(rgb)
        ));
    }

    fn legend_entry(&mut self, entry: &LegendEntry, start: Vec2) {
        let along = |distance: f64| start + Vec2::X * distance;
        if let Some(ends) = entry.line {
            self.stroke(ends.map(along), entry.pen);
        }
        if let Some(distance) = entry.marker_at {
            self.marker(along(distance), entry.pen);
        }
        if !entry.label.is_empty() {
            self.text(along(entry.label_at), Anchor::Left, 13.0, MUTED, &entry.label);
        }
    }
}

/// Breaks the legend's one row into lines. Each entry gets the start from which its distances count.
fn legend_starts(legend: &[LegendEntry], text_width: impl Fn(&str) -> f64) -> Vec<Vec2> {
    let mut start = Vec2::ZERO;
    let mut starts = Vec::new();
    for entry in legend {
        if start.x + entry.label_at + text_width(&entry.label) > TEXT_WIDTH {
            start = vec2(-entry.start, start.y + LINE);
        }
        starts.push(start);
    }
    starts
}

/// All of a chart, or the part to which it is `zoomed`.
pub fn chart(chart: &Chart, zoomed: Option<Bounds>) -> String {
    let [x, y] = zoomed.unwrap_or_else(|| chart.bounds());
    // A letter is a little over half as wide as it is high.
    let text_width = |text: &str| 7.2 * textwrap::core::display_width(text) as f64;
    let figure = chart.lay_out([x, y], AREA.size(), Paper::Light, text_width);

    let title = wrapped(&chart.title, 17.0, TEXT_WIDTH);
    let below_title = Vec2::Y * LINE * (title.len() - 1) as f64;
    let legend_starts = legend_starts(&figure.legend, text_width);
    let below_legend = below_title + Vec2::Y * legend_starts.last().map_or(0.0, |start| start.y);
    let widest = figure.y_ticks.iter().map(|tick| text_width(&tick.label)).fold(0.0, f64::max);
    let left = AREA.min.x.max(widest + if figure.y_title.is_some() { 48.0 } else { 32.0 });
    let area = Rect { min: AREA.min.with_x(left) + below_legend, max: AREA.max + below_legend };
    let size = SIZE + below_legend;

    let mut svg = Svg::new(size, &chart.notes);
    let place = |[px, py]: [f64; 2]| {
        area.at(vec2((px - x[0]) / (x[1] - x[0]), (y[1] - py) / (y[1] - y[0])))
    };
    let rule = |rgb| Pen { rgb, opacity: 1.0, width: 1.0, pattern: Pattern::Solid, marker: None };

    let bold = format!(r#"fill="{}" font-weight="600""#, hex(TEXT));
    for (index, line) in title.iter().enumerate() {
        svg.text(vec2(20.0, 24.0 + LINE * index as f64), Anchor::Left, 17.0, &bold, line);
    }
    svg.text(LEGEND_START + below_title, Anchor::Left, 13.0, MUTED, &figure.unit);
    if let Some(title) = &figure.y_title {
        let at = vec2(22.0, area.centre().y);
        let turned = format!(r#"{MUTED} transform="rotate(-90 {} {})""#, at.x, at.y);
        svg.text(at, Anchor::Centre, 13.0, turned, title);
    }
    for (entry, start) in figure.legend.iter().zip(legend_starts) {
        svg.legend_entry(entry, LEGEND_START + below_title + start);
    }
    for tick in &figure.y_ticks {
        svg.stroke(x.map(|end| place([end, tick.place])), rule([0xdf, 0xe3, 0xec]));
        svg.text(
            place([x[0], tick.place]) - Vec2::X * 8.0,
            Anchor::Right,
            12.0,
            MUTED,
            &tick.label,
        );
    }
    for tick in &figure.x_ticks {
        svg.text(
            place([tick.place, y[0]]) + Vec2::Y * 12.0,
            Anchor::Centre,
            12.0,
            MUTED,
            &tick.label,
        );
    }
    svg.text(vec2(area.centre().x, size.y - 20.0), Anchor::Centre, 13.0, MUTED, &chart.x.title());

    svg.clipped(area, 0.0, |svg| {
        if let Some(cursor) = chart.cursor {
            svg.stroke(y.map(|end| place([cursor, end])), rule([0x59, 0x63, 0x77]));
            svg.text(place([cursor, y[1]]) + vec2(5.0, 8.0), Anchor::Left, 12.0, MUTED, "now");
        }
        for mark in figure.marks {
            match mark {
                Mark::Line { points, pen, .. } => svg.stroke(points.into_iter().map(place), pen),
                Mark::Stroke { ends, pen } => svg.stroke(ends.map(place), pen),
                Mark::Area { corners: [a, b], pen } => {
                    svg.area(Rect::spanning(place(a), place(b)), pen)
                }
                Mark::Label { at, text } => {
                    let plate = Rect::around(place(at), vec2(text_width(&text) / 2.0 + 2.0, 8.0));
                    svg.element(format_args!(
                        r#"{} fill="white" fill-opacity="0.85""#,
                        rect_of(plate, 3.0)
                    ));
                    svg.text(
                        place(at),
                        Anchor::Centre,
                        11.0,
                        format_args!(r#"fill="{}""#, hex(TEXT)),
                        &text,
                    );
                }
                Mark::Here(at) => {
                    let ring = circle_of(place(at), 6.0);
                    svg.element(format_args!(
                        r#"{ring} fill="white" stroke="{}" stroke-width="2.5""#,
                        hex(TEXT)
                    ));
                }
                Mark::Markers { points, pen, .. } => {
                    for point in points {
                        svg.marker(place(point), pen);
                    }
                }
            }
        }
    });
    svg.finish()
}
