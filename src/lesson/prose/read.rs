//! From pulldown-cmark's events to blocks.

use super::{Block, Content, Maths, Picture, Span};
use crate::lesson::excerpt::EXCERPTS;
use crate::parse::{NameOf, Place, Refusal, names, text::line_at};
use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TagEnd};

/// Lists and quotes that lie deeper than this are shown flat.
const DEPTH_MAX: usize = 8;
const LINK_STARTS: [&str; 4] = ["https://", "http://", "mailto:", "#"];

pub(super) fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH)
}

#[derive(PartialEq)]
enum Stars {
    Emphasis,
    /// In a live value, they multiply.
    Signs(&'static str),
}

struct Reader<'a> {
    file: &'a str,
    start: usize,
    events: OffsetIter<'a>,
    /// Those of the paragraph, heading or cell in hand.
    spans: Vec<Span>,
    /// Those that are open.
    stars: Vec<Stars>,
    link: Option<String>,
}

/// Reads `file` from the byte at `start`. HTML shows as its text.
pub fn parse(file: &str, start: usize) -> Result<Vec<Block>, Refusal> {
    let events = parser(&file[start..]).into_offset_iter();
    Reader { file, start, events, spans: Vec::new(), stars: Vec::new(), link: None }.blocks(0)
}

impl Reader<'_> {
    /// Up to the end of the item or the quote that they are in.
    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>, Refusal> {
        let mut blocks = Vec::new();
        let mut flattened = 0;
        while let Some((event, range)) = self.events.next() {
            let block = match event {
                Event::Start(Tag::List(_) | Tag::Item | Tag::BlockQuote(_))
                    if depth == DEPTH_MAX =>
                {
                    flattened += 1;
                    None
                }
                Event::End(TagEnd::List(_) | TagEnd::Item | TagEnd::BlockQuote(_))
                    if flattened > 0 =>
                {
                    flattened -= 1;
                    None
                }
                Event::End(TagEnd::Item | TagEnd::BlockQuote(_)) => break,
                Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock)
                | Event::Start(Tag::Heading { .. }) => None,
                Event::End(TagEnd::Heading(_)) => Some(Block::Heading(self.take_spans())),
                Event::Start(Tag::List(first)) => {
                    blocks.extend(self.paragraph());
                    Some(Block::List { first, items: self.items(depth + 1)? })
                }
                Event::Start(Tag::BlockQuote(_)) => {
                    blocks.extend(self.paragraph());
                    Some(Block::Quote(self.blocks(depth + 1)?))
                }
                Event::Start(Tag::Table(_)) => {
                    blocks.extend(self.paragraph());
                    Some(self.table())
                }
                Event::Start(Tag::CodeBlock(kind)) => Some(self.code(&kind, range.start)?),
                Event::Start(Tag::Image { dest_url, .. }) => {
                    Some(Block::Picture(Picture::new(&dest_url, self.text_to_its_end())))
                }
                Event::DisplayMath(text) => Some(Block::Maths(Maths::parse(&text))),
                Event::Rule => Some(Block::Rule),
                inline => {
                    self.take_inline(inline);
                    continue;
                }
            };
            blocks.extend(self.paragraph());
            blocks.extend(block);
        }
        blocks.extend(self.paragraph());
        Ok(blocks)
    }

    fn items(&mut self, depth: usize) -> Result<Vec<Vec<Block>>, Refusal> {
        let mut items = Vec::new();
        while let Some((Event::Start(Tag::Item), _)) = self.events.next() {
            items.push(self.blocks(depth)?);
        }
        Ok(items)
    }

    fn table(&mut self) -> Block {
        let mut rows: Vec<Vec<Vec<Span>>> = Vec::new();
        let mut row = Vec::new();
        while let Some((event, _)) = self.events.next() {
            match event {
                Event::End(TagEnd::Table) => break,
                Event::End(TagEnd::TableCell) => row.push(self.take_spans()),
                Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                    rows.push(std::mem::take(&mut row))
                }
                inline => self.take_inline(inline),
            }
        }
        Block::Table(rows)
    }

    /// Of the code block or the picture that has just begun.
    fn text_to_its_end(&mut self) -> String {
        let mut all = String::new();
        let mut open = 1;
        for (event, _) in &mut self.events {
            match event {
                Event::Start(_) => open += 1,
                Event::End(_) if open == 1 => break,
                Event::End(_) => open -= 1,
                Event::Text(text) | Event::Code(text) => all += &*text,
                _ => {}
            }
        }
        all.trim_end().into()
    }

    fn code(&mut self, kind: &CodeBlockKind, offset: usize) -> Result<Block, Refusal> {
        let text = self.text_to_its_end();
        let language = if let CodeBlockKind::Fenced(info) = kind { info.trim() } else { "" };
        Ok(match language {
            "formula" => Block::Formula(text),
            "source" => {
                let line = Place::Line(line_at(self.file, self.start + offset) + 1);
                let excerpt = names::find(NameOf::Anchor, &text, EXCERPTS, |each| each.name);
                Block::Source(excerpt.map_err(|refusal| refusal.within(line))?)
            }
            _ => Block::Code(text),
        })
    }

    fn take_inline(&mut self, event: Event) {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.push(Content::Text(text.to_string()))
            }
            Event::Code(text) => self.push(Content::Code(text.to_string())),
            Event::InlineMath(text) | Event::DisplayMath(text) => {
                self.push(Content::Maths(Maths::parse(&text)))
            }
            Event::SoftBreak => self.push(Content::Text(" ".into())),
            Event::HardBreak => self.push(Content::Text("\n".into())),
            Event::Start(tag @ (Tag::Strong | Tag::Emphasis)) if self.is_in_a_live_value() => {
                let signs = if tag == Tag::Strong { "**" } else { "*" };
                self.stars.push(Stars::Signs(signs));
                self.push(Content::Text(signs.into()));
            }
            Event::Start(Tag::Strong | Tag::Emphasis) => self.stars.push(Stars::Emphasis),
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => {
                if let Some(Stars::Signs(signs)) = self.stars.pop() {
                    self.push(Content::Text(signs.into()));
                }
            }
            Event::Start(Tag::Link { dest_url, link_type, .. }) => {
                let scheme =
                    if link_type == pulldown_cmark::LinkType::Email { "mailto:" } else { "" };
                let address = format!("{scheme}{dest_url}");
                self.link =
                    LINK_STARTS.iter().any(|start| address.starts_with(start)).then_some(address);
            }
            Event::End(TagEnd::Link) => self.link = None,
            _ => {}
        }
    }

    fn is_in_a_live_value(&self) -> bool {
        let last = self.spans.last().map(|span| &span.content);
        matches!(last, Some(Content::Text(text)) if text.rfind("{{") > text.rfind("}}"))
    }

    fn push(&mut self, content: Content) {
        let span = Span {
            content,
            is_strong: self.stars.contains(&Stars::Emphasis),
            link: self.link.clone(),
        };
        if let Some(last) = self.spans.last_mut()
            && (last.is_strong, &last.link) == (span.is_strong, &span.link)
            && let (Content::Text(before), Content::Text(text)) = (&mut last.content, &span.content)
        {
            return before.push_str(text);
        }
        self.spans.push(span);
    }

    fn paragraph(&mut self) -> Option<Block> {
        let is_blank =
            |span: &Span| matches!(&span.content, Content::Text(text) if text.trim().is_empty());
        let spans = self.take_spans();
        (!spans.iter().all(is_blank)).then_some(Block::Paragraph(spans))
    }

    /// Parts the live values from the text around them.
    fn take_spans(&mut self) -> Vec<Span> {
        let mut spans = Vec::new();
        for span in std::mem::take(&mut self.spans) {
            let Content::Text(text) = &span.content else {
                spans.push(span);
                continue;
            };
            let like_it =
                |content| Span { content, is_strong: span.is_strong, link: span.link.clone() };
            let mut rest = text.as_str();
            let mut follows_a_value = false;
            while let Some((before, live, after)) = split_at_live(rest) {
                spans.push(like_it(Content::Text(with_units_tied(before, follows_a_value))));
                spans.push(like_it(Content::Live(live.trim().into())));
                (rest, follows_a_value) = (after, true);
            }
            spans.push(like_it(Content::Text(with_units_tied(rest, follows_a_value))));
        }
        spans.retain(|span| span.content != Content::Text(String::new()));
        spans
    }
}

fn split_at_live(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once("{{")?;
    let (live, after) = rest.split_once("}}")?;
    Some((before, live, after))
}

/// Keeps a number and its unit on one line.
fn with_units_tied(text: &str, follows_a_value: bool) -> String {
    const UNITS: [&str; 8] = ["%", "px", "px/s", "s", "m", "m/s", "m/s²", "Hz"];
    let mut tied = String::new();
    for (index, word) in text.split(' ').enumerate() {
        let is_unit = UNITS.contains(&word.trim_end_matches(['.', ',', ':', ';', '?', ')']));
        let follows_number =
            tied.ends_with(|c: char| c.is_ascii_digit()) || tied.is_empty() && follows_a_value;
        tied.extend((index > 0).then_some(if is_unit && follows_number { '\u{a0}' } else { ' ' }));
        tied += word;
    }
    tied
}
