//! Which curve is fitted: one of the usual ones, or a formula of the user's.

use crate::parse::{NameOf, Refusal, names};

/// Each with its name, and its right side in terms of the column along x.
const USUAL: [(&str, &str); 8] = [
    ("line", "slope * x + intercept"),
    ("line through zero", "slope * x"),
    ("parabola", "curve * x^2 + slope * x + intercept"),
    ("power", "size * x^power"),
    ("exponential", "size * exp(-rate * x)"),
    ("exponential to a level", "size * exp(-rate * x) + level"),
    ("wave", "size * cos(2 * PI * x / cycle + phase) + level"),
    ("damped wave", "size * exp(-rate * x) * cos(2 * PI * x / cycle + phase) + level"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// By its place in the list. It follows whichever columns are plotted.
    Usual(usize),
    /// An equation, as it was typed. It may have a mistake.
    Typed(String),
}

impl Shape {
    pub const LINE: Self = Self::Usual(0);

    pub fn usual_names() -> impl Iterator<Item = &'static str> {
        USUAL.iter().map(|(name, _)| *name)
    }

    /// An equation, or the name of a usual one.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        if text.contains(['=', '*', '+', '(']) {
            return Ok(Self::Typed(text.into()));
        }
        let (place, _) =
            names::find(NameOf::Fit, text, Self::usual_names().enumerate(), |(_, name)| name)?;
        Ok(Self::Usual(place))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Usual(place) => USUAL[*place].0,
            Self::Typed(_) => "my own formula",
        }
    }

    /// With `x` and `y` as the names of the plotted columns.
    pub fn equation(&self, x: &str, y: &str) -> String {
        match self {
            // No other word in them begins with x.
            Self::Usual(place) => {
                format!("{y} = {}", USUAL[*place].1.replace(" x", &format!(" {x}")))
            }
            Self::Typed(text) => text.clone(),
        }
    }
}
