//! The stored entries as this window sees them: what is in storage, and what is still on its way there.
//!
//! A write that fails stays here and is tried again. Until then it is read like any other entry.

use super::key::{Key, Kind, Timestamp};
use crate::parse::{Refusal, text};
use crate::platform::{
    Host,
    storage::{Receipt, Write},
};
use std::{collections::BTreeSet, io, sync::Arc};

pub(super) struct Entries {
    host: Host,
    /// As of the last look, with this window's writes made.
    keys: BTreeSet<Key>,
    unwritten: Vec<Unwritten>,
    last_time: Timestamp,
    /// Whether the last look, or a read since, has failed.
    is_unsure: bool,
    pub troubles: Vec<ReadTrouble>,
}

struct Unwritten {
    write: Write,
    /// `None` while it waits to be sent.
    receipt: Option<Receipt>,
    /// Why it, or a write that it took the place of, last failed.
    failure: Option<SaveTrouble>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SaveTrouble {
    Full,
    Forbidden,
    /// In the system's words.
    Other(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ReadTrouble {
    /// An entry makes no sense, and has been set aside.
    SetAside(Refusal),
    /// The storage did not answer. It is asked again.
    NoAnswer(String),
}

impl From<&io::Error> for SaveTrouble {
    fn from(error: &io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            StorageFull | QuotaExceeded => Self::Full,
            PermissionDenied | ReadOnlyFilesystem => Self::Forbidden,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl Unwritten {
    fn added(&self) -> Option<&str> {
        self.write.add.as_ref().map(|(name, _)| name.as_str())
    }
}

impl Entries {
    pub fn new(host: Host) -> Self {
        let mut entries = Self {
            host,
            keys: BTreeSet::new(),
            unwritten: Vec::new(),
            last_time: Timestamp::default(),
            is_unsure: false,
            troubles: Vec::new(),
        };
        entries.host.storage.has_changed();
        entries.look();
        entries
    }

    pub fn now(&self) -> Timestamp {
        Timestamp((self.host.clock)().as_millis() as u64)
    }

    pub fn luck(&mut self) -> u32 {
        (self.host.luck)()
    }

    pub fn has_decimal_comma(&self) -> bool {
        self.host.has_decimal_comma
    }

    /// From the oldest to the newest.
    pub fn keys(&self) -> &BTreeSet<Key> {
        &self.keys
    }

    pub fn keys_of(&self, kind: Kind) -> Vec<Key> {
        self.keys.iter().filter(|key| key.kind == kind).cloned().collect()
    }

    /// Says whether another window has added or removed anything.
    pub fn look_if_changed(&mut self) -> bool {
        self.host.storage.has_changed() && self.look()
    }

    fn look(&mut self) -> bool {
        self.collect_receipts();
        let mut names: BTreeSet<String> = match self.host.storage.keys() {
            Ok(names) => names.into_iter().collect(),
            Err(error) => {
                self.no_answer(&error);
                return false;
            }
        };
        for Unwritten { write, .. } in &self.unwritten {
            names.extend(write.add.as_ref().map(|(name, _)| name.clone()));
            for name in &write.remove {
                names.remove(name);
            }
        }
        let keys = names.iter().filter_map(|name| Key::parse(name)).collect();
        let has_changed = keys != self.keys || self.is_unsure;
        self.keys = keys;
        self.is_unsure = false;
        has_changed
    }

    fn no_answer(&mut self, error: &io::Error) {
        if !self.is_unsure {
            self.troubles.push(ReadTrouble::NoAnswer(error.to_string()));
        }
        self.is_unsure = true;
    }

    /// Gives nothing if another window has just removed it.
    pub fn bytes(&self, key: &Key) -> io::Result<Option<Vec<u8>>> {
        let mut unwritten = self.unwritten.iter().filter_map(|each| each.write.add.as_ref());
        match unwritten.find(|(name, _)| name == key.name()) {
            Some((_, bytes)) => Ok(Some(bytes.to_vec())),
            None => self.host.storage.read(key.name()),
        }
    }

    /// What `parse` refuses is set aside, where the user can get at it.
    pub fn read<T>(
        &mut self,
        key: &Key,
        parse: impl FnOnce(&str) -> Result<T, Refusal>,
    ) -> Option<T> {
        let bytes = match self.bytes(key) {
            Ok(bytes) => bytes,
            Err(error) => {
                self.no_answer(&error);
                None
            }
        };
        let Some(bytes) = bytes else {
            // The next look brings it back, if it is still there.
            self.keys.remove(key);
            return None;
        };
        match text::decode(&bytes).and_then(|text| parse(&text)) {
            Ok(value) => Some(value),
            Err(refusal) => {
                self.troubles.push(ReadTrouble::SetAside(refusal));
                self.add(Kind::SetAside, bytes, std::slice::from_ref(key));
                None
            }
        }
    }

    /// Adds an entry under a new key. Those that it `replaces` are removed only once it is stored.
    pub fn add(&mut self, kind: Kind, bytes: impl Into<Vec<u8>>, replaces: &[Key]) -> Key {
        self.last_time = self.now().max(Timestamp(self.last_time.0 + 1));
        let key = Key::new(kind, self.last_time, self.luck().into());
        self.queue(Some((&key, bytes.into().into())), replaces);
        key
    }

    pub fn add_as(&mut self, key: &Key, bytes: Vec<u8>) {
        self.queue(Some((key, bytes.into())), &[]);
    }

    pub fn remove(&mut self, keys: &[Key]) {
        if !keys.is_empty() {
            self.queue(None, keys);
        }
    }

    fn queue(&mut self, add: Option<(&Key, Arc<[u8]>)>, remove: &[Key]) {
        self.collect_receipts();
        self.keys.extend(add.as_ref().map(|(key, _)| (*key).clone()));
        let add = add.map(|(key, bytes)| (key.name().into(), bytes));
        let mut new =
            Unwritten { write: Write { add, remove: Vec::new() }, receipt: None, failure: None };
        for key in remove {
            self.keys.remove(key);
            let mut may_be_stored = true;
            // An entry that is removed before it was written need not be. What it was to replace passes on.
            if let Some(place) =
                self.unwritten.iter().position(|each| each.added() == Some(key.name()))
            {
                let old = self.unwritten.remove(place);
                may_be_stored = old.receipt.is_some() || old.failure.is_some();
                new.write.remove.extend(old.write.remove);
                new.failure = new.failure.or(old.failure);
            }
            new.write.remove.extend(may_be_stored.then(|| key.name().into()));
        }
        self.unwritten.push(new);
    }

    /// Sends the writes that wait: at least one, and more for as long as `has_time` holds.
    pub fn send(&mut self, has_time: &dyn Fn() -> bool) {
        for each in self.unwritten.iter_mut().filter(|each| each.receipt.is_none()) {
            each.receipt = Some(self.host.storage.begin(&each.write));
            if !has_time() {
                break;
            }
        }
        self.collect_receipts();
    }

    fn collect_receipts(&mut self) {
        self.unwritten.retain_mut(|each| {
            match each.receipt.as_ref().and_then(|receipt| receipt.get()) {
                Some(Ok(())) => false,
                Some(Err(error)) => {
                    each.failure = Some(error.into());
                    true
                }
                None => true,
            }
        });
    }

    /// Lets the writes that have failed be sent again. Says whether there is more to read than there was.
    pub fn try_again(&mut self) -> bool {
        self.collect_receipts();
        for each in &mut self.unwritten {
            each.receipt.take_if(|receipt| receipt.get().is_some());
        }
        self.is_unsure && self.look()
    }

    pub fn has_writes_to_send(&self) -> bool {
        self.unwritten.iter().any(|each| each.receipt.is_none())
    }

    pub fn is_all_written(&self) -> bool {
        self.unwritten.is_empty()
    }

    pub fn is_written(&self, key: &Key) -> bool {
        self.unwritten.iter().all(|each| each.added() != Some(key.name()))
    }

    /// Whether work of the user's has failed to be stored, and not only progress or preferences.
    pub fn holds_failed_work(&self) -> bool {
        let failed = self.unwritten.iter().filter(|each| each.failure.is_some());
        let mut keys = failed.filter_map(|each| Key::parse(each.added()?));
        keys.any(|key| matches!(key.kind, Kind::Work(_) | Kind::Preset))
    }

    pub fn is_unsure(&self) -> bool {
        self.is_unsure
    }

    pub fn save_trouble(&self) -> Option<&SaveTrouble> {
        self.unwritten.iter().find_map(|each| each.failure.as_ref())
    }
}
