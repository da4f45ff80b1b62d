//! A preset as a link: any address or none, `#p=`, and the text in zlib's format, in base64url.

use crate::parse::{Refusal, text::BYTES_MAX};
use base64::{
    Engine,
    alphabet::URL_SAFE,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate};
use percent_encoding::percent_decode_str;

/// Some mail and chat programs cut a longer link, and its QR code is too fine to scan.
pub const CHARS_MAX: usize = 2000;
const PRESET: &str = "p=";
/// zlib, which has a checksum, begins with this byte. Release 0.1 wrote raw deflate, which never does.
const ZLIB: u8 = 0x78;
/// What mail and chat put around a link.
const OPENING: &str = "<([\"'`“‘„«";
const CLOSING: &str = ">)]\"'`”“’».,;!?";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// What a link leads to.
#[derive(Debug, PartialEq, Eq)]
pub enum Link {
    /// Still packed.
    Preset(String),
    Lesson(String),
}

/// Whatever `address` has after a `#` is dropped.
pub fn to_preset(address: &str, preset: &str) -> String {
    let address = address.split('#').next().unwrap_or_default().trim().replace(' ', "%20");
    let scheme = if address.is_empty() || address.contains("://") { "" } else { "https://" };
    format!(
        "{scheme}{address}#{PRESET}{}",
        BASE64.encode(compress_to_vec_zlib(preset.as_bytes(), 10))
    )
}

impl Link {
    /// Gives nothing if `text` is no link. Mail may quote one, escape it, or wrap it in a link of its own.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text
            .trim()
            .trim_start_matches(|c| OPENING.contains(c))
            .trim_end_matches(|c| CLOSING.contains(c));
        let start = [text.find('#'), text.find("%23")].into_iter().flatten().min()?;
        let (address, escaped) = text.split_at(start);
        if address.contains(|c: char| c.is_whitespace() || c == '"' || c == '\'') {
            return None;
        }
        let unescaped = percent_decode_str(escaped.split(['&', ']']).next()?).decode_utf8().ok()?;
        let fragment = unescaped.strip_prefix('#')?;
        if let Some(packed) = fragment.strip_prefix(PRESET) {
            return Some(Self::Preset(packed.into()));
        }
        let is_lesson = fragment.contains('/') && !escaped.contains(char::is_whitespace);
        is_lesson.then(|| Self::Lesson(fragment.into()))
    }
}

/// Mail may have broken it into lines, which end in = or begin with >.
pub fn unpack(packed: &str) -> Result<Vec<u8>, Refusal> {
    let packed: String =
        packed.split(|c: char| c.is_whitespace() || c == '>' || c == '=').collect();
    let deflated = BASE64.decode(packed).map_err(|_| Refusal::DamagedLink)?;
    let inflated = if deflated.first() == Some(&ZLIB) {
        inflate::decompress_to_vec_zlib_with_limit(&deflated, BYTES_MAX)
    } else {
        inflate::decompress_to_vec_with_limit(&deflated, BYTES_MAX)
    };
    match inflated {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.status == inflate::TINFLStatus::HasMoreOutput => {
            Err(Refusal::LinkTooLarge)
        }
        Err(_) => Err(Refusal::DamagedLink),
    }
}
