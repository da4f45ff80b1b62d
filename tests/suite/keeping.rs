//! The store, through a workspace with no window: history, merging, failed saves and backups.

use crate::computer::{Computer, DAY, MINUTE, Tab, readings};
use crate::{lesson, stored};
use std::fs;
use tweaklab::document::{Document, Part, Preset};
use tweaklab::store::{SaveTrouble, ThemeChoice};
use tweaklab::workspace::{Command, Edit, News, NotebookEdit, StoreCommand};

const TUNNELLING: &str = "breakout/tunnelling";
const FIND_G: &str = "swing/find-g";

fn restore(tab: &mut Tab, backup: &[u8]) {
    tab.apply(Command::Store(StoreCommand::Restore(backup.into())));
    tab.rest();
}

fn scripts_in_the_history(tab: &Tab) -> Vec<String> {
    tab.history().iter().map(|version| version.typed(tab.editor("pieces")).into()).collect()
}

#[test]
fn two_tabs_merge_by_part() {
    let computer = Computer::default();
    let mut first = computer.open(FIND_G);
    let mut second = computer.open(FIND_G);
    first.type_row(0.25);
    second.set("START_DEG", 7.0);
    first.rest();
    second.rest();
    first.rest();
    for tab in [&first, &second, &computer.open(FIND_G)] {
        assert_eq!(readings(tab.document()), [0.25]);
        assert_eq!(tab.value("START_DEG"), 7.0);
        assert_eq!(tab.document().seed, first.document().seed);
    }
}

#[test]
fn where_both_tabs_changed_a_part_the_later_holds_and_the_other_is_in_the_history() {
    let computer = Computer::default();
    let mut first = computer.open(TUNNELLING);
    let mut second = computer.open(TUNNELLING);
    first.type_script("pieces", "2");
    computer.wait(MINUTE);
    second.type_script("pieces", "3");
    second.rest();
    first.rest();
    assert_eq!(first.script("pieces"), "3");
    assert!(first.0.take_news().iter().any(|news| matches!(news, News::Merged(_))));
    assert!(scripts_in_the_history(&computer.open(TUNNELLING)).contains(&"2".into()));
}

#[test]
fn undo_leaves_another_tabs_work_alone() {
    let computer = Computer::default();
    let mut first = computer.open(TUNNELLING);
    let mut second = computer.open(TUNNELLING);
    first.set("BALL_R", 3.0);
    second.type_script("pieces", "3");
    second.rest();
    first.rest();
    first.apply(Command::Undo);
    assert_eq!(first.value("BALL_R"), 5.0);
    assert_eq!(first.script("pieces"), "3");
}

#[test]
fn undo_takes_no_rows_that_another_tab_has_added() {
    for has_left in [false, true] {
        let computer = Computer::default();
        let mut first = computer.open(FIND_G);
        first.type_row(1.0);
        first.visit(if has_left { TUNNELLING } else { FIND_G });
        let mut second = computer.open(FIND_G);
        second.type_row(2.0);
        second.rest();
        first.rest();
        first.visit(FIND_G);
        first.apply(Command::Undo);
        assert_eq!(readings(first.document()), [1.0, 2.0]);
    }
}

#[test]
fn undo_takes_back_a_new_edition_of_a_lesson() {
    let edition =
        |gravity| format!("+++\nid = 'swing/x'\ntitle = 'X'\nconstants.GRAVITY = {gravity}\n+++");
    let mut tab = Computer::default().start();
    tab.open_text(&edition(3));
    tab.set("GRAVITY", 25.0);
    tab.open_text(&edition(5));
    assert_eq!(tab.value("GRAVITY"), 5.0);
    tab.apply(Command::Undo);
    assert_eq!(tab.value("GRAVITY"), 25.0);
}

#[test]
fn an_open_tab_stores_its_work_again_when_the_storage_is_cleared() {
    let computer = Computer::default();
    let mut tab = computer.open(TUNNELLING);
    tab.set("BALL_R", 3.0);
    tab.rest();
    computer.clear();
    tab.0.frame(0.0);
    tab.rest();
    let later = computer.open(TUNNELLING);
    assert_eq!(later.value("BALL_R"), 3.0);
    assert!(later.0.store().progress().is_done(&lesson(TUNNELLING)));
}

#[test]
fn clearing_the_history_leaves_just_the_present_work() {
    let computer = Computer::default();
    let mut other = computer.open(TUNNELLING);
    let mut tab = fill(&computer);
    other.set("BALL_R", 3.0);
    other.rest();
    tab.visit(TUNNELLING);
    let (key, _) = tab.0.store().presets().remove(0);
    tab.apply(Command::Store(StoreCommand::DeletePreset(key)));
    tab.apply(Command::Store(StoreCommand::ClearHistory));
    tab.rest();
    assert_eq!(computer.open(TUNNELLING).history(), [tab.document().clone()]);
    assert_eq!((tab.value("BALL_R"), tab.script("pieces")), (3.0, "ceil(length /"));
}

#[test]
fn a_full_store_is_left_as_it_is_and_gets_everything_once_there_is_room() {
    let computer = Computer::default();
    let mut tab = computer.open(FIND_G);
    tab.type_row(1.0);
    tab.rest();
    let before = computer.entries();

    computer.set_full(true);
    tab.type_row(2.0);
    tab.visit(TUNNELLING);
    tab.visit(FIND_G);
    assert_eq!(readings(tab.document()), [1.0, 2.0]);
    tab.open_text(&Preset::from(Document::new(lesson(FIND_G))).to_link("").unwrap());
    tab.rest();
    assert_eq!(tab.0.store().save_trouble(), Some(&SaveTrouble::Full));
    assert_eq!(computer.entries(), before);

    computer.set_full(false);
    tab.rest();
    assert_eq!(tab.0.store().save_trouble(), None);
    let history = computer.open(FIND_G).history();
    assert!(history.iter().any(|version| readings(version) == [1.0, 2.0]));
}

#[test]
fn the_unknown_is_ones_own_and_stays_though_the_store_fills_before_its_lesson_is_opened() {
    let computer = Computer::numbered(1);
    computer.start().rest();
    computer.set_full(true);
    let seed = computer.open(FIND_G).document().seed;
    assert_eq!(computer.open(FIND_G).document().seed, seed);
    assert_ne!(Computer::numbered(2).open(FIND_G).document().seed, seed);
}

#[test]
fn the_history_is_thinned_with_age_but_keeps_every_script() {
    let computer = Computer::default();
    let mut tab = computer.open(TUNNELLING);
    for round in 1..=20 {
        tab.type_script("pieces", &round.to_string());
        for step in 0..20 {
            tab.edit(Edit::ResetToLesson);
            tab.set("BALL_SPEED", f64::from(1000 + step));
            tab.rest();
            computer.wait(MINUTE / 10);
        }
    }
    // Besides the scripts: the newest 30, and one for each 10 of the 40 minutes.
    assert!((50..=56).contains(&tab.history().len()), "{}", tab.history().len());

    computer.wait(400 * DAY);
    let later = computer.open(TUNNELLING);
    assert_eq!(later.history().len(), 50);
    let scripts = scripts_in_the_history(&later);
    assert!((1..=20).all(|round| scripts.contains(&round.to_string())));
}

#[test]
fn one_spell_of_typing_leaves_one_version_and_what_it_wiped_out_leaves_another() {
    let computer = Computer::default();
    let mut tab = computer.open(TUNNELLING);
    let script = "ceil(length / 16)";
    for text in (1..=script.len()).map(|typed| &script[..typed]).chain(["4", "42"]) {
        tab.apply(Command::Edit(Edit::Type(tab.editor("pieces"), text.into())));
        tab.rest();
    }
    assert_eq!(scripts_in_the_history(&tab), ["42", script]);
}

#[test]
fn one_part_can_be_brought_back_alone() {
    let mut tab = Computer::default().open(TUNNELLING);
    tab.set("BALL_R", 3.0);
    tab.type_script("pieces", "7");
    let version = tab.document().clone();
    tab.edit(Edit::ResetToLesson);
    let script = Part::of(tab.editor("pieces"));
    tab.edit(Edit::BringBack(version.into(), vec![script]));
    assert_eq!((tab.script("pieces"), tab.value("BALL_R")), ("7", 5.0));
}

/// Work of every kind. The samples of the store's format 2 in tests/stored were made like this.
fn fill(computer: &Computer) -> Tab {
    let mut tab = computer.open(TUNNELLING);
    tab.type_script("pieces", "ceil(length / 16)");
    tab.apply(Command::Store(StoreCommand::KeepPreset { name: "안전".into(), with_run: false }));
    computer.wait(MINUTE);
    tab.type_script("pieces", "ceil(length /");
    tab.edit(Edit::TypeNote("Why 16?".into()));
    tab.open_text(&fs::read_to_string(stored("format-1-lesson.md")).unwrap());
    tab.visit(FIND_G);
    tab.type_row(0.25);
    tab.edit(Edit::TypeAnswer("9,8".into()));
    let mut preferences = tab.0.store().preferences().clone();
    preferences.theme = ThemeChoice::Dark;
    tab.apply(Command::Store(StoreCommand::SetPreferences(preferences)));
    tab.rest();
    tab
}

fn assert_filled(tab: &mut Tab) {
    tab.apply(Command::Store(StoreCommand::ReadPresets));
    let store = tab.0.store();
    assert_eq!(store.preferences().theme, ThemeChoice::Dark);
    assert!(store.progress().is_done(&lesson(FIND_G)));
    assert_eq!(store.own_lessons()[0].id, "breakout/wind");
    assert_eq!(store.presets()[0].1.document.name.as_deref(), Some("안전"));

    tab.visit(FIND_G);
    assert_eq!(readings(tab.document()), [0.25]);
    assert_eq!(tab.document().answers.unknown, "9,8");
    tab.visit(TUNNELLING);
    assert_eq!(tab.script("pieces"), "ceil(length /");
    assert_eq!(tab.document().note.as_deref(), Some("Why 16?"));
    assert!(scripts_in_the_history(tab).contains(&"ceil(length / 16)".into()));
    assert_eq!(tab.0.store().set_aside(), []);
}

#[test]
fn a_backup_takes_everything_to_another_computer_and_removes_nothing_there() {
    let home = fill(&Computer::numbered(1));
    let backup = home.0.store().backup().unwrap();
    let school = Computer::numbered(2);
    school.wait(DAY);
    let mut tab = school.open(TUNNELLING);
    tab.set("BALL_R", 3.0);
    restore(&mut tab, &backup);
    let entries = school.entries();
    restore(&mut tab, &backup);
    assert_eq!(school.entries().len(), entries.len());

    let mut later = school.start();
    assert_filled(&mut later);
    assert_eq!(later.value("BALL_R"), 3.0);
    later.visit(FIND_G);
    assert_eq!(later.document().seed, home.document().seed);
}

#[test]
fn a_damaged_backup_is_refused_whole() {
    let backup = String::from_utf8(fill(&Computer::default()).0.store().backup().unwrap()).unwrap();
    let computer = Computer::numbered(2);
    let mut tab = computer.open(TUNNELLING);
    let before = computer.entries();
    for (text, cause) in [
        (backup[..backup.len() / 2].to_owned(), "damaged"),
        (backup.replace("\"settings-", "\"../settings-"), "../settings-"),
        (backup.replace("\"tweaklab_backup\": 2", "\"tweaklab_backup\": 99"), "upgrade"),
    ] {
        let refusal = tab.0.apply(Command::Store(StoreCommand::Restore(text.as_bytes().into())));
        let refusal = refusal.unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        tab.rest();
        assert_eq!(computer.entries(), before);
    }
}

#[test]
fn the_samples_of_format_2_open_whole() {
    assert_filled(&mut Computer::with_stored("home-format-2").start());
    let mut tab = Computer::default().start();
    restore(&mut tab, &fs::read(stored("format-2-backup.json")).unwrap());
    assert_filled(&mut tab);
}

#[test]
fn work_of_format_1_stays_in_the_history_when_it_is_changed() {
    let computer = Computer::with_stored("home");
    let mut tab = computer.open("swing/free-fall");
    let old = tab.document().clone();
    tab.set("RESTITUTION", 0.5);
    tab.rest();
    let later = computer.open("swing/free-fall");
    assert_eq!((later.value("GRAVITY"), later.value("RESTITUTION")), (21.1, 0.5));
    assert!(later.history().contains(&old));
}

#[test]
fn a_column_named_like_its_formula_is_read_back() {
    let computer = Computer::default();
    let mut tab = computer.open(FIND_G);
    tab.edit(Edit::Notebook(NotebookEdit::AddColumn("PI = PI".into())));
    tab.type_row(1.0);
    tab.rest();
    assert_eq!(computer.open(FIND_G).document().notebook, tab.document().notebook);

    // Format 1 wrote it as a typed column, and gave it no cells.
    let old = "lesson = 'swing/find-g'\n[notebook]\ncolumns = ['LENGTH', 'PI']\nrows = [[0.5]]";
    let rows = crate::open(old).document.notebook.rows().collect::<Vec<_>>();
    assert_eq!(rows, [[Some(0.5), Some(std::f64::consts::PI)]]);
}

#[test]
fn when_the_newest_version_is_damaged_the_one_before_holds_and_its_bytes_are_kept() {
    let computer = Computer::default();
    let mut tab = computer.open(TUNNELLING);
    for script in ["2", "3"] {
        computer.wait(MINUTE);
        tab.type_script("pieces", script);
        tab.rest();
    }
    let newest = computer.entries().into_keys().rfind(|key| key.starts_with("work-")).unwrap();
    computer.put(&newest, *b"\xff half a fi");

    let later = computer.open(TUNNELLING);
    assert_eq!(later.script("pieces"), "2");
    let store = later.0.store();
    assert_eq!(store.bytes_of(&store.set_aside()[0]).unwrap(), b"\xff half a fi");

    let mut elsewhere = Computer::numbered(2).start();
    restore(&mut elsewhere, &store.backup().unwrap());
    let store = elsewhere.0.store();
    assert_eq!(store.bytes_of(&store.set_aside()[0]).unwrap(), b"\xff half a fi");
}
