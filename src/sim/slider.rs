//! The notches of a constant's slider.

use super::number;

/// The values that a slider offers. Typed values may lie between and beyond them.
#[derive(Clone, Copy, Debug)]
pub enum Slider {
    Even { from: f64, to: f64, by: f64 },
    Stops(&'static [f64]),
}

impl Slider {
    pub const fn even(from: f64, to: f64, by: f64) -> Self {
        Self::Even { from, to, by }
    }

    pub fn last_notch(self) -> usize {
        match self {
            Self::Even { from, to, by } => ((to - from) / by).round() as usize,
            Self::Stops(stops) => stops.len() - 1,
        }
    }

    pub fn value_at(self, notch: usize) -> f64 {
        match self {
            // Rounding makes the third notch of 0.05 be 0.15, not 0.15000000000000002.
            Self::Even { from, to, by } => {
                let value = from + notch as f64 * by;
                if value.abs() < by * 1e-6 { 0.0 } else { number::round(value, 12).min(to) }
            }
            Self::Stops(stops) => stops[notch],
        }
    }

    /// Where `value` lies, counted in notches and held within the ends.
    pub fn position_of(self, value: f64) -> f64 {
        let position = match self {
            Self::Even { from, by, .. } => ((value - from) / by * 1e6).round() / 1e6,
            Self::Stops(stops) => {
                let above = stops.partition_point(|stop| *stop < value).clamp(1, stops.len() - 1);
                (above - 1) as f64 + (value - stops[above - 1]) / (stops[above] - stops[above - 1])
            }
        };
        position.clamp(0.0, self.last_notch() as f64)
    }
}
