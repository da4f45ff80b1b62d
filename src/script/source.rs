//! What is read from a script's text, line by line.

use crate::sim::rule::Mistake;

/// A line's code, and its comment without the slashes.
pub fn code_and_comment(line: &str) -> (&str, &str) {
    let is_outside_text =
        |(at, _): &(usize, &str)| line[..*at].matches(['"', '`']).count().is_multiple_of(2);
    match line.match_indices("//").find(is_outside_text) {
        Some((at, _)) => (&line[..at], line[at..].trim_start_matches('/').trim()),
        None => (line, ""),
    }
}

/// The offset at which the line around `offset` begins.
pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Whether `offset` is in neither a comment nor quotes.
pub fn is_in_code(text: &str, offset: usize) -> bool {
    let before = &text[line_start(text, offset)..offset];
    code_and_comment(before).0.len() == before.len()
        && before.matches(['"', '`']).count().is_multiple_of(2)
}

pub fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The name that ends at `offset`, which may be none at all.
pub fn name_before(text: &str, offset: usize) -> &str {
    &text[text[..offset].trim_end_matches(is_in_a_name).len()..offset]
}

/// The function whose brackets are open at `offset`, on that line.
pub fn call_around(text: &str, offset: usize) -> Option<&str> {
    let start = line_start(text, offset);
    let mut depth = 0;
    for (place, letter) in text[start..offset].char_indices().rev() {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        if depth < 0 {
            return Some(name_before(text, start + place));
        }
    }
    None
}

/// The code of each line, with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(|line| code_and_comment(line).0))
}

pub(super) fn whole_line(text: &str, number: usize) -> &str {
    text.lines().nth(number.saturating_sub(1)).unwrap_or_default()
}

pub(super) fn code_on(text: &str, line: usize) -> &str {
    code_and_comment(whole_line(text, line)).0
}

pub(super) fn comment_on(text: &str, line: usize) -> &str {
    code_and_comment(whole_line(text, line)).1
}

/// The last line with more on it than closing braces.
pub(super) fn last_line(text: &str) -> usize {
    let has_code = |code: &str| code.contains(|c: char| !c.is_whitespace() && c != '}');
    lines(text).filter(|(_, code)| has_code(code)).last().map_or(1, |(number, _)| number)
}

/// Rhai reads `-x ** 2` as the square of −x, and a maths lesson as minus the square. Neither is assumed.
pub(super) fn check_powers(text: &str) -> Result<(), Mistake> {
    let is_in_operand = |c: char| c.is_alphanumeric() || "_.".contains(c);
    for (line, code) in lines(text) {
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
