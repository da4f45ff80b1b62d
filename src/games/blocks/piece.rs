//! The seven pieces. y is down.

use crate::sim::StateHash;
pub use glam::{IVec2 as Point, ivec2 as point};

pub type Cells = [Point; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Clockwise,
    Anticlockwise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: Kind,
    /// The cells lie within a box, in which they turn.
    pub cells: Cells,
    /// The top left of that box, on the board.
    pub at: Point,
}

/// The lowest and the highest x and y of a piece's cells.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Kind {
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    pub fn box_size(self) -> i32 {
        if matches!(self, Self::I | Self::O) { 4 } else { 3 }
    }

    fn cells(self) -> Cells {
        let cells = match self {
            Self::I => [[0, 1], [1, 1], [2, 1], [3, 1]],
            Self::O => [[1, 1], [2, 1], [1, 2], [2, 2]],
            Self::T => [[1, 0], [0, 1], [1, 1], [2, 1]],
            Self::S => [[1, 0], [2, 0], [0, 1], [1, 1]],
            Self::Z => [[0, 0], [1, 0], [1, 1], [2, 1]],
            Self::J => [[0, 0], [0, 1], [1, 1], [2, 1]],
            Self::L => [[2, 0], [0, 1], [1, 1], [2, 1]],
        };
        cells.map(Point::from)
    }
}

pub fn clockwise(Point { x, y }: Point, n: i32) -> Point {
    // ANCHOR: clockwise
    let new_x = n - 1 - y;
    let new_y = x;
    point(new_x, new_y)
    // ANCHOR_END
}

impl Piece {
    /// A piece enters in the middle of the top row.
    pub fn entering(kind: Kind) -> Self {
        Self { kind, cells: kind.cells(), at: point(3, 3 - kind.box_size()) }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.whole(self.kind as u8);
        hash.point(self.at.as_dvec2());
        for cell in self.cells {
            hash.point(cell.as_dvec2());
        }
    }

    pub fn on_board(&self) -> Cells {
        self.cells.map(|cell| cell + self.at)
    }

    pub fn bounds(&self) -> Bounds {
        let [a, b, c, d] = self.on_board();
        Bounds { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) }
    }

    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { at: self.at + point(x, y), ..self }
    }

    /// `turn` takes a cell and the size of the box.
    pub fn turned(self, mut turn: impl FnMut(Point, i32) -> Point) -> Self {
        Self { cells: self.cells.map(|cell| turn(cell, self.kind.box_size())), ..self }
    }

    /// Its rows as bits, the lowest first, with its leftmost column in bit 0.
    pub fn shape(&self) -> [u16; 4] {
        let Bounds { min, max } = self.bounds();
        let mut rows = [0; 4];
        for cell in self.on_board() {
            rows[(max.y - cell.y) as usize] |= 1 << (cell.x - min.x);
        }
        rows
    }
}
