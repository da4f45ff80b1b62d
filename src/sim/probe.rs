//! Named numbers read from a game's state: the source of every plot, table and claim.

use super::{Game, ProbeId, number};

/// A probe as a game declares it.
pub struct Probe<G: Game> {
    name: &'static str,
    label: Option<&'static str>,
    /// `None` is a share.
    unit: Option<&'static str>,
    meaning: &'static str,
    is_theory: bool,
    /// Gives `None` until there is something to measure.
    pub read: fn(&G, &G::Constants) -> Option<f64>,
}

/// A probe as a schema lists it.
#[derive(Clone, Debug)]
pub struct ProbeInfo {
    pub id: ProbeId,
    /// What the screen calls it, if that is not its name.
    pub label: Option<&'static str>,
    pub unit: Unit,
    pub meaning: String,
    /// Whether it works out a formula, where the others measure.
    pub is_theory: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1, which the screen shows as a percentage.
    Share,
    /// Empty for a bare number.
    Symbol(String),
}

impl<G: Game> Probe<G> {
    pub const fn new(
        name: &'static str,
        unit: &'static str,
        meaning: &'static str,
        read: fn(&G, &G::Constants) -> Option<f64>,
    ) -> Self {
        Self { name, label: None, unit: Some(unit), meaning, is_theory: false, read }
    }

    /// A probe that reads from 0 to 1.
    pub const fn share(
        name: &'static str,
        meaning: &'static str,
        read: fn(&G, &G::Constants) -> Option<f64>,
    ) -> Self {
        Self { name, label: None, unit: None, meaning, is_theory: false, read }
    }

    /// Gives it other words on the screen than its name, which is fixed.
    pub const fn called(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    /// Marks it as what a formula expects.
    pub const fn theory(self) -> Self {
        Self { is_theory: true, ..self }
    }

    pub fn info(&self) -> ProbeInfo {
        ProbeInfo {
            id: ProbeId::new(self.name),
            label: self.label,
            unit: self.unit.map_or(Unit::Share, |symbol| Unit::Symbol(symbol.into())),
            meaning: self.meaning.into(),
            is_theory: self.is_theory,
        }
    }
}

impl ProbeInfo {
    /// Of a value that a script plots.
    pub fn plotted(id: ProbeId) -> Self {
        let meaning = "Plotted by your script".into();
        Self { id, label: None, unit: Unit::Symbol(String::new()), meaning, is_theory: false }
    }

    /// Its name as words.
    pub fn label(&self) -> String {
        self.label.map_or_else(|| self.id.name().replace('_', " "), String::from)
    }
}

impl Unit {
    /// As it stands beside raw values, such as a table's.
    pub fn symbol(&self) -> &str {
        match self {
            Self::Share => "0 to 1",
            Self::Symbol(symbol) => symbol,
        }
    }

    /// The factor and the symbol with which people read it.
    pub fn shown_as(&self) -> (f64, &str) {
        match self {
            Self::Share => (100.0, "%"),
            Self::Symbol(symbol) => (1.0, symbol),
        }
    }

    /// A reading in a few digits, with its unit.
    pub fn show(&self, value: f64) -> String {
        let (factor, symbol) = self.shown_as();
        // What is left of a zero after rounding errors is still a zero.
        let value = if value.abs() < 1e-12 { 0.0 } else { value };
        number::with_unit(&number::rounded(value * factor, 3), symbol)
    }
}
