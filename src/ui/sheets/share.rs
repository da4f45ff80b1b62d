//! The Share sheet: a link and a QR code that carry the experiment.

use crate::document::{Control, Document, Offered, Preset, link};
use crate::parse::Refusal;
use crate::platform::page;
use crate::store::{Preferences, Store};
use crate::ui::egui::{self, Color32, Label, Rect, Role, Sense, TextEdit, Ui, vec2};
use crate::ui::theme::{Palette, Type, space};
use crate::ui::{Action, widgets};
use crate::workspace::{Desk, Edit, StoreCommand};
use qrcodegen::{QrCode, QrCodeEcc};
use std::collections::BTreeSet;

const FORM_WIDTH: f32 = 330.0;
const NOTE_CHARS_MAX: usize = 1000;
/// The empty modules that a scanner needs around a code.
const QUIET_ZONE: i32 = 4;

pub struct Share {
    /// What the link was made from.
    document: Document,
    /// What it opens. The controls that are chosen here are not applied to the teacher's own screen.
    preset: Preset,
    address: String,
    link: Result<String, Refusal>,
    code: Option<QrCode>,
    /// Whether the clipboard has been given this link.
    is_copied: bool,
    /// Whether the code has the sheet to itself, to be scanned from the back row.
    pub is_projected: bool,
}

/// Where links lead: the page's own host, or else the address in the preferences.
pub fn address(store: &Store) -> String {
    page::home().unwrap_or_else(|| store.preferences().address.trim().into())
}

impl Share {
    pub fn new(desk: &Desk, with_run: bool, store: &Store) -> Self {
        let document = desk.document().clone();
        let mut preset = desk.preset(with_run);
        if let Some(offered) = &document.offered_in_links {
            preset.document.offered = offered.clone();
        }
        let address = address(store);
        let link = preset.to_link(&address);
        let short = link.as_ref().ok().filter(|link| link.len() <= link::CHARS_MAX);
        let code = short.and_then(|link| QrCode::encode_text(link, QrCodeEcc::Low).ok());
        Self { document, preset, address, link, code, is_copied: false, is_projected: false }
    }

    /// Unless it is too long to be relied on, or has been copied already.
    pub fn copy(&mut self, ctx: &egui::Context) {
        if let (Ok(link), Some(_), false) = (&self.link, &self.code, self.is_copied) {
            ctx.copy_text(link.clone());
            self.is_copied = true;
        }
    }

    /// A link that no phone could open needs the form, which says why.
    fn shows_only_the_code(&self) -> bool {
        self.is_projected && self.code.is_some() && !self.address.is_empty()
    }

    pub fn width(&self, screen: Rect) -> f32 {
        if self.shows_only_the_code() {
            return (screen.height() - 140.0).max(300.0);
        }
        FORM_WIDTH + space::XL + Self::code_side(screen)
    }

    fn code_side(screen: Rect) -> f32 {
        (screen.height() - 130.0).min(screen.width() - FORM_WIDTH - 110.0).max(300.0)
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, store: &Store, actions: &mut Vec<Action>) {
        if self.document != *desk.document() || self.address != address(store) {
            *self = Self::new(desk, self.preset.recording.is_some(), store);
        }
        let screen = ui.ctx().content_rect();
        let side = Self::code_side(screen);
        if self.shows_only_the_code() {
            self.code(ui, ui.available_width());
            self.is_projected = !ui.button("Add a note, or choose the controls").clicked();
        } else if ui.available_width() < self.width(screen) - 1.0 {
            widgets::scrolling(ui, screen.height() - 140.0, |ui| {
                self.code(ui, ui.available_width());
                self.form(ui, desk, store, actions);
            });
        } else {
            ui.horizontal_top(|ui| {
                self.code(ui, side);
                ui.add_space(space::M);
                ui.vertical(|ui| {
                    widgets::scrolling(ui, side, |ui| self.form(ui, desk, store, actions))
                });
            });
        }
    }

    /// Black on white in both themes, and in whole pixels, which is what scans best.
    fn code(&self, ui: &mut Ui, side: f32) {
        let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
        let Some(code) = &self.code else {
            ui.painter().rect_filled(rect, space::S, Palette::of(ui).ground);
            let text = Type::Title.quiet("Too long for a QR code");
            return widgets::within(ui, rect, |ui| {
                _ = ui.centered_and_justified(|ui| ui.label(text))
            });
        };
        widgets::named(response, Role::Image, "QR code of the link");
        ui.painter().rect_filled(rect, space::S, Color32::WHITE);
        let pixel = ui.pixels_per_point().recip();
        let module =
            (side / (code.size() + 2 * QUIET_ZONE) as f32 / pixel).floor().max(1.0) * pixel;
        let corner = ((rect.center().to_vec2()
            - egui::Vec2::splat(module * code.size() as f32 / 2.0))
            / pixel)
            .round()
            * pixel;
        let mut mesh = egui::Mesh::default();
        for (x, y) in (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y))) {
            if code.get_module(x, y) {
                let at = corner + vec2(x as f32, y as f32) * module;
                mesh.add_colored_rect(
                    Rect::from_min_size(at.to_pos2(), vec2(module, module)),
                    Color32::BLACK,
                );
            }
        }
        ui.painter().add(mesh);
    }

    fn form(&self, ui: &mut Ui, desk: &Desk, store: &Store, actions: &mut Vec<Action>) {
        self.outcome(ui, actions);
        if desk.playback().run.is_faulted() || !self.document.drafts.is_empty() {
            ui.colored_label(
                Palette::of(ui).bad,
                "Something typed has a mistake, and the link carries it as it is.",
            );
        }
        if page::home().is_none() {
            let mut typed = store.preferences().address.clone();
            let edit =
                TextEdit::singleline(&mut typed).hint_text("https://school.example/tweaklab/");
            if field(ui, "Where the web build is hosted", edit) {
                let preferences = Preferences { address: typed, ..store.preferences().clone() };
                actions.push(StoreCommand::SetPreferences(preferences).into());
            }
            if self.address.is_empty() {
                ui.colored_label(Palette::of(ui).bad, "With no address, a phone cannot open the link. It can still be pasted into tweaklab.");
            }
        }
        let mut note = self.document.note.clone().unwrap_or_default();
        let edit = TextEdit::multiline(&mut note)
            .desired_rows(2)
            .char_limit(NOTE_CHARS_MAX)
            .hint_text("What should they find out?");
        if field(ui, "A note for the class", edit) {
            actions.push(Edit::TypeNote(note).into());
        }
        let mut offered = self.preset.document.offered.clone();
        self.controls(ui, &mut offered);
        if offered != self.preset.document.offered {
            actions.push(Edit::OfferInLinks(offered).into());
        }
    }

    fn outcome(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let bad = Palette::of(ui).bad;
        match &self.link {
            Err(refusal) => _ = ui.colored_label(bad, refusal.to_string()),
            Ok(link) if self.code.is_none() => {
                let words = format!(
                    "This link has {} characters, which is too long to scan, and mail may cut it. Hand out the file instead.",
                    link.len()
                );
                ui.colored_label(bad, words);
            }
            Ok(link) => {
                ui.label("The link opens this exact set-up, and goes onto your clipboard. Nothing is sent anywhere.");
                ui.add(
                    Label::new(Type::Code.quiet(link)).truncate().show_tooltip_when_elided(false),
                );
            }
        }
        ui.horizontal_wrapped(|ui| {
            let button = |ui: &mut Ui, text, is_first| {
                if is_first { widgets::primary(ui, text, 0.0) } else { ui.button(text) }
            };
            if let Ok(link) = &self.link
                && button(ui, "Copy the link", self.code.is_some()).clicked()
            {
                ui.ctx().copy_text(link.clone());
                actions.push(Action::Say("Copied the link".into()));
            }
            if button(ui, "Save as a file…", self.code.is_none()).clicked() {
                actions.push(Action::SavePreset(self.preset.clone().into()));
            }
        });
    }

    fn controls(&self, ui: &mut Ui, Offered(offered): &mut Offered) {
        let first =
            Document { offered: Offered::default(), ..self.document.clone() }.first_constants();
        let own = || first.iter().copied().map(Control::Constant);
        let mut is_limited = offered.is_some();
        if ui.checkbox(&mut is_limited, "Show only some controls").changed() {
            *offered = is_limited.then(|| own().collect());
        }
        let Some(offered) = offered else { return };
        let mut switch = |ui: &mut Ui, control: Control| {
            let text = match control {
                Control::Constant(_) => Type::Name.text(control.name()),
                Control::Experiments => "The one-click experiments".into(),
                Control::Code => "The Code tab".into(),
                Control::Data => "The Data tab".into(),
            };
            if ui.checkbox(&mut offered.contains(&control), text).changed() {
                *offered = &*offered ^ &BTreeSet::from([control]);
            }
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.indent("controls", |ui| {
            for control in own().chain(Control::PANELS) {
                switch(ui, control);
            }
            widgets::fold("Other constants").show_unindented(ui, |ui| {
                for id in
                    self.document.experiment().shown_constants().filter(|id| !first.contains(id))
                {
                    switch(ui, Control::Constant(id));
                }
            });
        });
    }
}

/// Returns whether it was changed.
fn field(ui: &mut Ui, name: &str, edit: TextEdit) -> bool {
    ui.add_space(space::XS);
    let label = ui.label(Type::Heading.text(name));
    ui.add(edit.id_salt(name).desired_width(f32::INFINITY).margin(vec2(space::S, 6.0)))
        .labelled_by(label.id)
        .changed()
}
