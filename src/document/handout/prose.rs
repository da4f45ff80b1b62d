//! Prose as HTML. Whatever it holds stays text, and nothing is fetched for it.

use super::tagged;
use crate::lesson::prose::{self, Block, Content, Maths, Readings, Span};
use crate::picture::markup::escaped;

pub fn inline(markdown: &str, readings: Readings) -> String {
    spans(&prose::inline(markdown), readings)
}

fn spans(spans: &[Span], readings: Readings) -> String {
    let span = |Span { content, is_strong, link }: &Span| {
        let html = match content {
            Content::Text(text) => escaped(text),
            Content::Code(text) => tagged("code", text),
            Content::Maths(maths) => format!("<math>{}</math>", mathml(maths)),
            Content::Live(live) => {
                escaped(&readings.words_for(live).unwrap_or(format!("{{{{{live}}}}}")))
            }
        };
        let html = if *is_strong { format!("<strong>{html}</strong>") } else { html };
        match link.as_ref().filter(|link| !link.starts_with('#')) {
            Some(link) => format!("<a href=\"{}\" rel=\"noreferrer\">{html}</a>", escaped(link)),
            None => html,
        }
    };
    spans.iter().map(span).collect()
}

pub fn blocks(all: &[Block], readings: Readings) -> String {
    let block = |block: &Block| match block {
        Block::Heading(text) => format!("<h2>{}</h2>\n", spans(text, readings)),
        Block::Paragraph(text) => format!("<p>{}</p>\n", spans(text, readings)),
        Block::List { first, items } => {
            let items: String =
                items.iter().map(|item| format!("<li>{}</li>\n", blocks(item, readings))).collect();
            match first {
                Some(first) => format!("<ol start=\"{first}\">\n{items}</ol>\n"),
                None => format!("<ul>\n{items}</ul>\n"),
            }
        }
        Block::Quote(quoted) => format!("<blockquote>{}</blockquote>\n", blocks(quoted, readings)),
        Block::Table(rows) => {
            let row = |(place, cells): (usize, &Vec<Vec<Span>>)| {
                let tag = if place == 0 { "th" } else { "td" };
                let cells: String = cells
                    .iter()
                    .map(|cell| format!("<{tag}>{}</{tag}>", spans(cell, readings)))
                    .collect();
                format!("<tr>{cells}</tr>\n")
            };
            format!("<table>\n{}</table>\n", rows.iter().enumerate().map(row).collect::<String>())
        }
        Block::Formula(formula) => format!("<p class=\"formula\">{}</p>\n", escaped(formula)),
        Block::Maths(maths) => {
            format!("<p class=\"formula\"><math display=\"block\">{}</math></p>\n", mathml(maths))
        }
        Block::Code(code) => tagged("pre", code),
        Block::Source(excerpt) => {
            [tagged("pre", excerpt.code), tagged("small", excerpt.file)].concat()
        }
        Block::Picture(picture) => match &picture.data {
            Some(data) => format!(
                "<img src=\"{}\" alt=\"{}\">\n",
                escaped(data),
                escaped(&picture.description)
            ),
            None => format!("<p>{}</p>\n", tagged("small", &picture.in_its_place())),
        },
        Block::Rule => "<hr>\n".into(),
    };
    all.iter().map(block).collect()
}

fn mathml(maths: &Maths) -> String {
    match maths {
        Maths::Row(all) => {
            // An index takes in what it follows.
            let mut parts: Vec<String> = Vec::new();
            for part in all {
                let (tag, index) = match part {
                    Maths::Above(index) => ("msup", index),
                    Maths::Below(index) => ("msub", index),
                    other => {
                        parts.push(mathml(other));
                        continue;
                    }
                };
                let base = parts.pop().unwrap_or("<mrow></mrow>".into());
                parts.push(format!("<{tag}>{base}{}</{tag}>", mathml(index)));
            }
            format!("<mrow>{}</mrow>", parts.concat())
        }
        Maths::Plain(text)
            if text.chars().count() == 1 && text.starts_with(char::is_alphabetic) =>
        {
            tagged("mi", text)
        }
        Maths::Plain(text) => tagged("mtext", &text.replace(' ', "\u{a0}")),
        Maths::Operator(sign) => tagged("mo", &sign.to_string()),
        Maths::Fraction(parts) => {
            format!("<mfrac>{}{}</mfrac>", mathml(&parts[0]), mathml(&parts[1]))
        }
        Maths::Root(under) => format!("<msqrt>{}</msqrt>", mathml(under)),
        index @ (Maths::Above(_) | Maths::Below(_)) => mathml(&Maths::Row(vec![index.clone()])),
    }
}
