//! A box for code: line numbers, a marked line, values in the margin, numbers to drag and names that complete.

mod completing;
mod lines;
mod numbers;

use crate::script::indent;
use crate::sim::{Rule, Schema, rule::LineValue};
use crate::ui::egui::{
    self, Event, FontId, Id, Key, Margin, Rect, ScrollArea, Stroke, TextBuffer, TextEdit, Ui,
    text::{CCursor, CCursorRange},
    text_edit::{TextEditOutput, TextEditState},
};
use crate::ui::theme::{CONTROL_RADIUS, Palette, space};
use crate::ui::widgets::code_job;
use std::ops::Range;

/// In points, of the column that the editor is in.
const ROOM_FOR_THE_REST: f32 = 150.0;
const HEIGHT_MIN: f32 = 260.0;

#[derive(Default)]
pub struct Editor {
    completing: completing::Completing,
    numbers: numbers::Numbers,
    /// Its offset in the text, while the editor has the focus and nothing is selected.
    pub cursor: Option<usize>,
    /// Whether to scroll to the lines that a stage has added.
    pub must_show_added: bool,
}

/// How the editor is to look in this frame.
pub struct Look<'a> {
    pub id: Id,
    pub size: f32,
    pub rows: usize,
    /// Shown while there is no text.
    pub hint: &'a str,
    /// The number, from 1, of a line with a mistake on it.
    pub marked: Option<usize>,
    /// The numbers of the lines that a stage has added.
    pub added: &'a [usize],
    pub values: &'a [LineValue],
    pub game: &'a Schema,
    pub rule: &'a Rule,
}

/// Where the text lies on the screen. Places in it are offsets in bytes, where egui counts letters.
struct Layout<'a> {
    output: &'a TextEditOutput,
}

impl Layout<'_> {
    fn text(&self) -> &str {
        self.output.galley.text()
    }

    fn rect_at(&self, offset: usize) -> Rect {
        let cursor = CCursor::new(self.text()[..offset].chars().count());
        self.output.galley.pos_from_cursor(cursor).translate(self.output.galley_pos.to_vec2())
    }

    fn offset_at(&self, point: egui::Pos2) -> usize {
        offset_of(self.text(), self.output.galley.cursor_from_pos(point - self.output.galley_pos))
    }
}

fn offset_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices().nth(cursor.index.into()).map_or(text.len(), |(offset, _)| offset)
}

/// It gives the editor the focus too.
fn select(ui: &Ui, id: Id, text: &str, place: Range<usize>) {
    let [from, to] =
        [place.start, place.end].map(|offset| CCursor::new(text[..offset].chars().count()));
    let mut state = TextEditState::load(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(from, to)));
    state.store(ui.ctx(), id);
    if !ui.memory(|memory| memory.has_focus(id)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
}

fn put_cursor(ui: &Ui, id: Id, text: &str, offset: usize) {
    select(ui, id, text, offset..offset);
}

impl Editor {
    /// Says whether it has changed the text.
    pub fn show(&mut self, ui: &mut Ui, text: &mut String, look: &Look) -> bool {
        let before = text.clone();
        self.completing.take_keys(ui, look.id, text);
        let ground = ui.painter().add(egui::Shape::Noop);
        // A long text scrolls by itself, so that the messages and the sliders under it stay in view.
        let above = ui.cursor().top() - ui.min_rect().top();
        let height = (ui.clip_rect().height() - above - ROOM_FOR_THE_REST).max(HEIGHT_MIN);
        let scroll =
            ScrollArea::vertical().id_salt(look.id).max_height(height).min_scrolled_height(height);
        let scrolled = scroll.show(ui, |ui| self.text_box(ui, text, look));
        let rect = Rect::from_min_size(
            scrolled.inner_rect.min,
            scrolled.inner_rect.size().min(scrolled.content_size),
        );

        let palette = Palette::of(ui);
        let has_focus = ui.memory(|memory| memory.has_focus(look.id));
        let outline = Stroke::new(1.0, if has_focus { palette.accent } else { palette.line });
        ui.painter().set(ground, egui::Shape::rect_filled(rect, CONTROL_RADIUS, palette.ground));
        ui.painter().rect_stroke(rect, CONTROL_RADIUS, outline, egui::StrokeKind::Inside);
        *text != before
    }

    pub fn is_offering_names(&self) -> bool {
        self.completing.is_open()
    }

    fn text_box(&mut self, ui: &mut Ui, text: &mut String, look: &Look) {
        let palette = Palette::of(ui);
        let font = FontId::monospace(look.size);
        let gutter = look.size * if text.lines().count() < 100 { 2.2 } else { 2.8 };
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = code_job(text.as_str(), font.clone(), palette);
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        let mark = ui.painter().add(egui::Shape::Noop);
        let margin = Margin { left: (gutter + space::S) as i8, ..Margin::same(10) };
        let output = TextEdit::multiline(text)
            .id(look.id)
            .code_editor()
            .font(font.clone())
            .layouter(&mut layouter)
            .hint_text(egui::RichText::new(look.hint).font(font.clone()).color(palette.muted))
            .frame(egui::Frame::new().inner_margin(margin))
            .desired_rows(look.rows)
            .desired_width(f32::INFINITY)
            .show(ui);
        let response = &output.response.response;
        ui.ctx().accesskit_node_builder(look.id, |node| node.set_label("Script"));

        let selection = output.cursor_range.filter(|_| response.has_focus());
        self.cursor =
            selection.and_then(|range| range.single()).map(|cursor| offset_of(text, cursor));
        let layout = Layout { output: &output };
        let added = lines::show(ui, &layout, look, gutter, mark, self.cursor);
        if std::mem::take(&mut self.must_show_added) && added.is_positive() {
            ui.scroll_to_rect(added.expand(space::L), None);
        }
        // What follows works on the text as it is laid out.
        if layout.text() == text {
            self.completing.show(ui, &layout, look, self.cursor, response.changed(), text);
        }
        if layout.text() == text && !response.changed() {
            self.numbers.show(ui, &layout, look.id, self.cursor, text);
        }
        if let Some(cursor) = self.cursor.filter(|_| response.changed() && has_typed_a_break(ui)) {
            let cursor = indent::after_a_key(text, cursor);
            put_cursor(ui, look.id, text, cursor);
            self.cursor = Some(cursor);
        }
        self.cursor.take_if(|cursor| !text.is_char_boundary(*cursor));
    }
}

/// Whether the last thing typed in this frame is a new line or a closing brace.
fn has_typed_a_break(ui: &Ui) -> bool {
    let is_a_break = |event: &Event| match event {
        Event::Key { key: Key::Enter, pressed: true, .. } => Some(true),
        Event::Text(text) => Some(text == "}"),
        _ => None,
    };
    ui.input(|input| input.events.iter().rev().find_map(is_a_break)).unwrap_or(false)
}
