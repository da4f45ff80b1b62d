//! An axis of a plot: its name, its scale and its marks.

use crate::sim::{
    GameKind,
    maths::round_spacing,
    number::{round, rounded},
};

#[derive(Clone, Debug, Default)]
pub struct Axis {
    pub name: String,
    pub unit: &'static str,
    /// Values that it always shows.
    pub include: Vec<f64>,
    /// Whether points hold the logarithms, to base 10, of their values.
    pub is_log: bool,
}

impl Axis {
    /// The axis of a probe or of time, and the factor from the probe's unit to the axis's.
    pub fn of(game: &GameKind, probe: Option<usize>, include: &[f64]) -> (f64, Self) {
        let (name, (factor, unit)) = match probe {
            Some(probe) => (game.probes[probe].name, game.probes[probe].shown_as()),
            None => ("time", (1.0, "s")),
        };
        (
            factor,
            Self {
                name: name.replace('_', " "),
                unit,
                include: include.iter().map(|value| value * factor).collect(),
                is_log: false,
            },
        )
    }

    /// Where a value lies along it.
    pub fn place(&self, value: f64) -> f64 {
        if self.is_log { libm::log10(value) } else { value }
    }

    /// The value at a place, in so many digits.
    pub fn label(&self, place: f64, digits: usize) -> String {
        match self.is_log {
            true if place > 5.5 => format!("{:e}", round(libm::exp10(place), digits.min(3))),
            true => rounded(libm::exp10(place), digits.min(3)),
            false => rounded(place, digits),
        }
    }

    /// Round places from `low` to `high`, at most about `count` of them, and about the spacing between them.
    pub fn marks(
        &self,
        [low, high]: [f64; 2],
        count: f64,
    ) -> (impl Iterator<Item = f64> + use<>, f64) {
        let multiples = |low: f64, high: f64, spacing: f64| {
            ((low / spacing).ceil() as i64..=(high / spacing).floor() as i64)
                .map(move |n| n as f64 * spacing)
        };
        let least = (high - low) / count.max(1.0);
        let spacing =
            round_spacing(if self.is_log && high - low > 1.5 { least.max(1.0) } else { least });
        let places: Vec<f64> = match high - low {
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
        };
        (places.into_iter(), spacing)
    }

    pub fn is_time(&self) -> bool {
        self.name == "time"
    }
}
