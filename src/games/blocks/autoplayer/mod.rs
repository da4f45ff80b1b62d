//! Tries every way to drop a piece straight down, and rates the board that each would leave.
//!
//! A row is the bits of a `u16`, and eight placements are tried at once, one in each lane of a `u16x8`.

mod features;

pub use features::{FEATURES, Features};

use super::{
    piece::{Kind, Piece, clockwise},
    well::{COLUMNS, FULL, LEVELS, WALLS, Well, overlap},
};
use std::{array::from_fn, sync::LazyLock};
use wide::u16x8;

const LANES: usize = 8;
/// One number, or one row, for each of eight placements.
type Lanes = u16x8;

/// A build for size, as on the web, makes a slow loop of `Lanes::splat`.
#[inline(always)]
fn every_lane(n: u16) -> Lanes {
    let four = u128::from(u64::from(n) * 0x0001_0001_0001_0001);
    Lanes::from_ne_bytes((four << 64 | four).to_ne_bytes())
}

/// Up to eight placements of a piece.
struct Batch {
    /// Each with its lowest cell at y = 0.
    pieces: Vec<Piece>,
    rows: [Lanes; 4],
    heights: Lanes,
}

/// For each kind: all of its different turns, in every column.
static BATCHES: LazyLock<[Vec<Batch>; 7]> = LazyLock::new(|| {
    let in_every_column = |piece: Piece| {
        let [least, most] = piece.bounds();
        (-least.x..COLUMNS - most.x).map(move |x| piece.moved(x, -most.y))
    };
    Kind::ALL.map(|kind| {
        let pieces: Vec<Piece> = turns_of(kind).flat_map(in_every_column).collect();
        pieces.chunks(LANES).map(Batch::new).collect()
    })
});

/// Those that differ in shape.
pub fn turns_of(kind: Kind) -> impl Iterator<Item = Piece> {
    let first = Piece::entering(kind);
    let next = move |piece: &Piece| {
        Some(piece.turned(clockwise)).filter(|next| next.shape() != first.shape())
    };
    std::iter::successors(Some(first), next)
}

impl Batch {
    fn new(pieces: &[Piece]) -> Self {
        // Spare lanes repeat a piece, and are never read.
        let lanes = |of: &dyn Fn(&Piece) -> u16| {
            Lanes::from_array(from_fn(|lane| of(&pieces[lane % pieces.len()])))
        };
        Self {
            pieces: pieces.into(),
            rows: from_fn(|row| lanes(&|piece| piece.shape()[row] << (piece.bounds()[0].x + 1))),
            heights: lanes(&|piece| (1 - piece.bounds()[0].y) as u16),
        }
    }

    /// The level of each piece's lowest row: one above the highest at which it would overlap.
    fn landing_levels(&self, well: &Well) -> Lanes {
        (0..well.height()).fold(Lanes::ZERO, |landing, level| {
            let is_clear =
                overlap(&well.bits()[level..], self.rows, every_lane).simd_eq(Lanes::ZERO);
            is_clear.select(landing, every_lane(level as u16 + 1))
        })
    }

    /// Writes the boards after the drop and any clears into `boards`. Returns lines cleared × own cells in them.
    fn play(&self, well: &Well, landing: Lanes, boards: &mut [Lanes]) -> Lanes {
        let (mut lines, mut own_cells) = (Lanes::ZERO, Lanes::ZERO);
        for level in (0..boards.len()).rev() {
            let row_of_piece = every_lane(level as u16) - landing;
            let part = |row: usize| self.rows[row] & row_of_piece.simd_eq(every_lane(row as u16));
            let own = part(0) | part(1) | part(2) | part(3);
            boards[level] = own | every_lane(well.bits()[level]);

            let is_full = boards[level].simd_eq(every_lane(FULL));
            if is_full.any() {
                lines += is_full & Lanes::ONE;
                own_cells += features::count(own & is_full);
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

        // ANCHOR: rating
        let mut ratings = [0.0; LANES];
        for (feature, weight) in weights.iter().enumerate().filter(|(n, _)| wanted[*n]) {
            for (rating, value) in ratings.iter_mut().zip(features.values(feature)) {
                *rating += weight * value;
            }
        }
        // ANCHOR_END
        for (lane, piece) in batch.pieces.iter().enumerate() {
            if i32::from(tops.as_array()[lane]) <= well.rows() {
                let y = well.flip(landing.as_array()[lane].into());
                visit(Candidate { piece, y, features: &features, lane, rating: ratings[lane] });
            }
        }
    }
}
