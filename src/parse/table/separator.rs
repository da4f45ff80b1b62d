//! Finding what parts a table's cells.

use super::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Mark(u8),
    Spaces,
    /// There is one column.
    None,
}

/// Where several fit equally, the first is taken.
const CANDIDATES: [Separator; 6] = [
    Separator::Mark(b'\t'),
    Separator::Mark(b';'),
    Separator::Mark(b','),
    Separator::Mark(b'|'),
    Separator::Spaces,
    Separator::None,
];
/// So many lines from each end of a table are looked at.
const SAMPLE: usize = 40;

/// A line's number, from 1, and its cells.
pub type Record = (usize, csv::StringRecord);

impl Separator {
    pub fn records(self, text: &str) -> Box<dyn Iterator<Item = Record> + '_> {
        let lines = (1..).zip(text.lines());
        match self {
            Self::None => Box::new(lines.map(|(line, text)| (line, [text].into_iter().collect()))),
            Self::Spaces => Box::new(lines.map(|(line, text)| (line, words_of(text).collect()))),
            Self::Mark(mark) => {
                let reader = csv::ReaderBuilder::new()
                    .delimiter(mark)
                    .has_headers(false)
                    .flexible(true)
                    .from_reader(text.as_bytes());
                // The reader's own count of lines leaves out empty ones before a record.
                let (mut line, mut counted) = (1, 0);
                Box::new(reader.into_records().flatten().map(move |record| {
                    let start = record.position().map_or(0, |position| position.byte() as usize);
                    let start =
                        start + text[start..].bytes().take_while(|byte| *byte == b'\n').count();
                    line += text[counted..start].bytes().filter(|byte| *byte == b'\n').count();
                    counted = start;
                    (line, record)
                }))
            }
        }
    }

    /// How well it reads `sample`: the share of the cells that are numbers, in lines that have a digit.
    fn fit_to(self, sample: &str) -> f64 {
        let (mut numbers, mut all, mut widest) = (0.0, 0.0, 0);
        for (_, record) in self
            .records(sample)
            .filter(|(_, record)| record.as_slice().contains(|c: char| c.is_ascii_digit()))
        {
            widest = widest.max(record.len());
            for cell in record.iter().map(Cell::of).filter(|cell| *cell != Cell::Empty) {
                numbers += f64::from(cell.is_number());
                all += 1.0;
            }
        }
        if widest < 2 && self != Self::None || all == 0.0 { 0.0 } else { numbers / all }
    }

    /// Whether a line of words has as many cells as the line of numbers under it.
    fn fits_the_headings(self, sample: &str) -> bool {
        let records: Vec<Record> = self
            .records(sample)
            .filter(|(_, record)| !record.as_slice().trim().is_empty())
            .collect();
        let has_numbers =
            |record: &csv::StringRecord| record.iter().any(|cell| Cell::of(cell).is_number());
        records.windows(2).any(|pair| {
            !has_numbers(&pair[0].1)
                && has_numbers(&pair[1].1)
                && pair[0].1.len() == pair[1].1.len()
        })
    }

    /// Those that read the text best. There are two only where it could be one column with commas, or two columns.
    pub fn of(text: &str) -> Vec<Self> {
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let head: Vec<&str> = lines().take(SAMPLE).collect();
        let tail = lines().rev().take(SAMPLE.min(lines().count() - head.len()));
        let sample = head.iter().copied().chain(tail).collect::<Vec<_>>().join("\n");
        let fits = CANDIDATES.map(|each| each.fit_to(&sample));
        let best = fits.into_iter().fold(0.0, f64::max);
        // A title with a number in it may cost the right one a little.
        let mut good: Vec<Self> = CANDIDATES
            .into_iter()
            .zip(fits)
            .filter(|(_, fit)| *fit >= 0.8 * best)
            .map(|(each, _)| each)
            .collect();
        // A tab or a semicolon is seldom anything but a separator.
        let is_sure = |place: usize| fits[place] >= 0.25 * best && fits[place] > 0.0;
        if let Some(sure) = (0..2).find(|place| is_sure(*place)) {
            return vec![CANDIDATES[sure]];
        } else if good.iter().any(|each| each.fits_the_headings(&sample)) {
            good.retain(|each| each.fits_the_headings(&sample));
        }
        if good[0] == Self::Mark(b',') && good.contains(&Self::None) {
            vec![good[0], Self::None]
        } else {
            vec![good[0]]
        }
    }
}

/// A unit in brackets stays with its word.
fn words_of(line: &str) -> impl Iterator<Item = String> {
    let mut words: Vec<String> = Vec::new();
    for word in line.split_ascii_whitespace() {
        match words.last_mut().filter(|_| word.starts_with(['(', '['])) {
            Some(last) => *last += &format!(" {word}"),
            None => words.push(word.into()),
        }
    }
    words.into_iter()
}
