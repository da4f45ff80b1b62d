//! What a user made stays, however untidily the app is used.

use super::{LAPTOP, Window};
use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use std::fs;
use tweaklab::platform::files::Outcome;
use tweaklab::run::Side;

const TUNNELLING: &str = "breakout/tunnelling";
const FIND_G: &str = "swing/find-g";
const SCRIPT: &str = "ceil(length / 16)";

impl Window {
    /// The next time that the app is started, on the same lesson.
    fn restarted(&mut self) -> Self {
        self.let_it_save();
        self.another(Some(self.lesson_id()))
    }

    /// Clicks it wherever it is, even if it has been scrolled out of sight.
    fn activate(&mut self, label: &str) {
        self.node(label).click_accesskit();
        self.frames(3);
    }

    fn type_script(&mut self, text: &str) {
        self.click("Code");
        self.type_into("Script", text);
        self.key(Key::Escape);
        self.click("Constants");
    }

    fn move_slider(&mut self, name: &str, to: f32) {
        let track = self.rect(name);
        self.drag(track.center(), track.lerp_inside([to, 0.5]));
    }

    fn link(&mut self) -> String {
        self.click("Share");
        self.key(Key::Escape);
        self.clipboard.clone()
    }
}

#[test]
fn going_back_in_time_takes_no_edit_away() {
    for back in [Key::D, Key::Home] {
        for then in [None, Some(Key::R), Some(Key::L)] {
            let mut window = Window::on(TUNNELLING);
            window.frames(30);
            window.type_script(SCRIPT);
            window.set("BALL_R", "3");
            window.key(back);
            window.settle();
            match then {
                None => window.move_slider("BRICK_H", 0.8),
                Some(key) => window.key(key),
            }
            window.key(Key::Escape);
            let linked = Window::new(super::preset(&window.link()), LAPTOP);
            for each in [&window.restarted(), &linked, &window] {
                assert_eq!(each.script_on(Side::B, "pieces"), SCRIPT, "{back:?} {then:?}");
                assert_eq!(each.value("BALL_R"), "3", "{back:?} {then:?}");
            }
        }
    }
}

#[test]
fn controls_show_the_document_and_say_what_the_past_ran_with() {
    let mut window = Window::coding(TUNNELLING);
    window.type_into("Script", "1");
    window.type_on("2 + 3");
    window.key(Key::Escape);
    window.click("Constants");
    window.set("BALL_R", "3");
    window.key(Key::P);
    window.key(Key::Home);
    window.key(Key::N);
    window.settle();
    assert!(window.shows("The moment on show ran with 5 px"));
    assert_eq!(window.node("BALL_R value").value().unwrap(), "3");
    window.click("Code");
    assert_eq!(window.editor_text(), "12 + 3");
    assert!(window.shows("ran with an earlier rule"));
}

#[test]
fn a_save_that_fails_is_shown_until_it_succeeds() {
    let mut window = Window::on(TUNNELLING);
    fs::remove_dir_all(window.store()).unwrap();
    fs::write(window.store(), "a file where the folder should be").unwrap();
    window.set("BALL_R", "3");
    window.frames(900);
    assert!(window.shows("Your work cannot be stored"));

    fs::remove_file(window.store()).unwrap();
    window.frames(150);
    assert!(!window.shows("cannot be stored"));
    assert_eq!(window.restarted().value("BALL_R"), "3");
}

#[test]
fn a_replaced_script_outlasts_many_experiments_and_a_restart() {
    let mut window = Window::on(TUNNELLING);
    window.type_script(SCRIPT);
    for round in 0..6 {
        window.activate("Apply: Halve the speed");
        window.move_slider("BRICK_H", 0.1 * round as f32);
        window.activate("Reset to lesson");
    }
    let mut later = window.restarted();
    assert_eq!(later.script_on(Side::B, "pieces"), "");
    later.bring_back(SCRIPT);
    assert_eq!(later.script_on(Side::B, "pieces"), SCRIPT);
}

#[test]
fn a_sweeps_dot_changes_only_its_constant() {
    let mut window = Window::new(
        super::preset("lesson = 'breakout/tunnelling'\nname = 'Mine'\nnote = 'Look'"),
        LAPTOP,
    );
    window.show_the_answer();
    window.type_script("ceil(");
    let before = window.document().clone();
    window.settle();
    window.click_the_dot_for_4000();
    let changed = window.document().differences(&before);
    assert_eq!(changed.iter().map(|part| part.key()).collect::<Vec<_>>(), ["constant-BALL_SPEED"]);
}

#[test]
fn the_note_and_a_solved_exercise_survive_a_restart() {
    let mut window = Window::on(TUNNELLING);
    window.activate("Edit rule");
    for button in ["Solution", "Use this solution", "Check"] {
        window.activate(button);
    }
    window.wait_for("Solved!");
    window.click("Share");
    window.type_into("A note for the class", "Why 16?");
    window.click("Close");

    let mut later = window.restarted();
    later.click("Code");
    assert!(later.shows("Solved!"));
    assert_eq!(later.document().note.as_deref(), Some("Why 16?"));
}

#[test]
fn an_answer_survives_a_restart_and_its_verdict_goes_with_its_unknown() {
    let mut window = Window::on(FIND_G);
    let experiment = window.document().experiment();
    let truth = experiment.hidden.unwrap().value(experiment.seed);
    window.click("Data");
    window.type_into("Your answer", &format!("{truth:.4}"));
    window.key(Key::Enter);

    let mut later = window.restarted();
    later.click("Data");
    assert!(later.shows("Right"));
    later.send(Event::Paste("lesson = 'swing/find-g'\nseed = 77".into()));
    later.click("Data");
    assert!(later.document().seed == 77 && !later.shows("Right"));
}

#[test]
fn bringing_back_a_deleted_preset_keeps_the_answer() {
    let mut window = Window::on(FIND_G);
    window.keep_as("Mine");
    window.click("Data");
    window.type_into("Your answer", "9.1");
    for label in ["Presets", "Delete Mine", "Delete it"] {
        window.click(label);
    }
    window.key(Key::Escape);
    window.bring_back("Mine");
    assert_eq!(window.document().name.as_deref(), Some("Mine"));
    assert_eq!(window.document().answers.unknown, "9.1");
}

#[test]
fn share_starts_afresh_for_another_preset() {
    let mut window = Window::on(TUNNELLING);
    window.click("Share");
    window.type_into("A note for the class", "Why 16?");
    window.click("Show only some controls");
    window.click("Close");
    window.send(Event::Paste("lesson = 'breakout/tunnelling'\nname = 'Other'".into()));
    let shared = crate::open(window.link()).document;
    assert_eq!((shared.note, shared.offered.0), (None, None));
}

#[test]
fn ctrl_k_in_the_editor_deletes_nothing() {
    let mut window = Window::coding(TUNNELLING);
    window.type_into("Script", SCRIPT);
    window.key(Key::Home);
    window.key_with(Modifiers::CTRL | Modifiers::COMMAND, Key::K);
    assert!(window.shows("Search"));
    assert_eq!(window.script_on(Side::B, "pieces"), SCRIPT);
}

#[test]
fn a_script_for_both_boards_replaces_a_draft_on_b() {
    let mut window = Window::coding(TUNNELLING);
    window.type_into("Script", "ceil(");
    window.click("Both");
    window.type_into("Script", SCRIPT);
    window.click("B");
    assert_eq!(window.editor_text(), SCRIPT);
}

#[test]
fn undo_brings_back_a_game_that_esc_has_ended() {
    let mut window = Window::on("blocks/play");
    for key in [Key::Space, Key::Space, Key::ArrowLeft] {
        window.key(key);
    }
    let pieces = window.probe("pieces");
    window.key(Key::Escape);
    window.frames(200);
    window.key_with(Modifiers::COMMAND, Key::Z);
    window.settle();
    assert!(window.is_by_player());
    assert_eq!(window.probe("pieces"), pieces);
}

#[test]
fn a_value_without_its_enter_is_saved_and_stays_in_its_lesson() {
    let mut window = Window::on(TUNNELLING);
    window.type_into("BALL_SPEED value", "1234");
    window.key_with(Modifiers::COMMAND, Key::S);
    assert!(String::from_utf8(window.accept_save().1).unwrap().contains("BALL_SPEED = 1234"));

    window.key(Key::F);
    window.frames(5);
    window.type_into("BALL_SPEED value", "777");
    window.key(Key::PageUp);
    window.frames(5);
    assert_ne!(window.lesson_id(), TUNNELLING);
    assert_ne!(window.value("BALL_SPEED"), "777");
    window.key(Key::PageDown);
    assert_eq!(window.value("BALL_SPEED"), "777");
}

#[test]
fn a_result_follows_its_formula_as_that_is_typed() {
    let rows = "notebook = { columns = ['a', 'b'], rows = [[1, 2], [2, 4], [3, 6]], fit = true }";
    let mut window =
        Window::new(super::preset(&format!("lesson = '{TUNNELLING}'\n{rows}")), LAPTOP);
    window.click("Data");
    window.click("Notebook");
    window.type_into("Result", "k = slope * 21");
    assert!(window.shows("k = 42"));
    window.type_on(" +");
    assert!(!window.shows("k = 42"));
}

#[test]
fn what_was_set_aside_can_be_saved_to_a_file() {
    let window = Window::on(TUNNELLING);
    fs::write(window.store().join("progress.json"), "{ half").unwrap();
    let mut later = window.another(None);
    later.click("Presets");
    later.click("History and backup…");
    later.harness.get_by_label_contains("Save unreadable-").click();
    later.frames(3);
    assert_eq!(later.accept_save().1, b"{ half");
}

#[test]
fn a_slider_that_was_put_back_does_not_make_a_game_practice() {
    let mut window = Window::on("breakout/play");
    window.move_slider("PADDLE_W", 0.9);
    window.click("Reset PADDLE_W");
    window.click("Boards");
    window.harness.key_down(Key::Space);
    window.frames(400);
    assert!(window.probe("player_score") > 0.0 && !window.shows("practice"));
    assert!(window.another(None).shows("Best score"));
}

#[test]
fn an_experiment_keeps_the_skin() {
    let preset = "lesson = 'blocks/autoplayer'\nconstants = { SKIN = 'pastel' }";
    let mut window = Window::new(super::preset(preset), LAPTOP);
    let label = format!("Apply: {}", window.desk().lesson().suggestions[0].label);
    let before = window.document().settings.clone();
    window.activate(&label);
    assert!(window.document().settings != before && window.value("SKIN") == "pastel");
}

#[test]
fn an_own_lesson_is_on_the_home_screen_and_in_find_after_a_restart() {
    let text = "+++\nid = 'swing/moon'\ntitle = 'How high on the Moon?'\ntopic = 'Moon'\n+++\n";
    let mut window = Window::new(super::preset(text), LAPTOP);
    window.send(Event::Paste(format!("lesson = '{TUNNELLING}'")));
    window.let_it_save();

    let mut later = window.another(None);
    later.click("Moon");
    assert_eq!(later.lesson_id(), "swing/moon");
    let mut later = window.another(Some(TUNNELLING));
    later.send(Event::Text("/".into()));
    later.send(Event::Text("how high on".into()));
    later.key(Key::Enter);
    assert_eq!(later.lesson_id(), "swing/moon");
}

#[test]
fn a_backup_is_saved_and_restored_from_the_menu() {
    let mut window = Window::on(TUNNELLING);
    window.type_script(SCRIPT);
    window.click("Presets");
    window.click("History and backup…");
    assert!(window.shows("Safari"));
    window.click("Save a backup…");
    let (name, bytes) = window.accept_save();

    let mut other = Window::on(TUNNELLING);
    other.key_with(Modifiers::COMMAND, Key::O);
    other.answer(Outcome::Read { name, bytes, path: None });
    assert!(other.shows("The backup is restored"));
    assert_eq!(other.script_on(Side::B, "pieces"), SCRIPT);
}
