//! The app through egui_kittest, with a store in a temporary folder and dialogs that the test answers.

mod classroom;
mod coding;
mod constants;
mod experiments;
mod files;
mod keeping;
mod lab;
mod pages;
mod playing;
mod tuning;
mod worlds;

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use std::{cell::RefCell, path::Path, rc::Rc};
use tempfile::TempDir;
use tweaklab::document::{Document, Target};

use tweaklab::platform::{
    Folder, Host,
    files::{Content, Dialogs, Filter, Reply},
};
use tweaklab::run::{Playback, Run, Side};
use tweaklab::ui::App;
use tweaklab::workspace::Desk;

const LAPTOP: [f32; 2] = [1366.0, 768.0];

fn screen(size: [f32; 2]) -> Rect {
    Rect::from_min_size(Pos2::ZERO, size.into())
}

fn visit(id: &str) -> Target {
    Target::Lesson(crate::lesson(id))
}

fn preset(text: &str) -> Option<Target> {
    Some(Target::from_bytes(text.as_bytes()).unwrap())
}

/// A dialog that is waiting: what it would save, if anything, and the way to answer it.
type Asked = (Option<(String, Content)>, Reply);

#[derive(Clone, Default)]
struct WaitingDialogs(Rc<RefCell<Vec<Asked>>>);

impl Dialogs for WaitingDialogs {
    fn open(&self, _: Filter, _: usize, reply: Reply) {
        self.0.borrow_mut().push((None, reply));
    }

    fn save(&self, _: Filter, name: String, content: Content, reply: Reply) {
        self.0.borrow_mut().push((Some((name, content)), reply));
    }
}

struct Window {
    harness: Harness<'static, Option<App>>,
    dialogs: WaitingDialogs,
    folder: Rc<TempDir>,
    clipboard: String,
}

impl Window {
    fn on(id: &str) -> Self {
        Self::new(Some(visit(id)), LAPTOP)
    }

    fn new(start: Option<Target>, size: [f32; 2]) -> Self {
        Self::sharing(Rc::new(TempDir::new().unwrap()), start, size)
    }

    /// Another window of the same user, or the next time that they start the app.
    fn another(&self, id: Option<&str>) -> Self {
        Self::sharing(self.folder.clone(), id.map(visit), LAPTOP)
    }

    fn sharing(folder: Rc<TempDir>, mut start: Option<Target>, size: [f32; 2]) -> Self {
        let dialogs = WaitingDialogs::default();
        let (path, asked) = (folder.path().join("store"), dialogs.clone());
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            // The harness's own margin is no part of the app.
            Some(app) => app
                .frame(&mut ui.new_child(egui::UiBuilder::new().max_rect(ui.ctx().content_rect()))),
            None => {
                *app = Some(App::new(
                    ui.ctx(),
                    Host::new(Folder::at(Some(path.clone()))),
                    Box::new(asked.clone()),
                    start.take(),
                ))
            }
        };
        let harness =
            Harness::builder().with_size(size).with_step_dt(1.0 / 60.0).build_ui_state(frame, None);
        let mut window = Self { harness, dialogs, folder, clipboard: String::new() };
        window.frames(3);
        window
    }

    fn store(&self) -> std::path::PathBuf {
        Path::join(self.folder.path(), "store")
    }

    fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.step();
            for command in &self.harness.output().platform_output.commands {
                if let egui::OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
    }

    /// Saves are half a second apart.
    fn let_it_save(&mut self) {
        self.frames(40);
    }

    fn desk(&self) -> &Desk {
        self.harness.state().as_ref().unwrap().workspace().desk().unwrap()
    }

    fn document(&self) -> &Document {
        self.desk().document()
    }

    fn lesson_id(&self) -> &str {
        &self.desk().lesson().id
    }

    fn playback(&self) -> &Playback {
        self.desk().playback()
    }

    fn run(&self) -> &Run {
        &self.playback().run
    }

    fn value_on(&self, side: Side, name: &str) -> String {
        self.document().settings[crate::constant(&self.document().experiment(), name)]
            .on(side)
            .to_string()
    }

    fn value(&self, name: &str) -> String {
        self.value_on(Side::A, name)
    }

    fn probe(&self, name: &str) -> f64 {
        self.run().boards()[0].probe(self.run().experiment().probe(name).unwrap()).unwrap()
    }

    fn is_by_player(&self) -> bool {
        self.run().boards()[0].input.by_player
    }

    /// A control of that name, rather than the label beside it.
    fn node<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        let is_control =
            |node: &egui_kittest::Node| node.accesskit_node().role() != egui::Role::Label;
        self.harness.get_all_by_label(label).max_by_key(is_control).unwrap()
    }

    fn rect(&self, label: &str) -> Rect {
        self.node(label).rect()
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn click(&mut self, label: &str) {
        self.node(label).click();
        self.frames(3);
    }

    fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.frames(2);
    }

    fn key(&mut self, key: Key) {
        self.key_with(Modifiers::NONE, key);
    }

    fn key_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.frames(2);
    }

    fn pointer(&mut self, pos: Pos2, pressed: bool) {
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.pointer(from, true);
        self.send(Event::PointerMoved(from.lerp(to, 0.5)));
        self.pointer(to, false);
    }

    /// Replaces what a text box holds, and leaves the cursor in it.
    fn type_into(&mut self, label: &str, text: &str) {
        self.click(label);
        self.key_with(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.into()));
    }

    fn set(&mut self, name: &str, text: &str) {
        self.type_into(&format!("{name} value"), text);
        self.key(Key::Enter);
    }

    /// Brings back the newest version in the history whose line has these words.
    fn bring_back(&mut self, words: &str) {
        self.click("Presets");
        self.click("History and backup…");
        for _ in 0..10 {
            let mut buttons = self.harness.get_all_by_label_contains("Bring back: ");
            if let Some(it) =
                buttons.find(|node| node.accesskit_node().label().unwrap().contains(words))
            {
                it.click_accesskit();
                drop(buttons);
                return self.frames(3);
            }
            drop(buttons);
            self.harness.get_all_by_label_contains("Bring back: ").last().unwrap().scroll_to_me();
            self.frames(20);
        }
        panic!("the history has no {words}");
    }

    fn keep_as(&mut self, name: &str) {
        self.click("Presets");
        self.type_into("Preset name", name);
        self.click("Keep");
    }
}
