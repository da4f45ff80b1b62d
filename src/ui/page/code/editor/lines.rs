//! What stands beside each line: its number, its mark and its latest value.

use super::{Layout, Look};
use crate::parse::names::shortened;
use crate::script::source::code_and_comment;
use crate::ui::egui::{self, Align2, FontId, Rect, Ui, layers::ShapeIdx, pos2, vec2};
use crate::ui::theme::{Palette, space};

/// `mark` is a place behind the text. Returns where the added lines are.
pub fn show(
    ui: &Ui,
    layout: &Layout,
    look: &Look,
    gutter: f32,
    mark: ShapeIdx,
    cursor: Option<usize>,
) -> Rect {
    let palette = Palette::of(ui);
    let painter = ui.painter();
    let frame = layout.output.response.response.rect;
    let mut start = 0;
    let mut bands = Vec::new();
    let mut added = Rect::NOTHING;
    // A long line wraps onto several rows, and only its first is numbered.
    let rows_by_line = layout.output.galley.rows.split_inclusive(|row| row.ends_with_newline);
    for ((number, rows), line) in (1..).zip(rows_by_line).zip(layout.text().split('\n')) {
        let place = start..=start + line.len();
        start += line.len() + 1;
        let last = &rows[rows.len() - 1];
        let [top, bottom] = [rows[0].min_y(), last.max_y()].map(|y| layout.output.galley_pos.y + y);
        let band = Rect::from_x_y_ranges(frame.x_range().shrink(1.0), top..=bottom);
        if look.added.contains(&number) {
            added = added.union(band);
            bands.push(egui::Shape::rect_filled(band, 0, palette.good.gamma_multiply(0.16)));
        }
        if !ui.is_rect_visible(band) {
            continue;
        }
        let is_marked = look.marked == Some(number);
        let colour = if is_marked { palette.bad } else { palette.muted };
        let corner = pos2(frame.left() + gutter - space::XS, top);
        painter.text(corner, Align2::RIGHT_TOP, number, FontId::monospace(look.size), colour);
        if is_marked {
            bands.push(egui::Shape::rect_filled(band, 0, palette.bad.gamma_multiply(0.14)));
        }

        let Some(value) = look.values.iter().find(|each| each.line == number) else { continue };
        let galley = painter.layout_no_wrap(
            shortened(&value.value),
            FontId::monospace(look.size - 2.0),
            palette.violet,
        );
        let middle = bottom - last.height() / 2.0;
        let rect =
            Align2::RIGHT_CENTER.anchor_size(pos2(frame.right() - space::M, middle), galley.size());
        // It may hide the end of a comment, unless that is being typed. It never hides code.
        let is_in_hand = cursor.is_some_and(|cursor| place.contains(&cursor));
        let kept = if is_in_hand { line } else { code_and_comment(line).0.trim_end() };
        let end = layout.rect_at(place.start() + kept.len());
        if end.right() + space::M < rect.left() || end.bottom() < rect.top() + 1.0 {
            painter.rect_filled(rect.expand2(vec2(6.0, 0.5)), 4, palette.surface);
            painter.galley(rect.min, galley, palette.violet);
        }
    }
    painter.set(mark, bands);
    added
}
