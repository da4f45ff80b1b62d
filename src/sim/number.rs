//! Numbers as people type and read them.

use thiserror::Error;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum NumberError {
    #[error("\"{0}\" is no number")]
    NoNumber(String),
    #[error("\"{typed}\" is ambiguous: write {} or, if the comma is a decimal point, {}", typed.replace(',', ""), typed.replace(',', "."))]
    Ambiguous { typed: String },
    #[error("\"{0}\" has a thousands separator: write the digits together")]
    Grouped(String),
    #[error("\"{typed}\" is in {found}, but {}", unit_wanted(unit))]
    WrongUnit { typed: String, found: String, unit: String },
}

/// The mark between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Decimals {
    #[default]
    Point,
    Comma,
}

fn unit_wanted(unit: &str) -> String {
    if unit.is_empty() { "this has no unit".into() } else { format!("the unit here is {unit}") }
}

/// Reads `4`, `1e3`, `1/60`, `0,5` or `−3`, with or without `unit` after it.
pub fn parse(typed: &str, unit: &str) -> Result<f64, NumberError> {
    let typed = typed.trim();
    let no_number = || NumberError::NoNumber(typed.into());
    let text = typed.replace(['−', '–'], "-");
    let (digits, suffix) = text.split_at(length_of_digits(&text));
    let value = match digits.split_once('/') {
        Some((above, below)) => decimal(above, typed)? / decimal(below, typed)?,
        None => decimal(digits, typed)?,
    };
    let suffix = suffix.trim();
    if !suffix.is_empty() && plain_unit(suffix) != plain_unit(unit) {
        let is_word = suffix.starts_with(|c: char| c.is_alphabetic() || "°%/".contains(c));
        return Err(match is_word {
            true => NumberError::WrongUnit {
                typed: typed.into(),
                found: suffix.into(),
                unit: unit.into(),
            },
            false => no_number(),
        });
    }
    // Adding zero turns −0 into 0, which would otherwise hash differently.
    value.is_finite().then_some(value + 0.0).ok_or_else(no_number)
}

/// The number ends at the last digit or point before anything that cannot be part of one.
fn length_of_digits(text: &str) -> usize {
    let could_belong = |c: char| c.is_ascii_digit() || c.is_whitespace() || "+-.,/eE_'".contains(c);
    let end = text.find(|c| !could_belong(c)).unwrap_or(text.len());
    text[..end].rfind(|c: char| c.is_ascii_digit() || c == '.').map_or(0, |last| last + 1)
}

fn decimal(text: &str, typed: &str) -> Result<f64, NumberError> {
    let text = text.trim();
    let groups: Vec<&str> = text
        .trim_start_matches(['+', '-'])
        .split(|c: char| ",'_".contains(c) || c.is_whitespace())
        .collect();
    let all_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    if let [first, second, ref rest @ ..] = groups[..] {
        let thousands = second.split('.').next().unwrap_or(second);
        let leads = (1..=3).contains(&first.len()) && all_digits(first) && !first.starts_with('0');
        if leads && thousands.len() == 3 && all_digits(thousands) {
            return Err(match rest.is_empty() && thousands == second && text.contains(',') {
                true => NumberError::Ambiguous { typed: text.into() },
                false => NumberError::Grouped(typed.into()),
            });
        }
    }
    text.replace(',', ".").parse().map_err(|_| NumberError::NoNumber(typed.into()))
}

/// A unit as it can be typed on any keyboard.
fn plain_unit(unit: &str) -> String {
    let unit = unit.to_lowercase().replace('²', "2").replace(['^', ' '], "");
    match unit.as_str() {
        "deg" | "degree" | "degrees" | "º" => "°".into(),
        _ => unit,
    }
}

/// The shortest text that [`parse`] reads back as exactly `value`, such as `1/120`.
pub fn exact(value: f64) -> String {
    let plain = value.to_string();
    let denominator = (1.0 / value).round();
    let mut forms = vec![format!("{value:e}")];
    if (2.0..1e5).contains(&denominator) && 1.0 / denominator == value {
        forms.insert(0, format!("1/{denominator}"));
    }
    let much_shorter = |form: &String| plain.len() > 7 && form.len() < plain.len();
    forms.into_iter().find(much_shorter).unwrap_or(plain)
}

/// `value` to `digits` significant digits.
pub fn round(value: f64, digits: usize) -> f64 {
    // The largest numbers would round up to infinity.
    let short = format!("{value:.*e}", digits - 1).parse().ok();
    short.filter(|short: &f64| short.is_finite()).unwrap_or(value)
}

/// `value` for reading: `digits` significant digits, but never fewer than its whole part has.
pub fn rounded(value: f64, digits: usize) -> String {
    let short = round(value, digits) + 0.0;
    let text = if short != 0.0 && !(1e-4..1e12).contains(&short.abs()) {
        format!("{short:e}")
    } else if short.abs() >= libm::pow(10.0, digits as f64) {
        format!("{value:.0}")
    } else {
        short.to_string()
    };
    text.replace('-', "−")
}

pub fn with_unit(number: &str, unit: &str) -> String {
    let gap = if matches!(unit, "" | "°") { "" } else { " " };
    format!("{number}{gap}{unit}")
}

/// A quantity's name with its unit, for a heading.
pub fn titled(name: &str, unit: &str) -> String {
    if unit.is_empty() { name.into() } else { format!("{name} ({unit})") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_numbers_as_people_type_them() {
        for (typed, unit, value) in [
            ("4", "px", 4.0),
            (" 4.0 ", "px", 4.0),
            ("4.", "", 4.0),
            (".5", "", 0.5),
            ("1e3", "", 1000.0),
            ("1/60", "s", 1.0 / 60.0),
            ("1 / 60 s", "s", 1.0 / 60.0),
            ("0,5", "", 0.5),
            ("0,125", "", 0.125),
            ("−3", "", -3.0),
            ("2520px/s", "px/s", 2520.0),
            ("9,81 m/s^2", "m/s²", 9.81),
            ("0.8/s", "/s", 0.8),
            ("58 deg", "°", 58.0),
            ("30\u{a0}Hz", "Hz", 30.0),
        ] {
            assert_eq!(parse(typed, unit), Ok(value), "{typed}");
        }
    }

    #[test]
    fn says_why_it_refuses() {
        for (typed, cause) in [
            ("1,000", "ambiguous: write 1000 or, if the comma is a decimal point, 1.000"),
            ("1,000.5", "thousands separator"),
            ("2 520", "thousands separator"),
            ("nan", "no number"),
            ("inf", "no number"),
            ("1e999", "no number"),
            ("1/0", "no number"),
            ("4-", "no number"),
            ("", "no number"),
            ("4 cm", "the unit here is px"),
        ] {
            let message = parse(typed, "px").unwrap_err().to_string();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }

    #[test]
    fn exact_text_reads_back_to_the_same_bits() {
        let mut random = crate::sim::Random::new(1);
        for _ in 0..2000 {
            let value = f64::from_bits(random.bits());
            assert_eq!(parse(&exact(value), "").ok(), value.is_finite().then_some(value));
        }
        assert_eq!([1.0 / 120.0, 0.25, 1e-9, 2520.0].map(exact), ["1/120", "0.25", "1e-9", "2520"]);
    }

    #[test]
    fn rounds_for_reading() {
        let shown = [61.904, -0.0, 12345.6, -0.5, 1e308].map(|value| rounded(value, 3));
        assert_eq!(shown, ["61.9", "0", "12346", "−0.5", "1e308"]);
    }
}
