//! A lesson's blocks of prose, formulas and code.

mod maths;
mod picture;
mod text;

use text::spans;
pub use text::take_clicked_lesson;

use super::code_job;
use crate::lesson::prose::{self, Block, Readings, Span};
use crate::ui::egui::{
    Align, FontId, Frame, Label, Layout, Margin, Rect, ScrollArea, Sense, Stroke, Ui, vec2,
};
use crate::ui::theme::{CONTROL_RADIUS, Palette, Type, space};

fn well(ui: &Ui) -> Frame {
    Frame::new().fill(Palette::of(ui).ground).corner_radius(CONTROL_RADIUS).inner_margin(10)
}

pub fn blocks(ui: &mut Ui, all: &[Block], readings: Readings) {
    for each in all {
        block(ui, each, readings);
    }
}

fn block(ui: &mut Ui, block: &Block, readings: Readings) {
    match block {
        Block::Heading(text) => {
            ui.add_space(space::S);
            spans(ui, text, Type::Heading, readings);
            ui.add_space(-space::XS);
        }
        Block::Paragraph(text) => spans(ui, text, Type::Body, readings),
        Block::List { first, items } => list(ui, *first, items, readings),
        Block::Quote(quoted) => {
            let rect = inset(ui, space::M, |ui| blocks(ui, quoted, readings));
            ui.painter().vline(
                rect.left() + 1.5,
                rect.y_range(),
                Stroke::new(3.0, Palette::of(ui).line),
            );
        }
        Block::Table(rows) => table(ui, rows, readings),
        Block::Formula(formula) => {
            well(ui).show(ui, |ui| {
                ui.with_layout(Layout::top_down(Align::Center), |ui| {
                    ui.label(Type::Body.text(formula))
                })
            });
            ui.add_space(2.0);
        }
        Block::Maths(formula) => {
            well(ui).show(ui, |ui| maths::alone(ui, formula));
            ui.add_space(2.0);
        }
        Block::Code(text) => code(ui, text),
        Block::Source(excerpt) => {
            well(ui).show(ui, |ui| {
                unwrapped(ui, excerpt.code);
                ui.add(Label::new(Type::Caption.quiet(excerpt.file)).truncate());
            });
            ui.add_space(2.0);
        }
        Block::Picture(shown) => picture::show(ui, shown),
        Block::Rule => _ = ui.separator(),
    }
}

/// Returns the room that it has taken, with the inset.
fn inset(ui: &mut Ui, by: f32, contents: impl FnOnce(&mut Ui)) -> Rect {
    let margin = Margin { left: by as i8, ..Default::default() };
    Frame::new().inner_margin(margin).show(ui, contents).response.rect
}

fn list(ui: &mut Ui, first: Option<u64>, items: &[Vec<Block>], readings: Readings) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = space::XS;
        for (place, item) in (0..).zip(items) {
            let marker =
                first.map_or("•".into(), |first| format!("{}.", first.saturating_add(place)));
            let marker =
                ui.painter().layout_no_wrap(marker, Type::Body.font(), Palette::of(ui).muted);
            let rect = inset(ui, (marker.size().x + space::S).clamp(space::L, 60.0), |ui| {
                ui.set_min_height(marker.size().y);
                blocks(ui, item, readings);
            });
            ui.painter().galley(rect.min, marker, Palette::of(ui).muted);
        }
    });
}

/// Each column's share of the width follows the length of its longest cell.
fn table(ui: &mut Ui, rows: &[Vec<Vec<Span>>], readings: Readings) {
    let mut weights = vec![0.0_f32; rows.first().map_or(0, Vec::len)];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        let letters = text::plain(cell, readings).chars().count() as f32;
        if let Some(weight) = weights.get_mut(column) {
            *weight = weight.max(letters.clamp(3.0, 26.0) + 3.0);
        }
    }
    let unit = ui.available_width() / weights.iter().sum::<f32>();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 3.0);
        ui.spacing_mut().interact_size.y = 0.0;
        for (place, row) in rows.iter().enumerate() {
            let drawn = ui.horizontal_top(|ui| {
                for (cell, weight) in row.iter().zip(&weights) {
                    let cell: Vec<Span> = cell
                        .iter()
                        .map(|span| Span {
                            is_strong: span.is_strong || place == 0,
                            ..span.clone()
                        })
                        .collect();
                    let width = (weight * unit - space::S).max(1.0);
                    ui.allocate_ui_with_layout(
                        vec2(width, 0.0),
                        Layout::top_down(Align::Min),
                        |ui| {
                            ui.set_min_width(width);
                            spans(ui, &cell, Type::Control, readings);
                        },
                    );
                    ui.add_space(space::S);
                }
            });
            let rect = drawn.response.rect;
            ui.painter().hline(
                rect.x_range(),
                rect.bottom() + 1.0,
                Stroke::new(1.0, Palette::of(ui).line),
            );
        }
    });
}

pub fn code(ui: &mut Ui, code: &str) {
    well(ui).show(ui, |ui| unwrapped(ui, code));
}

/// Lines are never broken. Indents are halved, the type shrinks a little if it must, and beyond that it scrolls.
fn unwrapped(ui: &mut Ui, code: &str) {
    const LETTER_WIDTH: f32 = 0.602;
    const SIZES: [f32; 2] = [10.0, 12.5];
    let halved =
        |line: &str| line[(line.len() - line.trim_start_matches(' ').len()) / 2..].to_owned();
    let lines: Vec<String> = code.lines().map(halved).collect();
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(1);
    let size = (2.0 * ui.available_width() / (LETTER_WIDTH * longest as f32)).floor() / 2.0;
    let job = code_job(
        &lines.join("\n"),
        FontId::monospace(size.clamp(SIZES[0], SIZES[1])),
        Palette::of(ui),
    );
    let galley = ui.painter().layout_job(job);
    ui.set_min_width(ui.available_width());
    ScrollArea::horizontal().id_salt(ui.next_auto_id()).show(ui, |ui| {
        let (rect, _) = ui.allocate_exact_size(galley.size(), Sense::hover());
        ui.painter().galley(rect.min, galley, Palette::of(ui).text);
    });
}

pub fn card(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    Palette::of(ui).card().show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.label(Type::Heading.text(title));
        contents(ui);
    });
}

/// A line of Markdown from the front matter.
pub fn line(ui: &mut Ui, markdown: &str, size: Type, readings: Readings) {
    spans(ui, &prose::inline(markdown), size, readings);
}

pub fn aside(ui: &mut Ui, markdown: &str, readings: Readings) {
    let frame = Palette::of(ui).card().fill(Palette::of(ui).wash).stroke(Stroke::NONE);
    frame.inner_margin(space::S).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        line(ui, markdown, Type::Control, readings);
    });
}
