//! A value over two axes, as colours with contours.

use super::{Axis, Bounds, LegendEntry, Mark, Pattern, Pen};
use crate::run::trace::Point;
use crate::sim::number::with_unit;

/// Samples of van der Walt and Smith's viridis. It grows evenly lighter, so it reads with any colour vision, and in grey.
const SCALE: [[u8; 3]; 9] = [
    [0x44, 0x01, 0x54],
    [0x47, 0x2d, 0x7b],
    [0x3b, 0x52, 0x8b],
    [0x2c, 0x72, 0x8e],
    [0x21, 0x91, 0x8c],
    [0x28, 0xae, 0x80],
    [0x5e, 0xc9, 0x62],
    [0xad, 0xdc, 0x30],
    [0xfd, 0xe7, 0x25],
];
const CONTOURS_MAX: f64 = 7.0;

#[derive(Clone, Debug)]
pub struct HeatMap {
    /// The places of its columns and of its rows, rising.
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
    /// Column by column. NaN stands for no value.
    pub cells: Vec<f64>,
    /// Likewise, whether a cell is struck through, as one whose value is in doubt.
    pub struck: Vec<bool>,
    /// What the colours stand for.
    pub value: Axis,
    /// Whether there are values between its cells, as there are not between two choices.
    pub has_contours: bool,
}

/// A place, and the value there.
type Sample = (Point, f64);

fn colour_at(share: f64) -> [u8; 3] {
    let place = share.clamp(0.0, 1.0) * (SCALE.len() - 1) as f64;
    let [below, above] =
        [place.floor(), place.ceil()].map(|index| SCALE[index as usize].map(f64::from));
    [0, 1, 2].map(|part| (below[part] + (above[part] - below[part]) * place.fract()).round() as u8)
}

/// A colour that shows on the scale's colour at that share.
fn ink_on(share: f64) -> [u8; 3] {
    if share < 0.6 { [0xff; 3] } else { [0x1a, 0x22, 0x33] }
}

fn pen(rgb: [u8; 3], width: f32) -> Pen {
    Pen { rgb, opacity: 1.0, width, pattern: Pattern::Solid, marker: None }
}

/// A cell reaches half way to its neighbours, and as far beyond the first and the last.
fn edges(places: &[f64], index: usize) -> [f64; 2] {
    let gap_before = index.checked_sub(1).map(|before| places[index] - places[before]);
    let gap_after = places.get(index + 1).map(|after| after - places[index]);
    let [before, after] =
        [gap_before.or(gap_after), gap_after.or(gap_before)].map(|gap| gap.unwrap_or(1.0));
    [places[index] - before / 2.0, places[index] + after / 2.0]
}

impl HeatMap {
    fn sample(&self, column: usize, row: usize) -> Sample {
        ([self.xs[column], self.ys[row]], self.cells[column * self.ys.len() + row])
    }

    /// The lowest and the highest value.
    fn range(&self) -> Option<[f64; 2]> {
        let values = || self.cells.iter().copied().filter(|value| !value.is_nan());
        Some([values().reduce(f64::min)?, values().reduce(f64::max)?])
    }

    /// That of the cell in which `point` lies.
    pub fn value_at(&self, [x, y]: Point) -> Option<f64> {
        let index = |places: &[f64], place: f64| {
            (0..places.len()).find(|index| place <= edges(places, *index)[1])
        };
        Some(self.sample(index(&self.xs, x)?, index(&self.ys, y)?).1)
            .filter(|value| !value.is_nan())
    }

    pub(super) fn marks(&self, view: Bounds) -> Vec<Mark> {
        let Some([low, high]) = self.range() else { return Vec::new() };
        let share_of = |value: f64| if high > low { (value - low) / (high - low) } else { 0.5 };
        let mut marks = Vec::new();
        for column in 0..self.xs.len() {
            for row in 0..self.ys.len() {
                let (_, value) = self.sample(column, row);
                let [[left, right], [bottom, top]] =
                    [edges(&self.xs, column), edges(&self.ys, row)];
                if !value.is_nan() {
                    let pen = pen(colour_at(share_of(value)), 0.0);
                    marks.push(Mark::Area { corners: [[left, bottom], [right, top]], pen });
                }
                if self.struck[column * self.ys.len() + row] {
                    let pen = Pen { opacity: 0.45, ..pen(ink_on(share_of(value)), 1.0) };
                    marks.push(Mark::Stroke { ends: [[left, bottom], [right, top]], pen });
                }
            }
        }
        if !self.has_contours || high <= low {
            return marks;
        }

        let mut labels = Vec::new();
        let levels = self.value.round_places([low, high], CONTOURS_MAX);
        for (index, level) in
            levels.into_iter().filter(|level| low < *level && *level < high).enumerate()
        {
            let pieces = self.contour(level);
            // Each is labelled at another place across the map, so that no two labels meet.
            let wanted = [0.5, 0.25, 0.75, 0.38, 0.62][index % 5];
            let remoteness = |at: &Point| {
                let share =
                    |axis: usize| (at[axis] - view[axis][0]) / (view[axis][1] - view[axis][0]);
                (share(0) - wanted).abs() + (share(1) - wanted).abs() / 2.0
            };
            let at = pieces
                .iter()
                .map(|ends| ends[0])
                .min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
            labels.extend(at.map(|at| Mark::Label { at, text: self.value.label(level, 4) }));

            let pen = Pen { opacity: 0.8, ..pen(ink_on(share_of(level)), 1.0) };
            marks.extend(pieces.into_iter().map(|ends| Mark::Stroke { ends, pen }));
        }
        marks.append(&mut labels);
        marks
    }

    /// The pieces of the line along which the value is `level`, by marching squares.
    fn contour(&self, level: f64) -> Vec<[Point; 2]> {
        let mut pieces = Vec::new();
        for column in 1..self.xs.len() {
            for row in 1..self.ys.len() {
                let corners = [(1, 1), (0, 1), (0, 0), (1, 0)]
                    .map(|(left, down)| self.sample(column - left, row - down));
                if corners.iter().any(|(_, value)| value.is_nan()) {
                    continue;
                }
                let sides = (0..4)
                    .filter_map(|side| crossing(corners[side], corners[(side + 1) % 4], level));
                // The line enters and leaves a square once or, at a saddle, twice.
                pieces.extend_from_slice(sides.collect::<Vec<_>>().as_chunks().0);
            }
        }
        pieces
    }

    /// The colour scale, between its lowest and its highest value.
    pub(super) fn legend(&self, text_width: impl Fn(&str) -> f64) -> Vec<LegendEntry> {
        const SHADES: u32 = 24;
        const SHADE_WIDTH: f64 = 4.0;
        let Some([low, high]) = self.range() else { return Vec::new() };
        let words = |start: f64, label: String| LegendEntry {
            pen: pen([0; 3], 0.0),
            start,
            line: None,
            marker_at: None,
            label_at: start,
            label,
        };
        let lowest = format!("{}:  {}", self.value.name, self.value.label(low, 3));
        let mut at = (text_width(&lowest) + 5.0).round();
        let mut row = vec![words(0.0, lowest)];
        for shade in 0..SHADES {
            let pen = pen(colour_at(f64::from(shade) / f64::from(SHADES - 1)), 9.0);
            // Each overlaps the next a little, so that no seam shows.
            row.push(LegendEntry {
                pen,
                line: Some([at, at + SHADE_WIDTH + 0.5]),
                ..words(at, String::new())
            });
            at += SHADE_WIDTH;
        }
        row.push(words(at + 5.0, with_unit(&self.value.label(high, 3), &self.value.unit)));
        row
    }
}

/// Where the value passes `level` on the way from one sample to the other.
fn crossing((from, from_value): Sample, (to, to_value): Sample, level: f64) -> Option<Point> {
    let share = (level - from_value) / (to_value - from_value);
    let passes = (from_value < level) != (to_value < level);
    passes.then(|| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_contour_of_a_cone_is_a_circle() {
        let places: Vec<f64> = (-20..=20).map(|index| f64::from(index) / 10.0).collect();
        let cells =
            places.iter().flat_map(|x| places.iter().map(|y| libm::hypot(*x, *y))).collect();
        let map = HeatMap {
            xs: places.clone(),
            ys: places,
            cells,
            struck: Vec::new(),
            value: Axis::default(),
            has_contours: true,
        };
        let length: f64 =
            map.contour(1.25).iter().map(|[a, b]| libm::hypot(a[0] - b[0], a[1] - b[1])).sum();
        assert!((length / (std::f64::consts::TAU * 1.25) - 1.0).abs() < 0.002, "{length}");
    }

    #[test]
    fn the_scale_grows_lighter_all_the_way() {
        let lightness = |shade: u32| {
            let [red, green, blue] = colour_at(f64::from(shade) / 20.0).map(f64::from);
            0.2126 * red + 0.7152 * green + 0.0722 * blue
        };
        assert!((0..20).all(|shade| lightness(shade) < lightness(shade + 1)));
    }
}
