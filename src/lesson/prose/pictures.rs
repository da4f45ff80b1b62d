//! Pictures in prose. One is shown only if it is within the lesson's own text, so nothing is ever fetched.

use super::read::parser;
use base64::prelude::*;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag};
use std::{
    collections::BTreeSet,
    path::{Component, Path},
    sync::Arc,
};

/// Each kind, and how its files begin.
const KINDS: [(&str, &[u8]); 2] =
    [("data:image/png;base64,", b"\x89PNG"), ("data:image/jpeg;base64,", b"\xff\xd8\xff")];

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub description: String,
    /// A `data:` address of a PNG or a JPEG. Without one, only the description is shown.
    pub data: Option<Arc<str>>,
}

impl Picture {
    pub(super) fn new(address: &str, description: String) -> Self {
        let is_within = KINDS.iter().any(|(start, _)| address.starts_with(start));
        Self { description, data: is_within.then(|| address.into()) }
    }

    /// For one that cannot be shown.
    pub fn in_its_place(&self) -> String {
        format!("A picture is missing here: {}", self.description)
    }
}

/// Puts into a lesson's text the pictures that it names. `read` is asked only for files in its own folder, or below that.
pub fn with_pictures(text: &str, read: impl Fn(&Path) -> Option<Vec<u8>>) -> String {
    let address_of = |event| match event {
        Event::Start(Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    };
    let mut whole = text.to_owned();
    for address in parser(text).filter_map(address_of).collect::<BTreeSet<_>>() {
        let name = percent_decode_str(&address).decode_utf8_lossy();
        let path = Path::new(&*name);
        let is_near = !name.contains(':')
            && path
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let Some(bytes) = is_near.then(|| read(path)).flatten() else { continue };
        let Some((start, _)) = KINDS.iter().find(|(_, magic)| bytes.starts_with(magic)) else {
            continue;
        };
        let data = format!("{start}{}", BASE64_STANDARD.encode(bytes));
        for before in ["](", "](<", "]: "] {
            whole = whole.replace(&format!("{before}{address}"), &format!("{before}{data}"));
        }
        if crate::parse::text::check_size(whole.len()).is_err() {
            break;
        }
    }
    whole
}
