//! Draws a board's scene with egui's painter.

use super::egui::{self, Align2, Color32, FontFamily, FontId, Painter, Pos2, Rect, StrokeKind};
use super::theme::{self, CARD_RADIUS};
use crate::run::Board;
use crate::sim::{
    self, Anchor, Ink, Paint, Scene,
    scene::{Shape, TextSize},
};

/// So many small discs in a row are stamped, from a picture of this size in pixels.
const CROWD: usize = 100;
const STAMP_SIDE: usize = 64;
const STAMP_RADIUS: f32 = 26.0;

/// How a part of the world lies on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub world: sim::Rect,
    pub screen: Rect,
}

impl Viewport {
    /// The largest picture of `world` that fits in `room`, in its middle.
    pub fn fitting(world: sim::Rect, room: Rect) -> Self {
        let size = egui::vec2(world.size().x as f32, world.size().y as f32);
        Self {
            world,
            screen: Rect::from_center_size(room.center(), size * (room.size() / size).min_elem()),
        }
    }

    pub fn width(&self) -> f64 {
        self.screen.width().into()
    }

    fn scale(&self) -> f64 {
        self.width() / self.world.size().x
    }

    pub fn to_screen(self, point: sim::Vec2) -> Pos2 {
        let offset = (point - self.world.min) * self.scale();
        self.screen.min + egui::vec2(offset.x as f32, offset.y as f32)
    }

    pub fn to_world(self, point: Pos2) -> sim::Vec2 {
        let offset = point - self.screen.min;
        self.world.min + sim::vec2(offset.x.into(), offset.y.into()) / self.scale()
    }
}

pub fn colour(paint: impl Into<Paint>, board: &Board) -> Color32 {
    let [red, green, blue, alpha] = paint.into().rgba(board.side.bright());
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// Fills `rect` with the board. Its corners are rounded by covering them with `surround`.
pub fn board(painter: &Painter, board: &Board, scene: &Scene, rect: Rect, surround: Color32) {
    let viewport = Viewport::fitting(scene.view, rect);
    painter.rect_filled(rect, CARD_RADIUS, colour(Ink::Inset, board));
    let clipped = painter.with_clip_rect(viewport.screen);
    clipped.rect_filled(rect, CARD_RADIUS, colour(Ink::Backdrop, board));
    let mut shapes = Vec::new();
    let is_small_disc = |shape: &Shape| matches!(shape, Shape::Disc { radius, .. } if radius * viewport.scale() < f64::from(STAMP_RADIUS / painter.pixels_per_point()));
    for run in
        scene.shapes().collect::<Vec<_>>().chunk_by(|a, b| is_small_disc(a) && is_small_disc(b))
    {
        match run.len() {
            ..CROWD => {
                run.iter().for_each(|shape| convert(shape, viewport, board, &clipped, &mut shapes))
            }
            _ => shapes.push(stamped(run, viewport, board, painter.ctx()).into()),
        }
    }
    clipped.extend(shapes);
    let cover = egui::Stroke::new(f32::from(CARD_RADIUS) / 2.0, surround);
    painter.with_clip_rect(rect.expand(1.0)).rect_stroke(
        rect,
        CARD_RADIUS,
        cover,
        StrokeKind::Outside,
    );
}

/// Discs as squares with a picture of one: 4 corners each, where egui's outlines take up to 64.
fn stamped(discs: &[&Shape], viewport: Viewport, board: &Board, ctx: &egui::Context) -> egui::Mesh {
    let mut mesh = egui::Mesh::with_texture(stamp(ctx));
    mesh.reserve_vertices(4 * discs.len());
    mesh.reserve_triangles(2 * discs.len());
    for disc in discs {
        if let Shape::Disc { centre, radius, fill } = disc {
            let side = (radius * viewport.scale()) as f32 * STAMP_SIDE as f32 / STAMP_RADIUS;
            let square =
                Rect::from_center_size(viewport.to_screen(*centre), egui::Vec2::splat(side));
            mesh.add_rect_with_uv(
                square,
                Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)),
                colour(*fill, board),
            );
        }
    }
    mesh
}

fn stamp(ctx: &egui::Context) -> egui::TextureId {
    let id = egui::Id::unique("disc");
    let texture = ctx.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let pixel = |n: usize| {
            let offset = egui::vec2((n % STAMP_SIDE) as f32, (n / STAMP_SIDE) as f32)
                - egui::Vec2::splat((STAMP_SIDE - 1) as f32 / 2.0);
            Color32::WHITE.gamma_multiply((STAMP_RADIUS + 0.5 - offset.length()).clamp(0.0, 1.0))
        };
        let image = egui::ColorImage::new(
            [STAMP_SIDE; 2],
            (0..STAMP_SIDE * STAMP_SIDE).map(pixel).collect(),
        );
        let options =
            egui::TextureOptions::LINEAR.with_mipmap_mode(Some(egui::TextureFilter::Linear));
        ctx.load_texture("disc", image, options)
    });
    ctx.data_mut(|data| data.get_temp_mut_or_insert_with(id, || texture).id())
}

fn convert(
    shape: &Shape,
    viewport: Viewport,
    board: &Board,
    painter: &Painter,
    out: &mut Vec<egui::Shape>,
) {
    let length = |world: &f64| (world * viewport.scale()) as f32;
    let point = |world: &sim::Vec2| viewport.to_screen(*world);
    let rect_of = |world: &sim::Rect| Rect::from_min_max(point(&world.min), point(&world.max));
    let pen = |stroke: &sim::Stroke| egui::Stroke::new(stroke.width, colour(stroke.paint, board));
    match shape {
        Shape::Rect { rect, radius, fill } => {
            // Snapped to whole pixels, a slow paddle would move in jerks.
            let shape = egui::epaint::RectShape::filled(
                rect_of(rect),
                length(radius),
                colour(*fill, board),
            );
            out.push(shape.with_round_to_pixels(false).into());
        }
        Shape::Frame { rect, radius, stroke } => {
            out.push(egui::Shape::rect_stroke(
                rect_of(rect),
                length(radius),
                pen(stroke),
                StrokeKind::Middle,
            ));
        }
        Shape::Disc { centre, radius, fill } => {
            out.push(egui::Shape::circle_filled(
                point(centre),
                length(radius),
                colour(*fill, board),
            ));
        }
        Shape::Ring { centre, radius, stroke } => {
            // egui strokes a circle on its outside.
            out.push(egui::Shape::circle_stroke(
                point(centre),
                length(radius) - stroke.width / 2.0,
                pen(stroke),
            ));
        }
        Shape::Line { points, stroke } => {
            let points: Vec<Pos2> = points.iter().map(point).collect();
            // Dashing a line that runs far out of view would take a shape for each dash.
            let is_long = Rect::from_points(&points).size().max_elem()
                > 4.0 * viewport.screen.size().max_elem();
            if stroke.dashed && !is_long {
                egui::Shape::dashed_line_many(
                    &points,
                    pen(stroke),
                    sim::Stroke::DASH,
                    sim::Stroke::DASH,
                    out,
                );
            } else {
                out.push(egui::Shape::line(points, pen(stroke)));
            }
        }
        Shape::Polygon { points, fill } => {
            out.push(egui::Shape::convex_polygon(
                points.iter().map(point).collect(),
                colour(*fill, board),
                egui::Stroke::NONE,
            ));
        }
        Shape::Text { at, anchor, text, size, fill } => {
            let family =
                if *size == TextSize::Banner { theme::bold() } else { FontFamily::Proportional };
            // With the colour left open, text that fades is laid out only once.
            let galley = painter.layout_no_wrap(
                text.clone(),
                FontId::new(size.points(), family),
                Color32::PLACEHOLDER,
            );
            let align = match anchor {
                Anchor::Left => Align2::LEFT_CENTER,
                Anchor::Centre => Align2::CENTER_CENTER,
                Anchor::Right => Align2::RIGHT_CENTER,
            };
            out.push(egui::Shape::galley(
                align.anchor_size(point(at), galley.size()).min,
                galley,
                colour(*fill, board),
            ));
        }
    }
}
