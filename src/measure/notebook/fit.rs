//! The straight line that fits some points best, by least squares.

use crate::parse::Refusal;
use crate::run::trace::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// Its standard error.
    pub error: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub slope: Estimate,
    pub intercept: Estimate,
    /// Of the slope and the intercept.
    covariance: f64,
}

impl Fit {
    pub fn new(points: &[Point]) -> Result<Self, Refusal> {
        // Any two points lie on a line, and leave nothing to judge its error by.
        if points.len() < 3 {
            return Err(Refusal::FitRows(points.len()));
        } else if points.iter().all(|point| point[0] == points[0][0]) {
            return Err(Refusal::FitSpread);
        }
        let count = points.len() as f64;
        let sum =
            |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|[x, y]| term(*x, *y)).sum::<f64>();
        let (mean_x, mean_y) = (sum(&|x, _| x) / count, sum(&|_, y| y) / count);
        let spread_x = sum(&|x, _| (x - mean_x) * (x - mean_x));
        let slope = sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread_x;
        let residual = |x: f64, y: f64| y - mean_y - slope * (x - mean_x);
        let variance = sum(&|x, y| residual(x, y) * residual(x, y)) / (count - 2.0);

        let fit = Self {
            slope: Estimate { value: slope, error: (variance / spread_x).sqrt() },
            intercept: Estimate {
                value: mean_y - slope * mean_x,
                error: (variance * (1.0 / count + mean_x * mean_x / spread_x)).sqrt(),
            },
            covariance: -mean_x * variance / spread_x,
        };
        if !(fit.intercept.value + fit.intercept.error + fit.slope.error + spread_x).is_finite() {
            return Err(Refusal::FitOverflow);
        }
        Ok(fit)
    }

    pub fn at(&self, x: f64) -> f64 {
        self.intercept.value + self.slope.value * x
    }

    /// A quantity worked out from the slope and the intercept, with the error that it gets from theirs.
    pub fn derived(&self, of: impl Fn(f64, f64) -> Option<f64>) -> Option<Estimate> {
        /// The share of an error over which the quantity's rate of change is taken.
        const NUDGE: f64 = 1e-3;
        let (slope, intercept) = (self.slope, self.intercept);
        let shift = |by_slope: f64, by_intercept: f64| {
            let at =
                |way: f64| of(slope.value + way * by_slope, intercept.value + way * by_intercept);
            Some((at(NUDGE)? - at(-NUDGE)?) / (2.0 * NUDGE))
        };
        let (a, b) = (shift(slope.error, 0.0)?, shift(0.0, intercept.error)?);
        let correlation =
            if slope.error > 0.0 { self.covariance / (slope.error * intercept.error) } else { 0.0 };
        Some(Estimate {
            value: of(slope.value, intercept.value)?,
            error: (a * a + b * b + 2.0 * correlation * a * b).max(0.0).sqrt(),
        })
    }
}

impl std::fmt::Display for Estimate {
    /// The error to two digits, and the value to the same decimal place.
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        use crate::sim::number::rounded;
        let magnitude = |value: f64| libm::log10(value.abs()).floor();
        if (1e-6..10.0).contains(&self.error) && self.value.abs() < 1e6 {
            let places = (1.0 - magnitude(self.error)) as usize;
            let text = format!("{:.places$} ± {:.places$}", self.value, self.error);
            return f.write_str(&text.replace('-', "−"));
        }
        let digits = (magnitude(self.value) - magnitude(self.error) + 2.0).clamp(1.0, 8.0);
        write!(f, "{} ± {}", rounded(self.value, (digits as usize).max(1)), rounded(self.error, 2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first of Anscombe's four data sets (1973), whose regression is widely published.
    #[test]
    fn matches_anscombes_figures() {
        let x = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
        let y = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
        let fit = Fit::new(&x.into_iter().zip(y).map(Point::from).collect::<Vec<_>>()).unwrap();
        for (found, published) in [
            (fit.slope.value, 0.5001),
            (fit.slope.error, 0.1179),
            (fit.intercept.value, 3.0001),
            (fit.intercept.error, 1.1247),
        ] {
            assert!((found - published).abs() < 5e-5);
        }
        // At the mean x, the line is known as well as the mean y is.
        let middle = fit.derived(|slope, intercept| Some(intercept + 9.0 * slope)).unwrap();
        assert!((middle.error - 1.2366 / 11f64.sqrt()).abs() < 1e-4);
        assert_eq!(fit.slope.to_string(), "0.50 ± 0.12");
    }
}
