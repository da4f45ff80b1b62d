//! Taking in what comes from outside: the address bar, dialogs and dropped files.

use super::App;
use crate::document::{Target, link::Link};
use crate::parse::text::BYTES_MAX;
use crate::platform::{Watch, files::Outcome};
use crate::store::is_backup;
use crate::ui::{egui::Context, launch, widgets::prose::take_clicked_lesson};
use crate::workspace::{Command, StoreCommand};
use std::path::PathBuf;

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
        let outcome = if is_backup(bytes) {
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
