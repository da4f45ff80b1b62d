//! Values to start a fit from, where the user has given none.

use super::model::Model;
use crate::measure::Statistics;
use crate::sim::Random;
use std::f64::consts::{PI, TAU};

/// Sizes that a parameter of a model of these rows is likely to have.
pub fn likely_sizes(model: &Model) -> Vec<f64> {
    let points =
        model.rows.iter().map(|row| [model.variables[0].values[*row], model.y.values[*row]]);
    let mut points: Vec<[f64; 2]> = points.collect();
    points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let span = points[points.len() - 1][0] - points[0][0];
    let ys = Statistics::of(points.iter().map(|[_, y]| *y));
    let [low, level, high] =
        [0.0, 50.0, 100.0].map(|per_cent| ys.percentile(per_cent).unwrap_or_default());

    let mut sizes = vec![
        1.0,
        0.0,
        2.0,
        -1.0,
        -2.0,
        0.5,
        PI,
        points[0][1],
        level,
        high,
        high - low,
        (high - low) / 2.0,
    ];
    sizes.extend([span, span / 4.0, points[points.len() / 2][0], (high - low) / span]);
    sizes.extend([1.0, 4.0, -1.0, -4.0].map(|count| count / span));
    // Noise crosses the level far more often than the wave does, so means of several points are tried too.
    for count in [1, 4, 16, 64].into_iter().filter(|count| *count == 1 || points.len() > 40 * count)
    {
        let mean = |points: &[[f64; 2]]| {
            [0, 1].map(|axis| {
                points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64
            })
        };
        let means: Vec<[f64; 2]> = points.chunks(count).map(mean).collect();
        if let Some(period) = period_of(&means, level, 0.25 * ys.sd().unwrap_or_default()) {
            sizes.extend([period, 1.0 / period, TAU / period]);
        }
    }
    sizes.retain(|size| size.is_finite());
    sizes
}

/// From the times at which the points cross `level`, and go on by more than `noise`.
fn period_of(points: &[[f64; 2]], level: f64, noise: f64) -> Option<f64> {
    let clear: Vec<&[f64; 2]> = points.iter().filter(|[_, y]| (y - level).abs() > noise).collect();
    let crossings: Vec<f64> = clear
        .windows(2)
        .filter(|pair| (pair[0][1] > level) != (pair[1][1] > level))
        .map(|pair| (pair[0][0] + pair[1][0]) / 2.0)
        .collect();
    // The median passes over the crossings that noise adds, or that a dying swing loses.
    let rough = Statistics::of(crossings.windows(2).map(|pair| pair[1] - pair[0])).median()?;
    let halves = crossings
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .filter(|half| (half / rough - 1.0).abs() < 0.4);
    Some(2.0 * Statistics::of(halves).mean()?)
}

/// The first attempt begins with all parameters at 1, and the others at random. Each is then improved in turn.
pub fn start(model: &Model, rows: &[usize], sizes: &[f64], attempt: u64) -> Vec<f64> {
    let mut random = Random::new(attempt);
    let mut drawn = || if attempt == 0 { 1.0 } else { sizes[random.below(sizes.len())] };
    let mut start: Vec<f64> =
        model.parameters.iter().map(|each| each.start.unwrap_or_else(&mut drawn)).collect();
    let free: Vec<usize> =
        (0..start.len()).filter(|place| model.parameters[*place].start.is_none()).collect();
    // The shape comes first, since a wave of the wrong period fits best with no size at all.
    for cost in [unlikeness, unlikeness, misfit] {
        let mut least = cost(model, rows, &start);
        for place in &free {
            for size in sizes {
                let mut tried = start.clone();
                tried[*place] = *size;
                let cost = cost(model, rows, &tried);
                // With a parameter at 0, others may drop out of the model for good.
                if (cost < least - 1e-6 * least.abs() || least.is_nan() && !cost.is_nan())
                    && !is_flat(model, rows, &tried)
                {
                    least = cost;
                    start = tried;
                }
            }
        }
    }
    start
}

fn is_flat(model: &Model, rows: &[usize], parameters: &[f64]) -> bool {
    let first = model.at_row(rows[0], parameters);
    rows.iter().all(|row| model.at_row(*row, parameters) == first)
}

fn misfit(model: &Model, rows: &[usize], parameters: &[f64]) -> f64 {
    let residual = |row: &usize| {
        (model.at_row(*row, parameters) - model.y.values[*row]) / model.error_of(*row)
    };
    rows.iter().map(residual).map(|residual| residual * residual).sum()
}

/// 0 if the model is the rows but for its size and its level, and 1 if it has nothing of their shape.
fn unlikeness(model: &Model, rows: &[usize], parameters: &[f64]) -> f64 {
    let about_their_mean = |values: Vec<f64>| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.into_iter().map(|value| value - mean).collect::<Vec<f64>>()
    };
    let given = about_their_mean(rows.iter().map(|row| model.at_row(*row, parameters)).collect());
    let measured = about_their_mean(rows.iter().map(|row| model.y.values[*row]).collect());
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    1.0 - dot(&given, &measured) / dot(&given, &given)
        * (dot(&given, &measured) / dot(&measured, &measured))
}
