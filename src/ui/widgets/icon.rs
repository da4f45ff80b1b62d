//! Icons, drawn with a few strokes each in a square 14 points wide.

use crate::sim::maths::heading;
use crate::ui::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Previous,
    Next,
    StepBack,
    StepOn,
    Restart,
    Undo,
    Redo,
    Down,
    Right,
    Close,
    Split,
    Join,
    SoundOn,
    SoundOff,
    Contrast,
    Help,
    More,
    Pin,
    Flag,
    Search,
    Screen,
    Expand,
    /// A QR code.
    Code,
}

impl Icon {
    pub fn paint(self, painter: &Painter, centre: Pos2, colour: Color32) {
        // Some icons are others seen in a mirror.
        let way =
            if matches!(self, Self::Previous | Self::StepBack | Self::Undo) { -1.0 } else { 1.0 };
        let place = |points: &[(f32, f32)]| {
            points.iter().map(|(x, y)| centre + vec2(x * way, *y)).collect::<Vec<_>>()
        };
        let line =
            |points: &[(f32, f32)]| _ = painter.line(place(points), Stroke::new(1.4, colour));
        let fill = |points: &[(f32, f32)]| {
            _ = painter.add(Shape::convex_polygon(place(points), colour, Stroke::NONE))
        };
        // Degrees clockwise from straight up.
        let arc = |(x, y): (f32, f32), radius: f32, from: f64, to: f64| -> Vec<(f32, f32)> {
            let along = (0..=16).map(|n| heading(from + (to - from) * f64::from(n) / 16.0));
            along.map(|unit| (x + unit.x as f32 * radius, y + unit.y as f32 * radius)).collect()
        };
        match self {
            Self::Previous | Self::Next => {
                line(&[(-5.5, 0.0), (5.0, 0.0)]);
                line(&[(1.0, -4.5), (5.5, 0.0), (1.0, 4.5)]);
            }
            Self::StepBack | Self::StepOn => {
                fill(&[(-4.5, -4.5), (2.5, 0.0), (-4.5, 4.5)]);
                line(&[(4.0, -4.5), (4.0, 4.5)]);
            }
            Self::Restart => {
                line(&arc((0.0, 0.0), 5.2, -55.0, 250.0));
                fill(&[(-6.6, -6.0), (-1.8, -1.6), (-6.6, -1.0)]);
            }
            Self::Undo | Self::Redo => {
                line(
                    &[vec![(5.5, -2.5)], arc((-1.8, 1.3), 3.8, 0.0, -180.0), vec![(2.0, 5.1)]]
                        .concat(),
                );
                line(&[(2.5, -5.7), (5.7, -2.5), (2.5, 0.7)]);
            }
            Self::Down => line(&[(-3.5, -1.5), (0.0, 2.0), (3.5, -1.5)]),
            Self::Right => line(&[(-1.5, -3.5), (2.0, 0.0), (-1.5, 3.5)]),
            Self::Close => {
                line(&[(-4.0, -4.0), (4.0, 4.0)]);
                line(&[(-4.0, 4.0), (4.0, -4.0)]);
            }
            Self::Split | Self::Join => {
                let way = if self == Self::Split { 1.0 } else { -1.0 };
                for up in [-4.0, 4.0] {
                    line(&[(-6.0 * way, 0.0), (-2.0 * way, 0.0), (2.0 * way, up), (6.0 * way, up)]);
                }
            }
            Self::SoundOn | Self::SoundOff => {
                fill(&[(-7.0, -2.3), (-3.0, -2.3), (-3.0, 2.3), (-7.0, 2.3)]);
                fill(&[(-4.0, -2.0), (0.0, -5.5), (0.0, 5.5), (-4.0, 2.0)]);
                if self == Self::SoundOn {
                    line(&arc((0.0, 0.0), 3.6, 50.0, 130.0));
                    line(&arc((0.0, 0.0), 6.6, 45.0, 135.0));
                } else {
                    line(&[(2.5, -2.3), (7.1, 2.3)]);
                    line(&[(2.5, 2.3), (7.1, -2.3)]);
                }
            }
            Self::Contrast => {
                painter.circle_stroke(centre, 5.6, Stroke::new(1.4, colour));
                fill(&arc((0.0, 0.0), 5.8, 0.0, 180.0));
            }
            Self::Help => {
                line(&[arc((0.0, -2.7), 3.1, -85.0, 140.0), vec![(0.0, 1.2), (0.0, 2.6)]].concat());
                painter.circle_filled(centre + vec2(0.0, 5.3), 1.0, colour);
            }
            Self::Pin => {
                line(&[
                    (-3.2, -6.0),
                    (3.2, -6.0),
                    (2.2, -5.0),
                    (2.2, -1.0),
                    (4.6, 2.0),
                    (-4.6, 2.0),
                    (-2.2, -1.0),
                    (-2.2, -5.0),
                    (-3.2, -6.0),
                ]);
                line(&[(0.0, 2.0), (0.0, 7.0)]);
            }
            Self::Flag => {
                line(&[(-4.0, -6.0), (-4.0, 6.5)]);
                fill(&[(-4.0, -6.0), (5.5, -2.5), (-4.0, 1.0)]);
            }
            Self::Search => {
                painter.circle_stroke(centre - vec2(1.2, 1.2), 4.0, Stroke::new(1.4, colour));
                line(&[(2.2, 2.2), (6.0, 6.0)]);
            }
            Self::Screen => {
                line(&[
                    (0.0, 6.5),
                    (0.0, 3.0),
                    (-6.5, 3.0),
                    (-6.5, -5.5),
                    (6.5, -5.5),
                    (6.5, 3.0),
                    (0.0, 3.0),
                ]);
                line(&[(-3.5, 6.5), (3.5, 6.5)]);
            }
            Self::Expand => {
                for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
                    line(&[(5.5 * x, 2.0 * y), (5.5 * x, 5.5 * y), (2.0 * x, 5.5 * y)]);
                }
            }
            Self::Code => {
                for (x, y) in [(-6.0, -6.0), (1.5, -6.0), (-6.0, 1.5)] {
                    line(&[(x, y), (x + 4.5, y), (x + 4.5, y + 4.5), (x, y + 4.5), (x, y)]);
                }
                for at in [1.0, 4.0] {
                    fill(&[(at, at), (at + 2.7, at), (at + 2.7, at + 2.7), (at, at + 2.7)]);
                }
            }
            Self::More => {
                for x in [-5.0, 0.0, 5.0] {
                    painter.circle_filled(centre + vec2(x, 0.0), 1.4, colour);
                }
            }
        }
    }
}
