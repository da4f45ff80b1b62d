//! The broad phase: which discs overlap.

use super::circle::Circle;
use Reach::{Everyone, Neighbours};
use glam::Vec2;

/// Circles crushed into one another have pairs without end. A search stops at so many pairs, and
/// so many more for each disc.
const PAIRS_MAX: usize = 50_000;
const PAIRS_MAX_PER_DISC: usize = 12;
const CELLS_MAX_PER_DISC: usize = 16;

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
        let grown =
            |circle: &Circle| Self { centre: circle.position, radius: circle.radius + margin };
        circles.iter().map(grown).collect()
    }

    pub fn overlaps(self, other: Self) -> bool {
        let reach = self.radius + other.radius;
        self.centre.distance_squared(other.centre) < reach * reach
    }
}

/// The numbers of the discs in each overlapping pair, the lower one first. The box is `width` wide.
pub fn overlapping(discs: &[Disc], width: f32) -> Vec<[u32; 2]> {
    let (pairs, _) = PairSearch::new(discs, width, Neighbours).finish();
    pairs
}

/// The pairs of circles that are less than `gap` apart, in the order of two nested loops.
pub fn near_pairs(circles: &[Circle], gap: f32, width: f32) -> Vec<[usize; 2]> {
    let mut pairs = overlapping(&Disc::around(circles, gap / 2.0), width);
    pairs.sort_unstable();
    pairs.into_iter().map(|pair| pair.map(|number| number as usize)).collect()
}

/// A search for overlapping pairs, which can be done a part at a time.
#[derive(Clone, Debug)]
pub struct PairSearch {
    reach: Reach,
    pub cell_size: f32,
    /// The number of a cell's upper neighbour, less its own.
    stride: usize,
    /// The cell of each disc, by the disc's number.
    cells: Vec<usize>,
    /// Cell c holds `sorted[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    /// Each disc with its number, in the order of their cells.
    sorted: Vec<(Disc, u32)>,
    /// How many of `sorted` have been dealt with.
    done: usize,
    pairs: Vec<[u32; 2]>,
    tests: u64,
}

impl PairSearch {
    pub fn new(discs: &[Disc], width: f32, reach: Reach) -> Self {
        let mut largest_radius: f32 = 0.0;
        let mut top: f32 = 0.0;
        for disc in discs {
            largest_radius = largest_radius.max(disc.radius);
            top = top.max(disc.centre.y);
        }
        // A cell is as wide as the largest disc, so only neighbouring cells can hold a pair.
        let cell_size = 2.0 * largest_radius;
        // The outermost cells take whatever lies beyond them, so a stray disc cannot blow up the grid.
        let cells_max = CELLS_MAX_PER_DISC * discs.len();
        let columns = ((width / cell_size) as usize).min(cells_max) + 1;
        let rows = ((top / cell_size) as usize).min(cells_max / columns) + 1;
        // An empty border at the sides and on top spares the search from asking where the grid ends.
        let stride = columns + 2;
        let cell_count = (rows + 1) * stride;
        let cell_of = |disc: &Disc| {
            let place = disc.centre * cell_size.recip();
            let row = (place.y as usize).min(rows - 1);
            let column = (place.x as usize).min(columns - 1);
            row * stride + column + 1
        };

        let cells: Vec<usize> = discs.iter().map(cell_of).collect();
        let (starts, sorted) = counting_sort(discs, &cells, cell_count);
        Self {
            reach,
            cell_size,
            stride,
            cells,
            starts,
            sorted,
            done: 0,
            pairs: Vec::new(),
            tests: 0,
        }
    }

    /// Makes about so many more tests, and says whether any are left.
    pub fn advance(&mut self, tests: u64) -> bool {
        let sorted = &self.sorted[..];
        let pairs = &mut self.pairs;
        let start = |cell: usize| self.starts[cell] as usize;
        let pairs_max = PAIRS_MAX + PAIRS_MAX_PER_DISC * sorted.len();
        let mut found = pairs.len();
        let mut tested = 0;
        while self.done < sorted.len() && tested < tests && found < pairs_max {
            let (disc, a) = sorted[self.done];
            let next = self.done + 1;
            let cell = self.cells[a as usize];
            let cell_above = cell + self.stride;
            // Each pair is seen once: from the left, or from below.
            let own_row = &sorted[next..start(cell + 2)];
            let row_above = &sorted[start(cell_above - 1)..start(cell_above + 2)];
            let all_the_rest = &sorted[next..];
            let to_test = match self.reach {
                Everyone => [all_the_rest, &[]],
                Neighbours => [own_row, row_above],
            };
            let count = to_test[0].len() + to_test[1].len();
            if pairs.len() < found + count {
                pairs.resize(2 * (found + count), [0; 2]);
            }
            for others in to_test {
                for &(other, b) in others {
                    // A pair is always written, and kept only on a hit. An `if` would be slower,
                    // because the processor could not predict it.
                    pairs[found] = [a.min(b), a.max(b)];
                    found += usize::from(disc.overlaps(other));
                }
            }
            self.done = next;
            tested += count as u64;
        }
        pairs.truncate(found);
        self.tests += tested;
        self.done < sorted.len() && found < pairs_max
    }

    /// The pairs, and how many tests it took to find them.
    pub fn finish(mut self) -> (Vec<[u32; 2]>, u64) {
        self.advance(u64::MAX);
        (self.pairs, self.tests)
    }
}

/// Sorts the discs by cell without comparing any. It returns where each cell starts, and the discs.
fn counting_sort(
    discs: &[Disc],
    cells: &[usize],
    cell_count: usize,
) -> (Vec<u32>, Vec<(Disc, u32)>) {
    let mut starts = vec![0_u32; cell_count + 1];
    for cell in cells {
        starts[*cell] += 1;
    }
    // A running total turns each cell's count into the place where the cell ends.
    for cell in 1..starts.len() {
        starts[cell] += starts[cell - 1];
    }
    // Each cell is filled from its end, which leaves the place where it starts.
    let mut sorted = vec![(Disc { centre: Vec2::ZERO, radius: 0.0 }, 0); discs.len()];
    for (number, (disc, cell)) in discs.iter().zip(cells).enumerate().rev() {
        starts[*cell] -= 1;
        sorted[starts[*cell] as usize] = (*disc, number as u32);
    }
    (starts, sorted)
}
