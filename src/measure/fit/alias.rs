//! Evenly spaced rows lie on many waves. All but the slowest swing to and fro between one row and the next.

use super::model::Model;
use crate::measure::Statistics;
use std::f64::consts::GOLDEN_RATIO;

const GAPS_MAX: usize = 200;

/// Some pairs of neighbouring values along x.
pub struct Gaps(Vec<[f64; 2]>);

impl Gaps {
    /// It has none where there is no one x, or where the user has said which curve is meant by giving a start.
    pub fn of(model: &Model) -> Self {
        let ([x], true) =
            (&model.variables[..], model.parameters.iter().all(|each| each.start.is_none()))
        else {
            return Self(Vec::new());
        };
        let mut xs: Vec<f64> = model.rows.iter().map(|row| x.values[*row]).collect();
        xs.sort_unstable_by(f64::total_cmp);
        xs.dedup();
        let pairs = xs.windows(2).map(|pair| [pair[0], pair[1]]);
        Self(pairs.step_by(xs.len() / GAPS_MAX + 1).collect())
    }

    /// Whether the curve typically strays within the gaps by over half of its spread over the rows.
    pub fn hide_swings(&self, model: &Model, parameters: &[f64]) -> bool {
        let at = |x: f64| model.at([x].into_iter(), parameters);
        let mut strays = Vec::new();
        for (number, [from, to]) in self.0.iter().enumerate() {
            // A fixed share of each gap could fall in time with the wave.
            let share = ((number + 1) as f64 * GOLDEN_RATIO).fract();
            let straight = at(*from) + share * (at(*to) - at(*from));
            strays.push((at(from + share * (to - from)) - straight).abs());
        }
        let spread = Statistics::of(self.0.iter().flatten().map(|x| at(*x))).sd();
        // The median passes over one narrow peak, or one long pause between rows.
        let stray = Statistics::of(strays).median();
        stray.zip(spread).is_some_and(|(stray, spread)| spread > 0.0 && stray > 0.5 * spread)
    }
}
