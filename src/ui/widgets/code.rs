//! Source code in colour.

use crate::ui::egui::{FontId, TextFormat, text::LayoutJob};
use crate::ui::theme::Palette;
use egui_code_editor::{Syntax, Token, TokenType};
use std::sync::LazyLock;

pub fn code_job(code: &str, font: FontId, palette: &Palette) -> LayoutJob {
    static RUST: LazyLock<Syntax> = LazyLock::new(Syntax::rust);
    let mut job = LayoutJob::default();
    let mut done = 0;
    for token in Token::default().tokens(&RUST, code) {
        let colour = match token.ty() {
            TokenType::Comment(_) => palette.muted,
            TokenType::Keyword => palette.violet,
            TokenType::Function => palette.accent,
            TokenType::Numeric(_) | TokenType::Str(_) => palette.good,
            _ => palette.text,
        };
        // The editor's cursor depends on the text being laid out just as it is, whatever the lexer makes of it.
        if code[done..].starts_with(token.buffer()) {
            job.append(token.buffer(), 0.0, TextFormat::simple(font.clone(), colour));
            done += token.buffer().len();
        }
    }
    job.append(&code[done..], 0.0, TextFormat::simple(font, palette.text));
    job
}
