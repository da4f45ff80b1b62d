//! An axis of a plot: its name, its scale and its marks.

use crate::sim::{
    Constant, ProbeInfo,
    maths::round_spacing,
    number::{round, rounded, titled},
};

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub name: String,
    pub unit: String,
    /// Whether it is the run's time, which a click can go to.
    pub is_time: bool,
    /// Values that it always shows.
    pub include: Vec<f64>,
    /// Whether points hold the logarithms, to base 10, of their values.
    pub is_log: bool,
    /// If it has any, these stand at 0, 1, 2 and so on, in place of numbers.
    pub names: Vec<String>,
}

impl Axis {
    pub fn time(include: &[f64]) -> Self {
        Self {
            name: "time".into(),
            unit: "s".into(),
            is_time: true,
            include: include.into(),
            ..Self::default()
        }
    }

    /// In the unit with which people read the probe.
    pub fn of(probe: &ProbeInfo, include: &[f64]) -> Self {
        let (factor, unit) = probe.unit.shown_as();
        let include = include.iter().map(|value| value * factor).collect();
        Self { name: probe.label(), unit: unit.into(), include, ..Self::default() }
    }

    pub fn of_constant(constant: &Constant, include: Vec<f64>) -> Self {
        Self {
            name: constant.id.to_string(),
            unit: constant.unit.clone(),
            include,
            ..Self::default()
        }
    }

    /// Gives it names in place of numbers, with room around the first and the last.
    pub fn with_names(self, names: Vec<String>) -> Self {
        Self { include: vec![-0.5, names.len() as f64 - 0.5], names, ..self }
    }

    pub fn title(&self) -> String {
        titled(&self.name, &self.unit)
    }

    /// Where a value lies along it.
    pub fn place(&self, value: f64) -> f64 {
        if self.is_log { libm::log10(value) } else { value }
    }

    /// The value at a place, in so many digits.
    pub fn label(&self, place: f64, digits: usize) -> String {
        if !self.names.is_empty() {
            self.names[(place.round() as usize).min(self.names.len() - 1)].clone()
        } else if !self.is_log {
            rounded(place, digits)
        } else if place > 5.5 {
            format!("{:e}", round(libm::exp10(place), digits.min(3)))
        } else {
            rounded(libm::exp10(place), digits.min(3))
        }
    }

    /// Round places from `low` to `high`, at most about `count` of them.
    pub fn round_places(&self, [low, high]: [f64; 2], count: f64) -> Vec<f64> {
        let multiples = |low: f64, high: f64, spacing: f64| {
            ((low / spacing).ceil() as i64..=(high / spacing).floor() as i64)
                .map(move |n| n as f64 * spacing)
        };
        if !self.names.is_empty() {
            return multiples(low.max(0.0), high.min(self.names.len() as f64 - 1.0), 1.0).collect();
        }
        let least = (high - low) / count.max(1.0);
        let spacing =
            round_spacing(if self.is_log && high - low > 1.5 { least.max(1.0) } else { least });
        match high - low {
            // Within so few powers of ten, it is the values that should be round.
            span @ ..=1.5 if self.is_log && span > 0.6 => multiples(low - 1.0, high, 1.0)
                .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| power + libm::log10(digit)))
                .filter(|place| (low..=high).contains(place))
                .collect(),
            ..=0.6 if self.is_log => {
                let [low, high] = [low, high].map(libm::exp10);
                multiples(low, high, round_spacing(1.6 * (high - low) / count.max(1.0)))
                    .map(libm::log10)
                    .collect()
            }
            _ => multiples(low, high, spacing).collect(),
        }
    }
}
