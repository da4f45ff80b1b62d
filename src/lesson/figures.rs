//! Finds the figures in a lesson's words that nothing holds to the simulation.

use super::{
    Lesson,
    claim::Verdict,
    prose::{self, Block, Content, Readings, Span},
};
use crate::run::{Board, Experiment};
use std::fmt;

#[derive(Debug, PartialEq)]
pub enum Loose {
    /// As it is written, and the words around it.
    Figure { written: String, around: String },
    /// Something between `{{` and `}}` that cannot be worked out.
    Live(String),
}

impl fmt::Display for Loose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Figure { written, around } => {
                write!(f, "{written} is neither live nor claimed, in \"{around}\"")
            }
            Self::Live(text) => {
                write!(f, "{{{{{text}}}}} is no formula of the lesson's constants and probes")
            }
        }
    }
}

/// Each number that stands by itself, with its offset. One within a name, as in DT-10, does not.
fn figures_in(text: &str) -> Vec<(usize, &str)> {
    let mut figures = Vec::new();
    let mut done = 0;
    while let Some(start) =
        text[done..].find(|letter: char| letter.is_ascii_digit()).map(|start| done + start)
    {
        let length =
            text[start..].find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter));
        let figure =
            text[start..start + length.unwrap_or(text.len() - start)].trim_end_matches(['.', ',']);
        if !text[..start].trim_end_matches('-').ends_with(char::is_alphabetic) {
            figures.push((start, figure));
        }
        done = start + figure.len();
    }
    figures
}

/// Whether `value` would be written so: to those decimals or, for a round number, to those leading digits.
fn is_written_as(value: f64, written: &str) -> bool {
    let digits = written.replace(',', "");
    let Ok(figure) = digits.parse::<f64>() else { return false };
    let last_place = match digits.split_once('.') {
        Some((_, decimals)) => libm::pow(10.0, -(decimals.len() as f64)),
        // 600 may stand for 604, but not for 640.
        None => libm::pow(
            10.0,
            (digits.len() - digits.trim_end_matches('0').len()).min(digits.len().saturating_sub(2))
                as f64,
        ),
    };
    (value.abs() - figure).abs() <= last_place * 0.500_001
}

impl Lesson {
    /// `verdicts` are those of its claims.
    pub fn loose_figures(&self, verdicts: &[Verdict]) -> Vec<Loose> {
        let mut held: Vec<f64> = self.givens.clone();
        held.extend(verdicts.iter().flat_map(|verdict| verdict.measured.iter().flatten()));
        let checks = self.exercise.iter().flat_map(|exercise| &exercise.checks);
        held.extend(
            self.claims.iter().chain(checks).flat_map(|claim| claim.figures(&self.experiment)),
        );
        held.extend(
            self.suggestions.iter().flat_map(|each| set_apart(&each.experiment, &self.experiment)),
        );
        // A share is written as a percentage.
        let is_held = |written: &str| {
            ["0", "1", "2"].contains(&written)
                || held.iter().any(|value| {
                    is_written_as(*value, written) || is_written_as(value * 100.0, written)
                })
        };

        let boards = Board::all_of(&self.experiment);
        let readings = Readings { given: &self.experiment, boards: &boards };
        let mut loose = Vec::new();
        for span in self.all_spans() {
            match &span.content {
                Content::Live(live) if readings.words_for(live).is_none() => {
                    loose.push(Loose::Live(live.clone()))
                }
                Content::Text(text) => {
                    for (at, written) in
                        figures_in(text).into_iter().filter(|(_, written)| !is_held(written))
                    {
                        let around = &text[text.floor_char_boundary(at.saturating_sub(25))
                            ..text.ceil_char_boundary(at + 25)];
                        loose
                            .push(Loose::Figure { written: written.into(), around: around.into() });
                    }
                }
                _ => {}
            }
        }
        loose
    }

    /// Of its prose, its prediction, its notices and its stages.
    fn all_spans(&self) -> Vec<Span> {
        let prediction = self.prediction.iter().flat_map(|each| [&each.question, &each.answer]);
        let notices = self.suggestions.iter().map(|each| &each.notice);
        let lines = prediction.chain(notices).chain(self.stages.iter().map(|stage| &stage.says));
        let prose = self.prose.iter().flat_map(Block::spans).cloned();
        prose.chain(lines.flat_map(|line| prose::inline(line))).collect()
    }
}

/// The numbers that `changed` sets, and `given` does not. The length of a step counts as a rate too.
pub(super) fn set_apart(changed: &Experiment, given: &Experiment) -> Vec<f64> {
    let mut numbers = Vec::new();
    for (id, setting) in changed.settings.differences(&given.settings) {
        for number in setting.values().filter_map(|value| value.number()) {
            numbers.push(number);
            numbers.extend((id == crate::sim::ConstantId::STEP_H.into()).then_some(1.0 / number));
        }
    }
    numbers
}
