//! File dialogs, each waited for on a thread of its own.

use crate::platform::{
    disk,
    files::{Content, Dialogs, Filter, Outcome, Reply},
};
use rfd::{AsyncFileDialog, FileHandle};
use std::path::Path;

pub struct SystemDialogs;

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// The dialog is made on the main thread, as macOS requires.
fn wait_for(
    dialog: impl Future<Output = Option<FileHandle>> + Send + 'static,
    reply: Reply,
    then: impl FnOnce(&Path) -> Outcome + Send + 'static,
) {
    std::thread::spawn(move || {
        reply.send(
            pollster::block_on(dialog).map_or(Outcome::NothingChosen, |file| then(file.path())),
        );
    });
}

impl SystemDialogs {
    pub fn read(path: &Path, limit: usize) -> Outcome {
        match disk::read(path, limit) {
            Ok(bytes) => Outcome::Read { name: name_of(path), bytes, path: Some(path.into()) },
            Err(error) => Outcome::Failed(format!("{} cannot be read: {error}", name_of(path))),
        }
    }
}

impl Dialogs for SystemDialogs {
    fn open(&self, (title, extensions): Filter, limit: usize, reply: Reply) {
        let dialog =
            AsyncFileDialog::new().add_filter(title, extensions).add_filter("All files", &["*"]);
        wait_for(dialog.pick_file(), reply, move |path| Self::read(path, limit));
    }

    fn save(&self, (title, extensions): Filter, name: String, content: Content, reply: Reply) {
        let dialog = AsyncFileDialog::new().add_filter(title, extensions).set_file_name(name);
        wait_for(dialog.save_file(), reply, |path| {
            let name = name_of(path);
            let write = |bytes: Vec<u8>| {
                disk::write(path, |file| file.write_all(&bytes)).map_err(|error| error.to_string())
            };
            match pollster::block_on(content(name.clone())).and_then(write) {
                Ok(()) => Outcome::Saved { name },
                Err(error) => Outcome::Failed(format!("{name} was not saved: {error}")),
            }
        });
    }
}
