//! A smooth surface through noisy figures, by Gaussian-process regression. Every candidate helps to even out the
//! luck of every other, so far fewer runs are needed than for each to be sure by itself.

use super::simplex::{Point, distance_squared};
use crate::measure::{Estimate, Statistics};
use nalgebra::{DMatrix, DVector};

/// Figures are taken to be alike over about this share of a range.
const REACH: f64 = 0.9;
/// This share of the noise is taken to be the luck of the seeds, which all candidates on those seeds share.
const SHARED_LUCK: f64 = 0.4;
/// The surface may miss even an exact figure by this share of their spread.
const ROUGHNESS: f64 = 0.03;

pub struct Sample {
    pub point: Point,
    pub estimate: Estimate,
    /// It was measured on the first so many seeds.
    pub seeds: u64,
}

pub struct Surface {
    points: Vec<Point>,
    weights: DVector<f64>,
    /// Figures far above this are squeezed together, or a few very long games would bend all of the surface.
    scale: f64,
    level: f64,
}

/// How alike the figures at two points are, from 1 down to 0. This is Matérn's kernel of order 5/2.
fn likeness(a: &[f64], b: &[f64]) -> f64 {
    let distance = (5.0 * distance_squared(a, b)).sqrt() / REACH;
    (1.0 + distance + distance * distance / 3.0) * libm::exp(-distance)
}

impl Surface {
    /// Gives nothing for figures that are too large to work with.
    pub fn through(samples: &[Sample], scale: f64) -> Option<Self> {
        let heights: Vec<f64> =
            samples.iter().map(|each| libm::asinh(each.estimate.value / scale)).collect();
        let statistics = Statistics::of(heights.iter().copied());
        let level = statistics.mean()?;
        let spread = 1.5 * statistics.sd()?.max(1e-9);
        let error_of = |Sample { estimate, .. }: &Sample| {
            estimate.error / libm::hypot(scale, estimate.value) / spread
        };

        let covariance = DMatrix::from_fn(samples.len(), samples.len(), |i, j| {
            let [a, b] = [&samples[i], &samples[j]];
            let seeds_in_common =
                (a.seeds.min(b.seeds) as f64 / a.seeds.max(b.seeds) as f64).sqrt();
            let noise = match i == j {
                true => {
                    error_of(a) * error_of(a)
                        + ROUGHNESS * ROUGHNESS / a.seeds as f64 * samples[0].seeds as f64
                }
                false => SHARED_LUCK * seeds_in_common * error_of(a) * error_of(b),
            };
            likeness(&a.point, &b.point) + noise
        });
        let offsets =
            DVector::from_iterator(heights.len(), heights.iter().map(|height| height - level));
        let weights = covariance.cholesky()?.solve(&offsets);
        Some(Self {
            points: samples.iter().map(|each| each.point.clone()).collect(),
            weights,
            scale,
            level,
        })
    }

    pub fn figure_at(&self, point: &[f64]) -> f64 {
        let pulls = self
            .points
            .iter()
            .zip(&self.weights)
            .map(|(each, weight)| weight * likeness(each, point));
        self.scale * libm::sinh(self.level + pulls.sum::<f64>())
    }
}
