//! What a world draws in a step, as it writes it down. `world` makes a picture of it.

use super::memory::MARK_BYTES;
use crate::sim::{Ink, Vec2, vec2};

/// The colours that a world can name.
pub const COLOURS: &[(&str, Ink)] = &[
    ("red", Ink::Velocity),
    ("orange", Ink::Amber),
    ("yellow", Ink::Highlight),
    ("green", Ink::Force),
    ("mint", Ink::Mint),
    ("blue", Ink::Sky),
    ("purple", Ink::Violet),
    ("pink", Ink::Rose),
    ("white", Ink::White),
    ("grey", Ink::Steel),
    ("gray", Ink::Steel),
    ("black", Ink::Inset),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Circle,
    Line,
    Box,
    Arrow,
    Spring,
    Trail,
    Handle,
    /// It comes after its corners.
    Polygon,
    Corner,
    /// It comes after its parts, which are the next four.
    Text,
    Words,
    Truth,
    Number,
    Vector,
    /// It comes after its samples.
    Histogram,
    Sample,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub figure: Figure,
    /// The id of its colour or its words, or else 1 for true.
    pub text: i32,
    /// Its first two numbers, and its next two. Those that it does not have are left over from other marks.
    pub at: Vec2,
    pub rest: Vec2,
}

impl Figure {
    /// In the order of their numbers.
    const ALL: [Self; 16] = {
        use Figure::*;
        [
            Circle, Line, Box, Arrow, Spring, Trail, Handle, Polygon, Corner, Text, Words, Truth,
            Number, Vector, Histogram, Sample,
        ]
    };

    /// How many marks it counts as toward the limit. Words are slow to lay out.
    pub(super) fn weight(self) -> i32 {
        if matches!(self, Self::Text | Self::Histogram) { 50 } else { 1 }
    }
}

impl Mark {
    pub(super) fn from_bytes(bytes: &[u8; MARK_BYTES as usize]) -> Self {
        let (lanes, _) = bytes.as_chunks::<8>();
        let (wholes, _) = bytes.as_chunks::<4>();
        let number = |lane: usize| f64::from_le_bytes(lanes[lane]);
        Self {
            figure: Figure::ALL[usize::from(bytes[0])],
            text: i32::from_le_bytes(wholes[1]),
            at: vec2(number(1), number(2)),
            rest: vec2(number(3), number(4)),
        }
    }

    /// The colour that it was given, if any.
    pub fn ink(&self) -> Option<Ink> {
        static IDS: std::sync::LazyLock<Vec<i32>> = std::sync::LazyLock::new(|| {
            COLOURS.iter().map(|(name, _)| super::types::text_id(name)).collect()
        });
        IDS.iter().position(|id| *id == self.text).map(|place| COLOURS[place].1)
    }
}
