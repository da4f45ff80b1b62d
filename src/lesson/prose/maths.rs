//! Formulas between dollars, in the part of LaTeX that a school needs. What is not known stays as it was typed.

use std::{iter::Peekable, str::Chars};

const DEPTH_MAX: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub enum Maths {
    Row(Vec<Maths>),
    /// A letter, a number, a word or a bracket.
    Plain(String),
    /// It has room on both sides.
    Operator(char),
    Fraction(Box<[Maths; 2]>),
    Root(Box<Maths>),
    /// These follow what they belong to.
    Above(Box<Maths>),
    Below(Box<Maths>),
}

#[rustfmt::skip]
const OPERATORS: [(&str, char); 15] = [
    ("times", '×'), ("cdot", '·'), ("div", '÷'), ("pm", '±'), ("approx", '≈'), ("ne", '≠'), ("neq", '≠'), ("le", '≤'),
    ("leq", '≤'), ("ge", '≥'), ("geq", '≥'), ("to", '→'), ("rightarrow", '→'), ("leftarrow", '←'), ("gets", '←'),
];
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 47] = [
    ("alpha", "α"), ("beta", "β"), ("gamma", "γ"), ("delta", "δ"), ("epsilon", "ε"), ("varepsilon", "ε"), ("zeta", "ζ"),
    ("eta", "η"), ("theta", "θ"), ("kappa", "κ"), ("lambda", "λ"), ("mu", "μ"), ("nu", "ν"), ("xi", "ξ"), ("pi", "π"),
    ("rho", "ρ"), ("sigma", "σ"), ("tau", "τ"), ("phi", "φ"), ("varphi", "φ"), ("chi", "χ"), ("psi", "ψ"), ("omega", "ω"),
    ("Gamma", "Γ"), ("Delta", "Δ"), ("Theta", "Θ"), ("Lambda", "Λ"), ("Sigma", "Σ"), ("Phi", "Φ"), ("Omega", "Ω"),
    ("infty", "∞"), ("circ", "°"), ("degree", "°"), ("sum", "∑"), ("int", "∫"), ("partial", "∂"), ("dots", "…"), ("ldots", "…"),
    ("lfloor", "⌊"), ("rfloor", "⌋"), ("lceil", "⌈"), ("rceil", "⌉"), ("quad", "   "), ("qquad", "      "), ("left", ""), ("right", ""),
    ("displaystyle", ""),
];
const FUNCTIONS: [&str; 11] =
    ["sin", "cos", "tan", "arcsin", "arccos", "arctan", "ln", "log", "exp", "min", "max"];

type Letters<'a> = Peekable<Chars<'a>>;

impl Maths {
    pub fn parse(latex: &str) -> Self {
        row(&mut latex.chars().peekable(), 0)
    }

    /// Whether it can stand in a line of text as letters alone.
    pub fn is_flat(&self) -> bool {
        match self {
            Self::Row(all) => all.iter().all(Self::is_flat),
            Self::Plain(_) | Self::Operator(_) => true,
            Self::Above(index) | Self::Below(index) => index.has_no_levels(),
            Self::Fraction(_) | Self::Root(_) => false,
        }
    }

    fn has_no_levels(&self) -> bool {
        match self {
            Self::Row(all) => all.iter().all(Self::has_no_levels),
            other => matches!(other, Self::Plain(_) | Self::Operator(_)),
        }
    }

    /// On one line, as for a screen reader.
    pub fn to_text(&self) -> String {
        let grouped = |part: &Self| match part.to_text() {
            text if text.chars().all(|letter| letter.is_alphanumeric() || letter == '.') => text,
            text => format!("({text})"),
        };
        match self {
            Self::Row(all) => all.iter().map(Self::to_text).collect(),
            Self::Plain(text) => text.clone(),
            Self::Operator(sign) => format!(" {sign} "),
            Self::Fraction(parts) => format!("{} / {}", grouped(&parts[0]), grouped(&parts[1])),
            Self::Root(under) => format!("√{}", grouped(under)),
            Self::Above(index) => format!("^{}", grouped(index)),
            Self::Below(index) => format!("_{}", grouped(index)),
        }
    }
}

/// Up to its closing brace.
fn row(letters: &mut Letters, depth: usize) -> Maths {
    let mut all = Vec::new();
    while let Some(letter) = letters.next().filter(|letter| *letter != '}' || depth == 0) {
        let follows_a_value = match all.last() {
            None | Some(Maths::Operator(_)) => false,
            Some(Maths::Plain(text)) => !text.ends_with(['(', '[', ',', ' ']),
            Some(_) => true,
        };
        match part(letter, letters, depth) {
            // A sign stays close to its number.
            Maths::Operator(sign @ ('−' | '+' | '±')) if !follows_a_value => {
                all.push(Maths::Plain(sign.into()))
            }
            Maths::Plain(text) if text.is_empty() => {}
            Maths::Plain(name) if follows_a_value && FUNCTIONS.contains(&name.trim_end()) => {
                all.push(Maths::Plain(format!(" {name}")))
            }
            other => all.push(other),
        }
    }
    Maths::Row(all)
}

fn argument(letters: &mut Letters, depth: usize) -> Maths {
    let first = letters.find(|letter| !letter.is_whitespace());
    first.map_or(Maths::Row(Vec::new()), |letter| part(letter, letters, depth + 1))
}

fn part(letter: char, letters: &mut Letters, depth: usize) -> Maths {
    match letter {
        _ if depth > DEPTH_MAX => Maths::Plain(letter.into()),
        '{' => row(letters, depth + 1),
        '^' => match argument(letters, depth) {
            degrees if degrees.to_text() == "°" => degrees,
            index => Maths::Above(index.into()),
        },
        '_' => Maths::Below(argument(letters, depth).into()),
        '\\' => command(letters, depth),
        '-' => Maths::Operator('−'),
        '\'' => Maths::Plain("′".into()),
        ',' if letters.peek() == Some(&' ') => Maths::Plain(", ".into()),
        '~' => Maths::Plain(" ".into()),
        _ if "=+<>−".contains(letter) || OPERATORS.iter().any(|(_, sign)| *sign == letter) => {
            Maths::Operator(letter)
        }
        _ if letter.is_whitespace() => Maths::Plain(String::new()),
        _ => Maths::Plain(letter.into()),
    }
}

fn command(letters: &mut Letters, depth: usize) -> Maths {
    let name: String = std::iter::from_fn(|| letters.next_if(char::is_ascii_alphabetic)).collect();
    match name.as_str() {
        "" => Maths::Plain(match letters.next() {
            Some(',' | ';' | ':') => " ".into(),
            Some('!') | None => String::new(),
            Some(letter) => letter.into(),
        }),
        "frac" | "tfrac" | "dfrac" => {
            Maths::Fraction([argument(letters, depth), argument(letters, depth)].into())
        }
        "sqrt" if letters.next_if_eq(&'[').is_some() => {
            let order: String = letters.by_ref().take_while(|letter| *letter != ']').collect();
            Maths::Row(vec![
                Maths::Above(Maths::Plain(order).into()),
                Maths::Root(argument(letters, depth).into()),
            ])
        }
        "sqrt" => Maths::Root(argument(letters, depth).into()),
        "vec" => Maths::Row(vec![
            argument(letters, depth),
            Maths::Above(Maths::Plain("→".into()).into()),
        ]),
        "text" | "mathrm" | "operatorname" if letters.next_if_eq(&'{').is_some() => Maths::Plain(
            letters
                .by_ref()
                .take_while(|letter| *letter != '}')
                .collect::<String>()
                .replace("\\_", "_"),
        ),
        _ if FUNCTIONS.contains(&name.as_str()) => {
            Maths::Plain(if matches!(letters.peek(), Some('(' | '^' | '_')) {
                name
            } else {
                name + " "
            })
        }
        _ if let Some((_, sign)) = OPERATORS.iter().find(|(each, _)| *each == name) => {
            Maths::Operator(*sign)
        }
        _ if let Some((_, symbol)) = SYMBOLS.iter().find(|(each, _)| *each == name) => {
            Maths::Plain((*symbol).into())
        }
        _ if letters.peek() == Some(&'{') => {
            let opening = Maths::Plain(format!("\\{name}{{"));
            Maths::Row(vec![opening, argument(letters, depth), Maths::Plain("}".into())])
        }
        _ => Maths::Plain(format!("\\{name}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_a_school_writes() {
        for (latex, text) in [
            (r"T = 2\pi\sqrt{\frac{L}{g}}", "T = 2π√(L / g)"),
            (r"v_x \cos\theta - v_{0}^2", "v_x cos θ − v_0^2"),
            (r"\frac{d - 16}{d} \approx -0.5", "(d − 16) / d ≈ −0.5"),
            (r"\text{top speed} = 45^\circ", "top speed = 45°"),
            (r"\unknown{x} \frac", "\\unknown{x} / "),
        ] {
            assert_eq!(Maths::parse(latex).to_text(), text);
        }
        assert!(Maths::parse(&"{\\sqrt".repeat(100_000)).to_text().starts_with('√'));
    }
}
