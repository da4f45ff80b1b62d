//! A lesson's Markdown, as the few kinds of block that a lesson page shows.

use super::excerpt::{EXCERPTS, Excerpt};
use crate::parse::{NameOf, Place, Refusal, names, text::line_at};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(Vec<Span>),
    Paragraph(Vec<Span>),
    /// An item of a list, with its bullet or number.
    Item(String, Vec<Span>),
    Formula(String),
    Code(String),
    Source(&'static Excerpt),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub text: String,
    pub look: Look,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Plain,
    Strong,
    Code,
}

#[derive(Default)]
struct Builder {
    blocks: Vec<Block>,
    spans: Vec<Span>,
    /// How many marks of emphasis are open.
    emphasis: u32,
    /// For each open list, the number of its next item.
    lists: Vec<Option<u64>>,
    marker: Option<String>,
}

impl Builder {
    fn push(&mut self, text: &str, look: Look) {
        let look = if look == Look::Plain && self.emphasis > 0 { Look::Strong } else { look };
        match self.spans.last_mut() {
            Some(last) if last.look == look => last.text += text,
            _ => self.spans.push(Span { text: text.into(), look }),
        }
    }

    fn end_paragraph(&mut self) {
        let mut spans = std::mem::take(&mut self.spans);
        spans.iter_mut().for_each(|span| span.text = with_units_tied(&span.text));
        if !spans.is_empty() {
            self.blocks.push(match self.marker.take() {
                Some(marker) => Block::Item(marker, spans),
                None => Block::Paragraph(spans),
            });
        }
    }

    fn end_code(&mut self, language: &str) -> Result<(), Refusal> {
        let text: String = self.spans.drain(..).map(|span| span.text).collect();
        let text = text.trim_end().to_owned();
        self.blocks.push(match language {
            "formula" => Block::Formula(text),
            "source" => {
                Block::Source(names::find(NameOf::Anchor, &text, EXCERPTS, |each| each.name)?)
            }
            _ => Block::Code(text),
        });
        Ok(())
    }
}

/// Keeps a number and its unit on one line.
fn with_units_tied(text: &str) -> String {
    const UNITS: [&str; 7] = ["%", "px", "px/s", "s", "m", "m/s", "Hz"];
    let mut tied = String::new();
    for (index, word) in text.split(' ').enumerate() {
        let is_unit = UNITS.contains(&word.trim_end_matches(['.', ',', ':', ';', '?', ')']));
        let follows_number = tied.ends_with(|c: char| c.is_ascii_digit());
        tied.extend((index > 0).then_some(if is_unit && follows_number { '\u{a0}' } else { ' ' }));
        tied += word;
    }
    tied
}

/// Reads `file` from the byte at `start`. Links, pictures and HTML show as their text.
pub fn parse(file: &str, start: usize) -> Result<Vec<Block>, Refusal> {
    let mut prose = Builder::default();
    let mut language = String::new();
    for (event, range) in Parser::new(&file[start..]).into_offset_iter() {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                prose.push(&text, Look::Plain)
            }
            Event::Code(text) => prose.push(&text, Look::Code),
            Event::SoftBreak => prose.push(" ", Look::Plain),
            Event::HardBreak => prose.push("\n", Look::Plain),
            Event::Start(Tag::Strong | Tag::Emphasis) => prose.emphasis += 1,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => prose.emphasis -= 1,
            Event::Start(Tag::List(first)) => {
                prose.end_paragraph();
                prose.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => prose.lists.truncate(prose.lists.len() - 1),
            Event::Start(Tag::Item) => {
                prose.marker = Some(match prose.lists.last_mut() {
                    Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
                    _ => "•".into(),
                });
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock) => {
                prose.end_paragraph()
            }
            Event::End(TagEnd::Heading(_)) => {
                prose.blocks.push(Block::Heading(std::mem::take(&mut prose.spans)))
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                prose.end_paragraph();
                language = if let CodeBlockKind::Fenced(info) = kind {
                    info.trim().into()
                } else {
                    String::new()
                };
            }
            Event::End(TagEnd::CodeBlock) => prose.end_code(&language).map_err(|refusal| {
                refusal.within(Place::Line(line_at(file, start + range.start) + 1))
            })?,
            _ => {}
        }
    }
    Ok(prose.blocks)
}

/// A line of Markdown from the front matter, such as a question.
pub fn inline(text: &str) -> Vec<Span> {
    match parse(text, 0).as_deref() {
        Ok([Block::Paragraph(spans)]) => spans.clone(),
        _ => vec![Span { text: text.into(), look: Look::Plain }],
    }
}
