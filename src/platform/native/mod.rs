//! The desktop side.

mod dialogs;
mod speaker;
mod store;

pub use {dialogs::SystemDialogs, speaker::Speaker, store::Store};

/// A desktop has no address bar.
pub struct Address;

impl Address {
    pub fn watch(_wake: impl Fn() + 'static) -> Self {
        Self
    }

    pub fn changed(&mut self) -> Option<String> {
        None
    }

    pub fn show(&mut self, _fragment: &str) {}
}
