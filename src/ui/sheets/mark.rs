//! The one question that a table may raise: is its mark a decimal one?

use crate::sim::number::Decimals;
use crate::ui::{Action, egui::Ui};

pub struct MarkQuestion {
    /// One that could be read either way.
    pub cell: String,
    /// The whole table.
    pub text: String,
}

impl MarkQuestion {
    /// Returns whether it was answered.
    pub fn show(&self, ui: &mut Ui, actions: &mut Vec<Action>) -> bool {
        ui.label(format!("It has “{}”. Your answer holds for the whole table.", self.cell));
        let answers = [
            (Decimals::Comma, "Commas are decimal: 1,5 is one and a half"),
            (Decimals::Point, "Points are decimal: commas part thousands or cells"),
        ];
        let clicked =
            answers.map(|(decimals, words)| ui.button(words).clicked().then_some(decimals));
        let Some(decimals) = clicked.into_iter().flatten().next() else { return false };
        actions.push(Action::OpenTable(self.text.clone(), decimals));
        true
    }
}
