//! What is read from a script's text without running it: its sliders, its plots and its last line.

use crate::sim::{Schema, constant::Kind, number, rule::Mistake};
use std::ops::Range;

/// Declared by `slider("name", value, from, to)`.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptSlider {
    pub name: String,
    pub value: f64,
    pub from: f64,
    pub to: f64,
    /// Where the value stands in the text.
    place: Range<usize>,
}

impl ScriptSlider {
    /// The script that it was read from, with another value in it.
    pub fn moved_to(&self, value: f64, text: &str) -> String {
        format!("{} {value:?}{}", &text[..self.place.start], &text[self.place.end..])
    }
}

/// Each line without its comment: its number, its offset and its code.
fn lines(text: &str) -> impl Iterator<Item = (usize, usize, &str)> {
    (1..).zip(text.split_inclusive('\n')).scan(0, |offset, (number, line)| {
        let start = std::mem::replace(offset, *offset + line.len());
        Some((number, start, line.split("//").next().unwrap_or(line)))
    })
}

/// Each call of `function` whose first argument is a name in quotes: its line, that name, and the
/// rest of its line with the offset of that.
fn calls<'a>(
    text: &'a str,
    function: &'a str,
) -> impl Iterator<Item = (usize, &'a str, usize, &'a str)> {
    lines(text).flat_map(move |(number, offset, code)| {
        code.match_indices(function).filter_map(move |(start, _)| {
            let is_whole_word = !code[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            let arguments = code[start + function.len()..]
                .trim_start()
                .strip_prefix('(')
                .filter(|_| is_whole_word)?;
            let (name, rest) = arguments.trim_start().strip_prefix('"')?.split_once('"')?;
            Some((number, name, offset + code.len() - rest.len(), rest))
        })
    })
}

pub fn sliders(text: &str) -> Result<Vec<ScriptSlider>, Mistake> {
    let slider = |(line, name, offset, rest): (usize, &str, usize, &str)| {
        let parts: Vec<&str> = rest.split(')').next().unwrap_or(rest).split(',').collect();
        let numbers: Option<Vec<f64>> =
            parts.iter().skip(1).map(|part| number::parse(part, "").ok()).collect();
        match numbers.as_deref() {
            Some(&[value, from, to]) if from < to && (to - from).is_finite() => {
                let start = offset + parts[0].len() + 1;
                Ok(ScriptSlider {
                    name: name.into(),
                    value,
                    from,
                    to,
                    place: start..start + parts[1].len(),
                })
            }
            _ => {
                let message = "write a slider on one line with plain numbers, as slider(\"name\", value, lowest, highest)";
                Err(Mistake { line, message: message.into() })
            }
        }
    };
    calls(text, "slider").map(slider).collect()
}

/// The names given to `plot("name", value)`, each once.
pub fn plot_names(text: &str) -> Vec<&str> {
    let names: indexmap::IndexSet<&str> = calls(text, "plot").map(|(_, name, ..)| name).collect();
    names.into_iter().collect()
}

pub(super) fn line_with(text: &str, word: &str) -> Option<usize> {
    lines(text).find(|(_, _, code)| code.contains(word)).map(|(number, ..)| number)
}

/// The last line with more on it than closing braces.
pub(super) fn last_line(text: &str) -> usize {
    let has_code = |code: &str| code.contains(|c: char| !c.is_whitespace() && c != '}');
    lines(text).filter(|(_, _, code)| has_code(code)).last().map_or(1, |(number, ..)| number)
}

/// Rhai reads `-x ** 2` as the square of −x, and a maths lesson as minus the square. Neither is assumed.
pub(super) fn check_powers(text: &str) -> Result<(), Mistake> {
    let is_in_operand = |c: char| c.is_alphanumeric() || "_.".contains(c);
    for (line, _, code) in lines(text) {
        for (power, _) in code.match_indices("**") {
            let mut depth = 0;
            let before_base = code[..power].trim_end().trim_end_matches(|c: char| {
                depth += i32::from(c == ')' || c == ']') - i32::from(c == '(' || c == '[');
                depth > 0 || depth == 0 && (is_in_operand(c) || c == '(' || c == '[')
            });
            let before_minus = before_base.trim_end().strip_suffix('-').map(str::trim_end);
            if before_minus.is_some_and(|code| {
                !code.ends_with(|c: char| is_in_operand(c) || c == ')' || c == ']')
            }) {
                return Err(Mistake {
                    line,
                    message:
                        "a minus before a power can be read two ways: write -(x ** 2) or (-x) ** 2"
                            .into(),
                });
            }
        }
    }
    Ok(())
}

/// A comparison with a misspelt choice would just never be true.
pub(super) fn check_choices(text: &str, game: &Schema) -> Result<(), Mistake> {
    for constant in game.constants.values() {
        let Kind::Choice(choices) = &constant.kind else { continue };
        for (line, _, code) in lines(text) {
            let mut compared = code.split(constant.id.name()).skip(1).filter_map(|rest| {
                let rest = rest.trim_start();
                rest.strip_prefix("==")
                    .or(rest.strip_prefix("!="))?
                    .trim_start()
                    .strip_prefix('"')?
                    .split('"')
                    .next()
            });
            if let Some(wrong) = compared.find(|word| !choices.contains(word)) {
                return Err(Mistake {
                    line,
                    message: format!(
                        "{} is never \"{wrong}\": it is one of {}",
                        constant.id,
                        choices.join(", ")
                    ),
                });
            }
        }
    }
    Ok(())
}
