//! What many readings come to.

use crate::sim::number::rounded;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    /// From the lowest to the highest.
    sorted: Vec<f64>,
    mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Average {
    #[default]
    Mean,
    Median,
}

/// A figure with its standard error, which is how far other seeds would typically move it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Average {
    pub fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::Median => "median",
        }
    }
}

impl Statistics {
    pub fn of(readings: impl IntoIterator<Item = f64>) -> Self {
        let mut all = Self::default();
        // Welford's method, by which equal readings have exactly their own mean, and no spread.
        for reading in readings {
            all.sorted.push(reading);
            let offset = reading - all.mean;
            all.mean += offset / all.sorted.len() as f64;
            all.squares += offset * (reading - all.mean);
        }
        all.sorted.sort_unstable_by(f64::total_cmp);
        all
    }

    pub fn count(&self) -> usize {
        self.sorted.len()
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count() > 0).then_some(self.mean)
    }

    /// The sample's standard deviation, which for one reading is 0.
    pub fn sd(&self) -> Option<f64> {
        (self.count() > 0).then(|| (self.squares / (self.count() - 1).max(1) as f64).sqrt())
    }

    /// The value below which so many per cent of the readings lie. Between two readings, it lies in proportion.
    pub fn percentile(&self, per_cent: f64) -> Option<f64> {
        let place = self.count().checked_sub(1)? as f64 * per_cent / 100.0;
        let below = self.sorted[place.floor() as usize];
        let above = self.sorted[place.ceil() as usize];
        Some(below + (above - below) * place.fract())
    }

    pub fn median(&self) -> Option<f64> {
        self.percentile(50.0)
    }

    pub fn estimate(&self, average: Average) -> Option<Estimate> {
        let root = (self.count() as f64).sqrt();
        Some(match average {
            Average::Mean => Estimate { value: self.mean()?, error: self.sd()? / root },
            Average::Median => {
                // The share of readings below the true median varies as that of heads among tossed coins.
                let reach = 50.0 / root.max(1.0);
                let error = (self.percentile(50.0 + reach)? - self.percentile(50.0 - reach)?) / 2.0;
                Estimate { value: self.median()?, error }
            }
        })
    }
}

impl fmt::Display for Estimate {
    /// The error to two digits, and the value to the same decimal place.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let magnitude = |value: f64| libm::log10(value.abs()).floor();
        if (1e-6..10.0).contains(&self.error) && self.value.abs() < 1e6 {
            let places = (1.0 - magnitude(self.error)) as usize;
            let text = format!("{:.places$} ± {:.places$}", self.value, self.error);
            return f.write_str(&text.replace('-', "−"));
        }
        if (10.0..1e9).contains(&self.error) && self.value.abs() < 1e12 {
            let grain = libm::exp10(magnitude(self.error) - 1.0);
            let [value, error] =
                [self.value, self.error].map(|each| rounded((each / grain).round() * grain, 12));
            return write!(f, "{value} ± {error}");
        }
        let digits = (magnitude(self.value) - magnitude(self.error) + 2.0).clamp(1.0, 8.0);
        write!(f, "{} ± {}", rounded(self.value, (digits as usize).max(1)), rounded(self.error, 2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;

    #[test]
    fn percentiles_lie_in_proportion_between_readings() {
        let statistics = Statistics::of([40.0, 10.0, 20.0, 30.0]);
        let percentiles = [0.0, 10.0, 50.0, 100.0].map(|per_cent| statistics.percentile(per_cent));
        assert_eq!(percentiles, [10.0, 13.0, 25.0, 40.0].map(Some));
        assert_eq!(Statistics::of([]).median(), None);
    }

    #[test]
    fn errors_are_those_of_the_bell_curve() {
        let mut random = Random::new(1);
        let statistics = Statistics::of((0..250_000).map(|_| random.bell()));
        let error = |average| statistics.estimate(average).unwrap().error * 500.0;
        assert!((error(Average::Mean) - 1.0).abs() < 0.01);
        assert!((error(Average::Median) - std::f64::consts::FRAC_PI_2.sqrt()).abs() < 0.15);
    }
}
