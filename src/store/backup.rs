//! One file that holds every stored entry.

use super::{Store, key::Key, versions::FORMAT};
use crate::parse::{Refusal, names::shortened, text};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const BACKUP_BYTES_MAX: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Backup {
    /// The store's format.
    tweaklab_backup: u64,
    entries: BTreeMap<String, Content>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    /// Only something that was set aside can be no text.
    Bytes {
        base64: String,
    },
}

/// Whether a file is meant as a backup, whole or not.
pub fn is_backup(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(100)];
    // The cut may fall within a letter.
    let start = text::decode(start).unwrap_or_else(|_| String::from_utf8_lossy(start).into());
    let after_brace = start.trim_start_matches('\u{feff}').trim_start().strip_prefix('{');
    after_brace.is_some_and(|rest| rest.trim_start().starts_with("\"tweaklab_backup\""))
}

impl Store {
    /// With what has not reached the storage yet.
    pub fn backup(&self) -> Result<Vec<u8>, Refusal> {
        let mut entries = BTreeMap::new();
        for key in self.entries.keys() {
            let bytes =
                self.entries.bytes(key).map_err(|error| Refusal::CannotRead(error.to_string()))?;
            let content = match bytes.map(String::from_utf8) {
                None => continue,
                Some(Ok(text)) => Content::Text(text),
                Some(Err(error)) => Content::Bytes { base64: STANDARD.encode(error.as_bytes()) },
            };
            entries.insert(key.name().into(), content);
        }
        let bytes = serde_json::to_vec_pretty(&Backup { tweaklab_backup: FORMAT, entries });
        let bytes = bytes.expect("it is plain data");
        check_size(&bytes)?;
        Ok(bytes)
    }

    /// Adds what the store lacks, and removes nothing. Returns how many entries that was.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<usize, Refusal> {
        let mut added = 0;
        for (mut key, bytes) in read(bytes)? {
            let is_taken = self.entries.keys().contains(&key);
            // Format 1 used one key for different contents.
            if is_taken && self.entries.bytes(&key).ok().flatten().as_ref() != Some(&bytes) {
                key = key.beside(&bytes);
            }
            if !self.entries.keys().contains(&key) {
                self.entries.add_as(&key, bytes);
                added += 1;
            }
        }
        self.take_in_entries();
        Ok(added)
    }
}

fn check_size(bytes: &[u8]) -> Result<(), Refusal> {
    if bytes.len() > BACKUP_BYTES_MAX {
        return Err(Refusal::TooLarge { limit: BACKUP_BYTES_MAX });
    }
    Ok(())
}

fn read(bytes: &[u8]) -> Result<Vec<(Key, Vec<u8>)>, Refusal> {
    check_size(bytes)?;
    let backup: Backup = serde_json::from_str(&text::decode(bytes)?)
        .map_err(|error| Refusal::DamagedBackup(error.to_string()))?;
    if backup.tweaklab_backup > FORMAT {
        return Err(Refusal::NewerFormat { found: backup.tweaklab_backup as f64, newest: FORMAT });
    }
    let mut entries = Vec::new();
    for (name, content) in backup.entries {
        // A name becomes a file's, so it must be one that the store would use itself.
        let key = Key::parse(&name).ok_or_else(|| Refusal::ForeignEntry(shortened(&name)))?;
        let bytes = match content {
            Content::Text(text) => text.into_bytes(),
            Content::Bytes { base64 } => STANDARD
                .decode(base64)
                .map_err(|error| Refusal::DamagedBackup(error.to_string()))?,
        };
        entries.push((key, bytes));
    }
    Ok(entries)
}
