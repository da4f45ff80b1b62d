//! A constant is declared once, with [`constants!`](crate::constants). The field that the game
//! reads, the slider, the checks and the preset key all come from that declaration.

pub use super::slider::Slider;
use super::{
    ConstantId,
    number::{self, NumberError},
};
use std::{fmt, ops::RangeInclusive, sync::Arc};
use thiserror::Error;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Choice(&'static str),
    Text(Arc<str>),
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub id: ConstantId,
    pub group: String,
    pub meaning: String,
    pub unit: String,
    pub default: Value,
    pub kind: Kind,
    /// Values that have names, such as the Moon's gravity.
    pub named: &'static [(&'static str, f64)],
    /// Whether a change starts the run again, where most act at once.
    pub restarts: bool,
    /// Whether it changes only the look or the feel of the keys, and so leaves scores comparable.
    pub is_personal: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Number { allowed: RangeInclusive<f64>, slider: Slider, whole: bool },
    Choice(Vec<&'static str>),
    Text(&'static TextFormat),
}

/// A grid of characters, such as a level.
#[derive(Debug)]
pub struct TextFormat {
    /// Checks the text and writes it in its one standard form.
    pub tidy: fn(&str) -> Result<String, String>,
    /// The characters that can be painted on the board, and what each means. The first is empty.
    pub brushes: &'static [(char, &'static str)],
}

#[derive(Clone, Debug, Error, PartialEq)]
pub enum ValueError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("{value} is out of range: it must be from {min} to {max}")]
    OutOfRange { value: String, min: String, max: String },
    #[error("{0} is not a whole number")]
    NotWhole(f64),
    #[error("\"{typed}\" is not one of {}", choices.join(", "))]
    NoSuchChoice { typed: String, choices: Vec<&'static str> },
    #[error("{0}")]
    Text(String),
}

/// The typed struct of a game's constants.
pub trait ConstantSet: Clone + Send + Sync {
    fn declare() -> Vec<Constant>;
    /// `values` are checked, and in the order of [`Self::declare`].
    fn from_values(values: &[Value]) -> Self;
}

/// A type that a field of a [`ConstantSet`] can have.
pub trait Field {
    fn from_value(value: &Value) -> Self;
}

/// A closed set of named variants: see [`choices!`](crate::choices).
pub trait Choice: Copy {
    const NAMES: &'static [&'static str];
    fn name(self) -> &'static str;
}

impl Constant {
    fn new(default: Value, unit: &'static str, kind: Kind) -> Self {
        Self {
            id: ConstantId::new(""),
            group: String::new(),
            meaning: String::new(),
            unit: unit.into(),
            default,
            kind,
            named: &[],
            restarts: false,
            is_personal: false,
        }
    }

    pub fn number(
        default: f64,
        unit: &'static str,
        allowed: RangeInclusive<f64>,
        slider: Slider,
    ) -> Self {
        Self::new(Value::Number(default), unit, Kind::Number { allowed, slider, whole: false })
    }

    pub fn count(default: u32, allowed: RangeInclusive<u32>, slider_max: u32) -> Self {
        let slider = Slider::even((*allowed.start()).into(), slider_max.into(), 1.0);
        Self::whole(default, allowed, slider)
    }

    pub fn whole(default: u32, allowed: RangeInclusive<u32>, slider: Slider) -> Self {
        let (min, max) = (f64::from(*allowed.start()), f64::from(*allowed.end()));
        let kind = Kind::Number { allowed: min..=max, slider, whole: true };
        Self::new(Value::Number(default.into()), "", kind)
    }

    pub fn choice<C: Choice>(default: C) -> Self {
        Self::new(Value::Choice(default.name()), "", Kind::Choice(C::NAMES.into()))
    }

    /// The first is the default.
    pub fn one_of(choices: Vec<&'static str>) -> Self {
        Self::new(Value::Choice(choices[0]), "", Kind::Choice(choices))
    }

    /// Any number at all, with a slider over some of them.
    pub fn unbounded(default: f64, unit: &'static str, slider: Slider) -> Self {
        Self::number(default, unit, f64::MIN..=f64::MAX, slider)
    }

    /// Stands in for a slider that is no longer in its script.
    pub fn missing(id: ConstantId) -> Self {
        Self { id, ..Self::unbounded(0.0, "", Slider::even(0.0, 1.0, 0.01)) }
    }

    pub fn text(default: &str, format: &'static TextFormat) -> Self {
        Self::new(Value::Text(default.into()), "", Kind::Text(format))
    }

    /// `STEP_H`, which every game has.
    pub fn step(default: f64) -> Self {
        const STOPS: [f64; 9] = [
            1.0 / 1000.0,
            1.0 / 480.0,
            1.0 / 240.0,
            1.0 / 144.0,
            1.0 / 120.0,
            1.0 / 90.0,
            1.0 / 60.0,
            1.0 / 30.0,
            1.0 / 15.0,
        ];
        Self::number(default, "s", 1e-4..=0.1, Slider::Stops(&STOPS)).restarting()
    }

    pub fn with_named(self, named: &'static [(&'static str, f64)]) -> Self {
        Self { named, ..self }
    }

    pub fn restarting(self) -> Self {
        Self { restarts: true, ..self }
    }

    pub fn personal(self) -> Self {
        Self { is_personal: true, ..self }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number { .. })
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.kind, Kind::Number { whole: true, .. })
    }

    /// The lowest and the highest value that its slider offers.
    pub fn slider_ends(&self) -> Option<[f64; 2]> {
        let Kind::Number { slider, .. } = self.kind else { return None };
        Some([slider.value_at(0), slider.value_at(slider.last_notch())])
    }

    pub fn allows(&self, value: &Value) -> bool {
        match (&self.kind, value) {
            (Kind::Number { allowed, whole, .. }, Value::Number(number)) => {
                allowed.contains(number) && (!whole || number.fract() == 0.0)
            }
            (Kind::Choice(choices), Value::Choice(choice)) => choices.contains(choice),
            (Kind::Text(_), Value::Text(_)) => true,
            _ => false,
        }
    }

    /// Whether each value of the one is a value of the other.
    pub fn is_like(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (
                Kind::Number { allowed, whole, .. },
                Kind::Number { allowed: others, whole: too, .. },
            ) => (allowed, whole) == (others, too),
            (Kind::Choice(choices), Kind::Choice(others)) => choices == others,
            _ => false,
        }
    }

    /// Reads a value as someone typed it.
    pub fn parse(&self, typed: &str) -> Result<Value, ValueError> {
        match &self.kind {
            _ if let Some((_, value)) =
                self.named.iter().find(|(name, _)| same_name(name, typed)) =>
            {
                self.check(*value)
            }
            Kind::Number { .. } => self.check(number::parse(typed, &self.unit)?),
            Kind::Choice(choices) => choices
                .iter()
                .find(|choice| same_name(choice, typed))
                .map(|choice| Value::Choice(choice))
                .ok_or_else(|| ValueError::NoSuchChoice {
                    typed: typed.into(),
                    choices: choices.clone(),
                }),
            Kind::Text(format) => {
                (format.tidy)(typed).map(|text| Value::Text(text.into())).map_err(ValueError::Text)
            }
        }
    }

    /// Accepts a number if this constant can have it.
    pub fn check(&self, value: f64) -> Result<Value, ValueError> {
        let Kind::Number { allowed, whole, .. } = &self.kind else {
            return self.parse(&value.to_string());
        };
        let shown = |value: &f64| number::with_unit(&number::exact(*value), &self.unit);
        if !value.is_finite() {
            Err(NumberError::NoNumber(value.to_string().to_lowercase()).into())
        } else if !allowed.contains(&value) {
            let (min, max) = (shown(allowed.start()), shown(allowed.end()));
            Err(ValueError::OutOfRange { value: shown(&value), min, max })
        } else if *whole && value.fract() != 0.0 {
            Err(ValueError::NotWhole(value))
        } else {
            Ok(Value::Number(value + 0.0))
        }
    }
}

/// Names match in any letter case, and with a dash, an underscore or a space between words.
pub fn same_name(a: &str, b: &str) -> bool {
    let plain = |c: char| if c == '-' || c == ' ' { '_' } else { c.to_ascii_lowercase() };
    a.trim().chars().map(plain).eq(b.trim().chars().map(plain))
}

/// The name that `typed` is most like.
pub fn nearest_name<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let likeness = |name: &&str| {
        let name = name.to_lowercase();
        strsim::normalized_damerau_levenshtein(&name, &typed)
            + f64::from(name.contains(&typed)) / 2.0
    };
    names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

impl Value {
    pub fn text(&self) -> &str {
        match self {
            Self::Number(_) => "",
            Self::Choice(text) => text,
            Self::Text(text) => text,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(value) => f.write_str(&number::exact(*value)),
            Self::Choice(name) => f.write_str(name),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Field for f64 {
    fn from_value(value: &Value) -> Self {
        value.number().expect("the constant is declared as a number")
    }
}

impl Field for u32 {
    fn from_value(value: &Value) -> Self {
        f64::from_value(value) as u32
    }
}

/// Declares a game's constants, in groups. A field's name in capitals is the constant's name, and
/// its one-line doc comment is the meaning shown under the slider.
#[macro_export]
macro_rules! constants {
    ($($group:literal { $(#[doc = $meaning:literal] $field:ident: $type:ty = $constant:expr;)* })*) => {
        #[derive(Clone, Debug)]
        pub struct Constants {
            $($(#[doc = $meaning] pub $field: $type,)*)*
        }

        impl $crate::sim::ConstantSet for Constants {
            fn declare() -> Vec<$crate::sim::Constant> {
                vec![$($($crate::sim::Constant {
                    id: $crate::sim::ConstantId::new($crate::sim::id::intern(
                        &stringify!($field).to_uppercase(),
                    )),
                    group: $group.into(),
                    meaning: $meaning.trim().into(),
                    ..$constant
                },)*)*]
            }

            fn from_values(values: &[$crate::sim::Value]) -> Self {
                let mut values = values.iter();
                let mut next = || values.next().expect("there is a value for each constant");
                Self { $($($field: $crate::sim::constant::Field::from_value(next()),)*)* }
            }
        }
    };
}

/// Declares an enum that a constant can choose from, with the name that users see for each variant.
#[macro_export]
macro_rules! choices {
    ($(#[$doc:meta])* $enum:ident { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $enum {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $crate::sim::constant::Choice for $enum {
            const NAMES: &'static [&'static str] = &[$($name),*];

            fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl $crate::sim::constant::Field for $enum {
            fn from_value(value: &$crate::sim::Value) -> Self {
                match value {
                    $($crate::sim::Value::Choice($name) => Self::$variant,)*
                    _ => unreachable!("a choice is checked when it is read"),
                }
            }
        }
    };
}
