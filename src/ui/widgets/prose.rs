//! A lesson's blocks of prose, formulas and code.

use super::code_job;
use crate::lesson::prose::{self, Block, Look, Span};
use crate::ui::egui::{
    self, Align, FontId, Frame, Label, Layout, Stroke, TextFormat, Ui, text::LayoutJob, vec2,
};
use crate::ui::theme::{self, CONTROL_RADIUS, Palette, Type, space};

pub fn spans(ui: &mut Ui, spans: &[Span], size: Type) {
    let (font, mut job) = (size.font(), LayoutJob::default());
    for span in spans {
        let font_id = match span.look {
            Look::Plain => font.clone(),
            Look::Strong => FontId::new(font.size, theme::bold()),
            Look::Code => FontId::monospace(font.size * 0.92),
        };
        let line_height = Some((font.size * 1.48).round());
        job.append(
            &span.text,
            0.0,
            TextFormat { font_id, color: Palette::of(ui).text, line_height, ..Default::default() },
        );
    }
    ui.add(Label::new(job).wrap());
}

pub fn block(ui: &mut Ui, block: &Block) {
    let well =
        Frame::new().fill(Palette::of(ui).ground).corner_radius(CONTROL_RADIUS).inner_margin(10);
    match block {
        Block::Heading(text) => {
            ui.add_space(space::S);
            spans(ui, text, Type::Heading);
            ui.add_space(-space::XS);
        }
        Block::Paragraph(text) => spans(ui, text, Type::Body),
        Block::Item(marker, text) => {
            ui.horizontal_top(|ui| {
                ui.label(Type::Body.quiet(marker));
                ui.vertical(|ui| spans(ui, text, Type::Body));
            });
        }
        Block::Formula(formula) => {
            well.show(ui, |ui| {
                ui.with_layout(Layout::top_down(Align::Center), |ui| {
                    ui.label(Type::Body.text(formula))
                })
            });
            ui.add_space(2.0);
        }
        Block::Code(text) => {
            well.show(ui, |ui| code(ui, text));
        }
        Block::Source(excerpt) => {
            well.show(ui, |ui| {
                code(ui, excerpt.code);
                ui.add_space(space::XS);
                ui.add(Label::new(Type::Caption.quiet(excerpt.file)).truncate());
            });
            ui.add_space(2.0);
        }
    }
}

/// The column is narrow, so indents are halved, and the rest of a long line hangs under its start.
fn code(ui: &mut Ui, code: &str) {
    const HANG: f32 = 21.0;
    const INDENT: f32 = 3.5;
    ui.set_min_width(ui.available_width());
    ui.spacing_mut().item_spacing.y = 1.0;
    for line in code.lines() {
        let inset = (line.len() - line.trim_start().len()) as f32 * INDENT + HANG;
        let mut job = code_job(line.trim_start(), Type::Code.font(), Palette::of(ui));
        job.wrap.max_width = ui.available_width() - inset;
        if let Some(first) = job.sections.first_mut() {
            first.leading_space = -HANG;
        }
        let galley = ui.painter().layout_job(job);
        let (rect, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), galley.size().y.max(space::S)),
            egui::Sense::hover(),
        );
        ui.painter().galley(rect.min + vec2(inset, 0.0), galley, Palette::of(ui).text);
    }
}

pub fn card(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    Palette::of(ui).card().show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.label(Type::Heading.text(title));
        contents(ui);
    });
}

pub fn aside(ui: &mut Ui, markdown: &str) {
    Palette::of(ui)
        .card()
        .fill(Palette::of(ui).wash)
        .stroke(Stroke::NONE)
        .inner_margin(space::S)
        .show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            spans(ui, &prose::inline(markdown), Type::Control);
        });
}
