//! Sliders, typed values and undo.

use super::{LAPTOP, Window};
use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use tweaklab::run::Side;
use tweaklab::sim::constant::Kind;

#[test]
fn drawing_a_slider_leaves_a_loaded_value_alone() {
    let preset = "lesson = 'breakout/tunnelling'\n[constants]\nBALL_SPEED = 12345.678901\nBRICK_H = 6.123456789";
    let mut window = Window::new(super::preset(preset), LAPTOP);
    window.click("BRICK_H value");
    window.click("BALL_SPEED value");
    window.key(Key::Enter);
    assert_eq!(
        [window.value("BALL_SPEED"), window.value("BRICK_H")],
        ["12345.678901", "6.123456789"]
    );
}

#[test]
fn a_number_acts_only_once_it_is_finished_and_good() {
    let mut window = Window::on("breakout/tunnelling");
    window.type_into("BALL_SPEED value", "12");
    assert_eq!(window.value("BALL_SPEED"), "2520");
    window.key(Key::Escape);
    assert_eq!(window.value("BALL_SPEED"), "2520");

    window.set("BALL_SPEED", "1,000");
    assert!(window.shows("ambiguous") && window.value("BALL_SPEED") == "2520");
    window.set("BALL_SPEED", "9000,5 px/s");
    assert!(!window.shows("ambiguous") && window.value("BALL_SPEED") == "9000.5");
    assert!(!window.is_by_player());
}

#[test]
fn one_arrow_press_moves_every_slider() {
    for id in ["breakout/play", "swing/free-fall"] {
        let mut window = Window::on(id);
        window.click("All constants");
        for constant in crate::lesson(id).schema().constants.values() {
            let Kind::Number { slider, .. } = constant.kind else { continue };
            let before: f64 =
                tweaklab::sim::number::parse(&window.value(constant.id.name()), "").unwrap();
            window
                .harness
                .get_by_role_and_label(eframe::egui::Role::Slider, constant.id.name())
                .focus();
            window.frames(2);
            window.key(if before < slider.value_at(slider.last_notch()) {
                Key::ArrowRight
            } else {
                Key::ArrowLeft
            });
            assert_ne!(
                window.value(constant.id.name()),
                tweaklab::sim::number::exact(before),
                "{}",
                constant.id
            );
        }
        assert!(!window.is_by_player());
    }
}

#[test]
fn a_drag_is_one_edit_to_undo_and_redo() {
    let mut window = Window::on("swing/free-fall");
    let track = window.rect("GRAVITY");
    window.drag(track.center(), track.right_center());
    window.set("RESTITUTION", "0.5");
    let both = |window: &Window| [window.value("GRAVITY"), window.value("RESTITUTION")];
    assert_eq!(both(&window), ["25", "0.5"]);

    window.key_with(Modifiers::COMMAND, Key::Z);
    assert_eq!(both(&window), ["25", "0.75"]);
    window.click("Undo");
    assert_eq!(both(&window), ["10", "0.75"]);
    window.click("Redo");
    window.key_with(Modifiers::COMMAND, Key::Y);
    window.click("Reset GRAVITY");
    assert_eq!(both(&window), ["10", "0.5"]);
    window.click("Reset to lesson");
    assert_eq!(both(&window), ["10", "0.75"]);
}

#[test]
fn any_constant_splits_into_a_and_b() {
    let mut window = Window::on("swing/free-fall");
    window.click("Give B its own GRAVITY");
    window.set("GRAVITY on B", "1.62");
    assert_eq!(Side::BOTH.map(|side| window.value_on(side, "GRAVITY")), ["10", "1.62"]);
    assert!(window.run().boards().len() == 2 && window.shows("GRAVITY = 1.62"));
    window.click("Give B the same GRAVITY as A");
    assert_eq!(window.run().boards().len(), 1);
}

#[test]
fn a_choice_is_picked_from_its_list() {
    let mut window = Window::on("breakout/tunnelling");
    window.click("COLLISION on B");
    window.click("exact");
    assert!(
        window.value_on(Side::B, "COLLISION") == "exact" && !window.shows("Checks the end only")
    );
}

#[test]
fn a_level_is_typed_live_and_painted() {
    let mut window = Window::on("breakout/chain-blast");
    window.type_into("LEVEL", "11\n2");
    assert_eq!((&*window.value("LEVEL"), window.probe("bricks")), ("11\n2.", 3.0));
    window.send(eframe::egui::Event::Text("x".into()));
    assert!(window.shows("row 2, column 2") && window.value("LEVEL") == "11\n2.");

    window.click("Paint on the board: bomb");
    let boards = window.rect("Boards");
    let cell = boards.min + vec2(0.1 * boards.width(), 40.0 / 352.0 * boards.height());
    window.drag(cell, cell);
    assert_eq!(window.value("LEVEL"), "B1\n2.");
    assert!(!window.is_by_player());
}
