//! Boards and charts as SVG pictures.

mod chart;

pub use chart::chart;

use super::markup::escaped;
use crate::run::{Board, Side};
use crate::sim::{
    Anchor, Ink, Overlays, Paint, Rect, Scene, Stroke, Vec2,
    number::rounded,
    scene::{Shape, TextSize},
    vec2,
};
use std::{
    borrow::Cow,
    fmt::{Display, Write},
};

const BOARD_HEIGHT: f64 = 400.0;
const MARGIN: f64 = 16.0;
const HEADING: f64 = 32.0;
const TEXT: [u8; 3] = [0x1a, 0x22, 0x33];

const MUTED: &str = r##"fill="#596377""##;

/// What is written above a board.
#[derive(Clone, Debug)]
pub struct Heading {
    pub label: String,
    /// What the reading is of, to be shown if there is room.
    pub measure: String,
    pub reading: String,
}

/// An SVG document on white, in screen points.
struct Svg(String);

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A letter is at most about so wide, as a share of its size.
const LETTER_WIDTH: f64 = 0.58;

/// The lines into which `text` must be broken to fit a `width`.
fn wrapped(text: &str, size: f64, width: f64) -> Vec<Cow<'_, str>> {
    textwrap::wrap(text, (width / (LETTER_WIDTH * size)) as usize)
}

fn rect_of(rect: Rect, radius: f64) -> String {
    let (Vec2 { x, y }, size) = (rect.min, rect.size().max(Vec2::ZERO));
    format!(
        r#"rect x="{x:.2}" y="{y:.2}" width="{:.2}" height="{:.2}" rx="{radius:.2}""#,
        size.x, size.y
    )
}

fn circle_of(Vec2 { x, y }: Vec2, radius: f64) -> String {
    format!(r#"circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}""#)
}

fn points_of(points: impl Iterator<Item = Vec2>) -> String {
    let points: Vec<String> = points.map(|Vec2 { x, y }| format!("{x:.2},{y:.2}")).collect();
    format!(r#"points="{}""#, points.join(" "))
}

impl Svg {
    /// `notes` go under a picture of that `size`.
    fn new(size: Vec2, notes: &[String]) -> Self {
        const LINE: f64 = 18.0;
        let notes: Vec<_> =
            notes.iter().flat_map(|note| wrapped(note, 12.0, size.x - 2.0 * MARGIN)).collect();
        let Vec2 { x, y } = (size + Vec2::Y * (LINE * notes.len() as f64 + 6.0)).ceil();
        let mut svg = Self(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" viewBox=\"0 0 {x} {y}\" \
             font-family=\"Inter, sans-serif\" stroke-linejoin=\"round\">\n<rect width=\"{x}\" height=\"{y}\" fill=\"#fff\"/>\n"
        ));
        for (line, note) in notes.iter().enumerate() {
            svg.text(
                vec2(MARGIN, size.y + LINE * (line as f64 + 0.2)),
                Anchor::Left,
                12.0,
                MUTED,
                note,
            );
        }
        svg
    }

    fn element(&mut self, element: impl Display) {
        let _ = writeln!(self.0, "<{element}/>");
    }

    /// Whatever `text` holds, it stays text.
    fn text(&mut self, at: Vec2, anchor: Anchor, size: f32, style: impl Display, text: &str) {
        let anchor = match anchor {
            Anchor::Left => "start",
            Anchor::Centre => "middle",
            Anchor::Right => "end",
        };
        let text = escaped(text);
        let (x, y) = (at.x, at.y + f64::from(size) * 0.36);
        let _ = writeln!(
            self.0,
            r#"<text x="{x:.2}" y="{y:.2}" font-size="{size}" text-anchor="{anchor}" {style}>{text}</text>"#
        );
    }

    fn clipped(&mut self, rect: Rect, radius: f64, draw: impl FnOnce(&mut Self)) {
        // Several pictures may stand in one page, so a name must mean one outline wherever it is.
        let id = format!(
            "{:.0}-{:.0}-{:.0}-{:.0}-{radius:.0}",
            rect.min.x, rect.min.y, rect.max.x, rect.max.y
        );
        let _ = writeln!(
            self.0,
            r#"<clipPath id="c{id}"><{}/></clipPath><g clip-path="url(#c{id})">"#,
            rect_of(rect, radius)
        );
        draw(self);
        self.0 += "</g>\n";
    }

    fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    fn scene(&mut self, scene: &Scene, corner: Vec2, side: Side) {
        let place = |point: Vec2| corner + (point - scene.view.min) * scene.scale;
        let place_rect = |rect: &Rect, radius: f64| {
            rect_of(Rect { min: place(rect.min), max: place(rect.max) }, radius * scene.scale)
        };
        let colour = |what: &str, paint: Paint| {
            let [red, green, blue, alpha] = paint.rgba(side.bright());
            format!(
                r#"{what}="{}" {what}-opacity="{:.3}""#,
                hex([red, green, blue]),
                f32::from(alpha) / 255.0
            )
        };
        let filled = |paint: &Paint| colour("fill", *paint);
        let stroked = |stroke: &Stroke| {
            let dashes = if stroke.dashed {
                format!(r#" stroke-dasharray="{}""#, Stroke::DASH)
            } else {
                String::new()
            };
            format!(
                r#"fill="none" {} stroke-width="{}"{dashes}"#,
                colour("stroke", stroke.paint),
                stroke.width
            )
        };

        self.element(format!("{} {}", place_rect(&scene.view, 0.0), filled(&Ink::Backdrop.into())));
        for shape in scene.shapes() {
            let (outline, style) = match shape {
                Shape::Rect { rect, radius, fill } => (place_rect(rect, *radius), filled(fill)),
                Shape::Frame { rect, radius, stroke } => {
                    (place_rect(rect, *radius), stroked(stroke))
                }
                Shape::Disc { centre, radius, fill } => {
                    (circle_of(place(*centre), radius * scene.scale), filled(fill))
                }
                Shape::Ring { centre, radius, stroke } => {
                    (circle_of(place(*centre), radius * scene.scale), stroked(stroke))
                }
                Shape::Line { points, stroke } => (
                    format!("polyline {}", points_of(points.iter().copied().map(place))),
                    stroked(stroke),
                ),
                Shape::Polygon { points, fill } => (
                    format!("polygon {}", points_of(points.iter().copied().map(place))),
                    filled(fill),
                ),
                Shape::Text { at, anchor, text, size, fill } => {
                    let weight = if *size == TextSize::Banner { 600 } else { 400 };
                    self.text(
                        place(*at),
                        *anchor,
                        size.points(),
                        format!(r#"{} font-weight="{weight}""#, filled(fill)),
                        text,
                    );
                    continue;
                }
            };
            self.element(format_args!("{outline} {style}"));
        }
    }
}

/// The boards side by side, each under its heading. `scene` draws one for a width in points.
pub fn boards<'a>(
    boards: &[Board],
    overlays: &Overlays,
    notes: &[String],
    heading: impl Fn(&Board) -> Heading,
    scene: impl Fn(&Board, f64) -> Scene<'a>,
) -> String {
    let view = boards[0].game.view(overlays).size();
    let size = view * BOARD_HEIGHT / view.y;
    let mut svg = Svg::new(
        vec2((size.x + MARGIN) * boards.len() as f64 + MARGIN, size.y + HEADING + 2.0 * MARGIN),
        notes,
    );
    for (index, board) in boards.iter().enumerate() {
        let rect =
            Rect::new(MARGIN + (size.x + MARGIN) * index as f64, MARGIN + HEADING, size.x, size.y);
        let Heading { label, measure, reading } = heading(board);
        let reading = format!("{measure} {reading}").trim().to_owned();
        let colour = hex(board.side.deep());
        let line = rect.min - Vec2::Y * (HEADING / 2.0 + 3.0);
        let bold = |colour: &str| format!(r#"fill="{colour}" font-weight="600""#);
        svg.element(format!(
            r#"{} fill="{colour}""#,
            rect_of(Rect::new(line.x, line.y - 10.0, 24.0, 20.0), 5.0)
        ));
        svg.text(line + Vec2::X * 12.0, Anchor::Centre, 13.0, bold("#fff"), board.side.letter());
        // A letter is about half as wide as it is high.
        let room = ((size.x - 44.0) / 8.0) as usize;
        let fitting = room.saturating_sub(reading.chars().count());
        let label = match label.chars().count() > fitting {
            true => label.chars().take(fitting.saturating_sub(1)).chain(['…']).collect(),
            false => label,
        };
        svg.text(
            line + Vec2::X * 32.0,
            Anchor::Left,
            15.0,
            format!(r#"fill="{}""#, hex(TEXT)),
            &label,
        );
        svg.text(line + Vec2::X * size.x, Anchor::Right, 15.0, bold(&colour), &reading);
        let mut scene = scene(board, size.x);
        if board.game.is_over() && !board.settings.game().is_a_world() {
            let words = format!("Game over at {} s", rounded(board.time().seconds(), 4));
            scene.label(scene.view.centre(), Anchor::Centre, words, Ink::White);
        }
        svg.clipped(rect, 8.0, |svg| svg.scene(&scene, rect.min, board.side));
    }
    svg.finish()
}

/// The size of one of our own pictures.
pub fn size_of(svg: &str) -> Vec2 {
    let side = |name: &str| svg.split_once(name)?.1.split('"').next()?.parse().ok();
    vec2(side(" width=\"").unwrap_or(1.0), side(" height=\"").unwrap_or(1.0))
}

/// Our own pictures side by side, each shrunk if need be to a place of its `size`.
pub fn in_a_row(pictures: &[(String, Vec2)]) -> String {
    let width = pictures.iter().map(|(_, size)| size.x).sum();
    let height = pictures.iter().map(|(_, size)| size.y).fold(0.0, f64::max);
    let mut svg = Svg::new(vec2(width, height), &[]);
    let mut left = 0.0;
    for (picture, size) in pictures {
        let scale = (*size / size_of(picture)).min_element().min(1.0);
        let top = (height - size.y) / 2.0;
        let _ = writeln!(
            svg.0,
            r#"<g transform="translate({left} {top:.0}) scale({scale})">{picture}</g>"#
        );
        left += size.x;
    }
    svg.finish()
}
