//! What makes a board good or bad, counted for eight boards at once. The rule `rating` lists the features.

use super::lanes::{LANES, Lanes, count, every_lane};
use crate::games::blocks::well::{COLUMNS, FULL, WALLS};

pub const FEATURES: usize = 10;
const LANDING: usize = 0;
const HOLE_DEPTH: usize = 6;
const HOLE_ROWS: usize = 7;
const DIVERSITY: usize = 8;
const TOTAL_HEIGHT: usize = 9;

/// Each is a whole number, since the landing height is kept doubled.
pub struct Features([Lanes; FEATURES]);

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
    let mut changes = Lanes::ZERO;
    for &row in boards {
        // A bit of this is set where a cell differs from its neighbour.
        let edges = row ^ (row >> 1_u32);
        changes += count(edges & every_lane(FULL >> 1));
    }
    changes
}

fn column_changes(boards: &[Lanes]) -> Lanes {
    let mut changes = Lanes::ZERO;
    let mut below = every_lane(FULL);
    for &row in boards {
        changes += count(row ^ below);
        below = row;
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
        // A shaft begins at an empty cell between two filled ones.
        let mut shafts = !row & (row << 1_u32) & (row >> 1_u32);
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
    let mut depth = Lanes::ZERO;
    let mut has_gap_below = Lanes::ZERO;
    for &row in boards {
        has_gap_below |= !row;
        depth += count(row & has_gap_below);
    }
    depth
}

fn diversity(boards: &[Lanes]) -> Lanes {
    let mut heights = [Lanes::ZERO; COLUMNS as usize];
    for covered in covered(boards) {
        for (x, height) in heights.iter_mut().enumerate() {
            *height += (covered >> (x as u32 + 1)) & Lanes::ONE;
        }
    }
    let mut kinds_of_step = Lanes::ZERO;
    for step in -2..=2_i16 {
        let mut occurs = Lanes::ZERO;
        for pair in heights.windows(2) {
            occurs |= (pair[1] - pair[0]).simd_eq(every_lane(step as u16));
        }
        kinds_of_step += occurs & Lanes::ONE;
    }
    kinds_of_step
}
