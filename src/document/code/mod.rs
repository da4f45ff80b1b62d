//! A preset's constants as source code, for another project.

mod language;

pub use language::Language;

use super::Document;
use crate::sim::{Constant, ConstantId, Value, constant::Kind, number};
use language::{Entry, Literal};

/// Which constants are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    All,
    /// Those that are not as the lesson has them.
    Changed,
}

/// Board A's constants. Every number reads back as the same 64 bits.
pub fn write(document: &Document, language: Language, selection: Selection) -> String {
    let given = &document.lesson.experiment.settings;
    let is_selected =
        |id: &ConstantId| selection == Selection::All || document.settings[*id].a != given[*id].a;
    // B's script may have sliders of its own.
    let mut on_a = document.experiment();
    on_a.settings.join();
    let entry = |id: ConstantId| {
        let constant = document.schema().constant(id);
        let literal = literal_of(&constant, &document.settings[id].a);
        Entry {
            name: id.name(),
            literal,
            comment: number::titled(&constant.meaning, &constant.unit),
        }
    };
    let entries: Vec<Entry> = on_a.shown_constants().filter(is_selected).map(entry).collect();
    language.file(&heading(document, selection), &entries)
}

/// Whether a file that begins so is one that [`write()`] has made.
pub fn is_ours(start: &[u8]) -> bool {
    String::from_utf8_lossy(start)
        .lines()
        .next()
        .is_some_and(|line| line.to_lowercase().contains("constants from tweaklab"))
}

fn heading(document: &Document, selection: Selection) -> Vec<String> {
    let lesson = &document.lesson;
    let of = document.name.as_ref().unwrap_or(&lesson.title);
    let mut lines = vec![match selection {
        Selection::All => format!("Constants from tweaklab: {of} ({})", lesson.id),
        Selection::Changed => format!("Changed constants from tweaklab: {of} ({})", lesson.id),
    }];
    lines.extend(document.note.iter().flat_map(|note| note.lines()).map(String::from));
    let step = &document.settings[ConstantId::STEP_H].a;
    lines.push(format!("They were tried with a fixed time step of {step} s."));
    if document.settings.is_split() {
        lines.push("These are the values of board A.".into());
    }
    for (rule, _) in document.settings.scripts().filter(|(_, script)| !script.a.text().is_empty()) {
        if !lesson.game().is_a_world() {
            lines.push(format!(
                "A script took the place of the rule {rule}. It is not in this file."
            ));
        }
    }
    lines
}

fn literal_of<'a>(constant: &Constant, value: &'a Value) -> Literal<'a> {
    let is_a_toggle =
        matches!(&constant.kind, Kind::Choice(choices) if choices[..] == ["false", "true"]);
    match value {
        Value::Number(number) if constant.is_whole() && number.abs() <= i32::MAX.into() => {
            Literal::Whole(*number as i32)
        }
        Value::Number(number) => Literal::Real(*number),
        _ if is_a_toggle => Literal::Truth(value.text() == "true"),
        _ => Literal::Text(value.text()),
    }
}
