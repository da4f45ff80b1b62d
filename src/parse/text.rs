//! What presets and lesson files have in common: their bytes and their syntax.

use super::{Hint, Refusal, names::shortened};
use crate::sim::lookalike::Lookalike;
use serde::de::DeserializeOwned;

pub const BYTES_MAX: usize = 16 * 1024 * 1024;

pub fn check_size(bytes: usize) -> Result<(), Refusal> {
    if bytes > BYTES_MAX { Err(Refusal::TooLarge { limit: BYTES_MAX }) } else { Ok(()) }
}

/// UTF-8, or UTF-16 with a byte-order mark. encoding_rs would add tables of 0.13 MB to the download.
pub fn decode(bytes: &[u8]) -> Result<String, Refusal> {
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes.into()).map_err(|error| {
            let good = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
            Refusal::NotUtf8 { line: line_at(&good, good.len()) }
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The same, for a file from outside, which may be of any size.
pub fn decode_file(bytes: &[u8]) -> Result<String, Refusal> {
    check_size(bytes.len())?;
    decode(bytes)
}

/// The number of the line, from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// What a line that cannot be read has in place of a plain character.
pub(super) fn lookalike_on(text: &str, line: usize) -> Option<Refusal> {
    let lookalike = Lookalike::first_in(text.lines().nth(line.checked_sub(1)?)?, "#")?;
    Some(Refusal::Lookalike { line, lookalike })
}

pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    toml::from_str(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let quoted = shortened(text.lines().nth(line - 1).unwrap_or("").trim());
        // 0,5 and 1/60 and end-only are all fine once they are in quotes.
        let is_bare = quoted
            .split_once('=')
            .is_some_and(|(_, value)| !value.trim_start().starts_with(['"', '[', '{', '\'']));
        let is_syntax =
            text.parse::<toml::Table>().is_err() && !error.message().contains("duplicate");
        let refusal =
            Refusal::Toml { line, quoted: quoted.clone(), cause: error.message().trim().into() };
        if is_syntax && let Some(lookalike) = lookalike_on(text, line) {
            lookalike
        } else if is_syntax && is_bare {
            refusal.with_hint(Hint::Quotes)
        } else {
            refusal
        }
    })
}
