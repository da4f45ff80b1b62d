//! A lesson as a plain HTML page, for printing and for screen readers.

mod prose;
mod report;

pub use report::report;

use super::Preset;
use crate::lesson::{Lesson, catalogue, prose::Readings};
use crate::picture::markup::escaped;
use crate::run::{Board, Experiment, Side, board::boards_at};
use crate::sim::{ConstantId, RuleId, Value, number::with_unit};
use prose::{blocks, inline};

const STYLE: &str = include_str!("../../../web/handout.css");

fn page(title: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<link rel=\"icon\" href=\"data:,\">\n\
         <title>{} · tweaklab</title>\n<style>\n{STYLE}</style>\n<main>\n{body}</main>\n</html>\n",
        escaped(title)
    )
}

fn tagged(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}

/// The lesson's own, and any others in which the boards differ or that have been changed.
fn constants(preset: &Preset, experiment: &Experiment) -> String {
    let lesson = &preset.document.lesson;
    let experiment = &experiment.afresh(experiment.last_settings());
    let sides = experiment.sides();
    let first = preset.document.first_constants();
    let is_notable = |id: &ConstantId| {
        let setting = &experiment.settings[*id];
        !first.contains(id) && (setting.b.is_some() || *setting != lesson.experiment.settings[*id])
    };
    let row = |id: ConstantId| {
        let constant = experiment.schema().constant(id);
        let value = |side: &Side| match experiment.settings[id].on(*side) {
            Value::Text(text) => format!("<td>{}</td>", tagged("pre", text)),
            value => tagged("td", &with_unit(&value.to_string(), &constant.unit)),
        };
        let values: String = sides.iter().map(value).collect();
        format!(
            "<tr><th scope=\"row\">{}</th>{values}{}</tr>\n",
            tagged("code", id.name()),
            tagged("td", &constant.meaning)
        )
    };
    let rows: String = first
        .iter()
        .copied()
        .chain(experiment.shown_constants().filter(is_notable))
        .map(row)
        .collect();
    let boards: String =
        sides.iter().map(|side| tagged("th", &format!("Board {}", side.letter()))).collect();
    format!(
        "<h2>Constants</h2>\n<table>\n<tr><th>Name</th>{boards}<th>Meaning</th></tr>\n{rows}</table>\n"
    )
}

/// An answer is folded away, and so is not printed.
fn questions(lesson: &Lesson, readings: Readings) -> String {
    let item = |question: String, fold: &str, answer: String| {
        format!(
            "<li>{question}<div class=\"lines\"></div><details><summary>{fold}</summary>{}</details></li>\n",
            answer
        )
    };
    let prediction = lesson.prediction.iter().map(|prediction| {
        item(
            format!("<strong>Predict.</strong> {}", inline(&prediction.question, readings)),
            "Answer",
            inline(&prediction.answer, readings),
        )
    });
    let tries = lesson.suggestions.iter().map(|each| {
        let changes = escaped(&each.experiment.changes_from(&lesson.experiment));
        item(
            format!(
                "<strong>{}.</strong> Set these: {changes}. What changes, and why?",
                escaped(&each.label)
            ),
            "What to notice",
            inline(
                &each.notice,
                Readings { boards: &boards_at(&each.experiment, lesson.still), ..readings },
            ),
        )
    });
    let exercise = lesson.exercise.iter().map(|exercise| {
        item(
            format!(
                "<strong>Write the rule.</strong> {}{}",
                inline(&exercise.goal, readings),
                tagged("pre", &exercise.starter)
            ),
            "Hint",
            inline(&exercise.hint, readings),
        )
    });
    format!(
        "<h2>Questions</h2>\n<ol class=\"questions\">\n{}</ol>\n",
        prediction.chain(tries).chain(exercise).collect::<String>()
    )
}

fn figure(lesson: &Lesson, experiment: &Experiment, boards: &[Board]) -> String {
    let in_words = |board: &Board| {
        let heading = lesson.heading(board);
        let reading = [heading.label, heading.measure, heading.reading]
            .into_iter()
            .filter(|words| !words.is_empty());
        format!("{} {}. ", board.status(), reading.collect::<Vec<_>>().join(", "))
    };
    let caption = escaped(&boards.iter().map(in_words).collect::<String>());
    let picture = lesson.picture(experiment, boards);
    format!(
        "<figure>\n<div aria-hidden=\"true\">{picture}</div>\n<figcaption>{caption}</figcaption>\n</figure>\n"
    )
}

/// The picture is of `boards`. `live` is the address of the live board, if there is one.
pub fn handout(preset: &Preset, boards: &[Board], live: Option<&str>) -> String {
    let document = &preset.document;
    let lesson = &document.lesson;
    let experiment = preset.experiment();
    let readings = Readings { given: &lesson.experiment, boards };
    let world = document.settings[RuleId::WORLD].a.text();
    let link = live.map(|live| format!(" <a href=\"{}\">Open the live board</a>", escaped(live)));
    let note = document
        .name
        .iter()
        .chain(&document.note)
        .map(|text| format!("<p class=\"note\">{}</p>\n", escaped(text)));
    let body = [
        format!(
            "<p class=\"course\">tweaklab · {}{}</p>\n",
            lesson.schema().title,
            link.unwrap_or_default()
        ),
        tagged("h1", &lesson.title),
        note.collect(),
        figure(lesson, &experiment, boards),
        blocks(&lesson.prose, readings),
        if world.is_empty() {
            String::new()
        } else {
            format!("<h2>The whole world</h2>\n{}", tagged("pre", world))
        },
        constants(preset, &experiment),
        questions(lesson, readings),
    ];
    page(&lesson.title, &body.concat())
}

/// Of a built-in lesson's page, within the folder of handouts.
pub fn file_name(lesson: &Lesson) -> String {
    format!("{}.html", lesson.id.replace('/', "-"))
}

pub fn index() -> String {
    let mut body = String::from(
        "<p class=\"course\">tweaklab <a href=\"../\">Open the playground</a></p>\n<h1>Lessons to read and print</h1>\n",
    );
    for game in catalogue::courses() {
        let item = |lesson: &&std::sync::Arc<Lesson>| {
            format!("<li><a href=\"{}\">{}</a></li>\n", file_name(lesson), escaped(&lesson.title))
        };
        let items: String = catalogue::course(game).iter().map(item).collect();
        body += &format!("<h2>{}</h2>\n<ol class=\"lessons\">\n{items}</ol>\n", game.title);
    }
    page("Lessons", &body)
}
