//! Our own parsers, fed good input that has been damaged at random. `TWEAKLAB_FUZZ=100000` gives each that many cases.

use crate::{open, try_to_open};
use std::{fs, path::Path};
use tweaklab::document::{Syntax, handout::handout, link};
use tweaklab::lesson::catalogue;
use tweaklab::run::Board;
use tweaklab::sim::{Random, Value, constant::Kind};

#[rustfmt::skip]
const ODDITIES: &[&str] = &[
    "0", "-1", "1", "2", "0.5", "1e308", "-1e308", "1e-320", "nan", "inf", "9223372036854775807", "99999999999999999999",
    "4294967296", "1/0", "1,000", "−", "\"", "'", "'''", "[", "]", "[]", "{}", "=", ",", ":", ".", "#", "|", "/", "%", " ", "\n",
    "\r", "\0", "\u{feff}", "\u{a0}", "é", "달", "🍉", "+++", "```", "**", "- ", "1. ", "> ", "b.", "a.", "true", "\"\"",
];

/// Words, numbers, and single signs.
fn tokens(text: &str) -> Vec<&str> {
    let is_word =
        |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte) || !byte.is_ascii();
    text.as_bytes()
        .chunk_by(|a, b| is_word(a) && is_word(b))
        .map(|bytes| str::from_utf8(bytes).unwrap())
        .collect()
}

fn damaged(seeds: &[String], random: &mut Random) -> String {
    let (mut parts, others) =
        (tokens(&seeds[random.below(seeds.len())]), tokens(&seeds[random.below(seeds.len())]));
    for _ in 0..=random.below(3) {
        let (at, oddity, from) = (
            random.below(parts.len() + 1),
            ODDITIES[random.below(ODDITIES.len())],
            random.below(others.len()),
        );
        let (end, borrowed) = (
            (at + random.below(9)).min(parts.len()),
            &others[from..others.len().min(from + random.below(30))],
        );
        let number = parts[at..].iter().position(|part| part.parse::<f64>().is_ok());
        match (random.below(7), number) {
            (0..3, Some(offset)) => parts[at + offset] = ODDITIES[random.below(13)],
            (0..4, _) => parts.insert(at, oddity),
            (4, _) => drop(parts.drain(at..end)),
            (5, _) => drop(parts.splice(at..at, borrowed.iter().copied())),
            _ => drop(parts.splice(at..end, [oddity])),
        }
    }
    parts.concat()
}

/// `accepts` must not panic, and must both accept and refuse some of the cases.
fn fuzz(seeds: &[String], accepts: impl Fn(&str) -> bool) {
    let cases: u64 = std::env::var("TWEAKLAB_FUZZ").map_or(400, |cases| cases.parse().unwrap());
    let is_accepted = |case: &u64| {
        let text = damaged(seeds, &mut Random::new(*case));
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| accepts(&text)))
            .unwrap_or_else(|_| panic!("case {case}:\n{text}"))
    };
    assert!((1..cases).contains(&((0..cases).filter(is_accepted).count() as u64)));
}

/// What opens must also run, be drawn, and be saved and opened again.
fn opens(text: &str) -> bool {
    let Ok(preset) = try_to_open(text) else { return false };
    let experiment = preset.experiment();
    let mut boards = Board::all_of(&experiment);
    for board in &mut boards {
        board.play(&experiment.log, board.time_of(2), |_| {});
    }
    assert!(!handout(&preset, &boards, None).contains("=\"NaN"));
    for syntax in [Syntax::Toml, Syntax::Json] {
        assert_eq!(open(preset.to_text(syntax)), preset);
    }
    true
}

fn stored(extensions: &[&str]) -> Vec<String> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        extensions.iter().any(|extension| path.extension().is_some_and(|found| found == *extension))
    });
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn numbers() {
    let constants =
        || tweaklab::games::all().iter().flat_map(|game| game.constants.values()).step_by(7);
    let seeds = ["4", "1 / 60", "0,5", "−3 px", "1e3", "9.81 m/s^2", "58 deg", "1.5e-3 s"]
        .map(String::from);
    fuzz(&seeds, |text| {
        let values =
            constants().filter_map(|constant| Some((constant, constant.parse(text).ok()?)));
        values
            .inspect(|(constant, value)| {
                assert_eq!(constant.parse(&value.to_string()).as_ref(), Ok(value))
            })
            .count()
            > 0
    });
}

#[test]
fn levels() {
    let game = &tweaklab::games::all()[0];
    let constant =
        game.constants.values().find(|constant| matches!(constant.kind, Kind::Text(_))).unwrap();
    let levels = catalogue::course(game)
        .into_iter()
        .map(|lesson| lesson.experiment.settings[constant.id].a.to_string());
    fuzz(&levels.collect::<Vec<_>>(), |text| {
        let Ok(level @ Value::Text(_)) = constant.parse(text) else { return false };
        assert_eq!(constant.parse(level.text()).as_ref(), Ok(&level));
        opens(
            &serde_json::json!({ "lesson": "breakout/play", "constants": { "LEVEL": text } })
                .to_string(),
        )
    });
}

#[test]
fn lessons() {
    fuzz(&catalogue::LESSONS.iter().map(|(_, text)| text.to_string()).collect::<Vec<_>>(), opens);
}

#[test]
fn presets() {
    fuzz(&stored(&["toml", "json"]), opens);
}

#[test]
fn links() {
    let links: Vec<String> = stored(&["toml"])
        .iter()
        .map(|preset| link::to_preset("https://school.example/a/b/", preset))
        .collect();
    fuzz(&links, opens);
}

#[test]
fn tables() {
    fuzz(&crate::tables::FORMS.map(String::from), |text| {
        let Ok(table) = tweaklab::parse::table::Table::read(text, None) else { return false };
        assert!(table.columns.iter().all(|column| column.len() == table.row_count()));
        let mut preset = open("lesson = 'swing/pendulum'");
        let experiment = preset.experiment();
        preset.document.notebook.take_table(&table, &experiment).unwrap();
        assert_eq!(open(preset.to_text(Syntax::Toml)), preset);
        true
    });
}
