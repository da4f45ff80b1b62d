//! Long notebooks. Their rows are stored once, and not again in each version that a slider leaves.

use super::{
    entries::Entries,
    key::{Key, Kind, LessonKey},
};
use crate::measure::notebook::Notebook;
use crate::parse::Refusal;
use std::time::Duration;

/// Another window may have written a table, and not yet the version that names it.
const GRACE: Duration = Duration::from_secs(24 * 60 * 60);

/// What a version calls the table that holds its notebook's rows.
pub(super) fn name_of(notebook: &Notebook) -> String {
    format!("{:x}", notebook.fingerprint())
}

fn is_named(key: &Key, name: &str) -> bool {
    key.name().ends_with(&format!("-{name}.csv"))
}

fn find(entries: &Entries, lesson: LessonKey, name: &str) -> Option<Key> {
    entries.keys_of(Kind::Table(lesson)).into_iter().find(|key| is_named(key, name))
}

pub(super) fn store(entries: &mut Entries, lesson: LessonKey, notebook: &Notebook) {
    if find(entries, lesson, &name_of(notebook)).is_none() {
        let key = Key::new(Kind::Table(lesson), entries.now(), notebook.fingerprint());
        entries.add_as(&key, notebook.to_lines().into());
    }
}

/// Gives `notebook` the rows of the table of that name.
pub(super) fn read(
    entries: &mut Entries,
    lesson: LessonKey,
    name: &str,
    notebook: &mut Notebook,
) -> Result<(), Refusal> {
    let key = find(entries, lesson, name).ok_or(Refusal::TableMissing)?;
    entries.read(&key, |lines| notebook.add_lines(lines)).ok_or(Refusal::TableMissing)
}

/// Removes a lesson's tables but for those with these `names`. Unless the user `has_asked`, the newest stay.
pub(super) fn remove_all_but(
    entries: &mut Entries,
    lesson: LessonKey,
    names: &[String],
    has_asked: bool,
) {
    let mut keys = entries.keys_of(Kind::Table(lesson));
    keys.retain(|key| {
        (has_asked || entries.now().since(key.time) > GRACE)
            && !names.iter().any(|name| is_named(key, name))
    });
    entries.remove(&keys);
}
