//! A world by itself is a lesson with nothing else in it, so it is stored and shared like any other.

use super::{FENCE, Lesson};
use crate::parse::{Refusal, Typed};
use crate::sim::RuleId;
use crate::world;
use toml_writer::ToTomlValue;

impl Lesson {
    /// Work on it is stored under `name`.
    pub fn of_world(name: &str, title: &str, text: &str) -> Result<Self, Refusal> {
        // It is checked by itself first, so that a mistake is named by the text's own line.
        Typed::Text(text.into()).script_for(world::schema(), RuleId::WORLD)?;
        // On one line, nothing in it can be taken for the fence.
        let quoted =
            |text: &str| toml_writer::TomlStringBuilder::new(text).as_basic().to_toml_value();
        let [id, title, text] =
            [&format!("{}/{name}", world::schema().id), title, text].map(quoted);
        Self::parse(&format!("{FENCE}\nid = {id}\ntitle = {title}\nworld = {text}\n{FENCE}\n"))
    }
}
