//! A table of measurements, as spreadsheets, Tracker and sensors' apps write them. docs/notebook.md lists the forms.

mod cell;
mod heading;
mod separator;

pub use heading::Heading;

use super::{Place, Refusal, names::shortened};
use crate::sim::number::{Decimals, NumberError};
use cell::{Cell, Marks, marks_of, trimmed, value_of};
use separator::{Record, Separator};

pub const ROWS_MAX: usize = 200_000;
pub const COLUMNS_MAX: usize = 32;
pub const CELLS_MAX: usize = 1_000_000;
/// The headings are looked for among so many lines.
const PREAMBLE_MAX: usize = 200;
const SUMMARIES: &[&str] = &[
    "total",
    "totals",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "sd",
    "std",
    "stdev",
    "summe",
    "mittelwert",
    "moyenne",
    "합계",
    "평균",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Those with no heading are called x, y, c3 and so on.
    pub headings: Vec<Heading>,
    pub has_headings: bool,
    /// NaN stands for an empty cell.
    pub columns: Vec<Vec<f64>>,
    /// The headings of the columns that hold no numbers.
    pub left_out: Vec<String>,
}

pub fn check_size(rows: usize, columns: usize) -> Result<(), Refusal> {
    if rows > ROWS_MAX {
        Err(Refusal::TooManyRows { max: ROWS_MAX })
    } else if columns > COLUMNS_MAX {
        Err(Refusal::TooManyColumns { max: COLUMNS_MAX })
    } else if rows * columns > CELLS_MAX {
        Err(Refusal::TooManyCells { max: CELLS_MAX })
    } else {
        Ok(())
    }
}

/// East Asian keyboards type digits and brackets in a wide form.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        _ => c,
    }
}

fn cell_at(record: &csv::StringRecord, place: usize) -> Cell<'_> {
    Cell::of(record.get(place).unwrap_or_default())
}

fn filled(record: &csv::StringRecord) -> usize {
    record.iter().filter(|text| !trimmed(text).is_empty()).count()
}

impl Table {
    /// `decimals` settles what the table itself leaves open. Without it, that is refused as [`Refusal::AmbiguousMark`].
    pub fn read(text: &str, decimals: Option<Decimals>) -> Result<Self, Refusal> {
        let text = &text.chars().map(narrow).collect::<String>();
        let separator = match (&Separator::of(text)[..], decimals) {
            ([only], _) => *only,
            (_, Some(Decimals::Comma)) => Separator::None,
            (_, Some(Decimals::Point)) => Separator::Mark(b','),
            (_, None) => {
                let example =
                    text.lines().find(|line| line.contains(',') && Cell::of(line).is_number());
                return Err(Refusal::AmbiguousMark(shortened(example.unwrap_or_default().trim())));
            }
        };
        let mut records = Vec::new();
        for record in separator.records(text).filter(|(_, record)| filled(record) > 0) {
            check_size(records.len().saturating_sub(PREAMBLE_MAX), 1)?;
            records.push(record);
        }
        let numeric = numeric_places(&records);
        let start = first_row_of_data(&records, &numeric).ok_or(Refusal::NoNumbers)?;
        let (preamble, body) = records.split_at(start);
        let (headings, heading_row) = headings_in(preamble, &numeric);
        let rows = rows_in(body, &numeric, heading_row, separator)?;
        check_size(rows.len(), numeric.len())?;

        let mut table = Self { has_headings: heading_row.is_some(), ..Self::default() };
        let shown = decimals_shown(&rows, &numeric);
        for (place, mut heading) in numeric.iter().zip(headings) {
            let decimals = decimals_shown(&rows, &[*place]).or(decimals).or(shown);
            table.columns.push(column_of(&rows, *place, decimals, separator, &mut heading.unit)?);
            table.add_heading(heading);
        }
        let others = heading_row
            .into_iter()
            .flatten()
            .enumerate()
            .filter(|(place, _)| !numeric.contains(place));
        table.left_out = others
            .map(|(_, text)| shortened(trimmed(text)))
            .filter(|text| !text.is_empty())
            .take(COLUMNS_MAX)
            .collect();
        Ok(table)
    }

    pub fn row_count(&self) -> usize {
        self.columns.first().map_or(0, Vec::len)
    }

    fn add_heading(&mut self, mut heading: Heading) {
        let number = self.headings.len() + 1;
        if heading.name.is_empty() {
            heading.name =
                ["x", "y"].get(number - 1).map_or(format!("c{number}"), |name| name.to_string());
        }
        while self.headings.iter().any(|earlier| earlier.name == heading.name) {
            heading.name += &format!("_{number}");
        }
        self.headings.push(heading);
    }
}

/// The columns that have numbers, and more of them than of text below the first.
fn numeric_places(records: &[Record]) -> Vec<usize> {
    // For each column: its numbers, and its text since it last began to have numbers.
    let mut counts: Vec<[usize; 2]> = Vec::new();
    for (_, record) in records {
        counts.resize(counts.len().max(record.len()), [0; 2]);
        for ([numbers, texts], cell) in counts.iter_mut().zip(record.iter().map(Cell::of)) {
            *numbers += usize::from(cell.is_number());
            *texts += usize::from(cell == Cell::Text && *numbers > 0);
        }
    }
    (0..counts.len())
        .filter(|place| counts[*place][0] > 0 && counts[*place][0] >= counts[*place][1])
        .collect()
}

fn has(record: &csv::StringRecord, numeric: &[usize], is_it: fn(&Cell) -> bool) -> bool {
    numeric.iter().any(|place| is_it(&cell_at(record, *place)))
}

fn is_words(record: &csv::StringRecord, numeric: &[usize]) -> bool {
    !has(record, numeric, |cell| cell.is_number())
        && has(record, numeric, |cell| *cell == Cell::Text)
}

/// A title may be a number too, but then headings follow it.
fn first_row_of_data(records: &[Record], numeric: &[usize]) -> Option<usize> {
    let is_data = |place: &usize| {
        let (_, record) = &records[*place];
        has(record, numeric, |cell| cell.is_number())
            && !has(record, numeric, |cell| *cell == Cell::Text)
    };
    let is_a_title = |place: &usize| {
        let next = records.get(place + 1).map(|(_, next)| next);
        next.is_some_and(|next| {
            is_words(next, numeric) && filled(next) > filled(&records[*place].1)
        })
    };
    let first_clean = (0..records.len()).filter(is_data).find(|place| !is_a_title(place))?;
    // Rows with a mistyped cell may come before it. Right under the headings, they must not pass for headings.
    let above = records[..first_clean]
        .iter()
        .rposition(|(_, record)| !has(record, numeric, |cell| cell.is_number()));
    let is_headings = |place: &usize| {
        let (_, record) = &records[*place];
        numeric.iter().all(|column| cell_at(record, *column) == Cell::Text)
    };
    Some(above.filter(is_headings).map_or(first_clean, |headings| headings + 1))
}

/// They are in the last line above the numbers, or above a line of units.
fn headings_in<'a>(
    preamble: &'a [Record],
    numeric: &[usize],
) -> (Vec<Heading>, Option<&'a csv::StringRecord>) {
    let is_a_rule =
        |record: &&csv::StringRecord| record.as_slice().chars().all(|c| "-=:+ ".contains(c));
    let mut lines =
        preamble.iter().rev().map(|(_, record)| record).filter(|record| !is_a_rule(record));
    let [last, before] = [lines.next(), lines.next()];
    let is_units = |record: &csv::StringRecord| {
        record.iter().all(|text| Cell::of(text) == Cell::Empty || heading::is_a_unit(text))
    };
    let (names, units) = match (before, last) {
        (Some(names), Some(units)) if is_units(units) && filled(names) >= numeric.len() => {
            (Some(names), Some(units))
        }
        // One cell over several columns is a title.
        _ => (last.filter(|last| filled(last) > 1 || numeric.len() == 1), None),
    };
    let heading = |place: &usize| {
        let mut heading =
            Heading::parse(names.and_then(|names| names.get(*place)).unwrap_or_default());
        if let Some(unit) =
            units.and_then(|units| units.get(*place)).filter(|unit| Cell::of(unit) != Cell::Empty)
        {
            heading.unit = heading::bare_unit(unit);
        }
        heading
    };
    (numeric.iter().map(heading).collect(), names)
}

/// Leaves out repeated headings, comments, and words under the last row. Any other words are a mistake.
fn rows_in<'a>(
    body: &'a [Record],
    numeric: &[usize],
    headings: Option<&csv::StringRecord>,
    separator: Separator,
) -> Result<Vec<&'a Record>, Refusal> {
    let end = body
        .iter()
        .rposition(|(_, record)| has(record, numeric, |cell| cell.is_number()))
        .map_or(0, |last| last + 1);
    let mut rows = Vec::new();
    for row @ (line, record) in &body[..end] {
        let is_a_comment = record[0].starts_with('#') && Cell::of(&record[0]) == Cell::Text;
        if is_a_comment || headings.is_some_and(|headings| headings == record) {
            continue;
        }
        let is_a_summary = |text: &&str| {
            SUMMARIES.iter().any(|word| word.eq_ignore_ascii_case(text.trim_end_matches(':')))
        };
        let wrong = numeric.iter().find(|place| cell_at(record, **place) == Cell::Text);
        let width = headings.map_or(usize::MAX, csv::StringRecord::len);
        let refusal = if let Some(word) = record.iter().map(trimmed).find(is_a_summary) {
            Refusal::SummaryRow(word.into())
        } else if let Some(place) = wrong {
            Refusal::Cell(shortened(trimmed(&record[*place])))
        } else if record.iter().skip(width).any(|text| Cell::of(text).is_number()) {
            Refusal::LongLine
        } else if separator == Separator::Spaces && numeric.last() >= Some(&record.len()) {
            Refusal::ShortLine
        } else {
            rows.extend(has(record, numeric, |cell| cell.is_number()).then_some(row));
            continue;
        };
        return Err(refusal.within(Place::Line(*line)));
    }
    Ok(rows)
}

/// The decimal mark of these columns, if some number shows it and none shows the other.
fn decimals_shown(rows: &[&Record], places: &[usize]) -> Option<Decimals> {
    let cells = rows
        .iter()
        .take(PREAMBLE_MAX * 10)
        .flat_map(|(_, record)| places.iter().map(|place| cell_at(record, *place)));
    let mut shown = cells.filter_map(|cell| match cell {
        Cell::Number { digits, .. } if let Marks::Decimal(mark) = marks_of(digits) => Some(mark),
        _ => None,
    });
    shown.next().filter(|first| shown.all(|other| other == *first))
}

/// A unit that stands in the cells becomes the column's.
fn column_of(
    rows: &[&Record],
    place: usize,
    decimals: Option<Decimals>,
    separator: Separator,
    unit: &mut String,
) -> Result<Vec<f64>, Refusal> {
    // Semicolons part the cells where commas are decimal.
    let is_continental = separator == Separator::Mark(b';');
    let numbers = || {
        rows.iter().filter_map(|(_, record)| match cell_at(record, place) {
            Cell::Number { digits, unit } => Some((digits, unit)),
            _ => None,
        })
    };
    let has_bare_numbers = numbers().any(|(digits, unit)| unit.is_empty() && digits != "0");
    let largest_whole =
        numbers().filter_map(|(digits, _)| digits.parse::<u32>().ok()).max().unwrap_or_default();
    // Beside 950, 1.900 is likely to be in the thousands.
    let is_out_of_line = |digits, mark| {
        largest_whole >= 100
            && value_of(digits, mark).is_some_and(|value| 10.0 * value.abs() < largest_whole.into())
    };
    let mut values = Vec::with_capacity(rows.len());
    for (line, record) in rows {
        let Cell::Number { digits, unit: own_unit } = cell_at(record, place) else {
            values.push(f64::NAN);
            continue;
        };
        if unit.is_empty() && !own_unit.is_empty() && has_bare_numbers {
            return Err(
                Refusal::LoneUnit(shortened(trimmed(&record[place]))).within(Place::Line(*line))
            );
        } else if unit.is_empty() {
            *unit = own_unit.into();
        } else if !own_unit.is_empty() && own_unit != unit {
            let wrong = NumberError::WrongUnit {
                typed: trimmed(&record[place]).into(),
                found: own_unit.into(),
                unit: unit.clone(),
            };
            return Err(Refusal::from(wrong).within(Place::Line(*line)));
        }
        let mark = match (marks_of(digits), decimals) {
            (Marks::None, _) => Decimals::Point,
            (Marks::Decimal(mark), _) | (Marks::Unclear(_), Some(mark)) => mark,
            (Marks::Unclear(mark), None)
                if (mark == Decimals::Comma) == is_continental && !is_out_of_line(digits, mark) =>
            {
                mark
            }
            (Marks::Unclear(_), None) => {
                return Err(Refusal::AmbiguousMark(digits.into()).within(Place::Line(*line)));
            }
        };
        values.push(value_of(digits, mark).unwrap_or(f64::NAN) + 0.0);
    }
    Ok(values)
}
