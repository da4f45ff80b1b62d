//! The parser's errors, in plain words.

use super::source;
use crate::sim::{lookalike::Lookalike, rule::Mistake};
use rhai::{ParseError, ParseErrorType};

pub const POWER: &str = "for a power, write ** in place of ^";
pub const VALUES_IN_TEXT: &str = "to put a value into words, use backticks: `score ${n}`";

/// What people type out of habit, and what is written here.
const HABITS: &[(&str, &str)] = &[
    ("Math.", "functions stand alone: write sin(x)"),
    ("math.", "functions stand alone: write sin(x)"),
    ("f64::", "functions stand alone: write sin(x)"),
    ("let mut", "every variable can change: leave out mut"),
    (": f64", "variables have no types here"),
    (" as ", "numbers need no converting here"),
    ("elif", "write else if"),
    ("def ", "a function begins with fn"),
    ("function ", "a function begins with fn"),
    ("var ", "a variable begins with let"),
    ("True", "write true in small letters"),
    ("False", "write false in small letters"),
    (" and ", "for and, write &&"),
    (" or ", "for or, write ||"),
    ("# ", "a comment begins with //"),
    ("++", "to count up, write n += 1"),
    ("for (let ", "a loop is written for i in 0..10 { … }"),
    ("range(", "a loop is written for i in 0..10 { … }"),
    ("?", "write if a { b } else { c }"),
    ("×", "to multiply, write *"),
    ("'", "text goes in \"double quotes\""),
    ("print", "to see a value, write plot(\"name\", value)"),
    ("console.", "to see a value, write plot(\"name\", value)"),
    (" .5", "a number begins with a digit: write 0.5"),
];

/// For a line that has a mistake on it, if it looks like another language.
pub fn advice_on(code: &str) -> Option<&'static str> {
    // What stands in quotes is no habit.
    let code: String = code.split(['"', '`']).step_by(2).collect();
    HABITS.iter().find(|(habit, _)| code.contains(habit)).map(|(_, advice)| *advice)
}

pub fn of_syntax(ParseError(kind, position): &ParseError, text: &str) -> Mistake {
    let last_line = source::last_line(text);
    let mut line = position.line().unwrap_or(last_line).min(last_line);
    let whole_line = source::whole_line(text, line);
    let is_at = |letter| {
        position.position().is_some_and(|column| whole_line.chars().nth(column - 1) == Some(letter))
    };
    let message = match &**kind {
        _ if let Some(lookalike) = Lookalike::first_in(whole_line, "//") => lookalike.to_string(),
        _ if let Some(advice) = advice_on(source::code_on(text, line)) => advice.into(),
        _ if whole_line.trim_start().starts_with('#') => "a comment begins with //".into(),
        ParseErrorType::UnexpectedEOF => "this stops before it is finished".into(),
        ParseErrorType::MissingToken(token, _) if token == ";" => {
            // Rhai notices at the start of the next statement.
            let before = position.position().unwrap_or(1) - 1;
            if line > 1 && whole_line.chars().take(before).all(char::is_whitespace) {
                line =
                    source::last_line(&text.lines().take(line - 1).collect::<Vec<_>>().join("\n"));
            }
            "a ; or a sign such as * is missing".into()
        }
        ParseErrorType::MissingToken(token, _) if token == ")" && is_at(',') => {
            "a point is written vec(x, y)".into()
        }
        ParseErrorType::MissingToken(token, why) => format!("a {token} is missing {why}"),
        ParseErrorType::AssignmentToConstant(name) => {
            format!("{name} is a constant, so the script cannot change it")
        }
        ParseErrorType::Reserved(word) => format!("{word} is a reserved word, and cannot be used"),
        ParseErrorType::ExprTooDeep => "this is nested too deeply".into(),
        other => lowered(&other.to_string()),
    };
    Mistake { line, message }
}

fn lowered(sentence: &str) -> String {
    let mut characters = sentence.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
