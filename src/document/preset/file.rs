//! The keys of a preset file, which are read and written through serde.

use crate::document::{Answers, Report};
use crate::measure::{notebook::NotebookFields, plot::PlotFields, tune::TuneFields};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Node;

pub const FORMAT: u64 = 1;

/// A saved file says at its top that it has a last line, so that one which was cut off is noticed.
pub const FIRST_COMMENT: &str = "# The last line of this file says that it is whole.";
pub const LAST_LINE: &str = "# End of the preset";

/// Values by the names of their constants or rules.
pub type Values = IndexMap<String, Node>;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct PresetFile {
    /// It is checked before the rest is read.
    #[serde(skip_deserializing)]
    pub format: u64,
    pub lesson: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub controls: Option<Vec<String>>,
    pub seed: Option<Words>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson_text: Option<String>,
    pub constants: Values,
    #[serde(skip_serializing_if = "Values::is_empty")]
    pub rules: Values,
    /// `None` keeps the lesson's differences between the boards.
    pub b: Option<BoardB>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub drafts: IndexMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notebook: Option<NotebookFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<Report>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plots: Vec<PlotFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tune: Option<TuneFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pins: Vec<SetUp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<Answers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<Share>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<RecordedRun>,
}

/// The keys that decide a run. A pinned run has these alone.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct SetUp {
    pub seed: Option<Words>,
    pub constants: Values,
    #[serde(skip_serializing_if = "Values::is_empty")]
    pub rules: Values,
    pub b: Option<BoardB>,
    pub run: Option<RecordedRun>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct BoardB {
    pub constants: Values,
    #[serde(skip_serializing_if = "Values::is_empty")]
    pub rules: Values,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Share {
    pub controls: Option<Vec<String>>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct RecordedRun {
    pub seconds: Option<f64>,
    /// Each board's state hash at the end.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hashes: Vec<String>,
    pub log: Vec<String>,
}

/// Text, which may have been typed as a bare number.
#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "it must be text or a number")]
pub enum Words {
    Text(String),
    Number(serde_json::Number),
}

impl PresetFile {
    /// With `stored`, the store's own table, which says nothing about the document.
    pub const KEYS: &[&str] = &[
        "format",
        "lesson",
        "name",
        "note",
        "controls",
        "seed",
        "lesson_text",
        "constants",
        "rules",
        "b",
        "drafts",
        "notebook",
        "report",
        "plots",
        "tune",
        "pins",
        "answers",
        "share",
        "run",
        "stored",
    ];
}

impl BoardB {
    pub const KEYS: &[&str] = &["constants", "rules"];
}

impl RecordedRun {
    pub const KEYS: &[&str] = &["seconds", "hashes", "log"];
}

impl Words {
    pub fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}
