//! The cards that lie over the whole screen.

use super::App;
use crate::ui::egui::{self, Context, Frame, Id, Ui};
use crate::ui::theme::{Type, space};
use crate::ui::widgets::{self, Icon};
use crate::ui::{Action, Sheet, help, presets, share::Share};

impl App {
    pub(super) fn show_sheet(&mut self, ctx: &Context, actions: &mut Vec<Action>) {
        let (Some(sheet), screen) = (&mut self.sheet, ctx.content_rect()) else { return };
        let bench = self.screen.bench();
        let (title, width) = match sheet {
            Sheet::Help => ("How to use it", 460.0),
            Sheet::Paste { .. } => ("Paste a preset or a link", 460.0),
            Sheet::Find(_) => ("Find", 620.0),
            Sheet::Share => ("Share this experiment", Share::width(screen)),
        };
        let frame = Frame::popup(&ctx.global_style()).inner_margin(space::XL);
        let shown =
            egui::Modal::new(Id::unique("sheet").with(title)).frame(frame).show(ctx, |ui| {
                ui.set_width((screen.width() - 2.0 * space::XXL).min(width));
                let title =
                    |ui: &mut Ui| ui.add(egui::Label::new(Type::Title.text(title)).truncate());
                let (_, close) = widgets::sides(ui, 30.0, title, |ui| {
                    widgets::icon_button(ui, Icon::Close, "Close")
                });
                let is_done = match (sheet, bench, &mut self.share) {
                    (Sheet::Help, ..) => {
                        widgets::scrolling(ui, screen.height() - 140.0, help::show);
                        false
                    }
                    (Sheet::Paste { text, error }, ..) => {
                        presets::paste_sheet(ui, text, error, actions)
                    }
                    (Sheet::Find(find), bench, _) => {
                        find.show(ui, bench.map(|bench| &bench.lesson), actions)
                    }
                    (Sheet::Share, Some(bench), Some(share)) => {
                        share.show(ui, bench, &mut self.memory, actions);
                        false
                    }
                    (Sheet::Share, ..) => true,
                };
                is_done || close.clicked()
            });
        if shown.inner || shown.should_close() {
            self.close_sheet(ctx);
        }
    }

    /// A link that has gained a note since it was copied is copied again.
    pub(super) fn close_sheet(&mut self, ctx: &Context) {
        if let (Some(Sheet::Share), Some(share)) = (self.sheet.take(), &mut self.share) {
            share.copy(ctx);
        }
        ctx.request_repaint();
    }
}
