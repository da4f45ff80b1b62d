//! The kinds of value. Each is known before the run, so the compiled code never has to ask.

use std::{collections::BTreeMap, fmt, sync::Arc};
use wasm_encoder::ValType;

/// A lane takes this many bytes in memory, whatever it holds.
pub const LANE_BYTES: u32 = 8;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Nothing,
    Number,
    Truth,
    /// One of the texts that stand in the script, known by its [`text_id`].
    Text,
    Vector,
    List(Arc<Type>),
    Record(Arc<BTreeMap<String, Type>>),
    /// Such as the items of `[]`, until something is put into it. The number is the compiler's.
    Unknown(usize),
}

/// It does not depend on the script, so a kept text still means the same after an edit.
pub fn text_id(text: &str) -> i32 {
    let mut hash = crate::sim::StateHash::default();
    hash.whole(text.len() as u64);
    for letters in text.as_bytes().chunks(8) {
        hash.whole(letters.iter().fold(0, |bits, letter| bits << 8 | u64::from(*letter)));
    }
    hash.bits() as i32
}

impl Type {
    pub fn list_of(item: Self) -> Self {
        Self::List(item.into())
    }

    /// A value is a few machine numbers, its lanes. A list is one: the address of its header.
    pub fn lanes(&self) -> Vec<ValType> {
        match self {
            Self::Nothing | Self::Unknown(_) => Vec::new(),
            Self::Number => vec![ValType::F64],
            Self::Vector => vec![ValType::F64; 2],
            Self::Truth | Self::Text | Self::List(_) => vec![ValType::I32],
            Self::Record(fields) => fields.values().flat_map(Self::lanes).collect(),
        }
    }

    pub fn bytes(&self) -> u32 {
        self.lanes().len() as u32 * LANE_BYTES
    }

    /// Each field with its type and the lane at which it begins.
    pub fn fields(&self) -> Vec<(&str, Self, usize)> {
        let mut fields = Vec::new();
        match self {
            Self::Vector => fields.extend([("x", Self::Number, 0), ("y", Self::Number, 1)]),
            Self::Record(types) => {
                let mut lane = 0;
                for (name, field) in types.iter() {
                    fields.push((name.as_str(), field.clone(), lane));
                    lane += field.lanes().len();
                }
            }
            _ => {}
        }
        fields
    }

    /// The lanes that are lists, each with the type of its items.
    pub fn lists(&self) -> Vec<(usize, Self)> {
        if let Self::List(item) = self {
            return vec![(0, Self::clone(item))];
        }
        let mut lists = Vec::new();
        for (_, field, start) in self.fields() {
            lists.extend(field.lists().into_iter().map(|(lane, item)| (start + lane, item)));
        }
        lists
    }

    /// How many types it is made of, itself included.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::List(item) => item.size(),
            Self::Record(fields) => fields.values().map(Self::size).sum(),
            _ => 0,
        }
    }

    pub fn has_unknown(&self, unknown: usize) -> bool {
        match self {
            Self::Unknown(number) => *number == unknown,
            Self::List(item) => item.has_unknown(unknown),
            Self::Record(fields) => fields.values().any(|field| field.has_unknown(unknown)),
            _ => false,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nothing | Self::Unknown(_) => f.write_str("nothing"),
            Self::Number => f.write_str("a number"),
            Self::Truth => f.write_str("true or false"),
            Self::Text => f.write_str("text"),
            Self::Vector => f.write_str("a vector"),
            Self::List(item) => f.write_str(match **item {
                Self::Number => "a list of numbers",
                Self::Vector => "a list of vectors",
                Self::List(_) => "a list of lists",
                Self::Record(_) => "a list of records",
                _ => "a list",
            }),
            Self::Record(fields) => {
                let names: Vec<&str> = fields.keys().map(String::as_str).collect();
                write!(f, "a record with {}", names.join(", "))
            }
        }
    }
}
