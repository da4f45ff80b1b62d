//! The editor of a world.

use super::{LAPTOP, Window};
use eframe::egui::{Event, Key, Pos2, vec2};
use tweaklab::platform::files::Outcome;
use tweaklab::world::EXAMPLES;

impl Window {
    fn blank_world() -> Self {
        let mut window = Self::new(None, LAPTOP);
        window.click("New world");
        window
    }

    /// The middle of a letter on the editor's first line.
    fn letter_at(&self, column: usize) -> Pos2 {
        const LETTER: f32 = 8.1;
        self.rect("Script").min + vec2(37.0 + LETTER * (column as f32 + 0.5), 19.0)
    }
}

#[test]
fn a_new_world_takes_the_keys_completes_names_and_indents() {
    let mut window = Window::blank_world();
    window.type_on("if t > 0 {");
    window.key(Key::Enter);
    window.type_on("cir");
    assert!(window.shows("circle(pos, r)") && window.shows("Draws a ball"));
    window.key(Key::Tab);
    window.type_on("vec(0, 1), 2);");
    window.key(Key::Enter);
    window.type_on("}");
    assert_eq!(window.editor_text(), "if t > 0 {\n    circle(vec(0, 1), 2);\n}");
    assert!(window.boards_as_svg().contains("<circle"));

    window.let_it_save();
    let mut later = window.another(None);
    later.click("World 1");
    assert_eq!(later.editor_text(), window.editor_text());
}

#[test]
fn a_number_is_dragged_and_then_made_a_slider() {
    let mut window = Window::blank_world();
    window.send(Event::Text("const G = 1.5; plot(\"g\", G);".into()));
    let number = window.letter_at(11);
    window.send(Event::PointerMoved(number));
    window.drag(number, number + vec2(61.0, 0.0));
    assert_eq!(window.editor_text(), "const G = 2.5; plot(\"g\", G);");
    assert_eq!(window.probe("g"), 2.5);

    window.frames(40);
    window.pointer(number, true);
    window.pointer(number, false);
    window.click("Make it a slider");
    assert_eq!(window.editor_text(), "const G = slider(2.5, 0, 5); plot(\"g\", G);");
    let track = window.rect("G");
    window.drag(track.center(), track.right_center());
    assert!(window.probe("g") == 5.0 && window.shows("Plot of g"));
}

#[test]
fn each_line_has_its_latest_value() {
    let mut window = Window::blank_world();
    window.send(Event::Text(
        "let a = keep([1, 2]);\nlet v = vec(1, 2) * 2;\nif t < 0 { v.x = 0; }\nv.y += 1;".into(),
    ));
    let board = &window.run().boards()[0];
    let values = board.game.margin(&board.rules, &window.desk().lesson().game().rules[0]);
    let values: Vec<_> = values.iter().map(|each| (each.line, each.value.as_str())).collect();
    assert_eq!(values, [(1, "2 items"), (2, "(2, 4)"), (4, "5")]);
}

#[test]
fn every_example_starts_from_the_blank_page() {
    for (name, text) in EXAMPLES {
        let mut window = Window::blank_world();
        window.click(name);
        window.frames(10);
        assert!(
            window.editor_text() == text
                && window.document().drafts.is_empty()
                && !window.run().has_stopped(),
            "{name}"
        );
    }
}

#[test]
fn a_worlds_file_is_taken_in_again_when_it_is_saved() {
    let mut window = Window::new(None, LAPTOP);
    let path = window.folder.path().join("count.rhai");
    let text = |name: &str| format!("let n = keep(0); n += 1; plot(\"{name}\", n);");
    std::fs::write(&path, text("first")).unwrap();
    window.key_with(eframe::egui::Modifiers::COMMAND, Key::O);
    window.answer(Outcome::Read {
        name: "count.rhai".into(),
        bytes: text("first").into(),
        path: Some(path.clone()),
    });
    window.frames(30);

    std::fs::write(&path, "\nlet").unwrap();
    window.wait_for("The last good text keeps running");
    assert_eq!(window.editor_text(), "\nlet");
    std::fs::write(&path, text("second")).unwrap();
    window.wait_for("Plot of second");
    window.frames(2);
    assert!(window.probe("second") > 30.0 && window.editor_text() == text("second"));
}

#[test]
fn only_a_persons_own_points_set_a_worlds_best_score() {
    let mut window = Window::on("sandbox/play");
    window.frames(240);
    assert!(window.probe("score") > 0.0 && !window.shows("best "));
    window.key(Key::Space);
    window.frames(5);
    assert!(window.is_by_player() && window.probe("score") == 0.0 && !window.shows("best "));
}
