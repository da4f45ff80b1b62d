//! The board: one array of cells, and each row again as the bits of a number.
//!
//! Pieces count y down from the top. The arrays count levels up from the floor, so that only their start is in use.

use super::piece::{Bounds, Kind, Piece, Point};
use std::ops::{BitAnd, BitOr};

pub const COLUMNS: i32 = 10;
pub const ROWS_MAX: u32 = 40;
/// The arrays have room for a piece above the top.
pub const LEVELS: usize = ROWS_MAX as usize + 8;
/// Column x is bit x + 1. The bits on either side are walls.
pub const WALLS: u16 = 0b1111_1000_0000_0001;
pub const FULL: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Of(Kind),
    /// A lesson has put it there.
    Rubble,
}

#[derive(Clone, Debug)]
pub struct Well {
    rows: i32,
    cells: [[Cell; COLUMNS as usize]; LEVELS],
    bits: [u16; LEVELS],
    /// The levels from here up are empty.
    height: usize,
}

/// A set of levels: bit n stands for level n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Levels(pub u64);

impl Levels {
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn upward(self) -> impl DoubleEndedIterator<Item = usize> {
        let levels = self.0.trailing_zeros()..u64::BITS - self.0.leading_zeros();
        levels.filter(move |level| self.0 & (1 << level) != 0).map(|level| level as usize)
    }

    pub fn downward(self) -> impl Iterator<Item = usize> {
        self.upward().rev()
    }
}

/// The bit of a row that stands for column `x`.
pub fn column_bit(x: i32) -> u16 {
    1 << (x + 1)
}

/// Where four rows of a piece meet the rows of a well. `Row` is a `u16`, or eight of them side by side.
#[inline(always)]
pub fn overlap<Row>(well: &[u16], piece: [Row; 4], as_row: impl Fn(u16) -> Row) -> Row
where
    Row: Copy + BitAnd<Output = Row> + BitOr<Output = Row>,
{
    let row = |n: usize| as_row(well[n]) & piece[n];
    row(0) | row(1) | row(2) | row(3)
}

impl Well {
    pub fn new(rows: u32) -> Self {
        let cells = [[Cell::Empty; COLUMNS as usize]; LEVELS];
        Self { rows: rows as i32, cells, bits: [WALLS; LEVELS], height: 0 }
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn bits(&self) -> &[u16; LEVELS] {
        &self.bits
    }

    /// Turns a y into its level, and a level into its y.
    pub fn flip(&self, y: i32) -> i32 {
        self.rows - 1 - y
    }

    pub fn cell(&self, at: Point) -> Cell {
        self.cells[self.flip(at.y) as usize][at.x as usize]
    }

    pub fn filled_in(&self, level: usize) -> u32 {
        (self.bits[level] & !WALLS).count_ones()
    }

    pub fn filled(&self) -> u32 {
        (0..self.height).map(|level| self.filled_in(level)).sum()
    }

    /// Above the top there is nothing to hit.
    pub fn collides(&self, piece: &Piece) -> bool {
        let Bounds { min, max } = piece.bounds();
        if min.x < 0 || max.x >= COLUMNS || max.y >= self.rows {
            return true;
        }
        let piece_rows = piece.shape().map(|row| row << (min.x + 1));
        let well_rows = &self.bits[self.flip(max.y) as usize..];
        overlap(well_rows, piece_rows, |row| row) != 0
    }

    pub fn landing(&self, mut piece: Piece) -> Piece {
        // ANCHOR: landing
        // While it would fit one row lower,
        while !self.collides(&piece.moved(0, 1)) {
            // move it down by that row.
            piece.at.y += 1;
        }
        // ANCHOR_END
        piece
    }

    /// Says whether the cell was empty.
    pub fn fill(&mut self, at: Point, cell: Cell) -> bool {
        let level = self.flip(at.y) as usize;
        self.bits[level] |= column_bit(at.x);
        self.height = self.height.max(level + 1);
        let was_empty = self.cell(at) == Cell::Empty;
        self.cells[level][at.x as usize] = cell;
        was_empty
    }

    pub fn full_rows(&self) -> Levels {
        let mut full = 0;
        for level in 0..self.height {
            full |= u64::from(self.bits[level] == FULL) << level;
        }
        Levels(full)
    }

    /// All above it falls by one, and an empty row is added on top.
    pub fn remove(&mut self, level: usize) {
        if level >= self.height {
            return;
        }
        self.cells.copy_within(level + 1..=self.height, level);
        self.bits.copy_within(level + 1..=self.height, level);
        while self.height > 0 && self.bits[self.height - 1] == WALLS {
            self.height -= 1;
        }
    }

    /// Lifts the stack onto a row of rubble with one gap.
    pub fn add_rubble_row(&mut self, gap: i32) {
        self.cells.copy_within(..self.height, 1);
        self.bits.copy_within(..self.height, 1);
        self.cells[0] = [Cell::Rubble; COLUMNS as usize];
        self.cells[0][gap as usize] = Cell::Empty;
        self.bits[0] = FULL & !column_bit(gap);
        self.height += 1;
    }
}
