//! Text that acts as it is typed, and is kept as a draft for as long as it cannot.

use super::Document;
use crate::parse::{Refusal, Typed, names};
use crate::run::{Setting, SettingId, Side, scripts};
use crate::sim::{Schema, Value, rule::Fault};

const RESULT_KEY: &str = "notebook.result";

/// A place in a document where such text is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TextBox {
    /// A script or a level, on one board or on both.
    Setting(SettingId, Option<Side>),
    /// The formula of the notebook's result.
    Result,
}

impl TextBox {
    /// Its name under `[drafts]`.
    pub(super) fn key(self) -> String {
        match self {
            Self::Setting(id, side) => Side::prefixed(side, id.name()),
            Self::Result => RESULT_KEY.into(),
        }
    }

    pub(super) fn from_key(key: &str, schema: &Schema) -> Result<Self, Refusal> {
        if key == RESULT_KEY {
            return Ok(Self::Result);
        }
        let (side, name) = Side::strip_from(key);
        // A rule and a constant may differ only in their letter case.
        let constant = schema.constants.keys().find(|id| id.name() == name);
        let id = match constant {
            Some(id) => SettingId::Constant(*id),
            None => SettingId::Script(names::rule(schema, name)?),
        };
        Ok(Self::Setting(id, side))
    }
}

impl Document {
    /// What stands in a box, whether or not it is valid. A built-in rule has no text.
    pub fn typed(&self, text_box: TextBox) -> &str {
        match (self.drafts.get(&text_box), text_box) {
            (Some(draft), _) => draft,
            (None, TextBox::Setting(id, side)) => {
                self.settings[id].on(side.unwrap_or_default()).text()
            }
            (None, TextBox::Result) => self.notebook.result_formula(),
        }
    }

    /// Valid text takes effect. Any other is kept as a draft, and the last good text runs on.
    pub fn type_into(&mut self, text_box: TextBox, text: &str) {
        if self.take_text(text_box, text).is_err() {
            self.drafts.insert(text_box, text.into());
        }
    }

    /// What is wrong with a box's draft, if it has one.
    pub fn mistake_in(&self, text_box: TextBox) -> Option<Refusal> {
        let draft = self.drafts.get(&text_box)?;
        self.clone().take_text(text_box, draft).err()
    }

    fn take_text(&mut self, text_box: TextBox, text: &str) -> Result<(), Refusal> {
        match text_box {
            TextBox::Setting(id @ SettingId::Script(rule), side) => {
                self.lesson.experiment.check_settable(id)?;
                // An empty box is a script that has no result yet, and not a wish for the built-in rule.
                let mut tried = self.clone();
                tried.set(id, side, Value::Text(text.into()));
                scripts::try_out(&tried.experiment(), rule, side.unwrap_or_default())
                    .map_err(|mistake| Refusal::Script(Fault { rule, mistake }))?;
                *self = tried;
            }
            TextBox::Setting(id, side) => {
                let value = self.lesson.experiment.value_for(id, &Typed::Text(text.into()))?;
                self.set(id, side, value);
            }
            TextBox::Result => {
                self.notebook.set_result(text)?;
                self.drafts.remove(&text_box);
            }
        }
        Ok(())
    }

    /// Sets a value in place of any draft that would hide it. A script for both boards also replaces B's own.
    pub fn set(&mut self, id: SettingId, side: Option<Side>, value: Value) {
        let mut setting = self.settings[id].clone();
        setting.set(side, value);
        if matches!(id, SettingId::Script(_)) && (side.is_none() || !setting.has_text()) {
            setting.b = None;
        }
        if side.is_none() {
            self.replace(id, setting);
        } else {
            self.settings.put(id, setting);
            self.drafts.remove(&TextBox::Setting(id, side));
        }
    }

    /// Replaces a setting on both boards, and its drafts with it.
    pub fn replace(&mut self, id: SettingId, setting: Setting) {
        self.settings.put(id, setting);
        self.drafts
            .retain(|text_box, _| !matches!(text_box, TextBox::Setting(each, _) if *each == id));
    }
}
