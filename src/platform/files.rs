//! Opening and saving files through dialogs that never hold up a frame.

use std::{
    path::PathBuf,
    pin::Pin,
    sync::{Arc, mpsc},
};

#[derive(Debug)]
pub enum Outcome {
    /// With a `path` if the file can be watched.
    Read {
        name: String,
        bytes: Vec<u8>,
        path: Option<PathBuf>,
    },
    Saved {
        name: String,
    },
    /// A browser does not tell whether the user then kept the file.
    Downloaded {
        name: String,
    },
    /// The dialog was cancelled or, on Linux with no portal and no zenity, never came up.
    NothingChosen,
    Failed(String),
}

/// The bytes to save, given the name that was chosen for them.
pub type Content = Box<dyn FnOnce(String) -> Pin<Box<dyn Future<Output = Made>>> + Send>;
type Made = Result<Vec<u8>, String>;

pub fn content<F: Future<Output = Made> + 'static>(
    make: impl FnOnce(String) -> F + Send + 'static,
) -> Content {
    Box::new(|name| Box::pin(make(name)))
}

/// A kind of file: its title and its extensions.
pub type Filter = (&'static str, &'static [&'static str]);

pub trait Dialogs {
    /// Reads no more than a byte past `limit`.
    fn open(&self, filter: Filter, limit: usize, reply: Reply);
    fn save(&self, filter: Filter, name: String, content: Content, reply: Reply);
}

/// The way back to [`Files`] from wherever a dialog runs.
pub struct Reply {
    sender: mpsc::Sender<(Outcome, bool)>,
    wake: Arc<dyn Fn() + Send + Sync>,
    is_dialog: bool,
}

pub struct Files {
    dialogs: Box<dyn Dialogs>,
    sender: mpsc::Sender<(Outcome, bool)>,
    receiver: mpsc::Receiver<(Outcome, bool)>,
    wake: Arc<dyn Fn() + Send + Sync>,
    is_dialog_open: bool,
}

impl Reply {
    pub fn send(&self, outcome: Outcome) {
        // If nobody listens, the app has closed.
        let _ = self.sender.send((outcome, self.is_dialog));
        (self.wake)();
    }
}

impl Files {
    /// `wake` is called when there is an outcome to collect.
    pub fn new(dialogs: Box<dyn Dialogs>, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { dialogs, sender, receiver, wake: Arc::new(wake), is_dialog_open: false }
    }

    /// For a file that arrives some other way, such as by being dropped.
    pub fn reply(&self) -> Reply {
        Reply { sender: self.sender.clone(), wake: self.wake.clone(), is_dialog: false }
    }

    /// `None` while a dialog is open already, so that a double click opens one.
    fn begin_dialog(&mut self) -> Option<Reply> {
        (!std::mem::replace(&mut self.is_dialog_open, true))
            .then(|| Reply { is_dialog: true, ..self.reply() })
    }

    pub fn open(&mut self, filter: Filter, limit: usize) {
        if let Some(reply) = self.begin_dialog() {
            self.dialogs.open(filter, limit, reply);
        }
    }

    pub fn save(&mut self, filter: Filter, name: String, content: Content) {
        if let Some(reply) = self.begin_dialog() {
            self.dialogs.save(filter, name, content, reply);
        }
    }

    pub fn next_outcome(&mut self) -> Option<Outcome> {
        let (outcome, is_dialog) = self.receiver.try_recv().ok()?;
        self.is_dialog_open &= !is_dialog;
        Some(outcome)
    }
}
