//! What can go wrong while a script runs, and the words for it.

use super::memory::{self, Cells};
use crate::sim::{number::rounded, rule::Mistake};

pub const CALL_DEPTH_MAX: i32 = 32;

/// A place in the compiled code at which it can stop.
#[derive(Clone, Debug, PartialEq)]
pub struct FaultSite {
    pub line: usize,
    pub kind: FaultKind,
}

/// Each comes with up to two numbers from the run.
#[derive(Clone, Debug, PartialEq)]
pub enum FaultKind {
    Operator(&'static str),
    Function {
        name: &'static str,
        arguments: usize,
    },
    Overflow,
    Index,
    EmptyList,
    RangeStart,
    NoValue,
    ThrownNumber,
    /// In these words.
    Said(String),
    OutOfFuel,
    TooDeep,
    OutOfMemory,
    TooManyMarks,
}

impl FaultKind {
    /// No `try` can catch a limit, or it could go on for ever.
    pub fn is_a_limit(&self) -> bool {
        matches!(self, Self::OutOfFuel | Self::TooDeep | Self::OutOfMemory | Self::TooManyMarks)
    }
}

impl FaultSite {
    pub fn mistake(&self, cells: &[u8]) -> Mistake {
        let values = memory::FAULT_VALUES.map(|cell| cells.number(cell));
        let length = cells.whole(memory::FAULT_LENGTH);
        let [a, b] = values.map(|value| rounded(value, 4));
        let message = match &self.kind {
            FaultKind::Operator(_) | FaultKind::Function { .. }
                if values.iter().any(|value| !value.is_finite()) =>
            {
                return Self { line: self.line, kind: FaultKind::Overflow }.mistake(cells);
            }
            FaultKind::Operator(symbol) => format!("{a} {symbol} {b} gives no number"),
            FaultKind::Function { name, arguments: 1 } => format!("{name}({a}) gives no number"),
            FaultKind::Function { name, .. } => format!("{name}({a}, {b}) gives no number"),
            FaultKind::Overflow => "a number has grown too large to hold".into(),
            FaultKind::Index if values[0].fract() != 0.0 => {
                format!("{a} is no place in a list, as it is not whole. floor(x) makes it so")
            }
            FaultKind::Index if length == 0 => format!("there is no item {a}: the list is empty"),
            FaultKind::Index => {
                format!("there is no item {a}: this list's go from 0 to {}", length - 1)
            }
            FaultKind::EmptyList => "there is nothing to pop: the list is empty".into(),
            FaultKind::RangeStart => format!("a range begins at a whole number, and not at {a}"),
            FaultKind::NoValue => "this gives no value here, and one is needed".into(),
            FaultKind::ThrownNumber => format!("this throws {a}"),
            FaultKind::Said(words) => words.clone(),
            FaultKind::OutOfFuel => {
                "this goes on for more than one step may take. Is there a loop that never ends?"
                    .into()
            }
            FaultKind::TooDeep => {
                "calls go too deep. Does a function call itself without end?".into()
            }
            FaultKind::OutOfMemory => format!(
                "a list has grown too large: all of them together may take {} MB",
                (memory::BYTES - memory::HEAP) >> 20
            ),
            FaultKind::TooManyMarks => {
                format!(
                    "this draws more than {} things in one step. A text counts as 50",
                    memory::MARKS_MAX
                )
            }
        };
        Mistake { line: self.line, message }
    }
}
