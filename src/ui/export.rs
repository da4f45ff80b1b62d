//! Taking data and pictures away: to a file, or to the clipboard.

use super::egui::{self, Context, Ui};
use super::theme::{Palette, space};
use super::widgets::{menu_heading, menu_item, menu_switch};
use super::{
    Action,
    notices::Notices,
    sheets::{Sheet, clip::ClipForm},
    view::View,
};
use crate::document::code::Language;
use crate::measure::table::{self, TableCell, TableForm};
use crate::picture::{fonts, svg};
use crate::platform::{
    files::{Files, content},
    png_from_svg,
};
use crate::sim::{ProbeId, number::Decimals};
use crate::store::{Preferences, Store};
use crate::workspace::{Command, Desk, StoreCommand};

/// Something that is ready to leave the app.
pub struct Export {
    /// The file's name, without its extension.
    stem: String,
    what: What,
}

enum What {
    Table(TableForm, Vec<u8>),
    Rows(TableForm, Vec<Vec<TableCell>>),
    Page(String),
    Svg(String),
    Png(String),
    Code(Language, String),
}

/// The data behind something on the screen.
pub enum Data {
    Rows(Vec<Vec<TableCell>>),
    /// These probes, at every step of the run.
    Run(Vec<ProbeId>),
}

/// A name for a file of something on the desk, without an extension.
pub fn stem(desk: &Desk, suffix: &str) -> String {
    let suffix: String =
        suffix.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    format!("{}-{}", desk.document().file_stem(), suffix.to_lowercase())
}

/// Lines of a menu that offer the `data` and the `picture`, as SVG, of something.
pub fn menu(
    ui: &mut Ui,
    desk: &Desk,
    suffix: &str,
    data: impl Fn() -> Data,
    picture: impl Fn() -> String,
    actions: &mut Vec<Action>,
) {
    let stem = stem(desk, suffix);
    for (text, form) in [
        ("Save the data as CSV…", TableForm::Csv),
        ("Copy the data for a spreadsheet", TableForm::Tabs),
    ] {
        if menu_item(ui, text, "", false) {
            actions.push(match data() {
                Data::Run(probes) => Command::ExportRun { probes, form, stem: stem.clone() }.into(),
                Data::Rows(rows) => Action::Export(Export::rows(stem.clone(), form, rows)),
            });
        }
    }
    if menu_item(ui, "Save the picture as PNG…", "", false) {
        actions.push(Action::Export(Export { stem: stem.clone(), what: What::Png(picture()) }));
    }
    if menu_item(ui, "Save the picture as SVG…", "", false) {
        actions.push(Action::Export(Export { stem, what: What::Svg(picture()) }));
    }
}

pub fn run_menu(ui: &mut Ui, desk: &Desk, view: &View, store: &Store, actions: &mut Vec<Action>) {
    menu_heading(ui, "The whole run, and the boards");
    let lesson = desk.lesson();
    let experiment = desk.playback().run.experiment();
    let picture = || {
        let note = lesson.note_on(experiment, desk.boards());
        let scene = |board: &_, width| view.scene(desk, board, width);
        svg::boards(desk.boards(), &view.overlays, &[note], |board| lesson.heading(board), scene)
    };
    menu(ui, desk, "run", || Data::Run(experiment.shown_probes()), picture, actions);
    if menu_item(ui, "Save a clip as GIF…", "", false) {
        actions.push(Action::Show(Sheet::Clip(ClipForm::new(desk, view).into())));
    }
    if menu_item(ui, "Save a handout to print…", "", false) {
        actions.push(Action::SaveHandout);
    }
    if menu_item(ui, "Take the constants as code…", "", false) {
        actions.push(Action::Show(Sheet::Code(Default::default())));
    }
    let has_commas = store.decimals() == Decimals::Comma;
    if menu_switch(ui, "Tables have decimal commas, as in 1,5", has_commas) {
        let decimals = Some(if has_commas { Decimals::Point } else { Decimals::Comma });
        actions.push(
            StoreCommand::SetPreferences(Preferences { decimals, ..store.preferences().clone() })
                .into(),
        );
    }
}

impl Export {
    pub fn table(stem: String, form: TableForm, bytes: Vec<u8>) -> Self {
        Self { stem, what: What::Table(form, bytes) }
    }

    pub fn rows(stem: String, form: TableForm, rows: Vec<Vec<TableCell>>) -> Self {
        Self { stem, what: What::Rows(form, rows) }
    }

    pub fn page(stem: String, html: String) -> Self {
        Self { stem, what: What::Page(html) }
    }

    pub fn code(stem: String, language: Language, text: String) -> Self {
        Self { stem, what: What::Code(language, text) }
    }

    pub fn deliver(
        self,
        ctx: &Context,
        decimals: Decimals,
        files: &mut Files,
        notices: &mut Notices,
    ) {
        let Self { stem, what } = self;
        match what {
            What::Rows(form, rows) => {
                let mut bytes = Vec::new();
                table::write(rows, form, decimals, &mut bytes)
                    .expect("writing to memory does not fail");
                Self::table(stem, form, bytes).deliver(ctx, decimals, files, notices);
            }
            What::Page(html) => files.save(
                ("Web page", &["html"]),
                stem + ".html",
                content(async |_| Ok(html.into_bytes())),
            ),
            What::Svg(svg) => files.save(
                ("SVG", &["svg"]),
                stem + ".svg",
                content(async |_| Ok(svg.into_bytes())),
            ),
            What::Png(svg) => {
                let bytes = async move |_| png_from_svg(&svg, fonts::IN_PICTURES).await;
                files.save(("PNG", &["png"]), stem + ".png", content(bytes));
            }
            What::Code(language, text) => {
                let name = format!("{stem}.{}", language.endings()[0]);
                files.save(
                    (language.name(), language.endings()),
                    name,
                    content(async |_| Ok(text.into_bytes())),
                );
            }
            What::Table(TableForm::Csv, bytes) => {
                files.save(("CSV", &["csv"]), stem + ".csv", content(async |_| Ok(bytes)))
            }
            What::Table(TableForm::Tabs, bytes) => {
                let text = String::from_utf8_lossy(&bytes);
                notices.say(format!("Copied {} rows", text.lines().count() - 1));
                ctx.copy_text(text.into());
            }
        }
    }
}

/// While a table or a clip is being made. Returns whether it is to be cancelled.
pub fn show_progress(ctx: &Context, doing: &str, share: f64) -> bool {
    let area = egui::Area::new(egui::Id::unique("export"))
        .anchor(egui::Align2::CENTER_TOP, egui::vec2(0.0, 2.0 * space::XXL));
    let row = |ui: &mut Ui| {
        ui.label(format!("{doing}… {:2.0} %", share * 100.0));
        ui.button("Cancel").clicked()
    };
    let card = |ui: &mut Ui| {
        Palette::of(ui)
            .card()
            .shadow(ui.visuals().popup_shadow)
            .show(ui, |ui| ui.horizontal(row).inner)
            .inner
    };
    area.show(ctx, card).inner
}
