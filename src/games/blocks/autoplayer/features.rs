//! What makes a board good or bad, counted for eight boards at once. The rule `rating` lists the features.

use super::{LANES, Lanes, every_lane};
use crate::games::blocks::well::{COLUMNS, FULL, WALLS};
use std::array::from_fn;

pub const FEATURES: usize = 10;
const LANDING: usize = 0;
const HOLE_DEPTH: usize = 6;
const HOLE_ROWS: usize = 7;
const DIVERSITY: usize = 8;
const TOTAL_HEIGHT: usize = 9;

/// Each is a whole number, since the landing height is kept doubled.
pub struct Features([Lanes; FEATURES]);

/// The bits that are set in each lane: summed in twos, fours, eights and then all.
#[inline(always)]
pub fn count(bits: Lanes) -> Lanes {
    let mask = every_lane;
    let twos = bits - (bits >> 1_u32 & mask(0x5555));
    let fours = (twos & mask(0x3333)) + (twos >> 2_u32 & mask(0x3333));
    let eights = (fours + (fours >> 4_u32)) & mask(0x0f0f);
    (eights * mask(0x0101)) >> 8_u32
}

impl Features {
    /// `boards` holds the lowest levels of wells that are `rows` high. All above them is empty.
    #[inline(always)]
    pub fn of(
        boards: &[Lanes],
        rows: i32,
        doubled_landing: Lanes,
        eroded: Lanes,
        wanted: [bool; FEATURES],
    ) -> Self {
        let if_wanted = |feature: usize, of: fn(&[Lanes]) -> Lanes| {
            if wanted[feature] { of(boards) } else { Lanes::ZERO }
        };
        // An empty row has two changes, one at each wall.
        let empty_rows = every_lane(rows as u16) - every_lane(boards.len() as u16);
        Self([
            doubled_landing,
            eroded,
            row_changes(boards) + empty_rows + empty_rows,
            column_changes(boards),
            sum(holes(boards).map(count)),
            wells(boards),
            if_wanted(HOLE_DEPTH, hole_depth),
            if_wanted(HOLE_ROWS, |boards| sum(holes(boards).map(|holes| holes.min(Lanes::ONE)))),
            if_wanted(DIVERSITY, diversity),
            if_wanted(TOTAL_HEIGHT, |boards| sum(covered(boards).map(count))),
        ])
    }

    #[inline(always)]
    pub fn values(&self, feature: usize) -> [f64; LANES] {
        let unit = if feature == LANDING { 0.5 } else { 1.0 };
        self.0[feature].to_array().map(|whole| f64::from(whole) * unit)
    }
}

fn sum(numbers: impl Iterator<Item = Lanes>) -> Lanes {
    numbers.fold(Lanes::ZERO, |sum, number| sum + number)
}

fn row_changes(boards: &[Lanes]) -> Lanes {
    sum(boards.iter().map(|&row| count((row ^ row >> 1_u32) & every_lane(FULL >> 1))))
}

fn column_changes(boards: &[Lanes]) -> Lanes {
    let (mut changes, mut below) = (Lanes::ZERO, every_lane(FULL));
    for &row in boards {
        (changes, below) = (changes + count(row ^ below), row);
    }
    changes + count(below ^ every_lane(WALLS))
}

/// For each row from the top down: the columns that are filled there or higher up.
fn covered(boards: &[Lanes]) -> impl Iterator<Item = Lanes> {
    boards.iter().rev().scan(Lanes::ZERO, |covered, &row| {
        *covered |= row & every_lane(!WALLS);
        Some(*covered)
    })
}

fn holes(boards: &[Lanes]) -> impl Iterator<Item = Lanes> {
    covered(boards).zip(boards.iter().rev()).map(|(covered, &row)| covered & !row)
}

fn wells(boards: &[Lanes]) -> Lanes {
    let mut depths = Lanes::ZERO;
    for (level, &row) in boards.iter().enumerate() {
        let mut shafts = !row & row << 1_u32 & row >> 1_u32;
        for &below in boards[..level].iter().rev().chain([&every_lane(FULL)]) {
            depths += count(shafts);
            shafts &= !below;
            if shafts == Lanes::ZERO {
                break;
            }
        }
    }
    depths
}

fn hole_depth(boards: &[Lanes]) -> Lanes {
    sum(boards.iter().scan(Lanes::ZERO, |has_gap, &row| {
        *has_gap |= !row;
        Some(count(row & *has_gap))
    }))
}

fn diversity(boards: &[Lanes]) -> Lanes {
    let heights: [Lanes; COLUMNS as usize] =
        from_fn(|x| sum(covered(boards).map(|covered| covered >> (x as u32 + 1) & Lanes::ONE)));
    let occurs = |step: i16| {
        let is_step = |pair: &[Lanes]| (pair[1] - pair[0]).simd_eq(every_lane(step as u16));
        heights.windows(2).map(is_step).fold(Lanes::ZERO, |any, each| any | each) & Lanes::ONE
    };
    sum((-2..=2).map(occurs))
}
