//! Eight numbers that the processor works on at once. This is called SIMD.

use wide::u16x8;

pub const LANES: usize = 8;
/// One number, or one row, for each of eight placements.
pub type Lanes = u16x8;

/// A build for size, as on the web, makes a slow loop of `Lanes::splat`.
#[inline(always)]
pub fn every_lane(n: u16) -> Lanes {
    let four = u128::from(u64::from(n) * 0x0001_0001_0001_0001);
    Lanes::from_ne_bytes(((four << 64) | four).to_ne_bytes())
}

/// Counts the bits that are set in each lane. They are summed in twos, fours, eights and then all.
#[inline(always)]
pub fn count(bits: Lanes) -> Lanes {
    let mask = every_lane;
    let twos = bits - ((bits >> 1_u32) & mask(0x5555));
    let fours = (twos & mask(0x3333)) + ((twos >> 2_u32) & mask(0x3333));
    let eights = (fours + (fours >> 4_u32)) & mask(0x0f0f);
    (eights * mask(0x0101)) >> 8_u32
}
