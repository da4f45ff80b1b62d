//! A box for code, with line numbers and a marked line.

use super::code_job;
use crate::ui::egui::{
    self, Align2, FontId, Id, Margin, Rect, Response, Stroke, TextBuffer, TextEdit, Ui, pos2,
};
use crate::ui::theme::{CONTROL_RADIUS, Palette, space};

/// `marked` is the number, from 1, of a line with a mistake on it.
pub fn editor(
    ui: &mut Ui,
    id: Id,
    text: &mut String,
    size: f32,
    marked: Option<usize>,
) -> Response {
    const ROWS_MIN: usize = 7;
    let (palette, font) = (Palette::of(ui), FontId::monospace(size));
    let gutter = size * if text.lines().count() < 100 { 2.2 } else { 2.8 };
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = code_job(text.as_str(), font.clone(), palette);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };

    let [ground, mark] = [(); 2].map(|()| ui.painter().add(egui::Shape::Noop));
    let margin = Margin { left: (gutter + space::S) as i8, ..Margin::same(10) };
    let edit =
        TextEdit::multiline(text).id(id).code_editor().font(font.clone()).layouter(&mut layouter);
    let output = edit
        .frame(egui::Frame::new().inner_margin(margin))
        .desired_rows(ROWS_MIN)
        .desired_width(f32::INFINITY)
        .show(ui);
    let (response, painter) = (output.response.response, ui.painter());
    ui.ctx().accesskit_node_builder(id, |node| node.set_label("Script"));

    let outline = if response.has_focus() { palette.accent } else { palette.line };
    let frame = egui::epaint::RectShape::new(
        response.rect,
        CONTROL_RADIUS,
        palette.ground,
        Stroke::new(1.0, outline),
        egui::StrokeKind::Inside,
    );
    painter.set(ground, frame);
    // A long line wraps onto several rows, and only its first is numbered.
    for (number, rows) in (1..).zip(output.galley.rows.split_inclusive(|row| row.ends_with_newline))
    {
        let [top, bottom] =
            [rows[0].min_y(), rows[rows.len() - 1].max_y()].map(|y| output.galley_pos.y + y);
        let is_marked = marked == Some(number);
        let colour = if is_marked { palette.bad } else { palette.muted };
        painter.text(
            pos2(response.rect.left() + gutter - space::XS, top),
            Align2::RIGHT_TOP,
            number,
            font.clone(),
            colour,
        );
        if is_marked {
            let line = Rect::from_x_y_ranges(response.rect.x_range().shrink(1.0), top..=bottom);
            painter.set(mark, egui::Shape::rect_filled(line, 0, palette.bad.gamma_multiply(0.14)));
        }
    }
    response
}
