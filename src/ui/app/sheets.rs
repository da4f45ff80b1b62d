//! Showing the sheet that is up, and closing it.

use super::App;
use crate::ui::egui::{self, Context, Frame, Id, Ui};
use crate::ui::theme::{CONTROL_HEIGHT, Type, space};
use crate::ui::widgets::{self, Icon};
use crate::ui::{Action, sheets::Sheet};

impl App {
    pub(super) fn show_sheet(&mut self, ctx: &Context, actions: &mut Vec<Action>) {
        let Some(sheet) = &mut self.sheet else { return };
        let screen = ctx.content_rect();
        let title = sheet.title();
        let frame = Frame::popup(&ctx.global_style()).inner_margin(space::XL);
        let shown =
            egui::Modal::new(Id::unique("sheet").with(title)).frame(frame).show(ctx, |ui| {
                ui.set_width((screen.width() - 2.0 * space::XXL).min(sheet.width(screen)));
                let title =
                    |ui: &mut Ui| ui.add(egui::Label::new(Type::Title.text(title)).truncate());
                let close = |ui: &mut Ui| widgets::icon_button(ui, Icon::Close, "Close");
                let (_, close) = widgets::row(CONTROL_HEIGHT).show(ui, title, close);
                sheet.show(ui, &self.workspace, actions) || close.clicked()
            });
        if shown.inner || shown.should_close() {
            self.close_sheet(ctx);
        }
    }

    /// A link that has gained a note since it was copied is copied again.
    pub(super) fn close_sheet(&mut self, ctx: &Context) {
        if let Some(Sheet::Share(mut share)) = self.sheet.take() {
            share.copy(ctx);
        }
        ctx.request_repaint();
    }
}
