//! The cards that lie over the whole screen.

mod backup;
pub mod clip;
pub mod code;
pub mod find;
mod help;
pub mod history;
pub mod mark;
pub mod paste;
mod report;
pub mod share;

use super::egui::{Rect, Ui};
use super::{Action, widgets};
use crate::workspace::Workspace;

pub enum Sheet {
    Help,
    Find(find::Find),
    Share(Box<share::Share>),
    Paste(paste::Paste),
    Code(code::Code),
    Clip(Box<clip::ClipForm>),
    Mark(mark::MarkQuestion),
    Report,
    History(history::History),
    /// The window is being closed with work that is not stored.
    Quit,
}

impl Sheet {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Help => "How to use it",
            Self::Find(_) => "Find",
            Self::Share(_) => "Share this experiment",
            Self::Paste(_) => "Paste a preset or a link",
            Self::Code(_) => "Take the constants as code",
            Self::Clip(_) => "Save a clip",
            Self::Mark(_) => "How is this table written?",
            Self::Report => "Your lab report",
            Self::History(_) => "History and backup",
            Self::Quit => "Your work is not stored",
        }
    }

    pub fn width(&self, screen: Rect) -> f32 {
        match self {
            Self::Help | Self::Paste(_) | Self::Clip(_) | Self::Mark(_) | Self::Quit => 460.0,
            Self::Find(_) | Self::History(_) | Self::Code(_) | Self::Report => 620.0,
            Self::Share(share) => share.width(screen),
        }
    }

    /// Returns whether it has done its job.
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, actions: &mut Vec<Action>) -> bool {
        let store = workspace.store();
        match (self, workspace.desk()) {
            (Self::Help, _) => {
                widgets::scrolling(ui, ui.ctx().content_rect().height() - 140.0, help::show);
                false
            }
            (Self::Find(find), desk) => {
                find.show(ui, desk.map(|desk| desk.lesson()), store, actions)
            }
            (Self::Share(share), Some(desk)) => {
                share.show(ui, desk, store, actions);
                false
            }
            (Self::Code(code), Some(desk)) => {
                code.show(ui, desk, actions);
                false
            }
            (Self::Clip(form), Some(desk)) => form.show(ui, desk, actions),
            (Self::Report, Some(desk)) => report::show(ui, desk, store, actions),
            (Self::Share(_) | Self::Code(_) | Self::Clip(_) | Self::Report, None) => true,
            (Self::Mark(question), _) => question.show(ui, actions),
            (Self::Paste(paste), _) => paste.show(ui, actions),
            (Self::History(history), desk) => history.show(ui, desk, store, actions),
            (Self::Quit, _) => {
                backup::before_quitting(ui, actions);
                !store.holds_failed_work()
            }
        }
    }
}
