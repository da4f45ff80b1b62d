//! When work is saved, and what is said and done while that fails.

use super::App;
use crate::platform::{SAVE_REST, page};
use crate::store::{SaveTrouble, Store};
use crate::ui::egui::{Context, Frame, Label, Margin, Panel, Ui, ViewportCommand};
use crate::ui::theme::{CONTROL_HEIGHT, Palette, Type, space};
use crate::ui::{Action, sheets::Sheet, widgets};
use crate::workspace::{Command, StoreCommand};
use std::time::Duration;

/// Seconds between one try of a failed save and the next.
const RETRY_REST: f64 = 2.0;

#[derive(Default)]
pub struct Saving {
    next_save: f64,
    next_try: f64,
    may_quit: bool,
}

impl Saving {
    pub fn quit_anyway(&mut self, ctx: &Context) {
        self.may_quit = true;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }
}

/// Whether the time `next` has come. If not, a frame is asked for when it does.
fn is_due(ctx: &Context, next: &mut f64, rest: f64) -> bool {
    let now = ctx.input(|input| input.time);
    if now < *next {
        ctx.request_repaint_after(Duration::from_secs_f64(*next - now));
        return false;
    }
    *next = now + rest;
    true
}

impl App {
    pub(super) fn save_when_due(&mut self, ctx: &Context) {
        // A drag is saved when it ends, so that its frames stay short.
        let is_dragging = ctx.input(|input| input.pointer.any_down())
            && self.workspace.desk().is_some_and(|desk| desk.is_in_a_gesture());
        if self.workspace.has_unsaved_changes()
            && !is_dragging
            && is_due(ctx, &mut self.saving.next_save, SAVE_REST)
        {
            self.apply(Command::Store(StoreCommand::Save));
        }
        if self.workspace.store().has_something_to_try_again()
            && is_due(ctx, &mut self.saving.next_try, RETRY_REST)
        {
            self.apply(Command::Store(StoreCommand::TryAgain));
            ctx.request_repaint();
        }

        if ctx.input(|input| input.viewport().close_requested()) && !self.saving.may_quit {
            self.workspace.shut_down();
            if self.workspace.store().holds_failed_work() {
                ctx.send_viewport_cmd(ViewportCommand::CancelClose);
                self.sheet = Some(Sheet::Quit);
            }
        }
        page::warn_on_leaving(
            self.workspace.store().holds_failed_work() || widgets::is_typing_a_value(ctx),
        );
    }
}

/// A bar that stays for as long as something is not stored.
pub fn show_trouble(ui: &mut Ui, store: &Store, actions: &mut Vec<Action>) {
    let Some(trouble) = store.save_trouble() else { return };
    let cause = match trouble {
        SaveTrouble::Full => "there is no room left",
        SaveTrouble::Forbidden => "storing is not allowed here",
        SaveTrouble::Other(cause) => cause.trim_end_matches('.'),
    };
    let words = format!(
        "Your work cannot be stored: {cause}. It lasts while this stays open, and storing is tried again."
    );
    let palette = Palette::of(ui);
    let frame = Frame::new()
        .fill(palette.surface.lerp_to_gamma(palette.bad, 0.1))
        .inner_margin(Margin::symmetric(space::L as i8, space::XS as i8));
    Panel::top("save trouble").frame(frame).resizable(false).show(ui, |ui| {
        let message = |ui: &mut Ui| ui.add(Label::new(Type::Control.text(words)).wrap());
        let (_, button) =
            widgets::row(CONTROL_HEIGHT).show(ui, message, |ui| ui.button("Save a backup…"));
        if button.clicked() {
            actions.push(Action::SaveBackup);
        }
    });
}
