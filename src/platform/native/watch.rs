//! Noticing that a file was saved.

use super::SystemDialogs;
use crate::platform::files::Reply;
use std::{fs, path::PathBuf, sync::mpsc, time::Duration};

const INTERVAL: Duration = Duration::from_millis(80);

/// Sends the file again each time that it changes, until this is dropped.
pub struct Watch {
    _alive: mpsc::Sender<()>,
}

impl Watch {
    /// It looks at the name, not at the open file, because many editors save by replacing the file.
    pub fn start(path: PathBuf, limit: usize, reply: Reply) -> Self {
        let (alive, dropped) = mpsc::channel();
        let stamp =
            |path: &PathBuf| fs::metadata(path).ok().map(|file| (file.modified().ok(), file.len()));
        let mut sent = stamp(&path);
        std::thread::spawn(move || {
            let mut seen = sent;
            while dropped.recv_timeout(INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                // It must have stopped changing, or it may be half written.
                let before = std::mem::replace(&mut seen, stamp(&path));
                if seen == before && seen.is_some() && seen != sent {
                    sent = seen;
                    reply.send(SystemDialogs::read(&path, limit));
                }
            }
        });
        Self { _alive: alive }
    }
}
