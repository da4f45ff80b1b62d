//! Formulas with fractions, roots and indices.

use crate::lesson::prose::Maths;
use crate::ui::egui::{
    Align, Color32, FontId, Pos2, Role, Sense, Shape, Stroke, TextFormat, Ui, Vec2, pos2,
    text::LayoutJob, vec2,
};
use crate::ui::theme::Palette;
use crate::ui::widgets::named;

/// The size of an index, as a share of what it follows.
const INDEX: f32 = 0.72;

/// Shapes around an axis, which runs along y = 0 through the bar of a fraction.
#[derive(Default)]
struct Laid {
    shapes: Vec<Shape>,
    width: f32,
    above: f32,
    below: f32,
}

impl Laid {
    fn put(&mut self, part: Self, at: Vec2) {
        self.width = self.width.max(at.x + part.width);
        self.above = self.above.max(part.above - at.y);
        self.below = self.below.max(part.below + at.y);
        for mut shape in part.shapes {
            shape.translate(at);
            self.shapes.push(shape);
        }
    }

    fn paint(self, ui: &Ui, start: Pos2) {
        for mut shape in self.shapes {
            shape.translate(start.to_vec2());
            ui.painter().add(shape);
        }
    }
}

fn letters(ui: &Ui, text: String, size: f32) -> Laid {
    let galley =
        ui.painter().layout_no_wrap(text, FontId::proportional(size), Palette::of(ui).text);
    let Vec2 { x: width, y: height } = galley.size();
    let shape = Shape::galley(pos2(0.0, -0.55 * height), galley, Color32::PLACEHOLDER);
    Laid { shapes: vec![shape], width, above: 0.55 * size, below: 0.5 * size }
}

fn laid_out(ui: &Ui, maths: &Maths, size: f32) -> Laid {
    let pen = Stroke::new((size / 15.0).max(1.0), Palette::of(ui).text);
    let mut laid = Laid::default();
    match maths {
        Maths::Plain(text) => return letters(ui, text.clone(), size),
        Maths::Operator(sign) => return letters(ui, format!(" {sign} "), size),
        Maths::Row(all) => {
            // An index above and one below both begin at the end of what they follow.
            let mut end_of_base = 0.0;
            for part in all {
                let is_an_index = matches!(part, Maths::Above(_) | Maths::Below(_));
                laid.put(
                    laid_out(ui, part, size),
                    vec2(if is_an_index { end_of_base } else { laid.width }, 0.0),
                );
                if !is_an_index {
                    end_of_base = laid.width;
                }
            }
        }
        Maths::Above(index) => laid.put(laid_out(ui, index, size * INDEX), vec2(0.5, -0.38 * size)),
        Maths::Below(index) => laid.put(laid_out(ui, index, size * INDEX), vec2(0.5, 0.3 * size)),
        Maths::Fraction(parts) => {
            let [top, bottom] = parts.each_ref().map(|part| laid_out(ui, part, size * 0.94));
            let width = top.width.max(bottom.width) + 0.6 * size;
            let gap = 0.14 * size;
            let [over, under] = [
                vec2((width - top.width) / 2.0, -top.below - gap),
                vec2((width - bottom.width) / 2.0, bottom.above + gap),
            ];
            laid.put(top, over);
            laid.put(bottom, under);
            laid.shapes.push(Shape::line_segment(
                [pos2(0.12 * size, 0.0), pos2(width - 0.12 * size, 0.0)],
                pen,
            ));
            laid.width = width;
        }
        Maths::Root(under) => {
            laid.put(laid_out(ui, under, size), vec2(0.7 * size, 0.0));
            laid.above += 0.12 * size;
            laid.width += 0.1 * size;
            let hook = laid.below - 0.5 * size;
            let points = [
                (0.08 * size, hook + 0.08 * size),
                (0.2 * size, hook),
                (0.4 * size, laid.below),
                (0.62 * size, -laid.above),
                (laid.width, -laid.above),
            ];
            laid.shapes.push(Shape::line(points.map(Pos2::from).into(), pen));
            laid.above += pen.width;
        }
    }
    laid
}

/// In the middle of a line of its own. It shrinks to fit.
pub fn alone(ui: &mut Ui, maths: &Maths) {
    const SIZE: f32 = 17.0;
    let share = (ui.available_width() / laid_out(ui, maths, SIZE).width).clamp(0.4, 1.0);
    let laid = laid_out(ui, maths, (SIZE * share).floor());
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), laid.above + laid.below + 2.0),
        Sense::hover(),
    );
    named(response, Role::Math, &maths.to_text());
    let start = pos2(rect.center().x - laid.width / 2.0, rect.top() + laid.above + 1.0);
    laid.paint(ui, start);
}

/// Its axis lies in the middle of the row, as that of the words beside it does.
pub fn in_a_line(ui: &mut Ui, maths: &Maths, size: f32) {
    let laid = laid_out(ui, maths, size);
    let (rect, response) =
        ui.allocate_exact_size(vec2(laid.width, 2.0 * laid.above.max(laid.below)), Sense::hover());
    named(response, Role::Math, &maths.to_text());
    laid.paint(ui, rect.left_center() - vec2(0.0, 0.08 * size));
}

/// For one that is flat. Its spaces do not break.
pub fn append(job: &mut LayoutJob, maths: &Maths, format: &TextFormat) {
    let smaller = |valign, line_share: f32| {
        let font_id = FontId { size: format.font_id.size * INDEX, ..format.font_id.clone() };
        TextFormat {
            font_id,
            valign,
            line_height: format.line_height.map(|height| height * line_share),
            ..format.clone()
        }
    };
    match maths {
        Maths::Row(all) => all.iter().for_each(|part| append(job, part, format)),
        Maths::Above(index) => append(job, index, &smaller(Align::TOP, 0.6)),
        Maths::Below(index) => append(job, index, &smaller(Align::BOTTOM, 0.66)),
        other => job.append(&other.to_text().replace(' ', "\u{a0}"), 0.0, format.clone()),
    }
}
