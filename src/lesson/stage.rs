//! A world being built up a few lines at a time.

use super::reader::Reader;
use crate::parse::{Refusal, Typed};
use crate::script::source::code_and_comment;
use crate::sim::RuleId;
use serde::Deserialize;
use std::collections::BTreeSet;
use toml::Spanned;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StageFields {
    says: String,
    /// Such as `1-3, 8`. The last stage adds all that are left.
    #[serde(default)]
    lines: String,
}

#[derive(Debug)]
pub struct Stage {
    pub says: String,
    /// The world so far.
    pub text: String,
    /// The numbers, from 1, of the lines of that which are new.
    pub added: Vec<usize>,
}

fn numbers(lines: &str, count: usize) -> Option<BTreeSet<usize>> {
    let mut numbers = BTreeSet::new();
    for range in lines.split(',') {
        let (from, to) = range.split_once('-').unwrap_or((range, range));
        let [from, to] =
            [from, to].map(|end| end.trim().parse().ok().filter(|line| (1..=count).contains(line)));
        numbers.extend(from?..=to?);
    }
    Some(numbers)
}

impl Stage {
    /// Whether `typed` has all of its new lines, however they are spaced or commented.
    pub fn is_in(&self, typed: &str) -> bool {
        let bare = |line: &str| code_and_comment(line).0.replace(char::is_whitespace, "");
        let typed: BTreeSet<String> = typed.lines().map(bare).collect();
        let mut lines = (1..).zip(self.text.lines()).filter(|(line, _)| self.added.contains(line));
        lines.all(|(_, line)| bare(line).is_empty() || typed.contains(&bare(line)))
    }

    pub(super) fn read_all(
        reader: &Reader,
        all: &[Spanned<StageFields>],
    ) -> Result<Vec<Self>, Refusal> {
        let whole = reader.experiment.settings[RuleId::WORLD].a.text();
        let count = whole.lines().count();
        let mut shown = BTreeSet::new();
        let mut stages = Vec::new();
        for (place, fields) in all.iter().enumerate() {
            let is_last = place + 1 == all.len();
            let new = if is_last {
                Some((1..=count).collect())
            } else {
                numbers(&fields.get_ref().lines, count)
            };
            let new = reader
                .at(fields, |_| new.filter(|_| count > 0).ok_or(Refusal::StageLines { count }))?;
            let new: BTreeSet<usize> = &new - &shown;
            shown.extend(&new);

            let lines =
                (1..).zip(whole.split_inclusive('\n')).filter(|(number, _)| shown.contains(number));
            let text: String = lines.map(|(_, line)| line).collect();
            reader.at(fields, |_| {
                Typed::Text(text.clone()).script_for(reader.experiment.game(), RuleId::WORLD)
            })?;
            let added = (1..)
                .zip(&shown)
                .filter(|(_, number)| new.contains(number))
                .map(|(line, _)| line)
                .collect();
            stages.push(Self { says: fields.get_ref().says.clone(), text, added });
        }
        Ok(stages)
    }
}
