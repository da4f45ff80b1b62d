//! Files, storage, sound and the address bar: a native and a web side behind one face.

#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
#[cfg(feature = "gui")]
pub mod files;

#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
mod native;
#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
pub use native::{Address, Speaker, Store, SystemDialogs};

#[cfg(all(feature = "gui", target_arch = "wasm32"))]
mod web;
#[cfg(all(feature = "gui", target_arch = "wasm32"))]
pub use web::{Address, Speaker, Store, SystemDialogs};

/// Samples a second of all sound.
pub const SAMPLE_RATE: u32 = 44_100;
