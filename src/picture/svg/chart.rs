//! A chart as an SVG picture.

use super::{MUTED, Svg, TEXT, circle_of, hex, points_of, rect_of};
use crate::picture::chart::{Chart, LegendEntry, Mark, Marker, Paper, Pattern, Pen};
use crate::sim::{Anchor, Rect, Vec2, vec2};

const SIZE: Vec2 = vec2(640.0, 420.0);
const AREA: Rect = Rect::new(68.0, 70.0, 548.0, 296.0);
const LEGEND_START: Vec2 = vec2(20.0, 49.0);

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
            Marker::Circle => circle_of(at, radius),
            Marker::Square => rect_of(Rect::around(at, Vec2::splat(radius / 2f64.sqrt())), 0.0),
        };
        let colour = hex(pen.rgb);
        self.element(format_args!(r#"{outline} fill="{colour}" fill-opacity="{}""#, pen.opacity));
    }

    fn legend_entry(&mut self, entry: &LegendEntry) {
        let along = |distance: f64| LEGEND_START + Vec2::X * distance;
        if let Some(ends) = entry.line {
            self.stroke(ends.map(along), entry.pen);
        }
        if let Some(distance) = entry.marker_at {
            self.marker(along(distance), entry.pen);
        }
        self.text(along(entry.label_at), Anchor::Left, 13.0, MUTED, &entry.label);
    }
}

pub fn chart(chart: &Chart) -> String {
    let mut svg = Svg::new(SIZE, &chart.notes);
    let [x, y] = chart.bounds();
    // A letter is a little over half as wide as it is high.
    let text_width = |text: &str| 7.2 * text.chars().count() as f64;
    let figure = chart.lay_out([x, y], AREA.size(), Paper::Light, text_width);
    let place = |[px, py]: [f64; 2]| {
        AREA.at(vec2((px - x[0]) / (x[1] - x[0]), (y[1] - py) / (y[1] - y[0])))
    };
    let rule = |rgb| Pen { rgb, opacity: 1.0, width: 1.0, pattern: Pattern::Solid, marker: None };

    let bold = format!(r#"fill="{}" font-weight="600""#, hex(TEXT));
    svg.text(vec2(20.0, 24.0), Anchor::Left, 17.0, bold, &chart.title);
    svg.text(LEGEND_START, Anchor::Left, 13.0, MUTED, &chart.y.unit);
    for entry in &figure.legend {
        svg.legend_entry(entry);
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
    svg.text(vec2(AREA.centre().x, SIZE.y - 20.0), Anchor::Centre, 13.0, MUTED, &chart.x.title());

    svg.clipped(AREA, 0.0, |svg| {
        if let Some(cursor) = chart.cursor {
            svg.stroke(y.map(|end| place([cursor, end])), rule([0x59, 0x63, 0x77]));
            svg.text(place([cursor, y[1]]) + vec2(5.0, 8.0), Anchor::Left, 12.0, MUTED, "now");
        }
        for mark in figure.marks {
            match mark {
                Mark::Line { points, pen, .. } => svg.stroke(points.into_iter().map(place), pen),
                Mark::ErrorBar { ends, pen } => svg.stroke(ends.map(place), pen),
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
