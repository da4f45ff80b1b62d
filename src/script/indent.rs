//! Lines that indent themselves.

use super::source::{code_and_comment, line_start};

const STEP: &str = "    ";

/// Indents the line of `cursor`, if a new line or a closing brace has just been typed there.
/// Returns where the cursor is then.
pub fn after_a_key(text: &mut String, cursor: usize) -> usize {
    let start = line_start(text, cursor);
    let typed = text[start..cursor].trim_start().to_owned();
    let is_new_line = start == cursor && start > 0;
    if !is_new_line && typed != "}" {
        return cursor;
    }
    let code = || text[..start].lines().flat_map(|line| code_and_comment(line).0.chars());
    let opened = code().filter(|letter| "{[(".contains(*letter)).count();
    let closed = code().filter(|letter| "}])".contains(*letter)).count();
    let end = cursor + text[cursor..].len() - text[cursor..].trim_start_matches(' ').len();
    let closes = typed == "}" || text[end..].starts_with('}');
    // In `keep({`, two brackets open one level.
    let doubled = ["({", "})"].map(|pair| text[..start].matches(pair).count());
    let depth = (opened + doubled[1]).saturating_sub(closed + doubled[0] + usize::from(closes));

    let new = STEP.repeat(depth) + typed.as_str();
    text.replace_range(start..if is_new_line { end } else { cursor }, &new);
    start + new.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_that_is_typed_flat_comes_out_indented() {
        let wanted =
            "let a = keep({\n    for n in 0..3 { // {\n        f(n);\n    }\n    1\n});\nb;";
        let mut text = String::new();
        for letter in wanted.lines().map(str::trim_start).collect::<Vec<_>>().join("\n").chars() {
            text.push(letter);
            let end = text.len();
            assert_eq!(after_a_key(&mut text, end), text.len());
        }
        assert_eq!(text, wanted);
    }
}
