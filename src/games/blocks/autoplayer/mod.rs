//! Tries every way to drop a piece straight down, and rates the board that each would leave.
//!
//! A row is the bits of a `u16`, and eight placements are tried at once, one in each lane of a `u16x8`.

mod features;
mod lanes;

pub use features::{FEATURES, Features};

use super::{
    piece::{Bounds, Kind, Piece, clockwise},
    well::{COLUMNS, FULL, LEVELS, WALLS, Well, overlap},
};
use lanes::{LANES, Lanes, count, every_lane};
use std::{array::from_fn, sync::LazyLock};

/// Up to eight placements of a piece.
struct Batch {
    /// Each has its lowest cell at y = 0.
    pieces: Vec<Piece>,
    rows: [Lanes; 4],
    heights: Lanes,
}

/// For each kind: all of its different turns, in every column.
static BATCHES: LazyLock<[Vec<Batch>; 7]> = LazyLock::new(|| Kind::ALL.map(batches_of));

fn batches_of(kind: Kind) -> Vec<Batch> {
    let mut pieces = Vec::new();
    for piece in turns_of(kind) {
        let Bounds { min, max } = piece.bounds();
        for x in -min.x..COLUMNS - max.x {
            pieces.push(piece.moved(x, -max.y));
        }
    }
    pieces.chunks(LANES).map(Batch::new).collect()
}

/// The turns of a piece that differ in shape.
pub fn turns_of(kind: Kind) -> Vec<Piece> {
    let first = Piece::entering(kind);
    let mut turns = vec![first];
    let mut next = first.turned(clockwise);
    while next.shape() != first.shape() {
        turns.push(next);
        next = next.turned(clockwise);
    }
    turns
}

impl Batch {
    fn new(pieces: &[Piece]) -> Self {
        // Spare lanes repeat a piece, and are never read.
        let lanes = |of: &dyn Fn(&Piece) -> u16| {
            Lanes::from_array(from_fn(|lane| of(&pieces[lane % pieces.len()])))
        };
        Self {
            pieces: pieces.into(),
            rows: from_fn(|row| lanes(&|piece| piece.shape()[row] << (piece.bounds().min.x + 1))),
            heights: lanes(&|piece| (1 - piece.bounds().min.y) as u16),
        }
    }

    /// The level of each piece's lowest row: one above the highest at which it would overlap.
    fn landing_levels(&self, well: &Well) -> Lanes {
        let mut landing = Lanes::ZERO;
        for level in 0..well.height() {
            let overlap = overlap(&well.bits()[level..], self.rows, every_lane);
            let is_clear = overlap.simd_eq(Lanes::ZERO);
            landing = is_clear.select(landing, every_lane(level as u16 + 1));
        }
        landing
    }

    /// Writes the boards after the drop and any clears into `boards`. Returns lines cleared × own cells in them.
    fn play(&self, well: &Well, landing: Lanes, boards: &mut [Lanes]) -> Lanes {
        let mut lines = Lanes::ZERO;
        let mut own_cells = Lanes::ZERO;
        for level in (0..boards.len()).rev() {
            let row_of_piece = every_lane(level as u16) - landing;
            let part = |row: usize| self.rows[row] & row_of_piece.simd_eq(every_lane(row as u16));
            let own = part(0) | part(1) | part(2) | part(3);
            boards[level] = own | every_lane(well.bits()[level]);

            let is_full = boards[level].simd_eq(every_lane(FULL));
            if is_full.any() {
                lines += is_full & Lanes::ONE;
                own_cells += count(own & is_full);
                for level in level..boards.len() {
                    let above = boards.get(level + 1).copied().unwrap_or(every_lane(WALLS));
                    boards[level] = is_full.select(above, boards[level]);
                }
            }
        }
        lines * own_cells
    }
}

/// A legal placement, before it is made.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    piece: &'a Piece,
    y: i32,
    features: &'a Features,
    lane: usize,
    /// The sum of each feature times its weight.
    pub rating: f64,
}

impl Candidate<'_> {
    pub fn landed(&self) -> Piece {
        self.piece.moved(0, self.y)
    }

    pub fn features(&self) -> [f64; FEATURES] {
        from_fn(|feature| self.features.values(feature)[self.lane])
    }
}

/// Hands over each placement that stays under the top. Unless `wants_all`, a feature with no weight may be left at 0.
pub fn candidates(
    well: &Well,
    kind: Kind,
    weights: &[f64; FEATURES],
    wants_all: bool,
    mut visit: impl FnMut(Candidate),
) {
    let wanted = weights.map(|weight| wants_all || weight != 0.0);
    let mut boards = [Lanes::ZERO; LEVELS];
    for batch in &BATCHES[kind as usize] {
        let landing = batch.landing_levels(well);
        let tops = landing + batch.heights;
        let boards = &mut boards[..well.height().max(tops.reduce_max().into())];
        let eroded = batch.play(well, landing, boards);
        let features =
            Features::of(boards, well.rows(), landing + tops - Lanes::ONE, eroded, wanted);

        let mut ratings = [0.0; LANES];
        for (feature, weight) in weights.iter().enumerate() {
            if !wanted[feature] {
                continue;
            }
            for (rating, value) in ratings.iter_mut().zip(features.values(feature)) {
                *rating += weight * value;
            }
        }
        for (lane, piece) in batch.pieces.iter().enumerate() {
            if i32::from(tops.as_array()[lane]) <= well.rows() {
                let y = well.flip(landing.as_array()[lane].into());
                visit(Candidate { piece, y, features: &features, lane, rating: ratings[lane] });
            }
        }
    }
}
