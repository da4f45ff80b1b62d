//! The app: which screen is up, and what is done for the whole of it.

mod acting;
mod filming;
mod news;
mod opening;
mod presenting;
mod saving;
mod sheets;

use super::egui::{CentralPanel, Context, Frame, Margin, Panel, ThemePreference, Ui};
use super::sheets::Sheet;
use super::theme::{self, Palette, space};
use super::{
    Action, export, home::Home, notices::Notices, page::Page, presets, shortcuts, sound, top_bar,
    widgets,
};
use crate::document::Target;
use crate::platform::{
    Address, Host, Speaker, Watch,
    files::{Dialogs, Files},
};
use crate::store::{Preferences, ThemeChoice};
use crate::workspace::{Command, StoreCommand, Workspace};

pub struct App {
    workspace: Workspace,
    screen: Screen,
    sheet: Option<Sheet>,
    presenting: presenting::Presenting,
    saving: saving::Saving,
    files: Files,
    filming: std::sync::Weak<filming::Filming>,
    /// On the lesson file that was last opened.
    watch: Option<(std::path::PathBuf, Watch)>,
    address: Address,
    speaker: Option<Speaker>,
    notices: Notices,
    presets: presets::PresetsMenu,
    /// When the last frame was, if anything was moving in it.
    last_moving: Option<f64>,
}

enum Screen {
    Home(Home),
    /// Of the workspace's desk.
    Lesson(Box<Page>),
}

impl App {
    pub fn new(
        ctx: &Context,
        host: Host,
        dialogs: Box<dyn Dialogs>,
        start: Option<Target>,
    ) -> Self {
        theme::install(ctx);
        let wake = |ctx: Context| move || ctx.request_repaint();
        let workspace = Workspace::new(host);
        let mut app = Self {
            screen: Screen::Home(Home::new(theme::is_calm(workspace.store().preferences()))),
            workspace,
            sheet: None,
            presenting: Default::default(),
            saving: Default::default(),
            files: Files::new(dialogs, wake(ctx.clone())),
            address: Address::watch(wake(ctx.clone())),
            watch: None,
            filming: Default::default(),
            speaker: None,
            notices: Notices::default(),
            presets: Default::default(),
            last_moving: None,
        };
        app.follow_preferences(ctx);
        if let Some(target) = start {
            app.apply(Command::Open(target));
        }
        app
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    fn is_calm(&self) -> bool {
        theme::is_calm(self.workspace.store().preferences())
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.receive(&ctx);
        let mut actions = self.take_keys(&ctx);
        self.advance(&ctx);
        self.show(ui, &mut actions);

        if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() {
            let is_in_a_gesture = self.workspace.desk().is_some_and(|desk| desk.is_in_a_gesture());
            if is_in_a_gesture || !actions.is_empty() {
                actions.push(Command::EndGesture.into());
            }
        }
        actions.sort_by_key(|action| !matches!(action, Action::Typed(_)));
        for action in actions {
            self.act(&ctx, action);
            ctx.request_repaint();
        }
        self.save_when_due(&ctx);
        self.tell_news(&ctx);
        self.follow_preferences(&ctx);
        self.notices.show(&ctx);

        let is_moving = match self.workspace.desk() {
            Some(desk) => desk.playback().needs_frames(),
            None => !self.is_calm(),
        };
        self.last_moving = is_moving.then(|| ctx.input(|input| input.time));
        if is_moving || self.workspace.is_busy() {
            ctx.request_repaint();
        }
    }

    /// Keys that move the run act at once. The others are returned, to act after any typing that they end.
    fn take_keys(&mut self, ctx: &Context) -> Vec<Action> {
        let mut actions = Vec::new();
        self.presenting.take_clicker_keys(ctx, &mut actions);
        if self.sheet.is_none() {
            let view = match &mut self.screen {
                Screen::Home(_) => None,
                Screen::Lesson(page) => Some(&mut page.view),
            };
            shortcuts::handle(
                ctx,
                self.workspace.desk().zip(view),
                self.workspace.store(),
                &mut actions,
            );
        }
        shortcuts::drop_keys_that_delete_text(ctx);
        // Leaving the window ends the typing too, so that a value which lacks its Enter is not lost.
        if ctx.input(|input| input.viewport().close_requested() || !input.focused) {
            widgets::finish_value_field(ctx);
        }
        let is_command = |action: &mut Action| matches!(action, Action::Command(_));
        for action in actions.extract_if(.., is_command).collect::<Vec<_>>() {
            self.act(ctx, action);
        }
        actions
    }

    fn advance(&mut self, ctx: &Context) {
        let seconds = self.last_moving.map_or(0.0, |last| ctx.input(|input| input.time) - last);
        let tones = self.workspace.frame(seconds);
        if let Some(speaker) = &self.speaker {
            sound::play(speaker, tones);
        }
        let is_calm = self.is_calm();
        match &mut self.screen {
            Screen::Home(home) => home.advance(seconds),
            Screen::Lesson(page) => page.view.set_calm(is_calm),
        }
        if self.presenting.is_on() && self.workspace.desk().is_none() {
            self.presenting.toggle(ctx);
        }
        self.presenting.fit(ctx);
    }

    fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let palette = Palette::of(ui);
        let store = self.workspace.store();
        let desk = self.workspace.desk();
        let bar =
            Frame::new().fill(palette.surface).inner_margin(Margin::symmetric(space::L as i8, 0));
        let is_filled = matches!(&self.screen, Screen::Lesson(page) if page.view.fills_window);
        let has_bar = !is_filled || self.presenting.is_on();
        let show_bar = |ui: &mut Ui| match (desk, &self.screen) {
            (Some(desk), _) if self.presenting.is_on() => self.presenting.bar(ui, desk, actions),
            (Some(desk), Screen::Lesson(page)) => {
                top_bar::show(ui, Some((desk, &page.view)), &mut self.presets, store, actions)
            }
            _ => top_bar::show(ui, None, &mut self.presets, store, actions),
        };
        if has_bar {
            Panel::top("bar").exact_size(top_bar::HEIGHT).frame(bar).show(ui, show_bar);
        }
        saving::show_trouble(ui, store, actions);
        CentralPanel::no_frame().frame(Frame::new().fill(palette.ground)).show(ui, |ui| {
            match (desk, &mut self.screen) {
                (Some(desk), Screen::Lesson(page)) => {
                    let projection = self.presenting.projection();
                    page.show(ui, desk, store, projection, self.sheet.is_none(), actions);
                }
                (_, Screen::Home(home)) => home.show(ui, store, actions),
                (None, Screen::Lesson(_)) => unreachable!("the screen follows the desk"),
            }
        });
        if let Some(share) = self.workspace.export_progress()
            && export::show_progress(ui.ctx(), "Writing the table", share)
        {
            actions.push(Command::CancelExport.into());
        }
        self.show_filming(ui.ctx());
        self.show_sheet(ui.ctx(), actions);
    }

    /// They may have been changed here or in another window.
    fn follow_preferences(&mut self, ctx: &Context) {
        let preferences = self.workspace.store().preferences();
        let theme = match preferences.theme {
            ThemeChoice::System => ThemePreference::System,
            ThemeChoice::Light => ThemePreference::Light,
            ThemeChoice::Dark => ThemePreference::Dark,
        };
        if ctx.options(|options| options.theme_preference) != theme {
            ctx.set_theme(theme);
            ctx.request_repaint();
        }
        // The sound device is opened only while it is wanted.
        if !preferences.sound {
            self.speaker = None;
        } else if self.speaker.is_none() {
            match Speaker::open() {
                Ok(speaker) => self.speaker = Some(speaker),
                Err(error) => {
                    let silent = Preferences { sound: false, ..preferences.clone() };
                    self.apply(Command::Store(StoreCommand::SetPreferences(silent)));
                    self.notices.complain(format!("There is no sound: {error}"));
                }
            }
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.workspace.shut_down();
    }
}
