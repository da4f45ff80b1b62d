//! Running text. It is one label, unless a link or a tall formula stands in it.

use super::maths;
use crate::lesson::prose::{Content, Readings, Span};
use crate::ui::egui::{
    Align, Context, FontId, Id, Label, Link, OpenUrl, TextFormat, Ui, text::LayoutJob, vec2,
};
use crate::ui::theme::{self, Palette, Type};

fn words_of(content: &Content, readings: Readings) -> String {
    match content {
        Content::Text(text) | Content::Code(text) => text.clone(),
        Content::Maths(formula) => formula.to_text(),
        Content::Live(live) => readings.words_for(live).unwrap_or(format!("{{{{{live}}}}}")),
    }
}

pub fn plain(spans: &[Span], readings: Readings) -> String {
    spans.iter().map(|span| words_of(&span.content, readings)).collect()
}

fn job_of(ui: &Ui, spans: &[Span], size: Type, readings: Readings) -> LayoutJob {
    let palette = Palette::of(ui);
    let font = size.font();
    let mut job = LayoutJob::default();
    for span in spans {
        let font_id = match span.content {
            Content::Code(_) => FontId::monospace(font.size * 0.92),
            _ if span.is_strong => FontId::new(font.size, theme::bold()),
            _ => font.clone(),
        };
        let color = match span.content {
            _ if span.link.is_some() => palette.accent,
            Content::Live(_) => palette.violet,
            _ => palette.text,
        };
        let format = TextFormat {
            font_id,
            color,
            line_height: Some((font.size * 1.48).round()),
            ..Default::default()
        };
        match &span.content {
            Content::Maths(formula) if formula.is_flat() => {
                maths::append(&mut job, formula, &format)
            }
            other => job.append(&words_of(other, readings), 0.0, format),
        }
    }
    job
}

pub fn spans(ui: &mut Ui, spans: &[Span], size: Type, readings: Readings) {
    let is_tall =
        |span: &Span| matches!(&span.content, Content::Maths(formula) if !formula.is_flat());
    if spans.iter().all(|span| span.link.is_none() && !is_tall(span)) {
        ui.add(Label::new(job_of(ui, spans, size, readings)).wrap());
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        ui.spacing_mut().interact_size.y = 0.0;
        for piece in spans.chunk_by(|a, b| a.link == b.link && !is_tall(a) && !is_tall(b)) {
            let mut job = job_of(ui, piece, size, readings);
            // A fraction makes its line taller, and the words stand at its bar.
            for section in job
                .sections
                .iter_mut()
                .filter(|each| each.format.font_id.size > 0.9 * size.font().size)
            {
                section.format.valign = Align::Center;
            }
            match (&piece[0].content, &piece[0].link) {
                (Content::Maths(formula), _) if !formula.is_flat() => {
                    maths::in_a_line(ui, formula, size.font().size)
                }
                (_, Some(address)) => link(ui, job, address),
                _ => _ = ui.label(job),
            }
        }
    });
}

/// It shows where it leads, since a lesson may come from anyone.
fn link(ui: &mut Ui, words: LayoutJob, address: &str) {
    if !ui.add(Link::new(words)).on_hover_text(address).clicked() {
        return;
    }
    match address.strip_prefix('#') {
        Some(lesson) => {
            ui.data_mut(|data| _ = data.insert_temp(Id::unique(CLICKED), lesson.to_owned()))
        }
        None => ui.ctx().open_url(OpenUrl::new_tab(address)),
    }
}

const CLICKED: &str = "clicked lesson";

/// The address of the lesson whose link has just been clicked.
pub fn take_clicked_lesson(ctx: &Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp(Id::unique(CLICKED)))
}
