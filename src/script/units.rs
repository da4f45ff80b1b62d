//! Units, and how they pass through a formula. A symbol is only a name here: nothing is converted on the way.

use super::syntax::{Kind, Node};
use crate::sim::number::rounded;
use indexmap::IndexMap;
use std::{collections::BTreeMap, fmt};

/// Each with its size in the unit that it is a multiple of.
const MULTIPLES: [(&str, f64, &str); 11] = [
    ("mm", 1e-3, "m"),
    ("cm", 1e-2, "m"),
    ("km", 1e3, "m"),
    ("ms", 1e-3, "s"),
    ("sec", 1.0, "s"),
    ("min", 60.0, "s"),
    ("h", 3600.0, "s"),
    ("g", 1e-3, "kg"),
    ("°", std::f64::consts::PI / 180.0, "rad"),
    ("deg", std::f64::consts::PI / 180.0, "rad"),
    ("degrees", std::f64::consts::PI / 180.0, "rad"),
];
const OTHERS: [&str; 11] = ["N", "J", "W", "V", "A", "Hz", "Pa", "K", "°C", "%", "px"];

/// Symbols with their powers. With none, it is a bare number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Units(IndexMap<String, f64>);

/// What is known so far of the names in a formula.
pub type KnownUnits = BTreeMap<String, Units>;

impl Units {
    /// Reads `m/s²`, `kg m^2`, `/s` or `m s-1`. Gives nothing for no text, which leaves the unit unknown.
    pub fn parse(text: &str) -> Option<Self> {
        let mut plain = text.trim().replace(['(', ')', '^'], "");
        for (raised, level) in [("⁻", "-"), ("−", "-"), ("¹", "1"), ("²", "2"), ("³", "3")] {
            plain = plain.replace(raised, level);
        }
        let mut units = Self::default();
        for (place, part) in plain.split('/').enumerate() {
            for factor in part.split(['·', '*', ' ']).filter(|factor| !["", "1"].contains(factor))
            {
                let (symbol, power) = factor.split_at(
                    factor.find(|c: char| c.is_ascii_digit() || c == '-').unwrap_or(factor.len()),
                );
                let power: f64 = if power.is_empty() {
                    1.0
                } else {
                    power.parse().ok().filter(|_| !symbol.is_empty())?
                };
                units = units.times(&Self::of(symbol), if place == 0 { power } else { -power });
            }
        }
        (!plain.is_empty()).then_some(units)
    }

    fn of(symbol: &str) -> Self {
        Self([(symbol.into(), 1.0)].into())
    }

    /// Whether `text` is made of the units that schools use.
    pub fn is_well_known(text: &str) -> bool {
        let is_known = |symbol: &String| {
            OTHERS.contains(&symbol.as_str())
                || MULTIPLES.iter().any(|(multiple, _, base)| symbol == multiple || symbol == base)
        };
        Self::parse(text).is_some_and(|units| !units.0.is_empty() && units.0.keys().all(is_known))
    }

    /// Multiplied by `other` to some power.
    fn times(mut self, other: &Self, power: f64) -> Self {
        for (symbol, own) in &other.0 {
            *self.0.entry(symbol.clone()).or_default() += own * power;
        }
        self.0.retain(|_, power| power.abs() > 1e-9);
        self
    }

    fn to_the(&self, power: f64) -> Self {
        Self::default().times(self, power)
    }

    /// What turns a number in `from` into one in `to`. It is 1 if either is unknown, and nothing if they do not fit.
    pub fn factor(from: &str, to: &str) -> Option<f64> {
        let (Some(from), Some(to)) = (Self::parse(from), Self::parse(to)) else { return Some(1.0) };
        let mut factor = 1.0;
        let mut left = Self::default();
        for (symbol, power) in &from.times(&to, -1.0).0 {
            let multiple = MULTIPLES.iter().find(|(multiple, ..)| multiple == symbol);
            let (size, base) =
                multiple.map_or((1.0, symbol.as_str()), |(_, size, base)| (*size, base));
            factor *= libm::pow(size, *power);
            left = left.times(&Self::of(base), *power);
        }
        left.0.is_empty().then_some(factor)
    }

    /// Those of what `node` gives, if they can be told.
    pub(super) fn of_node(node: &Node, known: &KnownUnits) -> Option<Self> {
        let (operator, operands) = match &node.kind {
            // A number such as 9.81 or 100 may have a unit of its own.
            Kind::Number(number) => {
                return (number.abs() <= 20.0 && (4.0 * number).fract() == 0.0).then(Self::default);
            }
            Kind::Name(name) if name == "PI" => return Some(Self::default()),
            Kind::Name(name) => return known.get(name).cloned(),
            Kind::Block(only) if only.len() == 1 => return Self::of_node(&only[0], known),
            Kind::Call(operator, operands) => (operator.as_str(), &operands[..]),
            _ => return None,
        };
        let of = |operand: &Node| Self::of_node(operand, known);
        match (operator, operands) {
            ("*", [a, b]) => Some(of(a)?.times(&of(b)?, 1.0)),
            ("/", [a, b]) => Some(of(a)?.times(&of(b)?, -1.0)),
            ("**" | "pow", [base, power]) => match power.plain_number() {
                Some(power) => Some(of(base)?.to_the(power)),
                None => of(base).filter(|units| units.0.is_empty()),
            },
            ("sqrt", [a]) => Some(of(a)?.to_the(0.5)),
            _ if keeps_units(operator) => {
                // A plain number that is added to something is taken to be in its unit.
                let all: Option<Vec<Self>> =
                    operands.iter().filter(|each| each.plain_number().is_none()).map(of).collect();
                let all = all?;
                all.iter()
                    .all(|each| *each == all[0])
                    .then(|| all.first().cloned().unwrap_or_default())
            }
            _ if is_of_bare_numbers(operator) => Some(Self::default()),
            ("asin" | "acos" | "atan" | "atan2" | "to_radians", _) => Some(Self::of("rad")),
            ("to_degrees", _) => Some(Self::of("°")),
            _ => None,
        }
    }

    /// The first function in `node` that takes radians, and is given degrees.
    pub(super) fn given_degrees<'a>(node: &'a Node, known: &KnownUnits) -> Option<&'a str> {
        let (name, operands) = match &node.kind {
            Kind::Block(nodes) => ("", nodes),
            Kind::Call(name, operands) => (name.as_str(), operands),
            _ => return None,
        };
        let is_in_degrees = |operand: &Node| {
            let units = Self::of_node(operand, known).unwrap_or_default();
            ["°", "deg", "degrees"].iter().any(|symbol| units == Self::of(symbol))
        };
        if ["sin", "cos", "tan"].contains(&name) && operands.iter().any(is_in_degrees) {
            return Some(name);
        }
        operands.iter().find_map(|operand| Self::given_degrees(operand, known))
    }

    /// Works out those of unknown names in `node`, from what it is to give. It may take a few calls to find them all.
    pub(super) fn deduce(node: &Node, given: Option<&Self>, known: &mut KnownUnits) {
        let (operator, operands) = match (&node.kind, given) {
            (Kind::Name(name), Some(given)) => {
                known.entry(name.clone()).or_insert_with(|| given.clone());
                return;
            }
            (Kind::Block(only), _) if only.len() == 1 => {
                return Self::deduce(&only[0], given, known);
            }
            (Kind::Call(operator, operands), _) => (operator.as_str(), &operands[..]),
            _ => return,
        };
        for (place, operand) in operands.iter().enumerate() {
            let other = operands.get(usize::from(place == 0));
            let others_units = other.and_then(|other| Self::of_node(other, known));
            let wanted = match (operator, place, given.zip(others_units.as_ref())) {
                ("*", _, Some((given, other))) => Some(given.clone().times(other, -1.0)),
                ("/", 0, Some((given, other))) => Some(given.clone().times(other, 1.0)),
                ("/", _, Some((given, other))) => Some(other.clone().times(given, -1.0)),
                ("**" | "pow", 0, _) => given
                    .zip(other.and_then(Node::plain_number))
                    .map(|(given, power)| given.to_the(1.0 / power)),
                ("**" | "pow", ..) => Some(Self::default()),
                ("sqrt", ..) => given.map(|given| given.to_the(2.0)),
                _ if keeps_units(operator) => given.cloned().or(others_units
                    .filter(|_| other.is_some_and(|other| other.plain_number().is_none()))),
                _ if is_of_bare_numbers(operator) => Some(Self::default()),
                _ => None,
            };
            Self::deduce(operand, wanted.as_ref(), known);
        }
    }
}

fn keeps_units(operator: &str) -> bool {
    ["+", "-", "abs", "min", "max", "hypot", "round", "floor", "ceil"].contains(&operator)
}

fn is_of_bare_numbers(operator: &str) -> bool {
    ["exp", "ln", "sin", "cos", "tan"].contains(&operator)
}

impl fmt::Display for Units {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let factors = |sign: f64| -> Vec<String> {
            let raised = |(symbol, power): (&String, &f64)| match power * sign {
                1.0 => symbol.clone(),
                2.0 => format!("{symbol}²"),
                3.0 => format!("{symbol}³"),
                power => format!("{symbol}^{}", rounded(power, 3)),
            };
            self.0.iter().filter(|(_, power)| *power * sign > 0.0).map(raised).collect()
        };
        f.write_str(&factors(1.0).join("·"))?;
        match &factors(-1.0)[..] {
            [] => Ok(()),
            [only] => write!(f, "/{only}"),
            several => write!(f, "/({})", several.join("·")),
        }
    }
}
