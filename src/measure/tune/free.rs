//! A constant that a search may set, and its range.

use crate::measure::sweep::checked_range;
use crate::parse::{Place, Refusal, names};
use crate::run::Experiment;
use crate::sim::ConstantId;

#[derive(Clone, Debug, PartialEq)]
pub struct Free {
    pub constant: ConstantId,
    pub from: f64,
    pub to: f64,
    /// Where the search begins.
    pub(super) present: f64,
    is_whole: bool,
}

impl Free {
    /// Reads `NAME=FROM:TO`. A bare name has the range of its slider.
    pub fn parse(experiment: &Experiment, text: &str) -> Result<Self, Refusal> {
        let settings = experiment.last_settings();
        let (name, range) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let id = names::constant(settings.schema(), name)?;
        experiment.check_settable(id.into())?;
        let constant = settings.schema().constant(id);
        let [from, to] = match range.map(|range| range.split(':').collect::<Vec<_>>()).as_deref() {
            None => constant.slider_ends().ok_or(Refusal::NoRange(id))?,
            Some([from, to]) => checked_range(&constant, from, to)?,
            Some(_) => return Err(Refusal::FreeSyntax.within(Place::Constant(id))),
        };
        let present = settings[id].a.number().unwrap_or(from);
        Ok(Self { constant: id, from, to, present, is_whole: constant.is_whole() })
    }

    /// How far along the range a value lies, from 0 to 1.
    pub(super) fn share_of(&self, value: f64) -> f64 {
        ((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }

    /// The value so far along the range, rounded so that the range has at least 10 to the `digits` of them.
    pub(super) fn value_at(&self, share: f64, digits: f64) -> f64 {
        let span = self.to - self.from;
        let places = digits - libm::log10(span).floor();
        let places = if self.is_whole { places.min(0.0) } else { places };
        let value = self.from + span * share;
        // A power of ten is exact only from 1 up.
        let power = libm::exp10(places.abs());
        let rounded = if places > 0.0 {
            (value * power).round() / power
        } else {
            (value / power).round() * power
        };
        rounded.clamp(self.from, self.to) + 0.0
    }

    /// The nearest share of the range at which it has a value.
    pub(super) fn nearest_allowed(&self, share: f64) -> f64 {
        let span = self.to - self.from;
        if self.is_whole { (share * span).round() / span } else { share }
    }
}
