//! The memory in which a compiled script runs. Nothing stays in it from one call to the next.
//!
//! It begins with a header, through which the app and the script talk. Then come the script's own
//! cells of eight bytes each, the marks that it draws, and the heap for its lists.

use crate::sim::{Vec2, vec2};

/// An address in the header or among the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(pub u32);

/// The number of the fault that ended the call, or 0, and the two values that go with it.
pub const FAULT: Cell = Cell(0);
/// Of a list that has no such item.
pub const FAULT_LENGTH: Cell = Cell(4);
pub const FAULT_VALUES: [Cell; 2] = [Cell(8), Cell(16)];
/// What the call may spend, and afterwards what is left.
pub const FUEL: Cell = Cell(24);
/// The first free byte of the heap.
pub const HEAP_TOP: Cell = Cell(28);
pub const RULE_HEADER_BYTES: u32 = 32;

// Only a world has the rest.
pub const TIME: Cell = Cell(32);
pub const STEP: Cell = Cell(40);
pub const RANDOM: Cell = Cell(48);
/// One bit for each button.
pub const HELD: Cell = Cell(56);
pub const PRESSED: Cell = Cell(60);
pub const PLAYING: Cell = Cell(64);
/// Whether anyone will see what is drawn.
pub const IS_SEEN: Cell = Cell(68);
pub const POINTER: Cell = Cell(72);
/// How near to a handle the pointer must be to take it.
pub const REACH: Cell = Cell(88);
/// The handles are counted from 1 in each step. This is the one that is being dragged, or 0.
pub const DRAGGED: Cell = Cell(96);
pub const HANDLES: Cell = Cell(100);
/// One bit for each kind of event.
pub const EVENTS: Cell = Cell(104);
pub const IS_STOPPED: Cell = Cell(108);
/// The marks that were drawn, and those of them that were written down.
pub const MARKS_DRAWN: Cell = Cell(112);
pub const MARKS_WRITTEN: Cell = Cell(116);
pub const HAS_VIEW: Cell = Cell(120);
/// Where on the heap the kept values were saved.
pub const SAVED_AT: Cell = Cell(124);
/// Two corners: of the view if it was set, and else of all that was drawn.
pub const CORNERS: [Cell; 4] = [Cell(128), Cell(136), Cell(144), Cell(152)];
/// The centre of the last circle that was drawn, which the ghost follows.
pub const LAST_CIRCLE: Cell = Cell(160);
pub const WORLD_HEADER_BYTES: u32 = 176;

pub const MARKS: u32 = 1 << 16;
/// Its figure, its colour, and four numbers.
pub const MARK_BYTES: u32 = 40;
pub const MARKS_MAX: u32 = 50_000;
pub const HEAP: u32 = MARKS + MARK_BYTES * MARKS_MAX;
pub const PAGES: u32 = 512;
pub const BYTES: u32 = PAGES << 16;

/// A list's header holds these, each of four bytes.
pub const LIST_LENGTH: u32 = 0;
pub const LIST_CAPACITY: u32 = 4;
pub const LIST_ITEMS: u32 = 8;
pub const LIST_HEADER_BYTES: u32 = 16;

/// Reading and writing the header and the cells, in the bytes that hold them.
pub trait Cells {
    fn lane<const N: usize>(&self, cell: Cell) -> [u8; N];
    fn set_lane<const N: usize>(&mut self, cell: Cell, bytes: [u8; N]);

    fn number(&self, cell: Cell) -> f64 {
        f64::from_le_bytes(self.lane(cell))
    }

    fn whole(&self, cell: Cell) -> i32 {
        i32::from_le_bytes(self.lane(cell))
    }

    fn point(&self, cell: Cell) -> Vec2 {
        vec2(self.number(cell), self.number(cell.lane(1)))
    }

    fn set_number(&mut self, cell: Cell, value: f64) {
        self.set_lane(cell, value.to_le_bytes());
    }

    fn set_whole(&mut self, cell: Cell, value: i32) {
        self.set_lane(cell, value.to_le_bytes());
    }

    fn set_point(&mut self, cell: Cell, point: Vec2) {
        self.set_number(cell, point.x);
        self.set_number(cell.lane(1), point.y);
    }
}

impl Cells for [u8] {
    #[inline]
    fn lane<const N: usize>(&self, cell: Cell) -> [u8; N] {
        *self[cell.0 as usize..].first_chunk().expect("the cell is within the header")
    }

    #[inline]
    fn set_lane<const N: usize>(&mut self, cell: Cell, bytes: [u8; N]) {
        self[cell.0 as usize..][..N].copy_from_slice(&bytes);
    }
}

impl Cell {
    /// The cell so many lanes further on.
    pub fn lane(self, lane: usize) -> Self {
        Self(self.0 + 8 * lane as u32)
    }

    /// Its second four bytes.
    pub fn upper_half(self) -> Self {
        Self(self.0 + 4)
    }
}
