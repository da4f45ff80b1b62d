//! A value as a file or a command line gives it.

use super::{Place, Refusal};
use crate::script::{Flaw, Program};
use crate::sim::{Constant, RuleId, Schema, Value, rule::Fault};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
#[serde(untagged, from = "Written")]
pub enum Typed {
    Number(f64),
    Text(String),
}

/// A toggle's value needs no quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a number or text")]
enum Written {
    Number(f64),
    Text(String),
    Truth(bool),
}

impl From<Written> for Typed {
    fn from(written: Written) -> Self {
        match written {
            Written::Number(number) => Self::Number(number),
            Written::Text(text) => Self::Text(text),
            Written::Truth(truth) => Self::Text(truth.to_string()),
        }
    }
}

impl Typed {
    pub fn value_of(&self, constant: &Constant) -> Result<Value, Refusal> {
        let value = match self {
            Self::Number(number) => constant.check(*number),
            Self::Text(text) => constant.parse(text),
        };
        value.map_err(|error| Refusal::Value(error).within(Place::Constant(constant.id)))
    }

    /// A script must compile, unless an earlier release ran it: then it stops the run with its line.
    /// Empty text stands for the built-in rule.
    pub fn script_for(&self, game: &Schema, rule: RuleId) -> Result<Value, Refusal> {
        let text = self.text();
        if text.trim().is_empty() {
            return Ok(Value::Text("".into()));
        }
        match Program::of(game, game.rule(rule), &text) {
            Err(Flaw { mistake, was_always_refused: true }) => {
                Err(Refusal::Script(Fault { rule, mistake }))
            }
            _ => Ok(Value::Text(text.into())),
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }
}

impl From<&Value> for Typed {
    fn from(value: &Value) -> Self {
        value.number().map_or_else(|| Self::Text(value.to_string()), Self::Number)
    }
}
