//! How each language writes a list of constants.

use std::{collections::BTreeSet, path::Path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    GdScript,
    CSharp,
    JavaScript,
    TypeScript,
    Lua,
    Rust,
    Ron,
}

pub struct Entry<'a> {
    pub name: &'a str,
    pub literal: Literal<'a>,
    pub comment: String,
}

#[derive(Clone, Copy)]
pub enum Literal<'a> {
    Whole(i32),
    Real(f64),
    Truth(bool),
    Text(&'a str),
}

/// GDScript's own constants. No other language here has a keyword in capitals.
const TAKEN: [&str; 4] = ["PI", "TAU", "INF", "NAN"];

/// Whether some reader would take it as the end of a line, or turn the text around it.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

impl Language {
    pub const ALL: [Self; 7] = [
        Self::GdScript,
        Self::CSharp,
        Self::JavaScript,
        Self::TypeScript,
        Self::Lua,
        Self::Rust,
        Self::Ron,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::GdScript => "GDScript",
            Self::CSharp => "C#",
            Self::JavaScript => "JavaScript",
            Self::TypeScript => "TypeScript",
            Self::Lua => "Lua",
            Self::Rust => "Rust",
            Self::Ron => "RON",
        }
    }

    /// Those of its files' names. The first is written.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::GdScript => &["gd"],
            Self::CSharp => &["cs"],
            Self::JavaScript => &["js", "mjs"],
            Self::TypeScript => &["ts"],
            Self::Lua => &["lua"],
            Self::Rust => &["rs"],
            Self::Ron => &["ron"],
        }
    }

    pub fn for_file(name: &Path) -> Option<Self> {
        let ending = name.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL.into_iter().find(|language| language.endings().contains(&ending.as_str()))
    }

    pub(super) fn file(self, heading: &[String], entries: &[Entry]) -> String {
        let (opening, indent, closing) = match self {
            Self::GdScript | Self::Rust => ("", "", ""),
            Self::CSharp => ("public static class Constants\n{\n", "    ", "}\n"),
            Self::JavaScript => ("export default {\n", "  ", "};\n"),
            Self::TypeScript => ("export default {\n", "  ", "} as const;\n"),
            Self::Lua => ("return {\n", "  ", "}\n"),
            Self::Ron => ("(\n", "    ", ")\n"),
        };
        let mut file: String = heading.iter().map(|line| self.comment(line) + "\n").collect();
        file += "\n";
        file += opening;
        let mut names = BTreeSet::new();
        for Entry { name, literal, comment } in entries {
            if !comment.trim().is_empty() {
                file += &format!("{indent}{}\n", self.comment(comment));
            }
            file +=
                &format!("{indent}{}\n", self.declaration(&self.key(name, &mut names), *literal));
        }
        file + closing
    }

    /// It stays one line. The space after its mark keeps Lua from opening a long comment.
    fn comment(self, text: &str) -> String {
        let mark = match self {
            Self::GdScript => "#",
            Self::Lua => "--",
            _ => "//",
        };
        format!("{mark} {}", text.replace(is_unsafe, " ").trim())
    }

    /// A script may have called a constant `end` or `type`. Where it cannot be quoted, it is put in capitals.
    fn key(self, name: &str, used: &mut BTreeSet<String>) -> String {
        let is_plain = name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        match self {
            Self::JavaScript | Self::TypeScript | Self::Lua if is_plain => name.into(),
            Self::JavaScript | Self::TypeScript | Self::Lua => format!("[{}]", self.quoted(name)),
            Self::GdScript | Self::CSharp | Self::Rust | Self::Ron => {
                let mut key = name.to_uppercase();
                while self == Self::GdScript && TAKEN.contains(&key.as_str())
                    || !used.insert(key.clone())
                {
                    key.push('_');
                }
                key
            }
        }
    }

    fn declaration(self, key: &str, literal: Literal) -> String {
        // The types in GDScript, C# and Rust.
        let (value, [gdscript, c_sharp, rust]) = match literal {
            Literal::Whole(number) => (number.to_string(), ["int", "int", "i32"]),
            // The shortest digits that give the same bits, always with a point or an exponent.
            Literal::Real(number) => (format!("{number:?}"), ["float", "double", "f64"]),
            Literal::Truth(truth) => (truth.to_string(), ["bool"; 3]),
            Literal::Text(text) => (self.quoted(text), ["String", "string", "&str"]),
        };
        match self {
            Self::GdScript => format!("const {key}: {gdscript} = {value}"),
            Self::CSharp => format!("public const {c_sharp} {key} = {value};"),
            Self::JavaScript | Self::TypeScript | Self::Ron => format!("{key}: {value},"),
            Self::Lua => format!("{key} = {value},"),
            Self::Rust => format!("pub const {key}: {rust} = {value};"),
        }
    }

    fn quoted(self, text: &str) -> String {
        let has_braces = matches!(self, Self::Lua | Self::Rust | Self::Ron);
        let escaped = |c: char| match c {
            '"' | '\\' => format!("\\{c}"),
            '\n' => "\\n".into(),
            _ if is_unsafe(c) && has_braces => format!("\\u{{{:x}}}", u32::from(c)),
            _ if is_unsafe(c) => format!("\\u{:04x}", u32::from(c)),
            _ => c.into(),
        };
        format!("\"{}\"", text.chars().map(escaped).collect::<String>())
    }
}
