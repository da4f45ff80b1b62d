//! A picture of a game as a list of shapes in world units. The window and the SVG writer both draw it.

use super::{Ink, Paint, Rect, Stroke, Vec2, vec2};
use std::collections::BTreeSet;

/// A layer that makes something invisible visible, and can be switched on and off.
#[derive(Clone, Copy, Debug)]
pub struct Overlay {
    pub name: &'static str,
    pub title: &'static str,
}

/// On for someone who has asked for reduced motion. No game lists it, and all obey it.
pub const CALM: Overlay = Overlay { name: "calm", title: "No flashes or particles" };

/// The names of the overlays that are on.
pub type Overlays = BTreeSet<&'static str>;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Rect {
        rect: Rect,
        radius: f64,
        fill: Paint,
    },
    Frame {
        rect: Rect,
        radius: f64,
        stroke: Stroke,
    },
    Disc {
        centre: Vec2,
        radius: f64,
        fill: Paint,
    },
    Ring {
        centre: Vec2,
        radius: f64,
        stroke: Stroke,
    },
    Line {
        points: Vec<Vec2>,
        stroke: Stroke,
    },
    /// Must be convex.
    Polygon {
        points: Vec<Vec2>,
        fill: Paint,
    },
    Text {
        at: Vec2,
        anchor: Anchor,
        text: String,
        size: TextSize,
        fill: Paint,
    },
}

/// Which part of a line of text lies on its point. Text is always centred vertically.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextSize {
    Small,
    Label,
    Banner,
}

#[derive(Clone, Debug)]
pub struct Scene<'a> {
    pub view: Rect,
    shapes: Vec<Shape>,
    /// These lie on top of all else.
    labels: Vec<Shape>,
    /// Screen points to a world unit.
    pub scale: f64,
    overlays: &'a Overlays,
}

impl TextSize {
    pub fn points(self) -> f32 {
        match self {
            Self::Small => 10.5,
            Self::Label => 12.5,
            Self::Banner => 22.0,
        }
    }
}

impl Anchor {
    /// The share of the text's width that lies left of its point.
    fn share_on_left(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl<'a> Scene<'a> {
    /// An empty scene that will be shown `width` screen points wide.
    pub fn new(view: Rect, width: f64, overlays: &'a Overlays) -> Self {
        Self {
            view,
            shapes: Vec::new(),
            labels: Vec::new(),
            scale: width / view.size().x,
            overlays,
        }
    }

    /// From the lowest to the highest.
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().chain(&self.labels)
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(overlay.name)
    }

    pub fn is_lively(&self) -> bool {
        !self.shows(CALM)
    }

    /// The world length that looks `points` long on the screen.
    pub fn points(&self, points: f64) -> f64 {
        points / self.scale
    }

    pub fn rect(&mut self, rect: Rect, radius: f64, fill: impl Into<Paint>) {
        self.shapes.push(Shape::Rect { rect, radius, fill: fill.into() });
    }

    pub fn frame(&mut self, rect: Rect, radius: f64, stroke: Stroke) {
        self.shapes.push(Shape::Frame { rect, radius, stroke });
    }

    pub fn disc(&mut self, centre: Vec2, radius: f64, fill: impl Into<Paint>) {
        self.shapes.push(Shape::Disc { centre, radius, fill: fill.into() });
    }

    pub fn ring(&mut self, centre: Vec2, radius: f64, stroke: Stroke) {
        self.shapes.push(Shape::Ring { centre, radius, stroke });
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, stroke: Stroke) {
        let points: Vec<Vec2> = points.into_iter().collect();
        if points.len() > 1 {
            self.shapes.push(Shape::Line { points, stroke });
        }
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Vec2>, fill: impl Into<Paint>) {
        self.shapes
            .push(Shape::Polygon { points: points.into_iter().collect(), fill: fill.into() });
    }

    pub fn arrow(&mut self, from: Vec2, along: Vec2, ink: Ink) {
        let head = self.points(8.0).min(along.length());
        if head < self.points(2.0) {
            return;
        }
        let tip = from + along;
        let back = along.normalize() * -head;
        self.line([from, tip + back * 0.8], ink.stroke(2.0));
        self.polygon([tip, tip + back + back.perp() * 0.5, tip + back - back.perp() * 0.5], ink);
    }

    /// Faint lines, `spacing` apart, over the whole view.
    pub fn grid(&mut self, spacing: f64) {
        let Rect { min, max } = self.view;
        let marks = |from: f64, to: f64| {
            ((from / spacing).ceil() as i64..=(to / spacing).floor() as i64)
                .map(|n| n as f64 * spacing)
        };
        for x in marks(min.x, max.x) {
            self.line([vec2(x, min.y), vec2(x, max.y)], Ink::Grid.stroke(1.0));
        }
        for y in marks(min.y, max.y) {
            self.line([vec2(min.x, y), vec2(max.x, y)], Ink::Grid.stroke(1.0));
        }
    }

    pub fn text(
        &mut self,
        at: Vec2,
        anchor: Anchor,
        size: TextSize,
        text: impl Into<String>,
        fill: impl Into<Paint>,
    ) {
        self.shapes.push(Shape::Text { at, anchor, text: text.into(), size, fill: fill.into() });
    }

    /// Text on a dark plate, moved a little if need be to stay in view.
    pub fn label(&mut self, at: Vec2, anchor: Anchor, text: impl Into<String>, ink: Ink) {
        const LETTER_WIDTH: f64 = 0.55;
        if !self.view.grown(Vec2::splat(self.points(40.0))).contains(at) {
            return;
        }
        let text = text.into();
        let height = self.points(TextSize::Label.points().into());
        let width = text.chars().count() as f64 * LETTER_WIDTH * height;
        let half_size = vec2(width / 2.0 + height * 0.3, height * 0.7);
        let centre = at + Vec2::X * width * (0.5 - anchor.share_on_left());
        let centre = self.view.grown(-half_size - self.points(3.0)).nearest_point(centre);
        self.rect(Rect::around(centre, half_size), height * 0.35, Ink::Backdrop.faded(0.82));
        self.text(centre, Anchor::Centre, TextSize::Label, text, ink);
        self.labels.extend(self.shapes.drain(self.shapes.len() - 2..));
    }
}
