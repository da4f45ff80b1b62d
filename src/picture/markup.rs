//! Text that goes into SVG or HTML.

/// Whatever `text` holds, it stays text, in an element or in a quoted attribute.
pub fn escaped(text: &str) -> String {
    let is_foreign_to_xml =
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}');
    (text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"))
        .replace(is_foreign_to_xml, " ")
}
