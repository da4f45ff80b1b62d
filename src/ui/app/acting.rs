//! Doing what the widgets have asked for.

use super::{App, Screen};
use crate::lab::{Player, document::BYTES_MAX, preset::Syntax};
use crate::lesson::handout::handout;
use crate::platform::files::{Filter, content};
use crate::ui::{
    Action, Sheet,
    egui::Context,
    share::{self, Share},
};

const PRESET_FILES: Filter = ("Presets", &["toml", "json"]);
const OPENABLE_FILES: Filter = ("Presets and lessons", &["toml", "json", "md", "txt"]);

impl App {
    pub(super) fn act(&mut self, ctx: &Context, action: Action) {
        let work = self.screen.bench().map(|bench| self.presets.preset_of(bench));
        match (action, work) {
            (Action::GoHome, _) => {
                self.go_home();
                self.address.show("");
            }
            (Action::Visit(lesson), _) => {
                self.notices.clear_errors();
                self.address.show(&lesson.address());
                self.visit(lesson);
            }
            (Action::Open(opened), _) => self.open(*opened),
            (Action::OpenText(text), _) => {
                self.open_bytes("The pasted text", text.as_bytes(), None)
            }
            (Action::OpenFile, _) => self.files.open(OPENABLE_FILES, BYTES_MAX),
            (Action::SaveFile, Some(work)) => self.act(ctx, Action::SavePreset(work.into())),
            (Action::SaveHandout, Some(work)) => {
                let address =
                    Some(share::address(&self.memory)).filter(|address| !address.is_empty());
                let live = address.and_then(|address| work.to_link(&address).ok());
                let page =
                    handout(&work, self.player().map_or(&[], Player::boards), live.as_deref());
                self.files.save(
                    ("Web page", &["html"]),
                    work.file_stem() + ".html",
                    content(async |_| Ok(page.into_bytes())),
                );
            }
            (Action::Share, Some(work)) => {
                let mut share = Share::new(work, self.share.take(), &self.memory);
                share.copy(ctx);
                (self.share, self.sheet) = (Some(share), Some(Sheet::Share));
            }
            (Action::TurnPage(way), _) => self.turn_page(ctx, way),
            (Action::GoToConstant(index), _) => {
                if let Screen::Lesson(page) = &mut self.screen {
                    page.go_to_constant(index);
                }
                self.act(ctx, Action::Leave);
            }
            (Action::TogglePresenting, Some(_)) => self.presenting.toggle(ctx),
            (Action::Leave, _) if self.presenting.is_on() => self.presenting.toggle(ctx),
            (Action::TogglePredicting, _) => self.toggle_predicting(),
            (Action::SetMotion(motion), _) => {
                self.memory.change_settings(|settings| settings.motion = motion)
            }
            (Action::SavePreset(work), _) => {
                let name = format!("{}.toml", work.file_stem());
                let bytes = async move |name: String| {
                    let text = work.to_openable_preset(Syntax::for_file(&name));
                    text.map(String::into_bytes).map_err(|refusal| refusal.0)
                };
                self.files.save(PRESET_FILES, name, content(bytes));
            }
            (Action::CopyPreset, Some(work)) => match work.to_openable_preset(Syntax::Toml) {
                Ok(text) => {
                    ctx.copy_text(text);
                    self.notices.say("Copied the preset as text");
                }
                Err(refusal) => self.notices.complain(refusal.0),
            },
            (Action::Export(export), _) => self.export = Some(export),
            (
                Action::SaveFile
                | Action::SaveHandout
                | Action::CopyPreset
                | Action::Share
                | Action::TogglePresenting,
                None,
            )
            | (Action::Leave, _) => {}
            (Action::Show(sheet), _) => self.sheet = Some(sheet),
            (Action::Say(text), _) => self.notices.say(text),
            (Action::ReplaceScript { setting, side, text }, _) => {
                self.replace_script(setting, side, text)
            }
            (Action::ToggleLargeCode, _) => {
                let is_large = !self.memory.settings.large_code;
                self.memory.change_settings(|settings| settings.large_code = is_large);
            }
            (Action::ToggleSound, _) => {
                let sound = !self.memory.settings.sound;
                self.memory.change_settings(|settings| settings.sound = sound);
                self.apply_settings(ctx);
            }
            (Action::SetTheme(theme), _) => {
                self.memory.change_settings(|settings| settings.theme = theme);
                self.apply_settings(ctx);
            }
        }
    }
}
