//! Presets going out and coming in, and what is remembered.

use super::Window;
use eframe::egui::{self, Event, Key, Modifiers};
use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};
use tweaklab::platform::files::Outcome;

const MOON: &str = "lesson = 'swing/free-fall'\n[constants]\nGRAVITY = 1.62";

impl Window {
    pub(super) fn answer(&mut self, outcome: Outcome) {
        self.dialogs.0.borrow_mut().pop().unwrap().1.send(outcome);
        self.frames(3);
    }

    /// Lets the waiting dialog save under the name that it offers.
    pub(super) fn accept_save(&mut self) -> (String, Vec<u8>) {
        let (offer, reply) = self.dialogs.0.borrow_mut().pop().unwrap();
        let (name, content) = offer.unwrap();
        let bytes = pollster::block_on(content(name.clone())).unwrap();
        reply.send(Outcome::Saved { name: name.clone() });
        self.frames(3);
        (name, bytes)
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_saved_preset_opens_to_the_same_experiment() {
    let mut window = Window::on("breakout/tunnelling");
    window.set("BALL_SPEED", "1234.5");
    let saved = window.document().experiment();
    window.click("Presets");
    window.click("Save to a file…");
    let (name, bytes) = window.accept_save();
    assert!(window.shows("Saved breakout-tunnelling.toml"));

    let mut other = Window::on("swing/free-fall");
    other.key_with(Modifiers::COMMAND, Key::O);
    other.answer(Outcome::Read { name, bytes, path: None });
    assert_eq!(*other.run().experiment(), saved);
}

#[test]
fn one_dialog_opens_at_a_time_frames_go_on_and_cancel_is_not_saved() {
    let mut window = Window::on("breakout/play");
    let before = window.run().now();
    window.key_with(Modifiers::COMMAND, Key::S);
    window.key_with(Modifiers::COMMAND, Key::S);
    assert!(window.dialogs.0.borrow().len() == 1 && window.run().now() > before);
    window.answer(Outcome::NothingChosen);
    assert!(!window.shows("Saved") && window.shows("copy and paste"));
    window.key_with(Modifiers::COMMAND, Key::S);
    window.answer(Outcome::Failed("the disk is full".into()));
    assert!(window.shows("the disk is full"));
}

#[test]
fn with_no_dialog_a_preset_is_copied_pasted_or_dropped() {
    let mut window = Window::on("breakout/spin");
    window.set("SIDE_PUSH", "7");
    window.harness.event(Event::Copy);
    window.frames(1);
    let text = window.clipboard;

    let mut other = Window::on("breakout/play");
    other.send(Event::Paste(text));
    assert_eq!(other.value("SIDE_PUSH"), "7");

    let path = other.folder.path().join("moon.toml");
    fs::write(&path, MOON).unwrap();
    other.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    other.frames(3);
    assert_eq!(other.value("GRAVITY"), "1.62");

    other.click("Presets");
    other.click("Paste text or a link…");
    other.type_into("Preset text", &MOON.replace("1.62", "0"));
    other.click("Open");
    assert!(other.shows("out of range"));
    other.type_into("Preset text", &MOON.replace("1.62", "3.71"));
    other.click("Open");
    assert_eq!(other.value("GRAVITY"), "3.71");
}

#[test]
fn a_refused_preset_changes_nothing() {
    let mut window = Window::on("breakout/spin");
    window.set("SIDE_PUSH", "7");
    let before = window.run().experiment().clone();
    window.send(Event::Paste(
        "lesson = 'breakout/spin'\n[constants]\nSIDE_PUSH = 1\nSPIN_DECY = 2".into(),
    ));
    assert!(window.shows("the nearest is SPIN_DECAY") && *window.run().experiment() == before);
}

#[test]
fn work_and_settings_survive_a_restart() {
    let mut window = Window::on("swing/free-fall");
    window.set("GRAVITY", "3.71");
    window.click("Theme and motion");
    window.click("Light");
    let later = window.another(Some("swing/free-fall"));
    assert_eq!((&*later.value("GRAVITY"), later.harness.ctx.theme()), ("3.71", egui::Theme::Light));
}

#[test]
fn opening_a_preset_loses_no_work() {
    let mut window = Window::on("swing/free-fall");
    window.set("GRAVITY", "3.71");
    window.send(Event::Paste(MOON.into()));
    window.click("Undo");
    assert_eq!(window.value("GRAVITY"), "3.71");
    window.click("Redo");
    window.let_it_save();
    let mut later = window.another(None);
    later.click("Continue: Free fall");
    later.bring_back("GRAVITY 3.71");
    assert_eq!(later.value("GRAVITY"), "3.71");
}

#[test]
fn an_experiment_loses_no_work() {
    let mut window = Window::on("breakout/chain-blast");
    window.type_into("LEVEL", "BB");
    for label in ["Apply: Slow the wave down", "Apply: Shrink the blast", "Reset to lesson"] {
        window.click(label);
    }
    window.set("BLAST_R", "2");
    window.click("Reset to lesson");
    window.bring_back("LEVEL BB");
    assert_eq!(window.value("LEVEL"), "BB");
}

#[test]
fn two_windows_keep_each_others_presets_and_progress() {
    let mut first = Window::on("breakout/spin");
    let mut second = first.another(Some("breakout/landing"));
    first.set("SIDE_PUSH", "7");
    second.set("PADDLE_W", "50");
    first.keep_as("../Curvy");
    second.keep_as("Narrow");

    let mut later = first.another(None);
    assert!(later.shows("2 of 12 done"));
    later.click("Presets");
    later.click("Delete Narrow");
    later.click("Delete it");
    later.click("../Curvy");
    later.click("Presets");
    assert!(later.value("SIDE_PUSH") == "7" && !later.shows("Narrow"));
}

#[test]
fn unreadable_stored_data_is_set_aside() {
    let mut window = Window::on("swing/free-fall");
    window.set("GRAVITY", "3.71");
    let files = || fs::read_dir(window.store()).unwrap().map(|entry| entry.unwrap().path());
    let count = files().inspect(|path| fs::write(path, "\u{0}half a fi").unwrap()).count();

    let mut later = window.another(Some("swing/free-fall"));
    assert!(later.shows("set aside") && later.value("GRAVITY") == "10");
    later.set("GRAVITY", "5");
    assert_eq!(files().filter(|path| fs::read(path).unwrap() == b"\0half a fi").count(), count);
}

#[test]
fn a_store_that_fails_is_reported() {
    let mut window = Window::on("swing/free-fall");
    fs::remove_dir_all(window.store()).unwrap();
    fs::write(window.store(), "a file where the folder should be").unwrap();
    window.keep_as("Mine");
    assert!(window.shows("cannot be stored") && !window.shows("Kept as"));
}

/// tests/stored/home is a user's folder as the first release left it.
#[test]
fn a_stored_home_still_opens_whole() {
    let folder = tempfile::TempDir::new().unwrap();
    let store = folder.path().join("store");
    std::fs::create_dir(&store).unwrap();
    for entry in std::fs::read_dir(crate::stored("home")).unwrap().flatten() {
        std::fs::copy(entry.path(), store.join(entry.file_name())).unwrap();
    }
    let mut window = Window::sharing(folder.into(), None, super::LAPTOP);
    assert!(window.shows("Best score 340") && window.shows("1 of 11 done"));
    window.click("Continue: Free fall");
    window.click("Presets");
    assert_eq!(
        (&*window.value("GRAVITY"), window.harness.ctx.theme()),
        ("21.1", egui::Theme::Dark)
    );
    assert!(window.shows("Heavy"));
}
