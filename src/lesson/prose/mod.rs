//! A lesson's Markdown, as blocks that both the window and a handout can show.

mod live;
mod maths;
mod pictures;
mod read;

pub use live::Readings;
pub use maths::Maths;
pub use pictures::{Picture, with_pictures};
pub use read::parse;

use super::excerpt::Excerpt;

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Heading(Vec<Span>),
    Paragraph(Vec<Span>),
    /// With no first number, it has bullets.
    List {
        first: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Quote(Vec<Block>),
    /// Rows of cells. The first row holds the headings.
    Table(Vec<Vec<Vec<Span>>>),
    /// In plain text.
    Formula(String),
    Maths(Maths),
    Code(String),
    Source(&'static Excerpt),
    Picture(Picture),
    Rule,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub content: Content,
    pub is_strong: bool,
    /// The address of a web page or of mail, or `#` and a lesson's id.
    pub link: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(String),
    Code(String),
    Maths(Maths),
    /// What stands between `{{` and `}}`.
    Live(String),
}

impl Block {
    /// Its own spans and those of the blocks within it, in their order.
    pub fn spans(&self) -> Vec<&Span> {
        match self {
            Self::Heading(spans) | Self::Paragraph(spans) => spans.iter().collect(),
            Self::List { items, .. } => items.iter().flatten().flat_map(Self::spans).collect(),
            Self::Quote(blocks) => blocks.iter().flat_map(Self::spans).collect(),
            Self::Table(rows) => rows.iter().flatten().flatten().collect(),
            _ => Vec::new(),
        }
    }
}

/// A line of Markdown from the front matter, such as a question.
pub fn inline(text: &str) -> Vec<Span> {
    match parse(text, 0).as_deref() {
        Ok([Block::Paragraph(spans)]) => spans.clone(),
        _ => vec![Span { content: Content::Text(text.into()), is_strong: false, link: None }],
    }
}
