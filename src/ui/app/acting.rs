//! Doing what the widgets have asked for.

use super::{App, Screen};
use crate::document::{
    Control, Preset, Syntax, TABLE_ENDINGS, Target, WORLD_ENDING, handout::handout,
};
use crate::platform::{
    files::{Filter, content},
    page,
};
use crate::store::BACKUP_BYTES_MAX;
use crate::ui::egui::Context;
use crate::ui::sheets::{
    Sheet,
    share::{self, Share},
};
use crate::ui::{Action, export::Export, home::Home, page::Page};
use crate::workspace::{Command, Edit, StoreCommand, Transport};

const PRESET_FILES: Filter = ("Presets", &["toml", "json"]);
const OPENABLE_FILES: Filter = (
    "Presets, worlds, lessons, tables and backups",
    &[
        "toml",
        "json",
        WORLD_ENDING,
        "md",
        "txt",
        TABLE_ENDINGS[0],
        TABLE_ENDINGS[1],
        TABLE_ENDINGS[2],
    ],
);

impl App {
    pub(super) fn act(&mut self, ctx: &Context, action: Action) {
        match action {
            Action::Command(command) => self.apply(command),
            Action::Typed(edit) => self.apply(Command::Edit(edit)),
            Action::OpenText(text) => self.open_bytes("The pasted text", text.as_bytes(), None),
            Action::OpenFile => self.files.open(OPENABLE_FILES, BACKUP_BYTES_MAX),
            Action::OpenTable(text, decimals) => self.open_table("The table", text, Some(decimals)),
            Action::SaveClip(clip) => self.save_clip(*clip),
            Action::OpenSetAside(key) => match self.workspace.store().bytes_of(&key) {
                Ok(bytes) => self.open_bytes(key.name(), &bytes, None),
                Err(refusal) => self.notices.complain(format!("{}: {refusal}", key.name())),
            },
            Action::SaveFile => {
                if let Some(preset) = self.preset() {
                    self.save_preset(preset);
                }
            }
            Action::SavePreset(preset) => self.save_preset(*preset),
            Action::SaveWorld(text) => {
                let stem = self
                    .workspace
                    .desk()
                    .map(|desk| desk.document().file_stem())
                    .unwrap_or_default();
                let bytes = content(async |_| Ok(text.into_bytes()));
                self.files.save(
                    ("Worlds", &[WORLD_ENDING]),
                    format!("{stem}.{WORLD_ENDING}"),
                    bytes,
                );
            }
            Action::SaveHandout => self.save_handout(ctx),
            Action::SaveBackup => {
                self.apply(Command::Store(StoreCommand::Save));
                let bytes = self.workspace.store().backup().map_err(|refusal| refusal.to_string());
                let name = "tweaklab-backup.json".into();
                self.files.save(("Backups", &["json"]), name, content(async |_| bytes));
            }
            Action::SaveSetAside(key) => {
                let bytes =
                    self.workspace.store().bytes_of(&key).map_err(|refusal| refusal.to_string());
                self.files.save(("All files", &["*"]), key.name().into(), content(async |_| bytes));
            }
            Action::CopyPreset => {
                match self.preset().map(|preset| preset.to_openable_text(Syntax::Toml)) {
                    None => {}
                    Some(Ok(text)) => {
                        ctx.copy_text(text);
                        self.notices.say("Copied the preset as text");
                    }
                    Some(Err(refusal)) => self.notices.complain(refusal.to_string()),
                }
            }
            Action::Share => {
                if let Some(desk) = self.workspace.desk() {
                    let mut share = Share::new(desk, self.presets.with_run, self.workspace.store());
                    share.is_projected = self.presenting.is_on();
                    share.copy(ctx);
                    self.sheet = Some(Sheet::Share(share.into()));
                }
            }
            Action::TurnPage(way) => self.turn_page(ctx, way),
            Action::GoToConstant(id) => {
                if self.workspace.desk().is_some_and(|desk| !desk.offers(Control::Constant(id))) {
                    self.apply(Command::Edit(Edit::OfferEverything));
                }
                if let Screen::Lesson(page) = &mut self.screen {
                    page.go_to_constant(id);
                }
                self.act(ctx, Action::Leave);
            }
            Action::TogglePresenting if let Some(desk) = self.workspace.desk() => {
                self.presenting.follow_the_build(desk.document());
                self.presenting.toggle(ctx)
            }
            Action::Leave if self.presenting.is_on() => self.presenting.toggle(ctx),
            Action::Leave if let Screen::Lesson(page) = &mut self.screen => {
                page.view.fills_window = false
            }
            Action::TogglePresenting | Action::Leave => {}
            Action::TogglePredicting => self.toggle_predicting(),
            Action::Export(export) => self.deliver(ctx, export),
            Action::Show(sheet) => self.sheet = Some(sheet),
            Action::Say(text) => self.notices.say(text),
            Action::QuitAnyway => self.saving.quit_anyway(ctx),
        }
    }

    /// Gives the workspace a command, and makes the screen follow.
    pub(super) fn apply(&mut self, command: Command) {
        let opens_a_preset = matches!(command, Command::Open(Target::Preset(_)));
        let starts_afresh = matches!(&command, Command::Edit(edit) if edit.starts_afresh());
        if let Err(refusal) = self.workspace.apply(command) {
            self.notices.complain(format!("That was not done: {refusal}"));
        }
        let is_new_screen = self.follow_the_desk();
        if let (Some(desk), Screen::Lesson(page)) = (self.workspace.desk(), &mut self.screen) {
            if opens_a_preset && desk.document().note.is_some() {
                page.show_prose();
            }
            if opens_a_preset || is_new_screen {
                self.address.show(&desk.lesson().address());
            }
            if (opens_a_preset || starts_afresh || is_new_screen) && self.is_calm() {
                self.apply(Command::Transport(Transport::ShowStill));
            }
        }
    }

    /// Says whether that took another screen.
    fn follow_the_desk(&mut self) -> bool {
        let screen = match (self.workspace.desk(), &self.screen) {
            (None, Screen::Home(_)) => return false,
            (Some(desk), Screen::Lesson(page)) if page.is_of(desk.lesson()) => return false,
            (Some(desk), _) => Screen::Lesson(Page::new(desk).into()),
            (None, _) => {
                self.address.show("");
                page::show_status("", false);
                Screen::Home(Home::new(self.is_calm()))
            }
        };
        self.screen = screen;
        self.last_moving = None;
        self.notices.clear_errors();
        true
    }

    /// What saving or copying gives now.
    fn preset(&self) -> Option<Preset> {
        Some(self.workspace.desk()?.preset(self.presets.with_run))
    }

    fn save_preset(&mut self, preset: Preset) {
        let name = format!("{}.toml", preset.document.file_stem());
        let bytes = async move |name: String| {
            let text =
                Syntax::for_file(name.as_ref()).and_then(|syntax| preset.to_openable_text(syntax));
            text.map(String::into_bytes).map_err(|refusal| refusal.to_string())
        };
        self.files.save(PRESET_FILES, name, content(bytes));
    }

    pub(super) fn deliver(&mut self, ctx: &Context, export: Export) {
        export.deliver(ctx, self.workspace.store().decimals(), &mut self.files, &mut self.notices);
    }

    fn save_handout(&mut self, ctx: &Context) {
        let (Some(desk), Some(preset)) = (self.workspace.desk(), self.preset()) else { return };
        let address =
            Some(share::address(self.workspace.store())).filter(|address| !address.is_empty());
        let live = address.and_then(|address| preset.to_link(&address).ok());
        let page = handout(&preset, desk.boards(), live.as_deref());
        self.deliver(ctx, Export::page(preset.document.file_stem(), page));
    }
}
