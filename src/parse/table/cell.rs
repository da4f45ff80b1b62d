//! One cell of a table, before it is known which mark is the decimal one.

use crate::sim::number::Decimals;

/// What spreadsheets and sensors write for no value.
const BLANKS: [&str; 10] = ["", "-", "–", "—", "nan", "na", "n/a", "null", "none", "."];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Number { digits: &'a str, unit: &'a str },
    Text,
}

/// What a number shows about its marks.
#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    None,
    Decimal(Decimals),
    /// One mark and three digits, as in `1,387`. This would be the decimal mark, if it is one.
    Unclear(Decimals),
}

fn is_grouping(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’')
}

pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{200b}' | '\u{feff}'))
}

impl<'a> Cell<'a> {
    pub fn of(text: &'a str) -> Self {
        // A spreadsheet marks a number that is kept as text so.
        let text = trimmed(text).trim_start_matches('\'');
        let could_belong =
            |c: char| c.is_ascii_digit() || "+-−–.,:eE".contains(c) || is_grouping(c);
        let end = text.find(|c| !could_belong(c)).unwrap_or(text.len());
        let end = text[..end].rfind(|c: char| c.is_ascii_digit()).map_or(0, |last| last + 1);
        let (digits, unit) = (&text[..end], text[end..].trim_start_matches('.').trim());
        let is_a_unit = unit.chars().next().is_none_or(|c| c.is_alphabetic() || "°%/".contains(c))
            && unit.len() <= 12
            && !unit.contains([',', ';', ' ', '\t', '|']);
        let is_a_number = || {
            [Decimals::Point, Decimals::Comma].iter().any(|mark| value_of(digits, *mark).is_some())
        };
        if end > 0 && is_a_unit && is_a_number() {
            Self::Number { digits, unit }
        } else if BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text)) || is_an_error(text) {
            Self::Empty
        } else {
            Self::Text
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Number { .. })
    }
}

/// Such as `#DIV/0!` and `#N/A`.
fn is_an_error(text: &str) -> bool {
    text.starts_with('#')
        && (text.ends_with(['!', '?']) || text.starts_with("#N"))
        && !text.contains(' ')
}

pub fn marks_of(digits: &str) -> Marks {
    if !digits.contains(['.', ',']) {
        return Marks::None;
    }
    match [Decimals::Point, Decimals::Comma].map(|mark| value_of(digits, mark).is_some()) {
        [true, true] => {
            Marks::Unclear(if digits.contains(',') { Decimals::Comma } else { Decimals::Point })
        }
        [true, false] => Marks::Decimal(Decimals::Point),
        _ => Marks::Decimal(Decimals::Comma),
    }
}

/// Gives nothing unless any other mark parts the digits in threes. A time such as `1:05.5` is in seconds.
pub fn value_of(digits: &str, decimals: Decimals) -> Option<f64> {
    let (mark, other) = if decimals == Decimals::Point { ('.', ',') } else { (',', '.') };
    if let Some((minutes, seconds)) = digits.rsplit_once(':') {
        let is_plain = minutes.bytes().all(|byte| byte.is_ascii_digit() || byte == b':');
        let seconds = value_of(seconds, decimals)
            .filter(|seconds| is_plain && (0.0..60.0).contains(seconds))?;
        return Some(60.0 * value_of(minutes, decimals)? + seconds);
    } else if decimals == Decimals::Point
        && let Ok(plain) = digits.parse::<f64>()
    {
        return plain.is_finite().then_some(plain);
    }
    let (whole, fraction) = digits.split_at(digits.find([mark, 'e', 'E']).unwrap_or(digits.len()));
    let unsigned = whole.trim_start_matches(['+', '-', '−', '–']);
    let groups: Vec<&str> = unsigned.split(|c| c == other || is_grouping(c)).collect();
    let is_in_threes = match groups[..] {
        [first, _, ..] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && groups[1..].iter().all(|group| group.len() == 3)
                && !fraction.starts_with(['e', 'E'])
        }
        _ => true,
    };
    let sign = &whole[..whole.len() - unsigned.len()];
    let plain = format!("{sign}{}{}", groups.concat(), fraction.replacen(mark, ".", 1))
        .replace(['−', '–'], "-");
    plain.parse().ok().filter(|value: &f64| is_in_threes && value.is_finite())
}
