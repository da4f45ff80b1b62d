//! The words above and under a lesson's boards.

use super::Lesson;
use crate::picture::svg::{self, Heading};
use crate::run::{Board, Experiment, Setting, Side, Time};
use crate::sim::{RuleId, Value, number::rounded};

impl Lesson {
    /// What a picture of `boards` shows.
    pub fn note_on(&self, experiment: &Experiment, boards: &[Board]) -> String {
        let time = boards.iter().map(Board::time).fold(Time::ZERO, Time::max);
        let changes = experiment.changes_from(&self.experiment);
        format!("{} at {} s, with {changes}", self.id, rounded(time.seconds(), 4))
    }

    /// Whole boards as an SVG picture, with the lesson's own overlays.
    pub fn picture(&self, experiment: &Experiment, boards: &[Board]) -> String {
        let scene = |board: &Board, width| {
            board.scene(board.game.view(&self.overlays), &self.overlays, width)
        };
        let note = self.note_on(experiment, boards);
        svg::boards(boards, &self.overlays, &[note], |board| self.heading(board), scene)
    }

    pub fn heading(&self, board: &Board) -> Heading {
        let mut heading =
            Heading { label: self.label(board), measure: String::new(), reading: String::new() };
        if let Some(id) = self.headline
            && let Some(value) = board.probe(id)
        {
            let probe = board.settings.schema().probe(id);
            heading.reading = probe.unit.show(value);
            // A bare number means nothing, so its name is never left out.
            if probe.unit.symbol().is_empty() {
                heading.reading = format!("{} {}", probe.label(), heading.reading);
            } else {
                heading.measure = probe.label();
            }
        }
        heading
    }

    /// The lesson's label holds while the boards differ as it set them to. After that, the
    /// label lists how they differ now.
    fn label(&self, board: &Board) -> String {
        let own = &self.labels[board.side as usize];
        if !own.is_empty() && self.is_as_set(board) {
            return own.clone();
        }
        let differences = differences(board);
        if !differences.is_empty() {
            differences.join(", ")
        } else if board.side == Side::B && !board.settings.is_split() {
            "The same as A".into()
        } else {
            self.topic.clone()
        }
    }

    fn is_as_set(&self, board: &Board) -> bool {
        let side = board.side;
        let given = &self.experiment.settings;
        let has_its_scripts =
            board.settings.scripts().all(|(id, now)| now.on(side) == given[id].on(side));
        let is_split_alike =
            board.settings.constants().all(|(id, now)| match (&now.b, &given[id].b) {
                (None, None) => true,
                (Some(_), Some(_)) => now.on(side) == given[id].on(side),
                _ => false,
            });
        has_its_scripts && is_split_alike
    }
}

fn differences(board: &Board) -> Vec<String> {
    let scripted =
        board.settings.scripts().filter(|(_, script)| !script.on(board.side).text().is_empty());
    let words = |(rule, script): (RuleId, &Setting)| match rule {
        RuleId::WORLD => script
            .b
            .as_ref()
            .filter(|b| **b != script.a)
            .map(|_| format!("Text {}", board.side.letter())),
        rule => Some(format!("Your {rule}")),
    };
    let scripted: Vec<String> = scripted.filter_map(words).collect();
    // A script may have replaced the very choice in which the boards differ.
    if !scripted.is_empty() {
        return scripted;
    }
    let split = board.settings.constants().filter(|(_, setting)| setting.b.is_some());
    let words = split.map(|(id, setting)| match setting.on(board.side) {
        Value::Text(_) => format!("its own {id}"),
        value => format!("{id} = {value}"),
    });
    words.collect()
}
