//! What widgets ask for. They queue these, and the app acts once the frame is laid out.

use super::{export::Export, sheets::Sheet};
use crate::document::{Preset, Target, clip::Clip};
use crate::lesson::Lesson;
use crate::parse::Refusal;
use crate::sim::{ConstantId, number::Decimals};
use crate::store::Key;
use crate::workspace::{Command, Desk, Edit, NotebookEdit, Play, StoreCommand, Transport};
use std::sync::Arc;

pub enum Action {
    Command(Command),
    /// A value whose typing has just ended. It acts before whatever click or key ended it.
    Typed(Edit),
    OpenText(String),
    OpenFile,
    /// The text of a table, and what its marks are if it leaves that open.
    OpenTable(String, Decimals),
    SaveClip(Box<Clip>),
    OpenSetAside(Key),
    SaveFile,
    SavePreset(Box<Preset>),
    /// This text, as a `.rhai` file.
    SaveWorld(String),
    SaveHandout,
    SaveBackup,
    SaveSetAside(Key),
    CopyPreset,
    Share,
    /// To the lesson before or after.
    TurnPage(isize),
    GoToConstant(ConstantId),
    TogglePresenting,
    TogglePredicting,
    /// Esc, when nothing nearer wants it.
    Leave,
    Export(Export),
    Show(Sheet),
    Say(String),
    /// Closes the window, though work in it is not stored.
    QuitAnyway,
}

impl Action {
    /// Goes to a lesson, with whatever work was left there.
    pub fn visit(lesson: &Arc<Lesson>) -> Self {
        Command::Open(Target::Lesson(lesson.clone())).into()
    }

    /// For a control that shows a refusal beside itself.
    pub fn queue_if_allowed(
        edit: Edit,
        desk: &Desk,
        actions: &mut Vec<Self>,
    ) -> Result<(), Refusal> {
        edit.applied_to(desk.document(), desk.boards())?;
        actions.push(match edit {
            Edit::Notebook(NotebookEdit::TypeCell { .. }) => Self::Typed(edit),
            edit => edit.into(),
        });
        Ok(())
    }

    /// Replaces the work on its lesson.
    pub fn open(preset: &Preset) -> Self {
        Command::Open(Target::Preset(preset.clone().into())).into()
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Command::Edit(edit).into()
    }
}

impl From<NotebookEdit> for Action {
    fn from(edit: NotebookEdit) -> Self {
        Edit::Notebook(edit).into()
    }
}

impl From<Transport> for Action {
    fn from(transport: Transport) -> Self {
        Command::Transport(transport).into()
    }
}

impl From<Play> for Action {
    fn from(play: Play) -> Self {
        Command::Play(play).into()
    }
}

impl From<StoreCommand> for Action {
    fn from(command: StoreCommand) -> Self {
        Command::Store(command).into()
    }
}
