//! A histogram, as a panel at the right of the board.

use crate::sim::{
    Anchor, Ink, Rect, Scene, maths::round_spacing, number::rounded, scene::TextSize, vec2,
};

/// A panel's size, in screen points.
const WIDTH: f64 = 190.0;
const HEIGHT: f64 = 112.0;

/// `place` counts the panels from the top.
pub fn draw(name: &str, samples: &[f64], place: usize, scene: &mut Scene) {
    let size = vec2(scene.points(WIDTH), scene.points(HEIGHT)).min(scene.view.size() * 0.45);
    let gap = scene.points(10.0);
    let top = scene.view.min.y + scene.points(24.0) + place as f64 * (size.y + gap);
    let panel = Rect::new(scene.view.max.x - gap - size.x, top, size.x, size.y);
    scene.rect(panel, scene.points(8.0), Ink::Inset.faded(0.88));
    scene.text(panel.min + gap * vec2(1.0, 1.3), Anchor::Left, TextSize::Label, name, Ink::Text);

    let Some(Bins { from, width, counts }) = Bins::of(samples) else { return };
    let room =
        Rect { min: panel.min + gap * vec2(1.0, 2.6), max: panel.max - gap * vec2(1.0, 2.0) };
    let most = counts.iter().copied().max().unwrap_or(1);
    for (bin, count) in counts.iter().enumerate() {
        let [left, right] = [0.06, 0.94].map(|edge| (bin as f64 + edge) / counts.len() as f64);
        let top = 1.0 - f64::from(*count) / f64::from(most);
        scene.rect(
            Rect { min: room.at(vec2(left, top)), max: room.at(vec2(right, 1.0)) },
            0.0,
            Ink::Board,
        );
    }
    let to = from + width * counts.len() as f64;
    for (x, anchor, value) in [(room.min.x, Anchor::Left, from), (room.max.x, Anchor::Right, to)] {
        scene.text(
            vec2(x, room.max.y + gap),
            anchor,
            TextSize::Small,
            rounded(value, 4),
            Ink::Muted,
        );
    }
}

struct Bins {
    from: f64,
    width: f64,
    counts: Vec<u32>,
}

impl Bins {
    /// Their edges are round numbers, so that they stand still while the samples move.
    fn of(samples: &[f64]) -> Option<Self> {
        const BINS_MAX: f64 = 30.0;
        let low = samples.iter().copied().reduce(f64::min)?;
        let high = samples.iter().copied().fold(low, f64::max);
        let least = (high / BINS_MAX - low / BINS_MAX).max(low.abs() * 1e-9);
        let width = if least.is_normal() && high > low { round_spacing(least) } else { 1.0 };
        let bin_of = |sample: f64| ((sample / width).floor() - (low / width).floor()) as usize;
        let mut counts = vec![0; bin_of(high) + 1];
        for sample in samples {
            counts[bin_of(*sample)] += 1;
        }
        Some(Self { from: (low / width).floor() * width, width, counts })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sample_is_in_the_bin_that_holds_its_value() {
        let samples: Vec<f64> = (0..100).map(|n| f64::from(n) / 4.0 - 3.0).collect();
        let bins = Bins::of(&samples).unwrap();
        assert_eq!((bins.from, bins.width, bins.counts), (-3.0, 1.0, vec![4; 25]));
        for extreme in [[f64::MIN, f64::MAX], [0.0, 5e-324], [7.0, 7.0]] {
            assert_eq!(Bins::of(&extreme).unwrap().counts.iter().sum::<u32>(), 2);
        }
    }
}
