//! Taking in what comes from outside: the address bar, dialogs and dropped files.

use super::{App, Screen};
use crate::document::{Target, is_a_table, link::Link};
use crate::parse::{
    Refusal,
    table::Table,
    text::{self, BYTES_MAX},
};
use crate::platform::{Watch, files::Outcome};
use crate::sim::number::Decimals;
use crate::store::is_backup;
use crate::ui::{
    egui::Context,
    launch,
    sheets::{Sheet, mark::MarkQuestion},
    widgets::prose::take_clicked_lesson,
};
use crate::workspace::{Command, Edit, NotebookEdit, StoreCommand};
use std::{path::PathBuf, sync::Arc};

impl App {
    pub(super) fn receive(&mut self, ctx: &Context) {
        match self.address.changed().or_else(|| take_clicked_lesson(ctx)).as_deref() {
            None => {}
            Some("") => self.apply(Command::Close),
            Some(address)
                if matches!(Link::parse(&format!("#{address}")), Some(Link::Preset(_))) =>
            {
                self.sheet = None;
                self.open_bytes("The link", format!("#{address}").as_bytes(), None);
            }
            Some(address) => match self.workspace.store().lesson_at(address) {
                Ok(lesson) => self.apply(Command::Open(Target::Lesson(lesson))),
                Err(refusal) => {
                    self.notices.complain(format!("This address leads nowhere: {refusal}"))
                }
            },
        }
        if let Some(file) =
            ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files)).pop()
        {
            launch::read_dropped(file, self.files.reply());
        }
        while let Some(outcome) = self.files.next_outcome() {
            match outcome {
                Outcome::Read { name, bytes, path } => self.open_bytes(&name, &bytes, path),
                Outcome::Saved { name } => self.notices.say(format!("Saved {name}")),
                Outcome::Downloaded { name } => self.notices.say(format!("Downloading {name}")),
                Outcome::NothingChosen => self.notices.say(
                    "No file was chosen. You can also copy and paste a preset, or drop one here.",
                ),
                Outcome::Failed(error) => self.notices.complain(error),
            }
        }
    }

    /// With a `path`, a world or a lesson file is opened again whenever it is saved.
    pub(super) fn open_bytes(&mut self, name: &str, bytes: &[u8], path: Option<PathBuf>) {
        let outcome = if is_a_table(name.as_ref(), bytes) {
            match text::decode_file(bytes) {
                Ok(text) => return self.open_table(name, text, None),
                Err(refusal) => Err(refusal),
            }
        } else if is_backup(bytes) {
            self.workspace.apply(Command::Store(StoreCommand::Restore(bytes.into())))
        } else {
            let target = Target::from_file(name.as_ref(), bytes);
            #[cfg(not(target_arch = "wasm32"))]
            let target = match &path {
                Some(path) => target.and_then(|target| target.with_pictures_beside(path)),
                None => target,
            };
            target.map(|target| self.open(name, target, path))
        };
        match outcome {
            Ok(()) => self.notices.clear_errors(),
            Err(refusal) => self.notices.complain(format!("{name} was not opened: {refusal}")),
        }
    }

    /// Takes its rows into the notebook.
    pub(super) fn open_table(&mut self, name: &str, text: String, decimals: Option<Decimals>) {
        let Screen::Lesson(page) = &mut self.screen else {
            return self
                .notices
                .complain("A table goes into a notebook. Open a lesson or a world first.");
        };
        let taken = Table::read(&text, decimals).map(Arc::new).and_then(|table| {
            let edit = Edit::Notebook(NotebookEdit::TakeTable(table.clone()));
            self.workspace.apply(Command::Edit(edit)).map(|()| table)
        });
        match taken {
            Ok(table) => {
                page.show_notebook();
                let mut words = format!("The notebook now has your {} rows.", table.row_count());
                if let Some(desk) = self.workspace.desk().filter(|_| !table.has_headings) {
                    let columns = desk.document().notebook.columns().iter();
                    let headings: Vec<String> = columns.map(|column| column.heading()).collect();
                    words += &format!(
                        " They have no headings, and are taken as {}.",
                        headings.join(", ")
                    );
                }
                if !table.left_out.is_empty() {
                    words += &format!(
                        " These hold no numbers, and are left out: {}.",
                        table.left_out.join(", ")
                    );
                }
                self.notices.clear_errors();
                self.notices.say(words);
            }
            Err(refusal) => match refusal.cause() {
                Refusal::AmbiguousMark(cell) => {
                    self.sheet = Some(Sheet::Mark(MarkQuestion { cell: cell.clone(), text }))
                }
                _ => self.notices.complain(format!("{name} was not opened: {refusal}")),
            },
        }
    }

    fn open(&mut self, name: &str, target: Target, path: Option<PathBuf>) {
        let open = self.workspace.desk().map(|desk| desk.lesson().address());
        let is_reload = matches!(&target, Target::Lesson(lesson) | Target::World { lesson, .. } if !lesson.is_built_in() && Some(lesson.address()) == open);
        self.notices.say(format!("{name} is {}", if is_reload { "reloaded" } else { "open" }));
        if let Some(path) = path {
            self.watch_lesson_file(&target, path);
        }
        self.apply(Command::Open(target));
    }

    /// Opens the file again whenever it is saved, if it holds a world or a lesson.
    pub fn watch_lesson_file(&mut self, target: &Target, path: PathBuf) {
        let is_watched = self.watch.as_ref().is_some_and(|(watched, _)| *watched == path);
        if matches!(target, Target::Lesson(lesson) | Target::World { lesson, .. } if !lesson.is_built_in())
            && !is_watched
        {
            self.watch = Some((path.clone(), Watch::start(path, BYTES_MAX, self.files.reply())));
        }
    }
}
