//! The latest value of each line, in words for the editor's margin.

use super::{Interface, interface::MarginCell, memory::Cells, types::Type};
use crate::sim::{number::rounded, rule::LineValue};

const DIGITS: usize = 3;

pub(super) fn read(interface: &Interface, cells: &[u8]) -> Vec<LineValue> {
    let mut values: Vec<LineValue> = Vec::new();
    for MarginCell { line, ty, cell } in &interface.margin {
        if cells.whole(*cell) == 0 {
            continue;
        }
        let number = |lane| rounded(cells.number(cell.lane(lane)), DIGITS);
        let whole = cells.whole(cell.lane(1));
        let value = match ty {
            Type::Number => number(1),
            Type::Vector => format!("({}, {})", number(1), number(2)),
            Type::Truth => (whole != 0).to_string(),
            Type::Text => format!("\"{}\"", interface.text(whole)),
            _ if whole == 1 => "1 item".into(),
            _ => format!("{whole} items"),
        };
        values.retain(|earlier| earlier.line != *line);
        values.push(LineValue { line: *line, value });
    }
    values
}
