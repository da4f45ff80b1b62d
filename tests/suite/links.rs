//! Links, and the other ways in which a lesson leaves the app.

use crate::{lesson, seconds};
use tweaklab::lab::{board::boards_at, link, preset::Syntax};
use tweaklab::lesson::{Opened, catalogue, handout::handout};

const HOME: &str = "https://school.example/physics/tweaklab/";

fn open(text: &str) -> Result<Opened, String> {
    Opened::from_bytes(text.as_bytes()).map_err(|refusal| refusal.0)
}

#[test]
fn every_lesson_with_a_script_and_a_note_fits_a_link_and_comes_back_whole() {
    for lesson in catalogue::all() {
        let mut opened = Opened::lesson(lesson.clone());
        if let Some(exercise) = &lesson.exercise {
            opened.experiment.settings[exercise.setting]
                .set(exercise.side, tweaklab::sim::Value::Text(exercise.solution.as_str().into()));
        }
        (opened.name, opened.note) = (
            Some("달의 중력".into()),
            lesson.prediction.as_ref().map(|each| each.question.clone()),
        );
        let link = opened.to_link(HOME).unwrap();
        assert!(link.len() < link::CHARS_MAX, "{}: {}", lesson.id(), link.len());
        assert_eq!(open(&link).unwrap().to_preset(Syntax::Toml), opened.to_preset(Syntax::Toml));
    }
}

#[test]
fn a_link_is_read_as_mail_and_chat_pass_it_on() {
    let opened = open("lesson = 'swing/free-fall'\nconstants = { GRAVITY = 1.62 }").unwrap();
    let link = opened.to_link(&format!("{HOME}#swing/old")).unwrap();
    let bare = opened.to_link("").unwrap();
    let wrapped = format!("{}\r\n{}\r\n", &link[..76], &link[76..]);
    for text in
        [bare, wrapped, format!("<{link}>"), format!(" {link}."), format!("\u{feff}{link}\n")]
    {
        assert_eq!(open(&text).unwrap().experiment, opened.experiment, "{text}");
    }
    assert_eq!(open(&format!("{HOME}#swing/grab")).unwrap().lesson.id(), "swing/grab");
    assert_eq!(
        open("# p=1 a/b\nlesson = 'swing/grab'\nnote='#p=x'").unwrap().note.unwrap(),
        "#p=x"
    );
}

#[test]
fn a_link_cut_off_anywhere_is_an_error() {
    let link = lesson("fruit/merge").to_link("").unwrap();
    for end in "#p=".len()..link.len() {
        assert!(open(&link[..end]).unwrap_err().contains("cut off"), "{end}");
    }
}

#[test]
fn a_link_that_inflates_past_the_limit_is_refused() {
    let padded =
        |bytes: usize| link::to_preset("", &format!("lesson = 'swing/grab'{}", "\n".repeat(bytes)));
    assert!(open(&padded(1 << 20)).is_ok());
    assert!(open(&padded(5 << 20)).unwrap_err().contains("limit of 4 MB"));
}

#[test]
fn a_link_neither_shows_nor_offers_a_hidden_constant() {
    let opened = open("lesson = 'swing/find-g'\nseed = 77").unwrap();
    let link = opened.to_link("").unwrap();
    assert!(!String::from_utf8(link::unpack(&link[3..]).unwrap()).unwrap().contains("\nGRAVITY"));
    assert_eq!(open(&link).unwrap().experiment, opened.experiment);
    assert!(
        open("lesson = 'swing/find-g'\ncontrols = ['GRAVITY']")
            .unwrap_err()
            .starts_with("controls")
    );
    assert!(
        !handout(&opened, &boards_at(&opened.experiment, seconds(1.0)), None).contains("GRAVITY")
    );
}

#[test]
fn words_stay_text_in_a_handout() {
    const TRAP: &str = "<script>\"&";
    let text = format!(
        "+++\nid = 'swing/mine'\ntitle = '{TRAP}'\nlabel = '{TRAP}'\npredict = {{ question = '{TRAP}', answer = '{TRAP}' }}\n\
         try = [{{ label = '{TRAP}', notice = '{TRAP}' }}]\n+++\n## {TRAP}\n\n{TRAP}\n\n```\n{TRAP}\n```"
    );
    let opened = Opened { note: Some(TRAP.into()), ..open(&text).unwrap() };
    let page = handout(&opened, &boards_at(&opened.experiment, seconds(1.0)), Some(TRAP));
    assert!(
        !page.contains("<script") && page.matches("&lt;script&gt;&quot;&amp;").count() >= 12,
        "{page}"
    );
}
