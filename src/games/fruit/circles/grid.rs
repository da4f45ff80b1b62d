//! The broad phase: which discs overlap, without testing every pair.

use super::{Circle, Vec2};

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
    // A cell is as wide as the largest disc, so only neighbouring cells can hold a pair.
    let cell_size = 2.0 * discs.iter().map(|disc| disc.radius).fold(0.0, f32::max);
    let top = discs.iter().map(|disc| disc.centre.y).fold(0.0, f32::max);
    // The outermost cells take whatever lies beyond them, so a stray disc cannot blow up the grid.
    let cells_max = 16 * discs.len();
    let columns = ((width / cell_size) as usize).min(cells_max) + 1;
    let rows = ((top / cell_size) as usize).min(cells_max / columns) + 1;
    // An empty border spares the search below from asking where the grid ends.
    let stride = columns + 2;
    let cell_of = |disc: &Disc| {
        let place = disc.centre * cell_size.recip();
        (place.y as usize).min(rows - 1) * stride + (place.x as usize).min(columns - 1) + 1
    };

    // A counting sort by cell: afterwards, cell c holds `sorted[starts[c]..starts[c + 1]]`.
    let cells: Vec<usize> = discs.iter().map(cell_of).collect();
    let mut starts = vec![0_u32; (rows + 1) * stride + 1];
    cells.iter().for_each(|cell| starts[*cell] += 1);
    (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
    let mut sorted = vec![(Disc { centre: Vec2::ZERO, radius: 0.0 }, 0); discs.len()];
    for (number, (disc, cell)) in discs.iter().zip(&cells).enumerate().rev() {
        starts[*cell] -= 1;
        sorted[starts[*cell] as usize] = (*disc, number as u32);
    }

    let (mut pairs, mut found) = (Vec::new(), 0);
    for (place, &(disc, a)) in sorted.iter().enumerate() {
        // Each pair is seen once: from the left, or from below.
        let cell = cells[a as usize];
        let beside = &sorted[place + 1..starts[cell + 2] as usize];
        let above = &sorted[starts[cell + stride - 1] as usize..starts[cell + stride + 2] as usize];
        if pairs.len() < found + beside.len() + above.len() {
            pairs.resize(2 * (found + beside.len() + above.len()), [0; 2]);
        }
        for others in [beside, above] {
            for &(other, b) in others {
                // Written always and kept only on a hit: a branch here would be unpredictable.
                pairs[found] = [a.min(b), a.max(b)];
                found += usize::from(disc.overlaps(other));
            }
        }
    }
    pairs.truncate(found);
    pairs
}
