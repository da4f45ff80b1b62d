//! Reading and writing files on a desktop.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// The exit status with which shells report Ctrl+C.
const INTERRUPTED: i32 = 130;

/// The hidden files that are being written just now.
fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, Ctrl+C or a request to end leaves no half-written file behind.
pub fn tidy_up_when_interrupted() {
    // This leaves the signals alone if one is being ignored, as under nohup.
    let _ = ctrlc::try_set_handler(|| {
        let drafts = drafts();
        for path in drafts.iter() {
            let _ = fs::remove_file(path);
        }
        std::process::exit(INTERRUPTED);
    });
}

/// Stops one byte past `limit`, so that a huge file can be refused without being read.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces the file in one move, so that a crash leaves the old one or the new one, never half.
pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A pipe or a device must be written to, not replaced.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill(&mut File::create(path)?);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut listed = drafts();
    let draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
    let draft_path = draft.path().to_owned();
    listed.push(draft_path.clone());
    drop(listed);

    let finish = || {
        if let Some(metadata) = existing {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        let mut writer = BufWriter::new(draft.as_file());
        fill(&mut writer)?;
        writer.into_inner()?.sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    let outcome = finish();
    drafts().retain(|each| *each != draft_path);
    outcome
}
