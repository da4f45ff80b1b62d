//! The Code tab, and lesson files that are edited while they run.

use super::{LAPTOP, Window};
use crate::{hashes, hashes_at};
use eframe::egui::{Event, Key, Modifiers};
use std::fs;
use tweaklab::lesson::catalogue;
use tweaklab::parse::names;
use tweaklab::platform::files::Outcome;
use tweaklab::run::Side;

impl Window {
    pub(super) fn coding(id: &str) -> Self {
        let mut window = Self::on(id);
        window.click("Code");
        window
    }

    pub(super) fn script_on(&self, side: Side, rule: &str) -> &str {
        self.document().settings[names::rule(self.desk().lesson().schema(), rule).unwrap()]
            .on(side)
            .text()
    }

    pub(super) fn editor_text(&self) -> String {
        self.node("Script").value().unwrap()
    }

    pub(super) fn type_on(&mut self, text: &str) {
        text.chars().for_each(|character| self.send(Event::Text(character.into())));
    }

    pub(super) fn wait_for(&mut self, text: &str) {
        for _ in 0..2000 {
            if self.shows(text) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.frames(1);
        }
        panic!("{text} never showed");
    }
}

#[test]
fn typing_acts_at_once_and_a_typo_leaves_the_last_good_rule() {
    let mut window = Window::coding("breakout/tunnelling");
    assert!(
        window.editor_text() == "1"
            && window.rect("Boards").width() > 660.0
            && window.shows("42 px")
    );
    window.type_into("Script", "length");
    window.type_on(" / 4 * SEP");
    window.frames(60);
    assert!(window.shows("Line 1: there is no SEP"));
    assert_eq!(Side::BOTH.map(|side| window.script_on(side, "pieces")), ["", "length / 4 "]);
    assert_eq!(
        window.run().boards()[1].rules.latest(&window.desk().lesson().schema().rules[1]),
        Some(&[42.0, 10.5][..])
    );
    assert!(
        !window.is_by_player()
            && hashes(window.run().boards())
                == hashes_at(window.run().experiment(), window.run().now())
    );

    window.let_it_save();
    let mut later = window.another(Some("breakout/tunnelling"));
    later.click("Code");
    assert_eq!(
        (&*later.editor_text(), later.script_on(Side::B, "pieces")),
        ("length / 4 * SEP", "length / 4 ")
    );
}

#[test]
fn a_fault_holds_the_run_on_its_line_until_it_is_mended() {
    let mut window = Window::coding("breakout/paddle-angle");
    window.click("Both");
    window.type_into("Script", "let a = 1;");
    window.key(Key::Enter);
    window.type_on("if offset == 0.5 { 1 } else { loop {} }");
    window.frames(200);
    let held = window.run().now();
    assert!(
        window.shows("Line 2: this goes on")
            && window.shows("Stopped in rule bounce_angle, line 2")
    );

    window.let_it_save();
    let mut later = window.another(Some("breakout/paddle-angle"));
    later.frames(200);
    assert!(later.shows("Stopped in rule bounce_angle, line 2") && window.run().now() == held);

    window.type_into("Script", "25");
    window.frames(20);
    assert!(
        window.run().now() > held
            && (window.probe("last_angle") - 25.0).abs() < 1e-9
            && !window.shows("Stopped")
    );
}

#[test]
fn an_edit_in_the_past_replays_beside_its_ghost_and_can_be_undone() {
    let mut window = Window::coding("breakout/spin");
    window.frames(100);
    window.key(Key::P);
    let (now, x) = (window.run().now(), window.probe("ball_x"));
    window.type_into("Script", "900");
    window.settle();
    assert!(
        window.run().now() == now
            && window.probe("ball_x") > x + 50.0
            && window.boards_as_svg().contains(">before<")
    );

    window.click("Use the built-in");
    window.settle();
    assert!(window.probe("ball_x") == x && window.shows("What you had before is kept"));
    window.key_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.editor_text(), "900");
}

#[test]
fn a_fault_typed_in_passing_does_not_lose_the_paused_moment() {
    let mut window = Window::coding("breakout/tunnelling");
    window.frames(200);
    window.key(Key::P);
    let now = window.run().now();
    window.type_into("Script", "1 / (length - 42)");
    window.settle();
    assert!(window.run().now() < now);
    window.type_into("Script", "1 / (length - 41)");
    window.settle();
    assert_eq!(window.run().now(), now);
}

#[test]
fn a_decimal_comma_typed_key_by_key_never_stops_the_boards() {
    let mut window = Window::coding("breakout/tunnelling");
    window.type_into("Script", "length");
    for letter in " / 0,5".chars() {
        window.type_on(&letter.to_string());
        window.frames(10);
        assert!(!window.run().is_faulted());
    }
    assert!(window.shows("The last good rule keeps running"));
}

#[test]
fn a_draft_over_a_script_that_has_faulted_does_not_say_that_it_runs_on() {
    let mut window = Window::coding("breakout/tunnelling");
    window.type_into("Script", "1 / (length - 42)");
    window.frames(20);
    window.type_on(" *");
    assert!(window.shows("The text before this stopped the run") && !window.shows("keeps running"));
}

#[test]
fn a_script_brings_its_own_slider_and_plot() {
    let mut window = Window::coding("breakout/spin");
    window.type_into("Script", "plot(\"wind\", slider(\"gust\", 0, -100, 100))");
    let track = window.rect("gust");
    window.drag(track.center(), track.right_center());
    assert_eq!(window.value("gust"), "100");
    assert!(window.shows("Plot of wind") && window.probe("plot_1") == 100.0);
}

#[test]
fn a_script_that_is_never_called_is_not_said_to_be_running() {
    for (lesson, is_called) in [("swing/free-fall", false), ("swing/pendulum", true)] {
        let mut window = Window::coding(lesson);
        window.type_into("Script", "[theta, omega]");
        window.frames(30);
        assert_eq!(window.shows("Your script is running"), is_called);
        assert_eq!(window.shows("nothing on the board has used this rule"), !is_called);
    }
}

#[test]
fn every_exercise_can_be_started_failed_and_solved() {
    let lessons: Vec<_> =
        catalogue::all().iter().filter(|lesson| lesson.exercise.is_some()).collect();
    assert!(lessons.len() >= 5);
    for lesson in lessons {
        let mut window = Window::on(&lesson.id);
        let verb = if lesson.game().is_a_world() { "Edit world" } else { "Edit rule" };
        window.node(verb).click_accesskit();
        window.frames(3);
        assert_eq!(window.editor_text(), lesson.exercise.as_ref().unwrap().starter);
        window.node("Check").click_accesskit();
        window.wait_for("× ");
        for button in ["Hint", "Solution", "Use this solution", "Check"] {
            window.node(button).click_accesskit();
            window.frames(3);
        }
        window.wait_for("Solved!");
    }
}

#[test]
fn a_lesson_file_reloads_on_save_and_a_mistake_leaves_the_last_good_one() {
    let text = |title: &str, constant: &str| {
        format!(
            "+++\nid = 'swing/mine'\ntitle = '{title}'\nsliders = ['RESTITUTION']\n[constants]\n{constant}\n+++\n"
        )
    };
    let mut window = Window::new(None, LAPTOP);
    let path = window.folder.path().join("mine.md");
    fs::write(&path, text("First?", "GRAVITY = 3")).unwrap();
    window.key_with(Modifiers::COMMAND, Key::O);
    window.answer(Outcome::Read {
        name: "mine.md".into(),
        bytes: fs::read(&path).unwrap(),
        path: Some(path.clone()),
    });
    window.set("RESTITUTION", "0.5");
    let before = window.run().now();

    fs::write(&path, text("Second?", "GRAVITY = 4.5")).unwrap();
    window.wait_for("Second?");
    assert!(
        window.run().now() > before
            && [window.value("GRAVITY"), window.value("RESTITUTION")] == ["4.5", "0.5"]
    );

    fs::write(&path, text("Third?", "GRAVTY = 5")).unwrap();
    window.wait_for("line 6: there is no constant");
    assert!(window.shows("Second?"));
    // As editors save: a new file takes the name.
    fs::write(path.with_extension("new"), text("The fourth?", "")).unwrap();
    fs::rename(path.with_extension("new"), &path).unwrap();
    window.wait_for("The fourth?");
    assert!(!window.shows("line 6") && window.value("GRAVITY") == "10");

    window.let_it_save();
    assert!(window.another(None).shows("Continue: The fourth?"));
}
