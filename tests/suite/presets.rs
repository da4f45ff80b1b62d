//! Presets as the app writes them, and as people type and save them.

use crate::{constant, experiment_of, hashes_at, lesson, open, seconds, stored, try_to_open};
use tweaklab::document::{Document, Preset, Syntax};
use tweaklab::parse::text::BYTES_MAX;
use tweaklab::run::Side;
use tweaklab::sim::Value;

const TYPED: &str =
    "lesson = \"breakout/tunnelling\"\nname = \"빠른 공\"\n\n[constants]\nBALL_SPEED = 1200\n";

fn value(preset: &Preset, side: Side, name: &str) -> Value {
    preset.experiment().settings[constant(&preset.experiment(), name)].on(side).clone()
}

#[test]
fn what_is_left_out_comes_from_the_lesson() {
    assert_eq!(open("lesson = 'breakout/spin'").experiment(), experiment_of("breakout/spin"));
    let preset = open(TYPED);
    assert_eq!(value(&preset, Side::B, "BALL_SPEED"), Value::Number(1200.0));
    assert_eq!(value(&preset, Side::B, "COLLISION"), Value::Choice("end-only"));
}

#[test]
fn even_an_empty_b_table_replaces_the_lessons_differences() {
    for table in ["[b]", "[b.constants]"] {
        let hashes = hashes_at(&open(format!("{TYPED}{table}")).experiment(), seconds(3.0));
        assert_eq!(hashes[0], hashes[1]);
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let windows = TYPED.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    for bytes in [
        format!("```toml\n{TYPED}```\n").into_bytes(),
        TYPED.replace('\n', "\r").into_bytes(),
        windows.into_bytes(),
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        "Lesson = 'Breakout/Tunnelling'\nNAME = '빠른 공'\n[Constants]\nball_speed = '1,2e3 px/s'\ncollision = 'SubSteps'".into(),
        r#"{"lesson": "breakout/tunnelling", "name": "빠른 공", "constants": {"BALL_SPEED": "2400/2"}}"#.into(),
    ] {
        let preset = open(bytes);
        assert_eq!((preset.experiment(), preset.document.name.as_deref()), (open(TYPED).experiment(), Some("빠른 공")));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let with = |lines: &str| format!("lesson = \"breakout/play\"\n{lines}\n").into_bytes();
    for (bytes, cause) in [
        (with("[constants]\nBALL_SPED = 3"), "the nearest is BALL_SPEED"),
        (
            with("[constants]\nBALL_R = 99"),
            "BALL_R: 99 px is out of range: it must be from 0.5 px to 30 px",
        ),
        (with("[constants]\nBALL_R = nan"), "BALL_R: nan, inf or null is no number"),
        (with("[constants]\nBALL_R = true"), "BALL_R: \"true\" is no number"),
        (with("[constants]\nBALL_SPEED = \"1,000\""), "ambiguous"),
        (with("[constants]\nLIVES = 2.5"), "LIVES: 2.5 is not a whole number"),
        (with("[constants]\nBALL_R = 4\nball_r = 5"), "BALL_R is given twice"),
        (with("[constants]\nSTEP_H = 1/60"), "line 3 (STEP_H = 1/60)"),
        (with("[constants]\nSTEP_H = 0,5"), "straight quotes"),
        (
            with("[b.constants]\nFACE = \"round\""),
            "board B: FACE: \"round\" is not one of shallower",
        ),
        (with("[constants]\nLEVEL = \"11\\n1?\""), "LEVEL: row 2, column 2"),
        (with("BALL_R = 4"), "Constants go under [constants]"),
        (with("seed =\u{a0}1"), "no-break space"),
        (with("name = “Mine”"), "line 2: this line has curly quotes"),
        (with("[constants]\nNUDGE = –1"), "line 3: this line has a long dash"),
        (
            with("[rules]\nbounce_angle = \"offset\u{a0}* 40\""),
            "line 1: this line has a no-break space",
        ),
        (with("[rules]\nbounce_angle = 'plot(“a”, 1)'"), "line 1: this line has curly quotes"),
        ("{“lesson”: 1}".into(), "line 1: this line has curly quotes"),
        (
            br#"{"lesson": "swing/free-fall", "constants": {"GRAVITY": 1.62}, "constants": {}}"#
                .into(),
            "\"constants\" is given twice",
        ),
        (
            br#"{"lesson": "swing/free-fall", "constants": {"GRAVITY": 1, "GRAVITY": 2}}"#.into(),
            "\"GRAVITY\" is given twice",
        ),
        (with("[run]\nlog = []"), "[run]: seconds must give"),
        (
            with("[run]\nseconds = 2\nlog = ['1 press left', '0.5 autopilot']"),
            "entry 2 of the log: times must be in order",
        ),
        (with("[run]\nseconds = 2\nlog = ['1 point nan 3']"), "\"nan\" is no number"),
        (
            with("[run]\nseconds = 2\nlog = ['1 set STEP_H 0.01']"),
            "STEP_H cannot change during a run",
        ),
        (with("[[plots]]\ntitle = ''\ny = ['scor']"), "[[plots]]: there is no probe"),
        (with("seed = -1"), "seed must be a whole number"),
        (with("format = 2\nsomething_new = 1"), "upgrade tweaklab"),
        (b"lesson = \"breakout/tunneling\"".into(), "the nearest is breakout/tunnelling"),
        (b"{\"lesson\": \"breakout/play\",\n\"seed\" 1}".into(), "line 2"),
        (b"\nname = \"caf\xe9\"".into(), "line 2 is not UTF-8"),
        (Vec::new(), "this is no preset"),
        (vec![b' '; BYTES_MAX + 1], "16 MB"),
    ] {
        let refusal = try_to_open(bytes).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_saved_preset_that_was_cut_off_is_refused() {
    for syntax in [Syntax::Toml, Syntax::Json] {
        let text = open(TYPED).to_text(syntax);
        for end in 0..text.trim_end().len() {
            assert!(try_to_open(&text.as_bytes()[..end]).is_err(), "{end}");
        }
    }
}

#[test]
fn words_survive_saving() {
    let words = Some("빠른 \"공\" '''\"\"\" \\n\r\n\t# <b>\u{7f}".to_owned());
    let preset = Preset::from(Document {
        name: words.clone(),
        note: words.clone(),
        ..Document::new(lesson("swing/free-fall"))
    });
    for syntax in [Syntax::Toml, Syntax::Json] {
        let again = open(preset.to_text(syntax));
        assert_eq!((&again.document.name, &again.document.note), (&words, &words));
    }
}

#[test]
fn a_preset_carries_a_lesson_that_is_not_built_in() {
    let own = open(
        "+++\nid = \"swing/moon\"\ntitle = \"Moon?\"\n[constants]\nGRAVITY = 1.62\n+++\nHello",
    );
    let again = open(own.to_text(Syntax::Toml));
    assert_eq!(again, own);
}

/// tests/stored holds files as each format wrote them. They must open, and run the same, for ever.
#[test]
fn stored_presets_still_give_their_runs() {
    let expected = std::fs::read_to_string(stored("hashes.txt")).unwrap();
    assert!(expected.lines().count() >= 3);
    for (file, hashes) in expected.lines().filter_map(|line| line.split_once(' ')) {
        let preset = open(std::fs::read(stored(file)).unwrap());
        assert_eq!(hashes_at(&preset.experiment(), seconds(20.0)).join(" "), hashes, "{file}");
    }
}
