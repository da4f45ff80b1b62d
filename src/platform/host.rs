//! All that the workspace takes from outside: storage, the time of day, and chance that no seed decides.

use super::storage::Storage;
use std::{
    hash::{BuildHasher, Hasher},
    time::Duration,
};

pub struct Host {
    pub storage: Box<dyn Storage>,
    /// The time since 1970.
    pub clock: Box<dyn Fn() -> Duration>,
    pub luck: Box<dyn FnMut() -> u32>,
    /// Whether the user's locale writes 1,5.
    pub has_decimal_comma: bool,
}

impl Host {
    /// With the system's clock and randomness.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Box::new(storage),
            clock: Box::new(now),
            luck: Box::new(fresh_seed),
            has_decimal_comma: false,
        }
    }
}

fn now() -> Duration {
    web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default()
}

/// From the system's randomness where there is any, and from the clock.
fn fresh_seed() -> u32 {
    let mut hasher = std::hash::RandomState::new().build_hasher();
    hasher.write_u128(now().as_nanos());
    #[cfg(all(feature = "gui", target_arch = "wasm32"))]
    hasher.write_u64(js_sys::Math::random().to_bits());
    // Short enough to read out.
    2 + (hasher.finish() % 999_999_998) as u32
}
