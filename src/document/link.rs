//! A preset as a link: any address or none, `#p=`, and the deflated text in base64url.

use crate::parse::{Refusal, text::BYTES_MAX};
use base64::{
    Engine,
    alphabet::URL_SAFE,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use miniz_oxide::{deflate::compress_to_vec, inflate};

/// Some mail and chat programs cut a longer link, and its QR code is too fine to scan.
pub const CHARS_MAX: usize = 2000;
const PRESET: &str = "p=";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// What a link leads to.
#[derive(Debug, PartialEq, Eq)]
pub enum Link<'a> {
    /// Still packed.
    Preset(&'a str),
    Lesson(&'a str),
}

/// Whatever `address` has after a `#` is dropped.
pub fn to_preset(address: &str, preset: &str) -> String {
    let address = address.split('#').next().unwrap_or_default().trim().replace(' ', "%20");
    let scheme = if address.is_empty() || address.contains("://") { "" } else { "https://" };
    format!("{scheme}{address}#{PRESET}{}", BASE64.encode(compress_to_vec(preset.as_bytes(), 10)))
}

impl<'a> Link<'a> {
    /// Gives nothing if `text` is no link. Mail often puts one in brackets, or a full stop after it.
    pub fn parse(text: &'a str) -> Option<Self> {
        let text = text
            .trim()
            .trim_start_matches(['<', '(', '"'])
            .trim_end_matches(['>', ')', '"', '.', ',']);
        let (address, fragment) = text.split_once('#')?;
        if address.contains(|c: char| c.is_whitespace() || c == '"' || c == '\'') {
            return None;
        }
        let is_lesson = fragment.contains('/') && !fragment.contains(char::is_whitespace);
        fragment
            .strip_prefix(PRESET)
            .map(Self::Preset)
            .or(is_lesson.then_some(Self::Lesson(fragment)))
    }
}

/// Mail may have broken it into lines.
pub fn unpack(packed: &str) -> Result<Vec<u8>, Refusal> {
    let packed: String = packed.split_whitespace().collect();
    let deflated = BASE64.decode(packed).map_err(|_| Refusal::DamagedLink)?;
    match inflate::decompress_to_vec_with_limit(&deflated, BYTES_MAX) {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.status == inflate::TINFLStatus::HasMoreOutput => {
            Err(Refusal::LinkTooLarge)
        }
        Err(_) => Err(Refusal::DamagedLink),
    }
}
