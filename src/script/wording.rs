//! Rhai's errors, in plain words.

use super::{FUNCTIONS, engine::CALL_OPERATIONS_MAX, source};
use crate::sim::{constant::nearest_name, lookalike::Lookalike, rule::Mistake};
use rhai::{EvalAltResult, ParseError, ParseErrorType};

pub const POWER: &str = "for a power, write ** in place of ^";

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
    ("#", "a comment begins with //"),
    ("?", "write if a { b } else { c }"),
    ("×", "to multiply, write *"),
    ("'", "text goes in \"double quotes\""),
    ("print", "to see a value, write plot(\"name\", value)"),
    ("console.", "to see a value, write plot(\"name\", value)"),
    (" .5", "a number begins with a digit: write 0.5"),
];

pub fn of_type(name: &str) -> &'static str {
    match name {
        "()" => "nothing",
        "bool" => "true or false",
        "f64" | "i64" => "a number",
        "array" => "a list",
        "string" | "char" => "text",
        _ if name.contains("String") => "text",
        _ => "something else",
    }
}

pub fn of_syntax(
    ParseError(kind, position): &ParseError,
    text: &str,
    variables: &[&str],
) -> Mistake {
    let last_line = source::last_line(text);
    let mut line = position.line().unwrap_or(last_line).min(last_line);
    let code =
        text.lines().nth(line - 1).unwrap_or_default().split("//").next().unwrap_or_default();
    let whole_line = text.lines().nth(line - 1).unwrap_or_default();
    let message = match &**kind {
        _ if let Some(lookalike) = Lookalike::first_in(whole_line, "//") => lookalike.to_string(),
        _ if let Some((_, advice)) = HABITS.iter().find(|(habit, _)| code.contains(habit)) => {
            (*advice).into()
        }
        ParseErrorType::VariableUndefined(name)
            if code
                .trim_start()
                .strip_prefix(name.as_str())
                .is_some_and(|rest| rest.trim_start().starts_with('=') && !rest.contains("==")) =>
        {
            format!("a new variable begins with let. For the result, leave out \"{name} =\"")
        }
        ParseErrorType::VariableUndefined(name) if variables.contains(&name.as_str()) => {
            unseen(name)
        }
        ParseErrorType::VariableUndefined(name) if name == "dt" && variables.contains(&"h") => {
            "there is no dt. The length of the step is h".into()
        }
        ParseErrorType::VariableUndefined(name) => {
            let own = text.split("let ").skip(1).filter_map(|rest| rest.split([' ', '=']).next());
            let nearest = nearest_name(
                name,
                variables.iter().copied().chain(own).filter(|each| each != name),
            );
            format!("there is no {name}. Did you mean {}?", nearest.unwrap_or_default())
        }
        ParseErrorType::UnexpectedEOF => "this stops before it is finished".into(),
        ParseErrorType::MissingToken(token, _) if token == ";" => {
            // Rhai notices at the start of the next statement.
            let starts_its_line = text.lines().nth(line - 1).zip(position.position()).is_some_and(
                |(code, column)| code.chars().take(column - 1).all(char::is_whitespace),
            );
            if starts_its_line && line > 1 {
                line =
                    source::last_line(&text.lines().take(line - 1).collect::<Vec<_>>().join("\n"));
            }
            "a ; or a sign such as * is missing".into()
        }
        ParseErrorType::MissingToken(token, why) => format!("a {token} is missing {why}"),
        ParseErrorType::AssignmentToConstant(name) => {
            format!("{name} is a constant: only its slider can change it")
        }
        ParseErrorType::Reserved(word) => format!("{word} cannot be used in a rule"),
        ParseErrorType::ExprTooDeep => "this is nested too deeply".into(),
        other => lowered(other),
    };
    Mistake { line, message }
}

pub fn of_run(outer: &EvalAltResult, last_line: usize) -> Mistake {
    let error = outer.unwrap_inner();
    let message = match error {
        EvalAltResult::ErrorTooManyOperations(_) => {
            format!(
                "this goes on for more than {CALL_OPERATIONS_MAX} operations. Is there a loop that never ends?"
            )
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            "calls go too deep. Does a function call itself without end?".into()
        }
        EvalAltResult::ErrorDataTooLarge(..) | EvalAltResult::ErrorTooManyVariables(_) => {
            "a text or a list has grown too large".into()
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => unseen(name),
        EvalAltResult::ErrorRuntime(thrown, _) if thrown.is_array() || thrown.is_map() => {
            format!("this throws {}", of_type(thrown.type_name()))
        }
        EvalAltResult::ErrorArithmetic(message, _) => lowered(message),
        EvalAltResult::ErrorFunctionNotFound(call, _) => of_call(call),
        EvalAltResult::ErrorMismatchDataType(wanted, found, _)
            if wanted == "i64" && found == "f64" =>
        {
            "a whole number is needed here: int(x) makes one".into()
        }
        EvalAltResult::ErrorMismatchDataType(wanted, found, _) => {
            format!("{} is needed here, not {}", of_type(wanted), of_type(found))
        }
        EvalAltResult::ErrorAssignmentToConstant(name, _) => {
            format!("{name} is a constant: only its slider can change it")
        }
        other => lowered(other).split(" (line").next().unwrap_or_default().into(),
    };
    Mistake {
        line: error.position().line().or(outer.position().line()).unwrap_or(last_line),
        message,
    }
}

/// `call` is a name and the types of its arguments, such as `sqr (f64)`.
fn of_call(call: &str) -> String {
    let (name, types) = call.split_once(" (").unwrap_or((call, ""));
    let signatures = || {
        FUNCTIONS.iter().copied().chain([
            "plot(\"name\", value)",
            "slider(\"name\", value, lowest, highest)",
            "len(list)",
            "int(x)",
            "accel(theta, omega)",
        ])
    };
    let name_of = |signature: &'static str| signature.split('(').next().unwrap_or(signature);
    if name == "^" {
        POWER.into()
    } else if name == "log" {
        "the natural logarithm is ln(x)".into()
    } else if !name.starts_with(char::is_alphabetic) {
        let types: Vec<&str> = types.trim_end_matches(')').split(", ").map(of_type).collect();
        format!("{name} does not work on {}", types.join(" and "))
    } else if let Some(signature) = signatures().find(|signature| name_of(signature) == name) {
        format!("{name} is written {signature}")
    } else {
        format!(
            "there is no function {name}. Did you mean {}?",
            nearest_name(name, signatures().map(name_of)).unwrap_or_default()
        )
    }
}

fn unseen(name: &str) -> String {
    format!("a function cannot see {name}: hand it over as an argument")
}

fn lowered(sentence: &(impl ToString + ?Sized)) -> String {
    let sentence = sentence.to_string();
    let mut characters = sentence.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
