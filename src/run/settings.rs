//! What can be set: each constant's value and each rule's script, on both boards.

use super::Side;
use crate::parse::names::shortened;
use crate::sim::{ConstantId, RuleId, Schema, Value};
use indexmap::IndexMap;
use std::{
    fmt,
    ops::{Index, IndexMut},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SettingId {
    Constant(ConstantId),
    /// Its value is the script's text. With none, the built-in rule is used.
    Script(RuleId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub a: Value,
    /// B's own value. Without one it follows A.
    pub b: Option<Value>,
}

/// One for all that a schema has to set, in its order.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings(IndexMap<SettingId, Setting>);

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

impl Settings {
    pub fn defaults(schema: &Schema) -> Self {
        let mut settings = IndexMap::new();
        for constant in schema.constants.values() {
            settings.insert(constant.id.into(), Setting::on_both(constant.default.clone()));
        }
        for rule in schema.rules {
            settings.insert(rule.id().into(), Setting::on_both(Value::Text("".into())));
        }
        Self(settings)
    }

    pub fn iter(&self) -> impl Iterator<Item = (SettingId, &Setting)> {
        self.0.iter().map(|(id, setting)| (*id, setting))
    }

    pub fn constants(&self) -> impl Iterator<Item = (ConstantId, &Setting)> {
        self.iter().filter_map(|(id, setting)| match id {
            SettingId::Constant(id) => Some((id, setting)),
            SettingId::Script(_) => None,
        })
    }

    pub fn scripts(&self) -> impl Iterator<Item = (RuleId, &Setting)> {
        self.iter().filter_map(|(id, setting)| match id {
            SettingId::Script(id) => Some((id, setting)),
            SettingId::Constant(_) => None,
        })
    }

    /// Those that `other` has otherwise.
    pub fn differences<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (SettingId, &'a Setting)> {
        self.iter().filter(|(id, setting)| other[*id] != **setting)
    }

    /// Whether B has a value of its own for anything.
    pub fn is_split(&self) -> bool {
        self.0.values().any(|setting| setting.b.is_some())
    }

    /// Makes B follow A in everything.
    pub fn join(&mut self) {
        for setting in self.0.values_mut() {
            setting.b = None;
        }
    }
}

impl<Id: Into<SettingId>> Index<Id> for Settings {
    type Output = Setting;

    fn index(&self, id: Id) -> &Setting {
        &self.0[&id.into()]
    }
}

impl<Id: Into<SettingId>> IndexMut<Id> for Settings {
    fn index_mut(&mut self, id: Id) -> &mut Setting {
        &mut self.0[&id.into()]
    }
}
