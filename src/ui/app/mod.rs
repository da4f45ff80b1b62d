//! The app: which screen is up, and what is done for the whole of it.

mod acting;
mod opening;
mod presenting;
mod sheets;
mod storing;

use super::bench::{Bench, Edits};
use super::egui::{CentralPanel, Context, Frame, Margin, Panel, ThemePreference, Ui};
use super::memory::{Memory, ThemeChoice};
use super::theme::{self, Palette, space};
use super::{
    Sheet, export::Export, home::Home, launch, notices::Notices, page::Page, presets, share::Share,
    shortcuts, sound, top_bar,
};
use crate::lab::Player;
use crate::lesson::Opened;
use crate::platform::{
    Address, Speaker, Store, Watch,
    files::{Dialogs, Files, Outcome},
};
use std::collections::BTreeMap;

pub struct App {
    screen: Screen,
    sheet: Option<Sheet>,
    /// The last link that was made.
    share: Option<Share>,
    presenting: presenting::Presenting,
    memory: Memory,
    files: Files,
    /// On the lesson file that was last opened.
    watch: Option<Watch>,
    address: Address,
    speaker: Option<Speaker>,
    notices: Notices,
    /// What is being made ready for a file or the clipboard.
    export: Option<Export>,
    presets: presets::PresetsMenu,
    /// The undo history of each lesson that was left, by address.
    edits: BTreeMap<String, Edits>,
    /// When the last frame was, if anything was moving in it.
    last_moving: Option<f64>,
    last_stored: f64,
}

enum Screen {
    Home(Home),
    Lesson(Box<Page>),
}

impl Screen {
    fn bench(&mut self) -> Option<&mut Bench> {
        match self {
            Self::Home(_) => None,
            Self::Lesson(page) => Some(&mut page.bench),
        }
    }
}

impl App {
    pub fn new(
        ctx: &Context,
        store: Store,
        dialogs: Box<dyn Dialogs>,
        start: Option<Opened>,
    ) -> Self {
        theme::install(ctx);
        let wake = |ctx: Context| move || ctx.request_repaint();
        let mut app = Self {
            screen: Screen::Home(Home::default()),
            sheet: None,
            share: None,
            presenting: Default::default(),
            memory: Memory::new(store),
            files: Files::new(dialogs, wake(ctx.clone())),
            address: Address::watch(wake(ctx.clone())),
            watch: None,
            speaker: None,
            notices: Notices::default(),
            export: None,
            presets: Default::default(),
            edits: BTreeMap::new(),
            last_moving: None,
            last_stored: f64::NEG_INFINITY,
        };
        app.apply_settings(ctx);
        match start {
            Some(opened) if opened.is_untouched() => app.visit(opened.lesson),
            Some(opened) => app.open(opened),
            None => app.go_home(),
        }
        app
    }

    /// What is playing, on a lesson's screen.
    pub fn player(&self) -> Option<&Player> {
        match &self.screen {
            Screen::Home(_) => None,
            Screen::Lesson(page) => Some(&page.bench.player),
        }
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let mut actions = Vec::new();
        self.receive(&ctx);
        self.presenting.heed_clicker(&ctx, &mut actions);
        if self.sheet.is_none() {
            shortcuts::handle(&ctx, self.screen.bench(), &mut actions);
        }
        if self.presenting.is_on() && self.screen.bench().is_none() {
            self.presenting.toggle(&ctx);
        }
        self.presenting.fit(&ctx);
        let is_calm = self.memory.settings.is_calm();
        self.screen.bench().into_iter().for_each(|bench| bench.set_calm(is_calm));
        self.advance(&ctx);

        let palette = Palette::of(ui);
        let bar =
            Frame::new().fill(palette.surface).inner_margin(Margin::symmetric(space::L as i8, 0));
        Panel::top("bar").exact_size(top_bar::HEIGHT).frame(bar).show(ui, |ui| {
            match self.screen.bench() {
                Some(bench) if self.presenting.is_on() => {
                    self.presenting.bar(ui, bench, &mut actions)
                }
                bench => {
                    top_bar::show(ui, bench, &mut self.presets, &mut self.memory, &mut actions)
                }
            }
        });
        CentralPanel::no_frame().frame(Frame::new().fill(palette.ground)).show(ui, |ui| {
            match &mut self.screen {
                Screen::Home(home) => home.show(ui, &self.memory, &mut actions),
                Screen::Lesson(page) => {
                    let staging = self.presenting.is_on().then_some(self.presenting.staging);
                    page.show(ui, &self.memory, staging, self.sheet.is_none(), &mut actions)
                }
            }
        });
        self.show_sheet(&ctx, &mut actions);

        for action in actions {
            self.act(&ctx, action);
            ctx.request_repaint();
        }
        self.export = self
            .export
            .take()
            .and_then(|export| export.go_on(&ctx, &mut self.files, &mut self.notices));
        self.store_when_due(&ctx);
        self.memory.troubles.drain(..).for_each(|trouble| self.notices.complain(trouble));
        self.notices.show(&ctx);

        let is_moving = self.screen.bench().map_or(!is_calm, |bench| bench.player.needs_frames());
        self.last_moving = is_moving.then(|| ctx.input(|input| input.time));
        if is_moving {
            ctx.request_repaint();
        }
    }

    fn advance(&mut self, ctx: &Context) {
        let seconds = self.last_moving.map_or(0.0, |last| ctx.input(|input| input.time) - last);
        let (tones, news) = match &mut self.screen {
            Screen::Home(home) => return home.advance(seconds),
            Screen::Lesson(page) => page.bench.advance(seconds),
        };
        news.into_iter().for_each(|news| self.notices.say(news));
        if let Some(speaker) = &self.speaker {
            sound::play(speaker, tones);
        }
    }

    /// Takes in what came from outside: the address bar, dialogs and dropped files.
    fn receive(&mut self, ctx: &Context) {
        match self.address.changed().as_deref() {
            None => {}
            Some("") => self.go_home(),
            Some(address) if address.contains('=') => {
                self.sheet = None;
                self.open_bytes("The link", format!("#{address}").as_bytes(), None);
            }
            Some(address) => match self.lesson_at(address) {
                Ok(lesson) => self.visit(lesson),
                Err(refusal) => {
                    self.notices.complain(format!("This address leads nowhere: {refusal}"))
                }
            },
        }
        if let Some(file) =
            ctx.input_mut(|input| std::mem::take(&mut input.raw.dropped_files)).pop()
        {
            launch::read_dropped(file, self.files.reply());
        }
        while let Some(outcome) = self.files.next_outcome() {
            match outcome {
                Outcome::Read { name, bytes, path } => self.open_bytes(&name, &bytes, path),
                Outcome::Saved { name } => self.notices.say(format!("Saved {name}")),
                Outcome::Downloaded { name } => self.notices.say(format!("Downloading {name}")),
                Outcome::NothingChosen => self.notices.say(
                    "No file was chosen. You can also copy and paste a preset, or drop one here.",
                ),
                Outcome::Failed(error) => self.notices.complain(error),
            }
        }
    }

    fn apply_settings(&mut self, ctx: &Context) {
        ctx.set_theme(match self.memory.settings.theme {
            ThemeChoice::System => ThemePreference::System,
            ThemeChoice::Light => ThemePreference::Light,
            ThemeChoice::Dark => ThemePreference::Dark,
        });
        // The sound device is opened only while it is wanted.
        let speaker =
            self.memory.settings.sound.then(|| self.speaker.take().map_or_else(Speaker::open, Ok));
        self.speaker = speaker.transpose().unwrap_or_else(|error| {
            self.notices.complain(format!("There is no sound: {error}"));
            self.memory.settings.sound = false;
            None
        });
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.store();
    }
}
