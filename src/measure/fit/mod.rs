//! Least squares: the parameters with which an equation fits a table best, and their errors.

mod alias;
mod guess;
mod job;
mod model;
mod pass;
mod shape;

pub use job::FitJob;
pub use model::{Data, Model, Parameter, check_angles, known_units};
pub use shape::Shape;

use super::Estimate;
use crate::parse::Refusal;
use crate::script::{Formula, KnownUnits, Outline};
use crate::sim::number::{rounded, with_unit};
use nalgebra::DMatrix;
use pass::Pass;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub parameters: Vec<Found>,
    pub rows: usize,
    /// The mean squared residual, for each degree of freedom. With uncertainties, that is the reduced χ².
    pub variance: f64,
    pub is_weighted: bool,
    /// Each column is a way in which all parameters may be off together, by one standard error.
    shifts: DMatrix<f64>,
    units: KnownUnits,
}

/// A parameter, or something that is worked out from them.
#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub name: String,
    pub estimate: Estimate,
    pub unit: String,
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} = {}", self.name, with_unit(&self.estimate.to_string(), &self.unit))
    }
}

/// The sum of squares that is left of a perfect fit to these rows by rounding alone.
fn rounding_in(model: &Model, rows: &[usize]) -> f64 {
    let weighted = rows.iter().map(|row| model.y.values[*row] / model.error_of(*row));
    1e-22 * weighted.map(|y| y * y).sum::<f64>()
}

impl Fit {
    /// Refuses a pass that is not at the bottom of a valley, whatever the library has made of it.
    fn at(model: &Model, pass: &Pass) -> Result<Self, Refusal> {
        /// A parameter is undecided if less than this share of its effect is its own.
        const OWN_SHARE_MIN: f64 = 1e-8;
        /// The most standard errors that the bottom may still be away.
        const LEFT_MAX: f64 = 0.01;
        let count = model.parameters.len();
        let slopes = pass.slopes().remove_row(count);
        let is_undecided = |place: &usize| {
            slopes[(*place, *place)].abs() <= OWN_SHARE_MIN * slopes.column(*place).norm()
        };
        if let Some(place) = (0..count).find(is_undecided) {
            return Err(Refusal::FitUndecided(model.parameters[place].name.clone()));
        }
        let variance = pass.squares() / (model.rows.len() - count) as f64;
        let left = pass.residuals().rows(0, count).norm_squared();
        let is_weighted = model.errors.is_some();
        let inverse = slopes.solve_upper_triangular(&DMatrix::identity(count, count));
        let shifts =
            inverse.map(|inverse| inverse * if is_weighted { 1.0 } else { variance.sqrt() });
        let has_arrived = left <= LEFT_MAX * LEFT_MAX * variance + rounding_in(model, &model.rows);
        let shifts = shifts
            .filter(|shifts| has_arrived && shifts.norm().is_finite())
            .ok_or(Refusal::FitDiverged)?;

        // Some wave can be found in any noise.
        if let Some([size, cycle, _]) = model.places_of_a_wave()
            && pass.parameters[size].abs() < 3.0 * shifts.row(size).norm()
        {
            return Err(Refusal::FitUndecided(model.parameters[cycle].name.clone()));
        }

        let found = |(place, parameter): (usize, &Parameter)| Found {
            name: parameter.name.clone(),
            estimate: Estimate { value: pass.parameters[place], error: shifts.row(place).norm() },
            unit: parameter.units.clone().unwrap_or_default().to_string(),
        };
        Ok(Self {
            parameters: model.parameters.iter().enumerate().map(found).collect(),
            units: model
                .parameters
                .iter()
                .filter_map(|each| Some((each.name.clone(), each.units.clone()?)))
                .collect(),
            rows: model.rows.len(),
            variance,
            is_weighted,
            shifts,
        })
    }

    pub fn values(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.estimate.value).collect()
    }

    /// A formula of the parameters, with the error that it gets from theirs to first order.
    pub fn derived(&self, name: &str, text: &str) -> Result<Found, Refusal> {
        /// The share of an error over which the formula's rate of change is taken.
        const NUDGE: f64 = 1e-3;
        let names: Vec<&str> =
            self.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        let formula = Formula::remembered(text, &names).map_err(Refusal::Formula)?;
        let shifted = |way: usize, by: f64| {
            let values = self
                .values()
                .into_iter()
                .enumerate()
                .map(|(place, value)| Some(value + by * self.shifts[(place, way)]));
            formula
                .value(&values.collect::<Vec<_>>())
                .ok_or_else(|| Refusal::Formula("it gives no number".into()))
        };
        let mut squares = 0.0;
        for way in 0..names.len() {
            let change = (shifted(way, NUDGE)? - shifted(way, -NUDGE)?) / (2.0 * NUDGE);
            squares += change * change;
        }
        let units = Outline::of(text).ok().and_then(|outline| outline.units(&self.units));
        let estimate = Estimate { value: shifted(0, 0.0)?, error: f64::sqrt(squares) };
        Ok(Found { name: name.into(), estimate, unit: units.unwrap_or_default().to_string() })
    }

    /// How far the rows lie from the curve, in a few words. `unit` is that of y.
    pub fn scatter_in_words(&self, unit: &str) -> String {
        match self.is_weighted {
            true => format!(
                "{} rows. Reduced chi-squared is {}, and should be near 1",
                self.rows,
                rounded(self.variance, 3)
            ),
            false => format!(
                "{} rows, typically {} from the curve",
                self.rows,
                with_unit(&rounded(self.variance.sqrt(), 2), unit)
            ),
        }
    }
}
