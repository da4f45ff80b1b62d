//! Plain versions of the fast code, for the lessons to quote. The tests here hold the two equal.

use super::{
    autoplayer::{FEATURES, candidates, turns_of},
    constants::Constants,
    piece::{Kind, Piece, point},
    well::{COLUMNS, Cell, Well},
};
use crate::sim::{ConstantSet, Random};

const ROWS: i32 = 10;

fn collides(well: &Well, piece: &Piece) -> bool {
    // ANCHOR: collides
    for cell in piece.on_board() {
        if cell.x < 0 || cell.x >= COLUMNS {
            return true; // It is beyond a wall.
        }
        if cell.y >= well.rows() {
            return true; // It is under the floor.
        }
        if well.cell(cell) != Cell::Empty {
            return true; // It is on a filled cell.
        }
    }
    false
    // ANCHOR_END
}

/// With Dellacherie's six features alone.
fn rating(features: [f64; FEATURES], c: &Constants) -> f64 {
    let [landing, eroded, row_changes, column_changes, holes, wells, ..] = features;
    // ANCHOR: rating
    let mut rating = c.w_landing * landing;
    rating += c.w_eroded * eroded;
    rating += c.w_row_changes * row_changes;
    rating += c.w_column_changes * column_changes;
    rating += c.w_holes * holes;
    rating += c.w_wells * wells;
    // ANCHOR_END
    rating
}

fn random_well(random: &mut Random) -> Well {
    let mut well = Well::new(ROWS as u32);
    let (top, density) = (random.below(ROWS as usize) as i32, random.unit());
    for y in top..ROWS {
        let gap = random.below(COLUMNS as usize) as i32;
        for x in 0..COLUMNS {
            if x != gap && random.unit() < density {
                well.fill(point(x, y), Cell::Rubble);
            }
        }
    }
    well
}

#[test]
fn rows_of_bits_collide_where_cells_do() {
    let mut random = Random::new(1);
    for _ in 0..30 {
        let well = random_well(&mut random);
        for turn in Kind::ALL.into_iter().flat_map(turns_of) {
            for x in -COLUMNS..COLUMNS {
                for y in -3..ROWS + 2 {
                    let piece = turn.moved(x, y);
                    assert_eq!(well.collides(&piece), collides(&well, &piece), "{piece:?}");
                }
            }
        }
    }
}

#[test]
fn eight_ratings_at_once_are_those_of_one_at_a_time() {
    let defaults: Vec<_> =
        Constants::declare().into_iter().map(|constant| constant.default).collect();
    let mut c = Constants::from_values(&defaults);
    let (mut random, mut compared) = (Random::new(1), 0);
    for kind in Kind::ALL.repeat(20) {
        let well = random_well(&mut random);
        [c.w_landing, c.w_eroded, c.w_row_changes, c.w_column_changes, c.w_holes, c.w_wells] =
            std::array::from_fn(|_| random.between(-9.0, 9.0));
        candidates(&well, kind, &c.weights(), false, |candidate| {
            assert_eq!(candidate.rating, rating(candidate.features(), &c));
            compared += 1;
        });
    }
    assert!(compared > 1000, "{compared}");
}
