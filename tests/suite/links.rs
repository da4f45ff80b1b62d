//! Links, and the other ways in which a lesson leaves the app.

use crate::{lesson, seconds, try_to_open as open};
use tweaklab::document::{Document, Preset, handout::handout, link};
use tweaklab::lesson::catalogue;
use tweaklab::run::board::boards_at;
use tweaklab::sim::Value;

const HOME: &str = "https://school.example/physics/tweaklab/";

#[test]
fn every_lesson_with_a_script_and_a_note_fits_a_link_and_comes_back_whole() {
    for lesson in catalogue::all() {
        let mut document = Document::new(lesson.clone());
        if let Some(exercise) = &lesson.exercise {
            document.settings.set(
                exercise.rule,
                exercise.side,
                Value::Text(exercise.solution.as_str().into()),
            );
        }
        document.name = Some("달의 중력".into());
        document.note = lesson.prediction.as_ref().map(|each| each.question.clone());
        let preset = Preset::from(document);
        let link = preset.to_link(HOME).unwrap();
        assert!(link.len() < link::CHARS_MAX, "{}: {}", lesson.id, link.len());
        assert_eq!(open(&link).unwrap(), preset);
    }
}

#[test]
fn a_link_is_read_as_mail_and_chat_pass_it_on() {
    let preset = open("lesson = 'swing/free-fall'\nconstants = { GRAVITY = 1.62 }").unwrap();
    let link = preset.to_link(&format!("{HOME}#swing/old")).unwrap();
    let bare = preset.to_link("").unwrap();
    let wrapped = format!("{}\r\n{}\r\n", &link[..76], &link[76..]);
    for text in [
        bare,
        wrapped,
        format!("<{link}>"),
        format!(" {link}."),
        format!("'{link}'"),
        format!("“{link}”"),
        format!("„{link}“"),
        format!("[{link}]({link})!"),
        format!("{}=\n> {}", &link[..76], &link[76..]),
        link.replace("#p=", "%23p%3D"),
        format!("https://mail.example/?url={}&data=05", link.replace("#p=", "%23p%3D")),
        format!("\u{feff}{link}\n"),
    ] {
        assert_eq!(open(&text).unwrap().experiment(), preset.experiment(), "{text}");
    }
    assert_eq!(open(format!("{HOME}#swing/grab")).unwrap().document.lesson.id, "swing/grab");
    assert_eq!(
        open("# p=1 a/b\nlesson = 'swing/grab'\nnote='#p=x'").unwrap().document.note.unwrap(),
        "#p=x"
    );
}

#[test]
fn a_link_cut_off_anywhere_is_an_error() {
    let link = Preset::from(Document::new(lesson("fruit/merge"))).to_link("").unwrap();
    for end in "#p=".len()..link.len() {
        assert!(open(&link[..end]).unwrap_err().contains("cut off"), "{end}");
    }
}

#[test]
fn a_link_with_one_wrong_character_never_opens_another_experiment() {
    let preset = Preset::from(Document::new(lesson("breakout/tunnelling")));
    let link = preset.to_link("").unwrap();
    for place in "#p=".len()..link.len() {
        for wrong in ["A", "f", "l", "S", "0", "_"] {
            let mistyped = [&link[..place], wrong, &link[place + 1..]].concat();
            assert!(open(&mistyped).ok().is_none_or(|opened| opened == preset), "{mistyped}");
        }
    }
}

#[test]
fn a_link_that_inflates_past_the_limit_is_refused() {
    let padded =
        |bytes: usize| link::to_preset("", &format!("lesson = 'swing/grab'{}", "\n".repeat(bytes)));
    assert!(open(padded(1 << 20)).is_ok());
    assert!(open(padded(17 << 20)).unwrap_err().contains("limit of 16 MB"));
}

#[test]
fn a_link_neither_shows_nor_offers_a_hidden_constant() {
    let preset = open("lesson = 'swing/find-g'\nseed = 77").unwrap();
    let link = preset.to_link("").unwrap();
    assert!(!String::from_utf8(link::unpack(&link[3..]).unwrap()).unwrap().contains("\nGRAVITY"));
    assert_eq!(open(&link).unwrap().experiment(), preset.experiment());
    assert!(
        open("lesson = 'swing/find-g'\ncontrols = ['GRAVITY']")
            .unwrap_err()
            .starts_with("controls")
    );
    assert!(
        !handout(&preset, &boards_at(&preset.experiment(), seconds(1.0)), None).contains("GRAVITY")
    );
}

#[test]
fn words_stay_text_in_a_handout() {
    const TRAP: &str = "<script>\"&";
    let text = format!(
        "+++\nid = 'swing/mine'\ntitle = '{TRAP}'\nlabel = '{TRAP}'\npredict = {{ question = '{TRAP}', answer = '{TRAP}' }}\n\
         try = [{{ label = '{TRAP}', notice = '{TRAP}' }}]\n+++\n## {TRAP}\n\n{TRAP}\n\n```\n{TRAP}\n```"
    );
    let mut preset = open(&text).unwrap();
    preset.document.note = Some(TRAP.into());
    let page = handout(&preset, &boards_at(&preset.experiment(), seconds(1.0)), Some(TRAP));
    assert!(
        !page.contains("<script") && page.matches("&lt;script&gt;&quot;&amp;").count() >= 12,
        "{page}"
    );
}
