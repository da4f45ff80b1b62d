//! Short messages at the foot of the screen.

use super::egui::{self, Align2, Context, Id, Label, Stroke, vec2};
use super::theme::{NARROW, Palette, Type, space};
use super::widgets::{self, Icon};
use std::time::Duration;

const SHOWN_SECONDS: f64 = 4.0;

#[derive(Default)]
pub struct Notices {
    /// With the time at which it was first shown.
    news: Option<(String, Option<f64>)>,
    /// These stay until they are closed, or something goes right.
    errors: Vec<String>,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        self.news = Some((text.into(), None));
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        const KEPT: usize = 2;
        let text = text.into();
        self.errors.retain(|error| *error != text);
        self.errors.drain(..self.errors.len().saturating_sub(KEPT));
        self.errors.push(text);
        self.news = None;
    }

    pub fn clear_errors(&mut self) {
        self.errors.clear();
    }

    pub fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        if let Some((text, since)) = &mut self.news {
            let left = SHOWN_SECONDS + text.len() as f64 / 30.0 - (now - *since.get_or_insert(now));
            match left > 0.0 {
                true => ctx.request_repaint_after(Duration::from_secs_f64(left)),
                false => self.news = None,
            }
        }
        if self.news.is_none() && self.errors.is_empty() {
            return;
        }
        let width = (ctx.content_rect().width() - 2.0 * space::XXL - space::XXL).min(520.0);
        // A narrow screen has its timeline and its tabs at the foot. News lets clicks through, so it may lie on the bar.
        let (corner, offset) = match ctx.content_rect().width() < NARROW {
            true if self.errors.is_empty() => (Align2::CENTER_TOP, space::XS),
            true => (Align2::CENTER_TOP, 2.0 * space::XXL),
            false => (Align2::CENTER_BOTTOM, -space::XL),
        };
        let area = egui::Area::new(Id::unique("notices"))
            .order(egui::Order::Tooltip)
            .interactable(!self.errors.is_empty());
        area.anchor(corner, vec2(0.0, offset)).show(ctx, |ui| {
            let palette = Palette::of(ui);
            let card = |colour| {
                palette.card().stroke(Stroke::new(1.5, colour)).shadow(ui.visuals().popup_shadow)
            };
            let (bad, good) = (card(palette.bad), card(palette.good));
            let text = |ui: &mut egui::Ui, text: &str| {
                let galley =
                    ui.painter().layout(text.into(), Type::Control.font(), palette.text, width);
                ui.add(Label::new(galley));
            };
            self.errors.retain(|error| {
                let row = |ui: &mut egui::Ui| {
                    text(ui, error);
                    !widgets::small_icon_button(ui, Icon::Close, palette.muted, "Dismiss").clicked()
                };
                bad.show(ui, |ui| ui.horizontal(row).inner).inner
            });
            if let Some((news, _)) = &self.news {
                good.show(ui, |ui| text(ui, news));
            }
        });
    }
}
