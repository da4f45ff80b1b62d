//! What the app remembers: a folder with one file for each key.

use crate::platform::disk;
use std::{fs, io, path::PathBuf};

pub struct Store {
    folder: Option<PathBuf>,
}

impl Store {
    /// Seconds to leave between writes. Each waits for the disk, and closing the window writes what is left.
    pub const REST: f64 = 0.5;

    /// The user's data folder, or the one named by `TWEAKLAB_HOME`.
    pub fn of_user() -> Self {
        let standard =
            || Some(directories::ProjectDirs::from("", "", "tweaklab")?.data_dir().into());
        Self { folder: std::env::var_os("TWEAKLAB_HOME").map(PathBuf::from).or_else(standard) }
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder) }
    }

    fn folder(&self) -> io::Result<&PathBuf> {
        self.folder.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    pub fn get(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        match fs::read(self.folder()?.join(key)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    pub fn set(&self, key: &str, text: &str) -> io::Result<()> {
        fs::create_dir_all(self.folder()?)?;
        disk::write(&self.folder()?.join(key), |file| file.write_all(text.as_bytes()))
    }

    pub fn remove(&self, key: &str) -> io::Result<()> {
        match fs::remove_file(self.folder()?.join(key)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.folder()?.join(from), self.folder()?.join(to))
    }

    pub fn keys(&self) -> Vec<String> {
        let entries = self.folder().and_then(fs::read_dir).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
