//! What presets and lesson files have in common: their bytes, their syntax and their values.

use super::Refusal;
use crate::sim::{Constant, GameKind, Value, constant::Kind, rule::Fault};
use crate::{refuse, script};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub const BYTES_MAX: usize = 4 * 1024 * 1024;

pub fn check_size(bytes: usize) -> Result<(), Refusal> {
    if bytes > BYTES_MAX {
        refuse!("it is larger than the limit of 4 MB");
    }
    Ok(())
}

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Refusal> {
    check_size(bytes.len())?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let line = line_at(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
        refuse!("line {line} is not UTF-8 text: save the file as UTF-8");
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The number of the line, from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    toml::from_str(text).map_err(|error| {
        let number = line_at(text, error.span().map_or(0, |span| span.start));
        let line = super::names::shortened(text.lines().nth(number - 1).unwrap_or("").trim());
        // 0,5 and 1/60 and end-only are all fine once they are in quotes.
        let is_bare = line
            .split_once('=')
            .is_some_and(|(_, value)| !value.trim_start().starts_with(['"', '[', '{', '\'']));
        let is_syntax =
            text.parse::<toml::Table>().is_err() && !error.message().contains("duplicate");
        let hint = if is_syntax && line.contains('\u{a0}') {
            ". This line has a no-break space, as copied text often does: type an ordinary one"
        } else if is_bare && is_syntax {
            ". A value that is not a plain number goes in \"straight quotes\""
        } else {
            ""
        };
        let quoted = if line.is_empty() { String::new() } else { format!(" ({line})") };
        Refusal(format!("line {number}{quoted}: {}{hint}", error.message().trim()))
    })
}

/// A constant's value as a file or a command line gives it.
#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
#[serde(untagged, expecting = "a number or text")]
pub enum Typed {
    Number(f64),
    Text(String),
}

impl Typed {
    /// As the value of one of the things that `game` has to set. A script must compile.
    pub fn value_for(&self, game: &'static GameKind, index: usize) -> Result<Value, Refusal> {
        let constant = &game.settable[index];
        let value = self.checked_by(constant)?;
        if let (Kind::Script(rule), false) = (&constant.kind, value.text().is_empty()) {
            script::compile(game, rule, value.text())
                .map_err(|mistake| Refusal(Fault { rule: rule.name, mistake }.to_string()))?;
        }
        Ok(value)
    }

    pub fn checked_by(&self, constant: &Constant) -> Result<Value, Refusal> {
        let value = match self {
            Self::Number(number) => constant.check(*number),
            Self::Text(text) => constant.parse(text),
        };
        value.map_err(|error| Refusal(clipped(error.to_string())).within(&constant.name))
    }
}

/// A message quotes what was typed, which may be a whole file's worth.
fn clipped(message: String) -> String {
    const END_CHARS: usize = 120;
    let chars: Vec<char> = message.chars().collect();
    if chars.len() <= 2 * END_CHARS {
        return message;
    }
    chars[..END_CHARS].iter().chain(&['…']).chain(&chars[chars.len() - END_CHARS..]).collect()
}

impl From<&Value> for serde_json::Value {
    fn from(value: &Value) -> Self {
        value.number().map_or_else(|| value.to_string().into(), Self::from)
    }
}
