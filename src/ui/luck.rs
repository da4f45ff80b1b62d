//! The one source of chance that no seed decides.

use std::hash::{BuildHasher, Hasher};

/// From the system's randomness where there is any, and from the clock.
pub fn fresh_seed() -> u32 {
    let now = web_time::SystemTime::now().duration_since(web_time::UNIX_EPOCH).unwrap_or_default();
    let mut hasher = std::hash::RandomState::new().build_hasher();
    hasher.write_u128(now.as_nanos());
    // Short enough to read out.
    2 + (hasher.finish() % 999_999_998) as u32
}
