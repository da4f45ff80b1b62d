//! The broad phase: which discs overlap.

use super::{Circle, Vec2};
use Reach::{Everyone, Neighbours};

/// Circles crushed into one another have pairs without end. A search stops at so many, and so many more a disc.
const PAIRS_MAX: (usize, usize) = (50_000, 12);

/// Which pairs a search tests. Both find the same ones, in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Neighbours,
    Everyone,
}

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: Vec2,
    pub radius: f32,
}

impl Disc {
    pub fn around(circles: &[Circle], margin: f32) -> Vec<Self> {
        circles
            .iter()
            .map(|circle| Self { centre: circle.position, radius: circle.radius + margin })
            .collect()
    }

    pub fn overlaps(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) < reach * reach
    }
}

/// The numbers of the discs in each overlapping pair, the lower one first. The box is `width` wide.
pub fn overlapping(discs: &[Disc], width: f32) -> Vec<[u32; 2]> {
    Search::new(discs, width, Neighbours).finish().0
}

/// The same, oldest first, as two nested loops would take them.
pub fn near_pairs(circles: &[Circle], gap: f32, width: f32) -> Vec<[usize; 2]> {
    let mut pairs = overlapping(&Disc::around(circles, gap / 2.0), width);
    pairs.sort_unstable();
    pairs.into_iter().map(|pair| pair.map(|number| number as usize)).collect()
}

/// A search for overlapping pairs, which can be done a part at a time.
#[derive(Clone, Debug)]
pub struct Search {
    reach: Reach,
    pub cell_size: f32,
    /// From a cell to the one above it.
    stride: usize,
    /// Of each disc, by its number.
    cells: Vec<usize>,
    /// Cell c holds `sorted[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    sorted: Vec<(Disc, u32)>,
    /// How many of `sorted` have been dealt with.
    done: usize,
    pairs: Vec<[u32; 2]>,
    tests: u64,
}

impl Search {
    pub fn new(discs: &[Disc], width: f32, reach: Reach) -> Self {
        // A cell is as wide as the largest disc, so only neighbouring cells can hold a pair.
        let cell_size = 2.0 * discs.iter().map(|disc| disc.radius).fold(0.0, f32::max);
        let top = discs.iter().map(|disc| disc.centre.y).fold(0.0, f32::max);
        // The outermost cells take whatever lies beyond them, so a stray disc cannot blow up the grid.
        let cells_max = 16 * discs.len();
        let columns = ((width / cell_size) as usize).min(cells_max) + 1;
        let rows = ((top / cell_size) as usize).min(cells_max / columns) + 1;
        // An empty border spares the search from asking where the grid ends.
        let stride = columns + 2;
        let cell_of = |disc: &Disc| {
            let place = disc.centre * cell_size.recip();
            (place.y as usize).min(rows - 1) * stride + (place.x as usize).min(columns - 1) + 1
        };

        // A counting sort by cell.
        let cells: Vec<usize> = discs.iter().map(cell_of).collect();
        let mut starts = vec![0_u32; (rows + 1) * stride + 1];
        cells.iter().for_each(|cell| starts[*cell] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        let mut sorted = vec![(Disc { centre: Vec2::ZERO, radius: 0.0 }, 0); discs.len()];
        for (number, (disc, cell)) in discs.iter().zip(&cells).enumerate().rev() {
            starts[*cell] -= 1;
            sorted[starts[*cell] as usize] = (*disc, number as u32);
        }
        let (done, pairs, tests) = Default::default();
        Self { reach, cell_size, stride, cells, starts, sorted, done, pairs, tests }
    }

    /// Makes about so many more tests, and says whether any are left.
    pub fn go_on(&mut self, tests: u64) -> bool {
        let (sorted, pairs) = (&self.sorted[..], &mut self.pairs);
        let (mut found, mut tested) = (pairs.len(), 0);
        let pairs_max = PAIRS_MAX.0 + PAIRS_MAX.1 * sorted.len();
        let start = |cell: usize| self.starts[cell] as usize;
        while self.done < sorted.len() && tested < tests && found < pairs_max {
            let ((disc, a), next) = (sorted[self.done], self.done + 1);
            let (cell, up) = (self.cells[a as usize], self.cells[a as usize] + self.stride);
            let (own_row, row_above) =
                (&sorted[next..start(cell + 2)], &sorted[start(up - 1)..start(up + 2)]);
            let all_the_rest = &sorted[next..];
            // Each pair is seen once: from the left, or from below.
            // ANCHOR: reach
            let to_test = match self.reach {
                Everyone => [all_the_rest, &[]],
                Neighbours => [own_row, row_above],
            };
            // ANCHOR_END
            let count = to_test[0].len() + to_test[1].len();
            if pairs.len() < found + count {
                pairs.resize(2 * (found + count), [0; 2]);
            }
            for others in to_test {
                for &(other, b) in others {
                    // Written always and kept only on a hit: a branch here would be unpredictable.
                    pairs[found] = [a.min(b), a.max(b)];
                    found += usize::from(disc.overlaps(other));
                }
            }
            (self.done, tested) = (next, tested + count as u64);
        }
        pairs.truncate(found);
        self.tests += tested;
        self.done < sorted.len() && found < pairs_max
    }

    /// The pairs, and how many tests it took to find them.
    pub fn finish(mut self) -> (Vec<[u32; 2]>, u64) {
        self.go_on(u64::MAX);
        (self.pairs, self.tests)
    }
}
