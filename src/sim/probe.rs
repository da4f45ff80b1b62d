//! Named numbers read from a game's state: the source of every plot, table and claim.

use super::{Game, number, rule::PLOTS_MAX};

/// The unit of a share from 0 to 1, which the screen shows as a percentage.
pub const SHARE: &str = "0 to 1";

#[derive(Clone, Copy, Debug)]
pub struct ProbeInfo {
    pub name: &'static str,
    pub unit: &'static str,
    pub meaning: &'static str,
}

/// Where the values go that a board's scripts plot, in the order of their names.
pub const SCRIPT_PLOTS: [ProbeInfo; PLOTS_MAX] = [
    ProbeInfo { name: "plot_1", unit: "", meaning: "The first value that a script plots" },
    ProbeInfo { name: "plot_2", unit: "", meaning: "The second" },
    ProbeInfo { name: "plot_3", unit: "", meaning: "The third" },
];

pub struct Probe<G: Game> {
    pub info: ProbeInfo,
    /// Gives `None` until there is something to measure.
    pub read: fn(&G, &G::Constants) -> Option<f64>,
}

impl<G: Game> Probe<G> {
    pub const fn new(
        name: &'static str,
        unit: &'static str,
        meaning: &'static str,
        read: fn(&G, &G::Constants) -> Option<f64>,
    ) -> Self {
        Self { info: ProbeInfo { name, unit, meaning }, read }
    }

    pub const fn share(
        name: &'static str,
        meaning: &'static str,
        read: fn(&G, &G::Constants) -> Option<f64>,
    ) -> Self {
        Self::new(name, SHARE, meaning, read)
    }

    pub const fn theory(self) -> Self {
        self
    }
}

impl ProbeInfo {
    /// The factor and the unit with which people read this probe.
    pub fn shown_as(&self) -> (f64, &'static str) {
        if self.unit == SHARE { (100.0, "%") } else { (1.0, self.unit) }
    }

    /// A reading in a few digits, with its unit.
    pub fn show(&self, value: f64) -> String {
        let (factor, unit) = self.shown_as();
        // What is left of a zero after rounding errors is still a zero.
        let value = if value.abs() < 1e-9 { 0.0 } else { value };
        number::with_unit(&number::rounded(value * factor, 3), unit)
    }
}
