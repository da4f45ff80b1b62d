//! Building a lesson's world up from a blank page, a few lines at a time.

use crate::document::{Document, TextBox};
use crate::sim::RuleId;
use crate::ui::Action;
use crate::ui::egui::Ui;
use crate::ui::theme::{CONTROL_HEIGHT, Type, space};
use crate::ui::widgets::{self, Icon, icon_button, prose};
use crate::workspace::{Desk, Edit};

#[derive(Default)]
pub struct Stages {
    /// The stage last reached, once the building has begun. The text may have been typed in since.
    reached: Option<usize>,
}

impl Stages {
    /// Says whether the text has just become that of another stage.
    pub fn follow(&mut self, document: &Document) -> bool {
        let before = self.reached;
        let last = document.lesson.stages.len().checked_sub(1);
        // The whole text is also how the lesson opens.
        let stage = document.stage().filter(|stage| before.is_some() || Some(*stage) != last);
        self.reached = stage.or(before).min(last);
        self.reached != before
    }

    pub fn end(&mut self) {
        self.reached = None;
    }

    /// The numbers of the lines that are new, while they stand where the stage put them.
    pub fn added<'a>(&self, document: &'a Document) -> &'a [usize] {
        let stage = self.reached.filter(|stage| document.stage() == Some(*stage));
        stage.map_or(&[], |stage| &document.lesson.stages[stage].added)
    }

    /// The way to the next stage or the one before, if there is one. What has been typed ahead is skipped.
    pub fn turn(&self, way: isize, may_begin: bool, document: &Document) -> Option<Edit> {
        let stages = &document.lesson.stages;
        let typed = document.typed(TextBox::Setting(RuleId::WORLD.into(), None));
        let place = match self.reached {
            None => Some(0).filter(|_| may_begin && way > 0 && stages.len() > 1),
            Some(reached) if way < 0 => reached.checked_sub(1),
            Some(reached) => (reached + 1..stages.len())
                .find(|place| *place + 1 == stages.len() || !stages[*place].is_in(typed)),
        };
        place.map(Edit::Stage)
    }

    pub fn show(&self, ui: &mut Ui, desk: &Desk, actions: &mut Vec<Action>) {
        let Some(reached) = self.reached else { return };
        let stages = &desk.lesson().stages;
        let heading = Type::Heading.text(format!("Stage {} of {}", reached + 1, stages.len()));
        let arrows = |ui: &mut Ui| {
            for (way, icon, name) in
                [(1, Icon::Next, "Next stage"), (-1, Icon::Previous, "Previous stage")]
            {
                let edit = self.turn(way, false, desk.document());
                let button = ui.add_enabled_ui(edit.is_some(), |ui| icon_button(ui, icon, name));
                actions.extend(edit.filter(|_| button.inner.clicked()).map(Action::from));
            }
        };
        widgets::row(CONTROL_HEIGHT).show(ui, |ui| ui.label(heading), arrows);
        ui.add_space(-space::XS);
        prose::aside(ui, &stages[reached].says, desk.readings());
    }
}
