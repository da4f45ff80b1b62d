//! The names of stored entries. docs/your-work.md lists them.

use crate::sim::StateHash;
use std::time::Duration;

/// Milliseconds since 1970. What was stored before times were kept has 0.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Timestamp(pub u64);

/// A key is never used for two contents, so nothing is ever written over. Keys sort by their times.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub time: Timestamp,
    pub kind: Kind,
    name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A version of the work on a lesson.
    Work(LessonKey),
    /// The rows of a long notebook, which versions of the work on that lesson share.
    Table(LessonKey),
    Preset,
    Progress,
    Preferences,
    /// Something that could not be read.
    SetAside,
}

/// Stands for a lesson's address, and is safe in a file's name whatever the script or the letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LessonKey(u64);

impl Timestamp {
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0))
    }
}

impl LessonKey {
    pub fn of(address: &str) -> Self {
        Self(fingerprint(address.as_bytes()))
    }

    pub(super) fn bits(self) -> u64 {
        self.0
    }
}

fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hash = StateHash::default();
    for byte in bytes {
        hash.whole(*byte);
    }
    hash.bits()
}

impl Key {
    /// Two windows that write in the same millisecond have different `luck`.
    pub(super) fn new(kind: Kind, time: Timestamp, luck: u64) -> Self {
        let (stem, ending) = match kind {
            Kind::Work(lesson) => (format!("work-{:016x}", lesson.0), "toml"),
            Kind::Table(lesson) => (format!("table-{:016x}", lesson.0), "csv"),
            Kind::Preset => ("preset".into(), "toml"),
            Kind::Progress => ("progress".into(), "json"),
            Kind::Preferences => ("settings".into(), "json"),
            Kind::SetAside => ("unreadable".into(), "txt"),
        };
        Self { time, kind, name: format!("{stem}-t{}-{luck:x}.{ending}", time.0) }
    }

    /// Another key for `content`, where this one is taken. It is the same each time.
    pub(super) fn beside(&self, content: &[u8]) -> Self {
        Self::new(self.kind, self.time, fingerprint(content))
    }

    /// Gives nothing for a name that the store would not use: a folder may hold other files too.
    pub(super) fn parse(name: &str) -> Option<Self> {
        let (stem, ending) = name.split_once('.')?;
        let words: Vec<&str> = stem.split('-').collect();
        let is_plain = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if name.len() > 100 || !words.iter().all(is_plain) {
            return None;
        }
        let time = words
            .get(words.len().wrapping_sub(2))
            .and_then(|word| word.strip_prefix('t')?.parse().ok());
        let hash = words
            .get(1)
            .filter(|word| word.len() == 16)
            .and_then(|word| u64::from_str_radix(word, 16).ok());
        let is_ours = time.is_some() || words.len() == 1;
        let kind = match (words[0], ending) {
            ("work", "toml") => Kind::Work(LessonKey(hash?)),
            ("table", "csv") if time.is_some() => Kind::Table(LessonKey(hash?)),
            ("preset", "toml") if time.is_some() || hash.is_some() => Kind::Preset,
            ("progress", "json") if is_ours => Kind::Progress,
            ("settings", "json") if is_ours => Kind::Preferences,
            ("unreadable", "toml" | "json" | "txt") => Kind::SetAside,
            _ => return None,
        };
        Some(Self { time: Timestamp(time.unwrap_or(0)), kind, name: name.into() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }
}
