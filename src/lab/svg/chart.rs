//! A chart as an SVG picture.

use super::{MUTED, Svg, TEXT, circle_of, hex, points_of, rect_of};
use crate::lab::chart::{Chart, Marker, Paper, Pattern, Pen, Style, titled};
use crate::sim::{Anchor, Rect, Vec2, vec2};

const SIZE: Vec2 = vec2(640.0, 420.0);
const AREA: Rect = Rect::new(68.0, 70.0, 548.0, 296.0);

impl Svg {
    fn stroke(&mut self, points: impl Iterator<Item = Vec2>, pen: Pen) {
        let dashes = match pen.pattern {
            Pattern::Solid => "none",
            Pattern::Dashed => "5 4",
            Pattern::Dotted => "2 3",
        };
        let Pen { opacity, width, .. } = pen;
        let style = format!(
            r#"fill="none" stroke="{}" stroke-opacity="{opacity}" stroke-width="{width}""#,
            hex(pen.rgb)
        );
        self.element(format_args!(
            r#"polyline {} {style} stroke-dasharray="{dashes}""#,
            points_of(points)
        ));
    }

    fn marker(&mut self, at: Vec2, pen: Pen) {
        let outline = match pen.marker {
            None => return,
            Some(Marker::Circle) => circle_of(at, 4.0),
            Some(Marker::Square) => rect_of(Rect::around(at, Vec2::splat(2.8)), 0.0),
        };
        self.element(format_args!(
            r#"{outline} fill="{}" fill-opacity="{}""#,
            hex(pen.rgb),
            pen.opacity
        ));
    }
}

pub fn chart(chart: &Chart) -> String {
    let mut svg = Svg::new(SIZE, &chart.notes);
    let [x, y] = chart.bounds();
    let place = |[px, py]: [f64; 2]| {
        AREA.at(vec2((px - x[0]) / (x[1] - x[0]), (y[1] - py) / (y[1] - y[0])))
    };
    let rule = |rgb| Pen { rgb, opacity: 1.0, width: 1.0, pattern: Pattern::Solid, marker: None };

    let bold = format!(r#"fill="{}" font-weight="600""#, hex(TEXT));
    svg.text(vec2(20.0, 24.0), Anchor::Left, 17.0, bold, &chart.heading());
    let mut at = vec2(20.0, 49.0);
    for (name, series) in chart.legend() {
        let pen = chart.pen(series, Paper::Light);
        if series.style != Style::Dots {
            svg.stroke([at, at + Vec2::X * 22.0].into_iter(), pen);
        }
        svg.marker(at + Vec2::X * 11.0, pen);
        svg.text(at + Vec2::X * 27.0, Anchor::Left, 13.0, MUTED, &name);
        at.x += 42.0 + 7.0 * name.chars().count() as f64;
    }

    for value in chart.y.marks(y, 8.0).0 {
        svg.stroke(x.map(|end| place([end, value])).into_iter(), rule([0xdf, 0xe3, 0xec]));
        svg.text(
            place([x[0], value]) - Vec2::X * 8.0,
            Anchor::Right,
            12.0,
            MUTED,
            &chart.y.label(value, 5),
        );
    }
    for value in chart.x.marks(x, 9.0).0 {
        svg.text(
            place([value, y[0]]) + Vec2::Y * 12.0,
            Anchor::Centre,
            12.0,
            MUTED,
            &chart.x.label(value, 5),
        );
    }
    svg.text(
        vec2(AREA.centre().x, SIZE.y - 20.0),
        Anchor::Centre,
        13.0,
        MUTED,
        &titled(&chart.x.name, chart.x.unit),
    );

    svg.clipped(AREA, 0.0, |svg| {
        if let Some(cursor) = chart.cursor {
            svg.stroke(y.map(|end| place([cursor, end])).into_iter(), rule([0x59, 0x63, 0x77]));
            svg.text(place([cursor, y[1]]) + vec2(5.0, 8.0), Anchor::Left, 12.0, MUTED, "now");
        }
        for series in chart.in_drawing_order() {
            let pen = chart.pen(series, Paper::Light);
            for stretch in series.stretches().filter(|_| series.style != Style::Dots) {
                svg.stroke(stretch.iter().copied().map(place), pen);
            }
            series
                .error_bars()
                .for_each(|bar| svg.stroke(bar.into_iter().map(place), Pen { width: 1.2, ..pen }));
            series.marked().into_iter().for_each(|point| svg.marker(place(point), pen));
        }
    });
    svg.finish()
}
