//! What the app remembers, in the browser's local storage.

use super::{message_of, window};
use std::io;
use wasm_bindgen::JsValue;

/// Other pages of the same host share the storage.
const PREFIX: &str = "tweaklab/";

pub struct Store;

fn failed(error: JsValue) -> io::Error {
    io::Error::other(message_of(error))
}

fn storage() -> io::Result<web_sys::Storage> {
    window()
        .local_storage()
        .map_err(failed)?
        .ok_or_else(|| io::Error::other("this browser has no storage"))
}

impl Store {
    /// Seconds to leave between writes: none, as a page can be closed with no warning.
    pub const REST: f64 = 0.0;

    pub fn of_user() -> Self {
        Self
    }

    fn text(&self, key: &str) -> io::Result<Option<String>> {
        storage()?.get_item(&format!("{PREFIX}{key}")).map_err(failed)
    }

    pub fn get(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.text(key)?.map(String::into_bytes))
    }

    pub fn set(&self, key: &str, text: &str) -> io::Result<()> {
        storage()?.set_item(&format!("{PREFIX}{key}"), text).map_err(failed)
    }

    pub fn remove(&self, key: &str) -> io::Result<()> {
        storage()?.remove_item(&format!("{PREFIX}{key}")).map_err(failed)
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.set(to, &self.text(from)?.unwrap_or_default())?;
        self.remove(from)
    }

    pub fn keys(&self) -> Vec<String> {
        let Ok(storage) = storage() else { return Vec::new() };
        let keys =
            (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| key.strip_prefix(PREFIX).map(String::from)).collect()
    }
}
