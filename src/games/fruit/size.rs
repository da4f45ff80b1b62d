//! The ten sizes of fruit.

use crate::sim::Tone;

const RADII: [f32; 10] = [16.0, 20.0, 25.0, 31.0, 39.0, 49.0, 61.0, 76.0, 95.0, 118.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(usize);

impl Size {
    pub const CHERRY: Self = Self(0);
    pub const ORANGE: Self = Self(4);
    pub const WATERMELON: Self = Self(RADII.len() - 1);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..RADII.len()).map(Self)
    }

    /// One of the `count` smallest, chosen by random `bits`.
    pub fn among(count: u32, bits: u64) -> Self {
        Self((bits % u64::from(count)) as usize)
    }

    pub fn index(self) -> usize {
        self.0
    }

    /// The size as people count it: a cherry is 1.
    pub fn number(self) -> f64 {
        (self.0 + 1) as f64
    }

    pub fn radius(self) -> f32 {
        RADII[self.0]
    }

    pub fn next(self) -> Option<Self> {
        (self < Self::WATERMELON).then_some(Self(self.0 + 1))
    }

    /// The sound of two of these merging.
    pub fn tone(self) -> Tone {
        let size = self.number();
        // ANCHOR: tone
        // exp2(x) is 2 to the power of x.
        let pitch = 220.0 * libm::exp2(size / 4.0);
        let seconds = 0.15 + 0.03 * size;
        Tone::pluck(pitch, seconds)
        // ANCHOR_END
    }
}
