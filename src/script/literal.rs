//! A number as it stands in a script: finding it, nudging it, and making a slider of it.

use super::source::{call_around, is_in_a_name, is_in_code, line_start};
use crate::sim::{maths::round_spacing, number};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Literal {
    /// With its minus, if that is a sign.
    pub place: Range<usize>,
    /// Without the exponent, if it has one.
    value: f64,
    decimals: usize,
    exponent: String,
}

impl Literal {
    /// The one that holds `offset`, or ends there.
    pub fn at(text: &str, offset: usize) -> Option<Self> {
        let mut start = line_start(text, offset);
        while start <= offset {
            let is_own_word = !text[..start].ends_with(is_in_a_name);
            match Self::beginning_at(text, start).filter(|_| is_own_word) {
                Some(found) if found.place.end >= offset => {
                    return is_in_code(text, start).then_some(found);
                }
                Some(found) => start = found.place.end,
                None => start += text[start..].chars().next()?.len_utf8(),
            }
        }
        None
    }

    fn beginning_at(text: &str, start: usize) -> Option<Self> {
        let digits_after = |from: usize, mark: &str| {
            let rest = text[from..].strip_prefix(mark)?;
            Some(rest.bytes().take_while(u8::is_ascii_digit).count()).filter(|count| *count > 0)
        };
        let mut end = start + digits_after(start, "")?;
        let decimals = digits_after(end, ".").unwrap_or(0);
        end += decimals + usize::from(decimals > 0);
        let exponent = ["e", "e-", "e+"]
            .into_iter()
            .find_map(|mark| Some(mark.len() + digits_after(end, mark)?));
        let last = end + exponent.unwrap_or(0);
        if text[last..].starts_with(is_in_a_name) {
            return None;
        }

        let ends_a_value = |before: &str| {
            before.trim_end().ends_with(|letter| is_in_a_name(letter) || ")]".contains(letter))
        };
        let has_a_sign =
            text[..start].strip_suffix('-').is_some_and(|before| !ends_a_value(before));
        let start = start - usize::from(has_a_sign);
        Some(Self {
            place: start..last,
            value: text[start..end].parse().ok()?,
            decimals,
            exponent: text[end..last].into(),
        })
    }

    /// The text with its last digit counted up or down by so many.
    pub fn nudged(&self, text: &str, by: f64) -> String {
        let value = self.value + by / libm::pow(10.0, self.decimals as f64);
        let mut digits = format!("{value:.*}", self.decimals);
        if digits.parse() == Ok(0.0) {
            digits.retain(|letter| letter != '-');
        }
        // Two minuses in a row would be read as one sign.
        if digits.starts_with('-') && text[..self.place.start].ends_with('-') {
            digits.insert(0, ' ');
        }
        [&text[..self.place.start], &digits, &self.exponent, &text[self.place.end..]].concat()
    }

    /// The text with a constant in its place. A slider's own numbers must stay plain.
    pub fn made_a_slider(&self, text: &str) -> Option<String> {
        let start = line_start(text, self.place.start);
        let before = &text[start..self.place.start];
        let after = &text[self.place.end..];
        if call_around(text, self.place.start)
            .is_some_and(|call| ["slider", "count"].contains(&call))
            || before.contains("STEP_H")
        {
            return None;
        }
        let written = &text[self.place.clone()];
        let value: f64 = written.parse().ok()?;
        let far = if value == 0.0 { 1.0 } else { round_spacing(2.0 * value.abs()) };
        let [from, to] =
            [if value > 0.0 { 0.0 } else { -far }, if value < 0.0 { 0.0 } else { far }];
        let slider = format!("slider({written}, {}, {})", number::exact(from), number::exact(to));

        let has_a_name =
            matches!(before.split_whitespace().collect::<Vec<_>>()[..], ["let" | "const", _, "="]);
        if has_a_name && after.starts_with(';') {
            return Some([&text[..self.place.start], &slider, after].concat());
        }
        let name =
            (1..).map(|number| format!("VALUE_{number}")).find(|name| !text.contains(name))?;
        Some(format!("const {name} = {slider};\n{}{name}{after}", &text[..self.place.start]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` stands for the pointer.
    fn at(marked: &str) -> Option<(Literal, String)> {
        let text = marked.replace('|', "");
        Some((Literal::at(&text, marked.find('|')?)?, text))
    }

    #[test]
    fn a_nudge_changes_the_last_digit_and_nothing_else() {
        for (marked, by, wanted) in [
            ("é = 9.|81;", 20.0, "é = 10.01;"),
            ("vec(-|1, 2)", 3.0, "vec(2, 2)"),
            ("a -|1", -3.0, "a - -2"),
            ("0..1|0", 1.0, "0..11"),
            ("x * -0.|1", 1.0, "x * 0.0"),
            ("6.67e-1|1", 1.0, "6.68e-11"),
        ] {
            let (literal, text) = at(marked).unwrap();
            assert_eq!(literal.nudged(&text, by), wanted);
        }
        for marked in ["atan|2(y, x)", "a // |12", "\"|12\"", "0x|1f", "|"] {
            assert_eq!(at(marked), None, "{marked}");
        }
    }

    #[test]
    fn a_number_becomes_a_slider_of_the_same_value() {
        let made = |marked| at(marked).and_then(|(literal, text)| literal.made_a_slider(&text));
        assert_eq!(made("const G = 9.|81;").unwrap(), "const G = slider(9.81, 0, 20);");
        assert_eq!(made("f(-|3);").unwrap(), "const VALUE_1 = slider(-3, -10, 0);\nf(VALUE_1);");
        assert_eq!(made("const G = slider(1, 0, |2);"), None);
    }
}
