//! Storage on a desktop: a folder with one file for each entry.

use super::{
    disk,
    storage::{Receipt, Storage, Write},
};
use std::{
    fs, io,
    path::PathBuf,
    time::{Duration, SystemTime},
};

/// Some file systems keep times only this finely, so a further change within it would not show.
const TIME_GRAIN: Duration = Duration::from_secs(2);

pub struct Folder {
    path: Option<PathBuf>,
    /// When it had last been changed, as of the last look.
    modified: Option<SystemTime>,
    /// Whether that was so recent that one more look is due.
    is_fresh: bool,
}

impl Folder {
    pub fn at(path: Option<PathBuf>) -> Self {
        Self { path, modified: None, is_fresh: false }
    }

    /// The user's data folder, or the one named by `TWEAKLAB_HOME`.
    #[cfg(feature = "gui")]
    pub fn of_user() -> Self {
        let standard =
            || Some(directories::ProjectDirs::from("", "", "tweaklab")?.data_dir().into());
        Self::at(std::env::var_os("TWEAKLAB_HOME").map(PathBuf::from).or_else(standard))
    }

    fn path(&self) -> io::Result<&PathBuf> {
        self.path.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    fn write(&self, write: &Write) -> io::Result<()> {
        let folder = self.path()?;
        if let Some((key, bytes)) = &write.add {
            fs::create_dir_all(folder)?;
            disk::write(&folder.join(key), |file| file.write_all(bytes))?;
        }
        for key in &write.remove {
            unless_missing(fs::remove_file(folder.join(key)))?;
        }
        Ok(())
    }
}

fn unless_missing<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

impl Storage for Folder {
    fn keys(&self) -> io::Result<Vec<String>> {
        let mut keys = Vec::new();
        for entry in unless_missing(fs::read_dir(self.path()?))?.into_iter().flatten() {
            keys.extend(entry?.file_name().into_string());
        }
        Ok(keys)
    }

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        unless_missing(fs::read(self.path()?.join(key)))
    }

    fn begin(&mut self, write: &Write) -> Receipt {
        Receipt::new(self.write(write).into())
    }

    fn has_changed(&mut self) -> bool {
        let modified = self.path().and_then(fs::metadata).and_then(|folder| folder.modified()).ok();
        let is_fresh =
            modified.is_some_and(|time| time.elapsed().is_ok_and(|age| age < TIME_GRAIN));
        let has_changed = modified != self.modified || self.is_fresh && !is_fresh;
        self.modified = modified;
        self.is_fresh = is_fresh;
        has_changed
    }
}
