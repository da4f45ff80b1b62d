//! How a plot's lines and dots look.

use super::{Chart, Series, Style};
use crate::run::Side;

/// How a series looks. A and B differ in width and in marker, as well as in colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub rgb: [u8; 3],
    pub opacity: f32,
    pub width: f32,
    pub pattern: Pattern,
    pub marker: Option<Marker>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Circle,
    Square,
    /// A small circle.
    Speck,
}

/// What a chart is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    Light,
    Dark,
}

impl Pattern {
    /// The length of a dash and of the gap after it, in points.
    pub fn dash(self) -> Option<f32> {
        match self {
            Self::Solid => None,
            Self::Dashed => Some(4.5),
            Self::Dotted => Some(2.0),
        }
    }
}

impl Marker {
    /// From its middle to its furthest part, in points.
    pub fn radius(self) -> f32 {
        match self {
            Self::Circle => 4.0,
            Self::Square => 3.6,
            Self::Speck => 2.2,
        }
    }
}

impl Chart {
    pub(super) fn pen(&self, series: &Series, paper: Paper) -> Pen {
        // For light paper and for dark.
        const TEXT: [[u8; 3]; 2] = [[0x1a, 0x22, 0x33], [0xe6, 0xea, 0xf3]];
        const FURTHER_PROBES: [[[u8; 3]; 2]; 3] = [
            [[0x73, 0x44, 0xc9], [0xb9, 0xa6, 0xff]],
            [[0x0d, 0x78, 0x57], [0x58, 0xc7, 0xa5]],
            [[0xbf, 0x26, 0x37], [0xff, 0x8a, 0x95]],
        ];
        /// So many dots would run together at their usual size.
        const CROWD: usize = 60;
        let is_paired = self.series.iter().any(|series| series.side == Side::B);
        let (width, marker) = match series.side {
            Side::A if is_paired && series.rank == 0 && series.style != Style::Bars => {
                (4.0, Marker::Circle)
            }
            Side::A if series.style == Style::Dots && series.points.len() > CROWD => {
                (2.0, Marker::Speck)
            }
            Side::A => (2.0, Marker::Circle),
            Side::B => (1.7, Marker::Square),
        };
        let rgb = [series.side.deep(), series.side.bright()][paper as usize];
        let opacity = if series.pin.is_some() { 0.5 } else { 1.0 };
        let pattern = series.pin.map_or(Pattern::Solid, |pin| {
            [Pattern::Solid, Pattern::Dashed, Pattern::Dotted][(pin - 1) % 3]
        });
        let width = if series.pin.is_some() { 2.0 } else { width };
        let pen = Pen { rgb, opacity, width, pattern, marker: Some(marker) };
        match (series.style, series.rank) {
            (Style::Theory, _) => Pen {
                rgb: TEXT[paper as usize],
                width: 1.0,
                pattern: Pattern::Dashed,
                marker: None,
                ..pen
            },
            (Style::Measured, _) => {
                Pen { rgb: FURTHER_PROBES[2][paper as usize], marker: Some(Marker::Speck), ..pen }
            }
            (_, 0) => pen,
            (_, rank) if is_paired => {
                Pen { pattern: [Pattern::Dashed, Pattern::Dotted][rank % 2], width: 1.5, ..pen }
            }
            (_, rank) => {
                Pen { rgb: FURTHER_PROBES[(rank - 1) % 3][paper as usize], width: 1.3, ..pen }
            }
        }
    }
}
