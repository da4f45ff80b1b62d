//! A column's heading, as a name that formulas can use, and a unit.

use super::cell::trimmed;
use crate::script::Units;
use unicode_xid::UnicodeXID;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    pub name: String,
    pub unit: String,
}

impl Heading {
    /// Reads `Time (s)`, `v [m/s]`, `t / s` and Tracker's `v_{x}`.
    pub fn parse(text: &str) -> Self {
        let text = trimmed(text.trim_start_matches('#'));
        let in_brackets = unit_in_brackets(text);
        let after_a_stroke = text.split_once('/').filter(|(_, unit)| Units::is_well_known(unit));
        let (name, unit) = in_brackets.or(after_a_stroke).unwrap_or((text, ""));
        let name = name.replace('²', "2").replace('³', "3");
        let words =
            name.split(|c: char| !c.is_xid_continue() || c == '_').filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("_");
        let name =
            if name.starts_with(|c: char| !c.is_xid_start()) { format!("c{name}") } else { name };
        Self { name, unit: bare_unit(unit) }
    }
}

/// Parts `v (m/(s))` at the bracket that matches the last one. What `sin(i)` has in brackets is no unit.
fn unit_in_brackets(text: &str) -> Option<(&str, &str)> {
    const FUNCTIONS: [&str; 7] = ["sin", "cos", "tan", "ln", "log", "exp", "sqrt"];
    let inside = text.strip_suffix([')', ']'])?;
    let mut depth = 1;
    let opening = inside.rfind(|c| {
        depth += i32::from(matches!(c, ')' | ']')) - i32::from(matches!(c, '(' | '['));
        depth == 0
    })?;
    let name = &inside[..opening];
    let last_word = name.trim_end().rsplit(|c: char| !c.is_alphabetic()).next()?;
    (!FUNCTIONS.contains(&last_word)).then(|| (name, &inside[opening + 1..]))
}

pub fn bare_unit(text: &str) -> String {
    let text = trimmed(text);
    let inside = text.strip_prefix(['(', '[']).and_then(|text| text.strip_suffix([')', ']']));
    inside.unwrap_or(text).replace(|c: char| c.is_control() || "[]=".contains(c), " ").trim().into()
}

/// Whether a cell under a heading is that column's unit.
pub fn is_a_unit(text: &str) -> bool {
    trimmed(text).starts_with(['(', '[']) || Units::is_well_known(text)
}
