//! One pass over the rows, at one set of parameters.
//!
//! Each row's residual and slopes are folded into a small triangle, as in Gentleman's row-wise QR. Least squares on
//! that triangle has the same steps and the same errors as on all the rows. So a pass can be done in slices.

use super::model::Model;
use nalgebra::{DMatrix, DVector};

/// A slope is taken over this share of a parameter's size, each way.
const NUDGE: f64 = 3e-5;

#[derive(Clone)]
pub struct Pass {
    pub parameters: Vec<f64>,
    nudges: Vec<f64>,
    /// A column for each parameter, and a last for the residuals.
    triangle: DMatrix<f64>,
    pub rows_done: usize,
}

impl Pass {
    /// A parameter near zero is nudged by a little of its size at the `start`.
    pub fn new(parameters: &[f64], start: &[f64]) -> Self {
        let nudge = |(value, start): (&f64, &f64)| {
            NUDGE * value.abs().max(1e-3 * if *start == 0.0 { 1.0 } else { start.abs() })
        };
        let size = parameters.len() + 1;
        Self {
            parameters: parameters.into(),
            nudges: parameters.iter().zip(start).map(nudge).collect(),
            triangle: DMatrix::zeros(size, size),
            rows_done: 0,
        }
    }

    pub fn add(&mut self, model: &Model, rows: &[usize]) {
        let mut nudged = self.parameters.clone();
        let mut line = Vec::new();
        for row in rows {
            let weight = 1.0 / model.error_of(*row);
            line.clear();
            for (place, nudge) in self.nudges.iter().enumerate() {
                let [above, below] = [nudge, &-nudge].map(|by| {
                    nudged[place] = self.parameters[place] + by;
                    model.at_row(*row, &nudged)
                });
                nudged[place] = self.parameters[place];
                line.push(weight * (above - below) / (2.0 * nudge));
            }
            line.push(weight * (model.at_row(*row, &self.parameters) - model.y.values[*row]));
            self.fold_in(&mut line);
        }
        self.rows_done += rows.len();
    }

    /// By Givens's rotations.
    fn fold_in(&mut self, line: &mut [f64]) {
        for pivot in 0..line.len() {
            let length = (self.triangle[(pivot, pivot)] * self.triangle[(pivot, pivot)]
                + line[pivot] * line[pivot])
                .sqrt();
            if length == 0.0 {
                continue;
            }
            let (cos, sin) = (self.triangle[(pivot, pivot)] / length, line[pivot] / length);
            for (column, below) in line.iter_mut().enumerate().skip(pivot) {
                let above = self.triangle[(pivot, column)];
                self.triangle[(pivot, column)] = cos * above + sin * *below;
                *below = cos * *below - sin * above;
            }
        }
    }

    /// Whether the model gave a number for every row.
    pub fn is_sound(&self) -> bool {
        self.triangle.iter().all(|entry| entry.is_finite())
    }

    pub fn residuals(&self) -> DVector<f64> {
        self.triangle.column(self.parameters.len()).into()
    }

    pub fn slopes(&self) -> DMatrix<f64> {
        self.triangle.columns(0, self.parameters.len()).into()
    }

    /// The sum of the squared residuals, with their weights.
    pub fn squares(&self) -> f64 {
        self.residuals().norm_squared()
    }
}
