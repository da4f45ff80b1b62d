//! The line under the editor: whether its text is running, and if not, why.

use super::ScriptPlace;
use crate::parse::Refusal;
use crate::run::{Board, Side};
use crate::sim::rule::{Fault, Mistake};
use crate::ui::egui::RichText;
use crate::ui::theme::Palette;
use crate::workspace::Desk;

#[derive(Default)]
pub struct Status {
    /// The last draft that was tried, and what is wrong with it.
    judged: Option<(ScriptPlace, String, Option<Mistake>)>,
}

/// What is wrong with the text in the editor, and what follows from that.
pub struct Trouble {
    pub mistake: Mistake,
    outcome: &'static str,
}

impl ScriptPlace {
    fn boards(self, desk: &Desk) -> impl Iterator<Item = &Board> {
        desk.boards().iter().filter(move |board| self.side.is_none_or(|side| side == board.side))
    }

    fn fault_on(self, board: &Board) -> Option<&Fault> {
        board.rules.fault.as_ref().filter(|fault| fault.rule == self.rule)
    }
}

impl Status {
    pub fn trouble(&mut self, place: ScriptPlace, desk: &Desk) -> Option<Trouble> {
        let document = desk.document();
        let Some(draft) = document.drafts.get(&place.text_box()) else {
            // A fault of an earlier script has no line in this one.
            let has_it = |board: &&Board| {
                board.settings[place.rule].on(board.side)
                    == document.settings[place.rule].on(board.side)
            };
            let fault =
                place.boards(desk).filter(has_it).find_map(|board| place.fault_on(board))?;
            return Some(Trouble {
                mistake: fault.mistake.clone(),
                outcome: "The run waits here until this is mended.",
            });
        };
        if self.judged.as_ref().is_none_or(|(judged, text, _)| *judged != place || text != draft) {
            let mistake = match document.mistake_in(place.text_box()) {
                Some(Refusal::Script(fault)) => Some(fault.mistake),
                _ => None,
            };
            self.judged = Some((place, draft.clone(), mistake));
        }
        let outcome = if place.boards(desk).any(|board| place.fault_on(board).is_some()) {
            "The text before this stopped the run, which waits until this is mended."
        } else if place.is_a_world() {
            "The last good text keeps running."
        } else {
            "The last good rule keeps running."
        };
        Some(Trouble { mistake: self.judged.as_ref()?.2.clone()?, outcome })
    }
}

impl Trouble {
    pub fn words(&self) -> RichText {
        RichText::new(format!(
            "Line {}: {}\n{}",
            self.mistake.line, self.mistake.message, self.outcome
        ))
    }
}

/// For a text that has no mistake.
pub fn standing(place: ScriptPlace, desk: &Desk, palette: &Palette) -> RichText {
    let document = desk.document();
    let side = place.side.unwrap_or_default();
    let script = &document.settings[place.rule];
    let rule = document.lesson.game().rule(place.rule);
    let has_run = place.boards(desk).any(|board| board.rules.has_run_script(rule));
    let noun = if place.is_a_world() { "text" } else { "rule" };
    if document.drafts.contains_key(&place.text_box()) {
        RichText::new("This draft is not running. Any change to it tries it again.")
    } else if place.side.is_none() && script.on(Side::A) != script.on(Side::B) {
        RichText::new(format!(
            "A and B have different {noun}s. This is A's, and typing here replaces both."
        ))
    } else if desk.playback().settings()[place.rule].on(side) != script.on(side) {
        RichText::new(format!(
            "The moment on show ran with an earlier {noun}. Restart to run this one."
        ))
        .color(palette.violet)
    } else if place.is_a_world() {
        RichText::new("The whole text runs once in every step.\nCtrl+Enter starts the run again.")
            .weak()
    } else if place.typed(document).is_some() && !has_run {
        RichText::new("Your script is ready, but nothing on the board has used this rule since.")
            .color(palette.violet)
    } else if place.typed(document).is_some() {
        RichText::new("Your script is running").color(palette.good)
    } else {
        RichText::new("This is what the built-in rule does. Change it.").weak()
    }
}
