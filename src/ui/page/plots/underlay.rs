//! The marks of a chart that cannot be pointed at. There may be hundreds, so they are painted directly.

use super::chart::{colour, small};
use crate::picture::chart::Mark;
use crate::ui::egui::{Color32, Mesh, Rect, Shape, Stroke, Ui, vec2};
use egui_plot::PlotTransform;

const INK: Color32 = Color32::from_rgb(0x1a, 0x22, 0x33);

pub fn underlay(ui: &Ui, transform: &PlotTransform, marks: Vec<Mark>) -> Shape {
    let place = |point: [f64; 2]| transform.position_from_point(&point.into());
    // Areas have hard edges, or seams would show between a map's cells.
    let mut areas = Mesh::default();
    let mut shapes = Vec::new();
    for mark in marks {
        match mark {
            Mark::Area { corners: [a, b], pen } => {
                areas.add_colored_rect(Rect::from_two_pos(place(a), place(b)), colour(pen));
            }
            Mark::Stroke { ends, pen } => {
                shapes.push(Shape::line_segment(
                    ends.map(place),
                    Stroke::new(pen.width, colour(pen)),
                ));
            }
            Mark::Label { at, text } => {
                let galley = ui.painter().layout_no_wrap(text, small(), INK);
                let room = transform.frame().shrink2(galley.size() / 2.0 + vec2(3.0, 1.0));
                let rect =
                    Rect::from_center_size(place(at).max(room.min).min(room.max), galley.size());
                shapes.push(Shape::rect_filled(
                    rect.expand2(vec2(2.0, 0.0)),
                    3,
                    Color32::from_white_alpha(215),
                ));
                shapes.push(Shape::galley(rect.min, galley, INK));
            }
            Mark::Here(at) => {
                shapes.push(Shape::circle_filled(place(at), 7.0, INK));
                shapes.push(Shape::circle_filled(place(at), 4.5, Color32::WHITE));
            }
            Mark::Line { .. } | Mark::Markers { .. } => {}
        }
    }
    shapes.insert(0, areas.into());
    Shape::Vec(shapes)
}
