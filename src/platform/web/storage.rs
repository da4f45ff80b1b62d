//! Storage in a browser. web/storage.js keeps it in IndexedDB.

use super::message_of;
use crate::platform::storage::{Receipt, Storage, Write};
use js_sys::Promise;
use std::{io, rc::Rc};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen(js_namespace = tweaklabStorage)]
extern "C" {
    fn load() -> Promise;
    fn listen(wake: &JsValue);
    fn keys() -> Vec<String>;
    fn read(key: &str) -> Option<Vec<u8>>;
    fn write(key: Option<&str>, bytes: &[u8], remove: Vec<String>) -> Promise;
    #[wasm_bindgen(js_name = hasChanged)]
    fn has_changed() -> bool;
}

pub struct BrowserStorage {
    wake: Rc<dyn Fn()>,
}

impl BrowserStorage {
    /// Everything is read once, before the app starts, so that later reads need not wait.
    pub async fn load() {
        // A browser that has no storage says so at the first write.
        let _ = JsFuture::from(load()).await;
    }

    /// `wake` is called when a write has ended, in this tab or in another.
    pub fn new(wake: impl Fn() + Clone + 'static) -> Self {
        listen(&Closure::<dyn Fn()>::new(wake.clone()).into_js_value());
        Self { wake: Rc::new(wake) }
    }
}

fn failure(error: JsValue) -> io::Error {
    let name = js_sys::Reflect::get(&error, &"name".into()).ok().and_then(|name| name.as_string());
    match name.as_deref() {
        Some("QuotaExceededError") => io::ErrorKind::StorageFull.into(),
        Some("SecurityError") => io::ErrorKind::PermissionDenied.into(),
        _ => io::Error::other(message_of(error)),
    }
}

impl Storage for BrowserStorage {
    fn keys(&self) -> io::Result<Vec<String>> {
        Ok(keys())
    }

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(read(key))
    }

    fn begin(&mut self, Write { add, remove }: &Write) -> Receipt {
        let written = match add {
            Some((key, bytes)) => write(Some(key), bytes, remove.clone()),
            None => write(None, &[], remove.clone()),
        };
        let receipt = Receipt::default();
        let to_fill = receipt.clone();
        let wake = self.wake.clone();
        spawn_local(async move {
            let _ = to_fill.set(JsFuture::from(written).await.map(drop).map_err(failure));
            wake();
        });
        receipt
    }

    fn has_changed(&mut self) -> bool {
        has_changed()
    }
}
