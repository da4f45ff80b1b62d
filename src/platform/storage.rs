//! Where the app keeps things between visits: named entries of bytes.

use std::{cell::OnceCell, io, rc::Rc, sync::Arc};

/// An entry to add, and others to remove only once it is safely there.
#[derive(Clone, Debug, Default)]
pub struct Write {
    pub add: Option<(String, Arc<[u8]>)>,
    pub remove: Vec<String>,
}

/// How a write went, once that is known. A browser tells only later.
pub type Receipt = Rc<OnceCell<io::Result<()>>>;

/// Other windows and tabs use the same storage at the same time.
pub trait Storage {
    fn keys(&self) -> io::Result<Vec<String>>;

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>>;

    /// Writes take effect in the order in which they are begun.
    fn begin(&mut self, write: &Write) -> Receipt;

    /// Whether its keys may have changed since this was last asked. It is quick enough for every frame.
    fn has_changed(&mut self) -> bool;
}
