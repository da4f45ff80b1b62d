//! The autoplayer's features, read from their definitions cell by cell. The benchmark uses this too.

use tweaklab::games::blocks::{
    autoplayer::turns_of,
    piece::{Bounds, Kind},
};

/// The floor's row comes first.
pub type Grid = Vec<[bool; 10]>;

pub struct Placed {
    /// After any clears.
    pub grid: Grid,
    landing: f64,
    eroded: usize,
}

/// Every legal one, turn by turn and from the left.
pub fn placements(grid: &Grid, kind: Kind) -> Vec<Placed> {
    let mut all = Vec::new();
    for piece in turns_of(kind) {
        let Bounds { min, max } = piece.bounds();
        for left in 0..10 - (max.x - min.x) {
            let cells_at = |bottom: usize| {
                piece.on_board().map(|cell| {
                    ((cell.x - min.x + left) as usize, bottom + (max.y - cell.y) as usize)
                })
            };
            let is_free = |(x, y): &(usize, usize)| grid.get(*y).is_none_or(|row| !row[*x]);
            let mut bottom = grid.len();
            while bottom > 0 && cells_at(bottom - 1).iter().all(is_free) {
                bottom -= 1;
            }
            let (cells, mut after) = (cells_at(bottom), grid.clone());
            if cells.iter().any(|(_, y)| *y >= grid.len()) {
                continue;
            }
            cells.iter().for_each(|(x, y)| after[*y][*x] = true);
            let own_cells = cells.iter().filter(|(_, y)| after[*y] == [true; 10]).count();
            after.retain(|row| *row != [true; 10]);
            let lines = grid.len() - after.len();
            after.resize(grid.len(), [false; 10]);
            let landing = bottom as f64 + f64::from(max.y - min.y) / 2.0;
            all.push(Placed { grid: after, landing, eroded: lines * own_cells });
        }
    }
    all
}

impl Placed {
    /// Each is worked out only when it is reached.
    pub fn features(&self) -> impl Iterator<Item = f64> {
        [self.landing].into_iter().chain((1..10).map(|feature| self.count(feature) as f64))
    }

    fn count(&self, feature: usize) -> usize {
        let rows = self.grid.len() as i32;
        // The walls and the floor are filled, and above the top is empty.
        let filled = |x: i32, y: i32| {
            !(0..10).contains(&x) || y < 0 || y < rows && self.grid[y as usize][x as usize]
        };
        let cells = |columns: i32, rows: i32| {
            (0..columns).flat_map(move |x| (0..rows).map(move |y| (x, y)))
        };
        let is_hole = |&(x, y): &(i32, i32)| !filled(x, y) && (y..rows).any(|y| filled(x, y));
        let height = |x: i32| (0..rows).rfind(|y| filled(x, *y)).map_or(0, |y| y + 1);
        match feature {
            1 => self.eroded,
            2 => cells(11, rows).filter(|&(x, y)| filled(x - 1, y) != filled(x, y)).count(),
            3 => cells(10, rows + 1).filter(|&(x, y)| filled(x, y - 1) != filled(x, y)).count(),
            4 => cells(10, rows).filter(is_hole).count(),
            5 => cells(10, rows)
                .filter(|&(x, y)| !filled(x, y) && filled(x - 1, y) && filled(x + 1, y))
                .map(|(x, y)| 1 + (0..y).rev().take_while(|y| !filled(x, *y)).count())
                .sum(),
            6 => cells(10, rows)
                .filter(|&(x, y)| filled(x, y) && (0..y).any(|y| !filled(x, y)))
                .count(),
            7 => (0..rows).filter(|y| (0..10).any(|x| is_hole(&(x, *y)))).count(),
            8 => (-2..=2).filter(|step| (0..9).any(|x| height(x + 1) - height(x) == *step)).count(),
            _ => (0..10).map(height).sum::<i32>() as usize,
        }
    }
}
