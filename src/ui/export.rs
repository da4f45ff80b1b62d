//! Taking data and pictures away: to a file, or to the clipboard.

use super::egui::{self, Context, Ui};
use super::theme::{Palette, space};
use super::widgets::{menu_heading, menu_item};
use super::{Action, bench::Bench, notices::Notices};
use crate::lab::{
    clock::budget,
    fonts, svg,
    table::{self, Cell, Form, RunTable},
};
use crate::platform::{
    files::{Files, content},
    png_from_svg,
};
use std::io;

/// The most of a frame that an export may take, in milliseconds.
const FRAME_BUDGET: u64 = 10;
/// A table is made in memory, and a clipboard takes far less than a file does. In megabytes.
const FILE_MAX: usize = 100;
const CLIPBOARD_MAX: usize = 10;

pub struct Export {
    /// The file's name, without its extension.
    stem: String,
    what: What,
}

enum What {
    Table(Form, io::Result<Table>),
    Svg(String),
    Png(String),
}

enum Table {
    Written(Vec<u8>),
    /// A long run takes many frames to replay.
    Replaying(Box<RunTable<Vec<u8>>>),
}

/// The data behind something on the screen.
pub enum Data {
    Rows(Vec<Vec<Cell>>),
    /// These probes, at every step of the run.
    Run(Vec<usize>),
}

/// Lines of a menu that offer the `data` and the `picture`, as SVG, of something.
pub fn menu(
    ui: &mut Ui,
    bench: &Bench,
    suffix: &str,
    data: impl Fn() -> Data,
    picture: impl Fn() -> String,
    actions: &mut Vec<Action>,
) {
    let table = |form| match data() {
        Data::Rows(rows) => {
            let mut bytes = Vec::new();
            table::write(&rows, form, &mut bytes).map(|()| Table::Written(bytes))
        }
        Data::Run(probes) => {
            let (experiment, end) = (bench.player.run.experiment().clone(), bench.player.end());
            RunTable::new(experiment, end, probes, form, Vec::new())
                .map(|table| Table::Replaying(table.into()))
        }
    };
    let choices: [(&str, &dyn Fn() -> What); 4] = [
        ("Save the data as CSV…", &|| What::Table(Form::Csv, table(Form::Csv))),
        ("Copy the data for a spreadsheet", &|| What::Table(Form::Tabs, table(Form::Tabs))),
        ("Save the picture as PNG…", &|| What::Png(picture())),
        ("Save the picture as SVG…", &|| What::Svg(picture())),
    ];
    for (text, what) in choices {
        if menu_item(ui, text, "", false) {
            let suffix: String = suffix
                .chars()
                .take(40)
                .map(|c| if c.is_alphanumeric() { c } else { '-' })
                .collect();
            let stem = format!("{}-{}", bench.work().file_stem(), suffix.to_lowercase());
            actions.push(Action::Export(Export { stem, what: what() }));
        }
    }
}

pub fn run_menu(ui: &mut Ui, bench: &Bench, actions: &mut Vec<Action>) {
    menu_heading(ui, "The whole run, and the boards");
    let data = || Data::Run(bench.lesson.experiment.shown_probes().collect());
    let note = || bench.lesson.note_on(bench.player.run.experiment(), bench.player.boards());
    let heading = |board: &_| bench.lesson.heading(board);
    let picture = || {
        svg::boards(bench.player.boards(), &bench.overlays, note(), heading, |board, width| {
            bench.scene(board, width)
        })
    };
    menu(ui, bench, "run", data, picture, actions);
    if menu_item(ui, "Save a handout to print…", "", false) {
        actions.push(Action::SaveHandout);
    }
}

impl Export {
    /// Does a frame's share of the work. Returns itself if there is more to do.
    pub fn go_on(self, ctx: &Context, files: &mut Files, notices: &mut Notices) -> Option<Self> {
        let Self { stem, what } = self;
        match what {
            What::Svg(svg) => files.save(
                ("SVG", &["svg"]),
                stem + ".svg",
                content(async |_| Ok(svg.into_bytes())),
            ),
            What::Png(svg) => {
                files.save(
                    ("PNG", &["png"]),
                    stem + ".png",
                    content(async move |_| png_from_svg(&svg, fonts::IN_PICTURES).await),
                );
            }
            What::Table(form, table) => match table.and_then(|table| table.go_on(form)) {
                Err(error) => notices.complain(format!("The data was not exported: {error}")),
                Ok(Table::Written(bytes)) if form == Form::Csv => {
                    files.save(("CSV", &["csv"]), stem + ".csv", content(async |_| Ok(bytes)))
                }
                Ok(Table::Written(bytes)) => {
                    let text = String::from_utf8_lossy(&bytes);
                    notices.say(format!("Copied {} rows", text.lines().count() - 1));
                    ctx.copy_text(text.into());
                }
                Ok(Table::Replaying(table)) => {
                    ctx.request_repaint();
                    let goes_on = show_progress(ctx, table.progress());
                    return goes_on.then_some(Self {
                        stem,
                        what: What::Table(form, Ok(Table::Replaying(table))),
                    });
                }
            },
        }
        None
    }
}

impl Table {
    fn go_on(self, form: Form) -> io::Result<Self> {
        let Self::Replaying(mut table) = self else { return Ok(self) };
        let is_written = table.write_while(budget(FRAME_BUDGET))?;
        let (limit, instead) = match form {
            Form::Csv => (
                FILE_MAX,
                "Export one plot's data, or save a preset with the recorded run and use `tweaklab run --csv`",
            ),
            Form::Tabs => (CLIPBOARD_MAX, "Save it as CSV"),
        };
        // Rows are much alike in length, so a table that is far too large is known early.
        let megabytes = table.written().len() as f64 / 1e6;
        if megabytes > limit as f64
            || megabytes > 1.0 && megabytes / table.progress() > 1.5 * limit as f64
        {
            return Err(io::Error::other(format!(
                "it is larger than the limit of {limit} MB. {instead}."
            )));
        }
        if is_written {
            table.into_written().map(Self::Written)
        } else {
            Ok(Self::Replaying(table))
        }
    }
}

/// Returns false if it was cancelled.
fn show_progress(ctx: &Context, share: f64) -> bool {
    let area = egui::Area::new(egui::Id::unique("export"))
        .anchor(egui::Align2::CENTER_TOP, egui::vec2(0.0, 2.0 * space::XXL));
    let row = |ui: &mut Ui| {
        ui.label(format!("Writing the table… {:2.0} %", share * 100.0));
        !ui.button("Cancel").clicked()
    };
    area.show(ctx, |ui| {
        Palette::of(ui)
            .card()
            .shadow(ui.visuals().popup_shadow)
            .show(ui, |ui| ui.horizontal(row).inner)
            .inner
    })
    .inner
}
