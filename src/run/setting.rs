//! One thing that can be set, on both boards: a constant's value or a rule's script.

use super::Side;
use crate::parse::names::shortened;
use crate::sim::{ConstantId, RuleId, Schema, Value};
use std::fmt;

/// Scripts sort first, as they may declare constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SettingId {
    /// Its value is the script's text. With none, the built-in rule is used.
    Script(RuleId),
    Constant(ConstantId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub a: Value,
    /// B's own value. Without one it follows A.
    pub b: Option<Value>,
}

impl SettingId {
    pub fn name(self) -> &'static str {
        match self {
            Self::Constant(id) => id.name(),
            Self::Script(id) => id.name(),
        }
    }

    /// Whether a change starts the run again, where most act at once.
    pub fn restarts(self, schema: &Schema) -> bool {
        matches!(self, Self::Constant(id) if schema.constant(id).restarts)
    }

    /// Whether it changes only the look or the feel of the keys.
    pub fn is_personal(self, schema: &Schema) -> bool {
        matches!(self, Self::Constant(id) if schema.constant(id).is_personal)
    }
}

impl From<ConstantId> for SettingId {
    fn from(id: ConstantId) -> Self {
        Self::Constant(id)
    }
}

impl From<RuleId> for SettingId {
    fn from(id: RuleId) -> Self {
        Self::Script(id)
    }
}

impl fmt::Display for SettingId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Setting {
    pub fn on_both(value: Value) -> Self {
        Self { a: value, b: None }
    }

    pub fn on(&self, side: Side) -> &Value {
        match (side, &self.b) {
            (Side::B, Some(value)) => value,
            _ => &self.a,
        }
    }

    /// A's value, and then B's if it has its own.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = &Value> {
        [&self.a].into_iter().chain(&self.b)
    }

    pub fn has_text(&self) -> bool {
        self.values().any(|value| !value.text().is_empty())
    }

    /// In a few characters.
    pub fn brief(&self) -> String {
        let brief = |value: &Value| match value {
            Value::Text(text) if text.is_empty() => "built in".into(),
            Value::Text(text) if !text.contains('\n') => shortened(text),
            Value::Text(text) => format!("{} lines", text.lines().count()),
            value => value.to_string(),
        };
        match &self.b {
            None => brief(&self.a),
            Some(b) => format!("{} (B: {})", brief(&self.a), brief(b)),
        }
    }

    /// As it is after an edit has made its text give `new` in place of `old`. Where those differ, the text wins.
    pub(super) fn under_new_text(&self, old: &Self, new: &Self) -> Self {
        let value_on =
            |side| if old.on(side) == new.on(side) { self.on(side) } else { new.on(side) };
        let a = value_on(Side::A).clone();
        let b = match (&old.b, &new.b) {
            (None, None) => self.b.clone(),
            _ => Some(value_on(Side::B).clone()).filter(|b| *b != a),
        };
        Self { a, b }
    }

    /// With no side, sets both boards, unless B has its own value.
    pub fn set(&mut self, side: Option<Side>, value: Value) {
        match side {
            None => self.a = value,
            Some(Side::A) => {
                let before = std::mem::replace(&mut self.a, value);
                self.b.get_or_insert(before);
            }
            Some(Side::B) => self.b = Some(value),
        }
    }
}
