//! A lab report: one page with the student's words, the set-up, the table, the plots, the fit and the result.

use super::{constants, figure, page, tagged};
use crate::document::{Document, Preset};
use crate::measure::notebook::Analysis;
use crate::picture::{chart::Chart, markup::escaped, svg};
use crate::run::Board;
use crate::sim::{RuleId, number::titled};

/// The link has the rest.
const ROWS_MAX: usize = 60;
/// A short table stands in one column. A longer one is folded, to stay on the page.
const ROWS_IN_A_COLUMN: usize = 12;
/// Browsers open no longer address.
const LINK_MAX: usize = 2_000_000;

/// `analysis` is that of its notebook, and is done. `charts` are the plots to show. `address` is that of the web build.
pub fn report(
    preset: &Preset,
    boards: &[Board],
    analysis: &Analysis,
    charts: &[Chart],
    address: &str,
) -> String {
    let document = &preset.document;
    let lesson = &document.lesson;
    let experiment = preset.experiment();
    let paragraphs = document.report.words.split("\n\n").filter(|words| !words.trim().is_empty());
    let plots =
        charts.iter().map(|chart| format!("<figure>{}</figure>\n", svg::chart(chart, None)));
    let world = document.settings[RuleId::WORLD].a.text();
    let body = [
        format!(
            "<article class=\"report\">\n<p class=\"course\">Lab report · {}</p>\n",
            escaped(&lesson.topic)
        ),
        tagged("h1", &lesson.title),
        format!("<p class=\"author\">{}</p>\n", escaped(&document.report.author)),
        paragraphs
            .map(|words| format!("<p class=\"words\">{}</p>\n", escaped(words.trim())))
            .collect(),
        findings(analysis, document.notebook.result_formula()),
        format!("<div class=\"plots\">\n{}", plots.collect::<String>()),
        format!(
            "<div class=\"set-up\">\n<div>{}</div>\n{}</div>\n</div>\n",
            constants(preset, &experiment),
            figure(lesson, &experiment, boards)
        ),
        table(document),
        if world.is_empty() { String::new() } else { tagged("pre", world) },
        link(preset, address),
        "</article>\n".into(),
    ];
    page(&lesson.title, &body.concat())
}

fn findings(analysis: &Analysis, result_formula: &str) -> String {
    let (Some(equation), Some(fit)) = (analysis.equation(), analysis.fit()) else {
        return String::new();
    };
    let mut html = format!("<h2>Fit</h2>\n<p>{}</p>\n", tagged("code", &equation));
    let fit = match fit {
        Ok(fit) => fit,
        Err(refusal) => return format!("{html}{}", tagged("p", &refusal.to_string())),
    };
    let parameters: String =
        fit.parameters.iter().map(|found| tagged("li", &found.to_string())).collect();
    let scatter = fit.scatter_in_words(analysis.model().map_or("", |model| &model.y.unit));
    html += &format!("<ul class=\"parameters\">{parameters}</ul>\n");
    html += &tagged("small", &format!("{scatter}. Each ± is a standard error."));
    if let Some(result) = analysis.result() {
        let words = result
            .map_or_else(|refusal| format!("No result: {refusal}"), |found| found.to_string());
        html += &format!("<p>{}</p>\n", tagged("code", result_formula));
        html += &format!("<p class=\"result\">{}</p>\n", escaped(&words));
    }
    html
}

fn table(document: &Document) -> String {
    let notebook = &document.notebook;
    let headings: String = notebook
        .columns()
        .iter()
        .map(|column| tagged("th", &titled(&column.name, &column.unit)))
        .collect();
    let line = |row: &usize| {
        let cells = (0..notebook.columns().len())
            .map(|column| tagged("td", &notebook.cell_in_words(*row, column)));
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let rows: Vec<usize> = (0..notebook.row_count().min(ROWS_MAX)).collect();
    let parts = rows.chunks(ROWS_IN_A_COLUMN).map(|rows| {
        format!(
            "<table>\n<tr>{headings}</tr>\n{}</table>\n",
            rows.iter().map(line).collect::<String>()
        )
    });
    let formulas = notebook
        .columns()
        .iter()
        .filter(|column| column.is_formula())
        .map(|column| tagged("code", &column.text) + " ");
    let mut html = format!(
        "<h2>Table</h2>\n<div class=\"rows\">\n{}</div>\n{}",
        parts.collect::<String>(),
        formulas.collect::<String>()
    );
    if notebook.row_count() > ROWS_MAX {
        html += &tagged(
            "small",
            &format!("These are the first {ROWS_MAX} of {} rows.", notebook.row_count()),
        );
    }
    html
}

/// With no address, it is a link to paste into the app.
fn link(preset: &Preset, address: &str) -> String {
    let link = preset.to_link(address).ok().filter(|link| link.len() <= LINK_MAX);
    match link.map(|link| escaped(&link).to_string()) {
        None => {
            "<p>The table is too long for a link. Hand in the preset's file with this report.</p>\n"
                .into()
        }
        Some(link) if address.is_empty() => {
            format!(
                "<details><summary>Paste this into tweaklab to bring it all back</summary><code id=\"link\">{link}</code></details>\n"
            )
        }
        Some(link) => {
            format!("<p><a id=\"link\" href=\"{link}\">Open all of this in tweaklab</a></p>\n")
        }
    }
}
