//! Characters that word processors and web pages put in the place of those that code needs.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookalike {
    NoBreakSpace,
    OtherSpace,
    Invisible,
    CurlyQuote,
    Dash,
}

impl Lookalike {
    /// The first in a line of code. Those within straight quotes or a comment are harmless.
    pub fn first_in(line: &str, comment: &str) -> Option<Self> {
        for outside_quotes in line.split('"').step_by(2) {
            let code = outside_quotes.split(comment).next().unwrap_or_default();
            let found = code.chars().find_map(Self::of);
            if found.is_some() || code != outside_quotes {
                return found;
            }
        }
        None
    }

    fn of(character: char) -> Option<Self> {
        match character {
            '\u{a0}' | '\u{2007}' | '\u{202f}' => Some(Self::NoBreakSpace),
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => Some(Self::Invisible),
            '\u{2018}'..='\u{201f}' | '\u{ab}' | '\u{bb}' => Some(Self::CurlyQuote),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => Some(Self::Dash),
            _ if character.is_whitespace() && !character.is_ascii() => Some(Self::OtherSpace),
            _ => None,
        }
    }
}

impl fmt::Display for Lookalike {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoBreakSpace => "this line has a no-break space, as copied text often does: type an ordinary one",
            Self::OtherSpace => "this line has a wide or narrow space: type an ordinary one",
            Self::Invisible => "this line has an invisible character, as copied text often does: type the line again",
            Self::CurlyQuote => "this line has curly quotes, as a word processor makes them: type \"straight\" ones",
            Self::Dash => "this line has a long dash: type a plain -",
        })
    }
}
