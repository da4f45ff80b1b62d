//! A computer whose storage, clock and luck a test controls, and the tabs that are open on it.

use std::{cell::RefCell, collections::BTreeMap, io, rc::Rc, time::Duration};
use tweaklab::document::{Document, Target, TextBox};
use tweaklab::parse::names;
use tweaklab::platform::{
    Host,
    storage::{Receipt, Storage, Write},
};
use tweaklab::sim::Value;
use tweaklab::workspace::{Command, Desk, Edit, NotebookEdit, StoreCommand, Workspace};

pub const MINUTE: Duration = Duration::from_secs(60);
pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Default)]
pub struct Computer(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    entries: BTreeMap<String, Vec<u8>>,
    is_full: bool,
    writes: u64,
    since_start: Duration,
    luck: u32,
}

struct Connection {
    computer: Computer,
    writes_seen: u64,
}

pub struct Tab(pub Workspace);

impl Computer {
    /// Each has luck of its own.
    pub fn numbered(number: u32) -> Self {
        let computer = Self::default();
        computer.0.borrow_mut().luck = number * 1_000_000;
        computer
    }

    /// With the files of a folder in tests/stored.
    pub fn with_stored(folder: &str) -> Self {
        let computer = Self::default();
        for file in std::fs::read_dir(crate::stored(folder)).unwrap().flatten() {
            computer.put(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        computer
    }

    pub fn put(&self, key: &str, bytes: impl Into<Vec<u8>>) {
        self.0.borrow_mut().entries.insert(key.into(), bytes.into());
    }

    pub fn clear(&self) {
        self.0.borrow_mut().entries.clear();
        self.0.borrow_mut().writes += 1;
    }

    pub fn entries(&self) -> BTreeMap<String, Vec<u8>> {
        self.0.borrow().entries.clone()
    }

    /// While it is full, nothing can be added. Entries can still be removed.
    pub fn set_full(&self, is_full: bool) {
        self.0.borrow_mut().is_full = is_full;
    }

    pub fn wait(&self, time: Duration) {
        self.0.borrow_mut().since_start += time;
    }

    /// On the home screen.
    pub fn start(&self) -> Tab {
        const NEW_YEAR_2027: Duration = Duration::from_secs(1_798_761_600);
        let for_clock = self.clone();
        let for_luck = self.clone();
        Tab(Workspace::new(Host {
            has_decimal_comma: false,
            storage: Box::new(Connection { computer: self.clone(), writes_seen: 0 }),
            clock: Box::new(move || NEW_YEAR_2027 + for_clock.0.borrow().since_start),
            luck: Box::new(move || {
                for_luck.0.borrow_mut().luck += 1;
                for_luck.0.borrow().luck
            }),
        }))
    }

    pub fn open(&self, id: &str) -> Tab {
        let mut tab = self.start();
        tab.visit(id);
        tab
    }
}

impl Storage for Connection {
    fn keys(&self) -> io::Result<Vec<String>> {
        Ok(self.computer.0.borrow().entries.keys().cloned().collect())
    }

    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.computer.0.borrow().entries.get(key).cloned())
    }

    fn begin(&mut self, write: &Write) -> Receipt {
        let mut state = self.computer.0.borrow_mut();
        if let Some((key, bytes)) = &write.add {
            if state.is_full {
                return Receipt::new(Err(io::ErrorKind::StorageFull.into()).into());
            }
            let before = state.entries.insert(key.clone(), bytes.to_vec());
            assert!(before.is_none_or(|before| *before == **bytes), "{key} was written over");
        }
        for key in &write.remove {
            state.entries.remove(key);
        }
        state.writes += 1;
        Receipt::new(Ok(()).into())
    }

    fn has_changed(&mut self) -> bool {
        let writes = self.computer.0.borrow().writes;
        std::mem::replace(&mut self.writes_seen, writes) != writes
    }
}

impl Tab {
    pub fn desk(&self) -> &Desk {
        self.0.desk().unwrap()
    }

    pub fn document(&self) -> &Document {
        self.desk().document()
    }

    pub fn apply(&mut self, command: Command) {
        self.0.apply(command).unwrap();
    }

    /// Saves, and lets frames pass until nothing is left to do, as the app does when it is left alone.
    pub fn rest(&mut self) {
        self.apply(Command::Store(StoreCommand::Save));
        self.apply(Command::Store(StoreCommand::TryAgain));
        self.0.frame(0.0);
        while self.0.is_busy() {
            self.0.frame(0.0);
        }
    }

    pub fn visit(&mut self, address: &str) {
        let lesson = self.0.store().lesson_at(address).unwrap();
        self.apply(Command::Open(Target::Lesson(lesson)));
        self.rest();
    }

    /// A link, a preset or a lesson file.
    pub fn open_text(&mut self, text: &str) {
        self.apply(Command::Open(Target::from_bytes(text.as_bytes()).unwrap()));
    }

    /// It is a step of its own, and is not saved yet.
    pub fn edit(&mut self, edit: Edit) {
        self.apply(Command::Edit(edit));
        self.apply(Command::EndGesture);
    }

    pub fn set(&mut self, name: &str, value: f64) {
        let id = names::constant(self.document().schema(), name).unwrap();
        self.edit(Edit::Set(id, None, Value::Number(value)));
    }

    pub fn value(&self, name: &str) -> f64 {
        let id = names::constant(self.document().schema(), name).unwrap();
        self.document().settings[id].a.number().unwrap()
    }

    /// The box of a rule's script for both boards.
    pub fn editor(&self, rule: &str) -> TextBox {
        TextBox::Setting(names::rule(self.desk().lesson().schema(), rule).unwrap().into(), None)
    }

    pub fn type_script(&mut self, rule: &str, text: &str) {
        self.edit(Edit::Type(self.editor(rule), text.into()));
    }

    pub fn script(&self, rule: &str) -> &str {
        self.document().typed(self.editor(rule))
    }

    /// Adds a row to the notebook, with this in its first cell.
    pub fn type_row(&mut self, value: f64) {
        self.edit(Edit::Notebook(NotebookEdit::AddRow));
        let row = self.document().notebook.row_count() - 1;
        self.edit(Edit::Notebook(NotebookEdit::TypeCell {
            row,
            column: 0,
            text: value.to_string(),
        }));
    }

    /// From the newest.
    pub fn history(&self) -> Vec<Document> {
        let versions = self.0.store().history(self.desk().lesson());
        versions.into_iter().map(|(_, version)| version.document.clone()).collect()
    }
}

/// The first cell of each row of the notebook.
pub fn readings(document: &Document) -> Vec<f64> {
    document.notebook.rows().filter_map(|row| row[0]).collect()
}
