//! JSON, read strictly: of two values under one key, serde_json would keep the last and say nothing.

use super::{Refusal, text};
use serde::de::{
    Deserialize, DeserializeOwned, Deserializer, Error, MapAccess, SeqAccess, Visitor,
};
use std::{collections::BTreeSet, fmt};

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Refusal> {
    let read = serde_json::from_str::<UniqueKeys>(json).and_then(|_| serde_json::from_str(json));
    read.map_err(|error| {
        let lookalike = text::lookalike_on(json, error.line()).filter(|_| error.is_syntax());
        lookalike.unwrap_or_else(|| Refusal::Malformed(error.to_string()))
    })
}

/// Any JSON in which no object has a key twice. It keeps nothing of it.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($type:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $type)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut seen = BTreeSet::new();
        while let Some(key) = entries.next_key::<String>()? {
            if let Some(key) = seen.replace(key) {
                let key = super::names::shortened(&key);
                return Err(A::Error::custom(format_args!("\"{key}\" is given twice")));
            }
            entries.next_value::<Self>()?;
        }
        Ok(self)
    }
}
