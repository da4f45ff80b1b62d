//! Keys, the pointer and touch.

use super::Window;
use eframe::egui::{self, Event, Key, Modifiers, pos2};
use tweaklab::sim::Button;

#[test]
fn the_paddle_lands_under_the_pointer_at_any_zoom() {
    for zoom in [1.0, 1.5, 3.0] {
        let mut window = Window::new(Some(super::visit("breakout/play")), [1920.0, 1400.0]);
        window.harness.ctx.set_zoom_factor(zoom);
        window.frames(3);
        let board = window.harness.ctx.read_response(egui::Id::unique("boards")).unwrap().rect;
        let at = |share: f32| pos2(board.left() + share * board.width(), board.center().y);
        window.drag(at(0.5), at(0.25));
        assert!((window.probe("paddle_x") - 96.0).abs() < 0.5, "{zoom}");
        window.send(Event::PointerMoved(at(0.75)));
        assert!((window.probe("paddle_x") - 288.0).abs() < 0.5, "{zoom}");
    }
}

#[test]
fn passing_over_a_board_does_not_take_it_over() {
    let mut window = Window::on("breakout/landing");
    window.send(Event::PointerMoved(window.rect("Boards").center() - egui::vec2(50.0, 0.0)));
    assert!(!window.is_by_player());
    window.key(Key::ArrowLeft);
    assert!(window.run().boards().iter().all(|board| board.input.by_player));
    window.key(Key::Escape);
    assert!(!window.is_by_player());
}

#[test]
fn losing_the_focus_releases_a_held_key_and_a_repeat_is_no_press() {
    let mut window = Window::on("breakout/play");
    let down = || Event::Key {
        key: Key::ArrowLeft,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    for _ in 0..3 {
        window.send(down());
    }
    assert!(window.run().boards()[0].input.is_held(Button::Left));
    // The luck of the game, its player, and one press.
    assert_eq!(window.run().experiment().log.len(), 3);

    window.harness.input_mut().focused = false;
    window.send(Event::WindowFocused(false));
    assert!(!window.run().boards()[0].input.is_held(Button::Left));
}

#[test]
fn playing_touches_no_control_and_typing_never_plays() {
    let mut window = Window::on("breakout/play");
    window.click("PADDLE_W");
    window.click("Restart");
    window.click("Boards");
    let (settings, prose) = (window.run().settings().clone(), window.rect("Show me"));
    for key in
        [Key::ArrowRight, Key::ArrowDown, Key::Space, Key::ArrowUp, Key::Enter, Key::ArrowLeft]
    {
        window.key(key);
    }
    assert!(
        *window.run().settings() == settings
            && window.rect("Show me") == prose
            && window.shows("Pause")
    );

    window.click("Presets");
    window.click("Preset name");
    let (entries, time) = (window.run().experiment().log.len(), window.run().now());
    for key in [Key::Space, Key::ArrowLeft, Key::P, Key::R, Key::PageDown] {
        window.key(key);
    }
    assert!(window.run().experiment().log.len() == entries && window.run().now() > time);
}

#[test]
fn the_transport_keys() {
    let mut window = Window::on("breakout/play");
    window.frames(30);
    let tick = |window: &Window| window.run().boards()[0].tick;
    window.key(Key::P);
    let paused = tick(&window);
    for (key, expected) in [
        (Key::Period, paused + 1),
        (Key::Comma, paused),
        (Key::Comma, paused - 1),
        (Key::R, 0),
        (Key::N, 12),
    ] {
        window.key(key);
        assert_eq!(tick(&window), expected, "{key:?}");
    }
}

#[test]
fn a_drag_throws_the_ball() {
    let mut window = Window::on("swing/free-fall");
    let board = window.rect("Boards");
    window.drag(board.center(), board.lerp_inside([0.2, 0.4]));
    assert!(window.probe("x") < 0.5 && window.probe("vy") > 5.0);
    // The pointer was 1.62 m from the start, and an arrow shows 0.22 s of flight.
    assert!((window.probe("vx") - 1.62 / 0.22).abs() < 0.1);
}

#[test]
fn only_a_players_score_is_remembered_and_a_lost_game_can_be_played_again() {
    let mut window = Window::on("breakout/play");
    window.click("Speed");
    window.click("16×");
    window.frames(40);
    assert!(window.probe("score") > 0.0 && !window.another(None).shows("Best score"));

    window.harness.key_down(Key::Space);
    window.harness.key_down(Key::ArrowLeft);
    window.frames(400);
    let score = window.probe("score");
    assert!(window.run().is_over() && score > 0.0);
    assert!(window.another(None).shows(&format!("Best score {score}")));

    window.harness.key_up(Key::Space);
    window.key(Key::Space);
    assert!(!window.run().is_over() && window.is_by_player());
}

#[test]
fn restarting_a_game_of_ones_own_begins_another() {
    for game in ["breakout", "swing", "blocks", "fruit"] {
        let mut window = Window::on(&format!("{game}/play"));
        window.key(Key::R);
        assert!(!window.is_by_player(), "{game}");
        window.key(Key::Space);
        window.frames(120);
        window.key(Key::R);
        window.frames(10);
        assert!(window.is_by_player() && window.run().now() < crate::seconds(1.0), "{game}");
        assert_eq!(window.probe("player_score"), 0.0, "{game}");
    }
}

#[test]
fn a_game_with_other_constants_is_practice_but_taste_is_free() {
    for (constant, counts) in [("LIVES = 2", false), ("CRACK_N = 1", true)] {
        let preset = format!("lesson = 'breakout/play'\nconstants = {{ {constant} }}");
        let mut window = Window::new(super::preset(&preset), [1366.0, 768.0]);
        window.harness.key_down(Key::Space);
        window.frames(400);
        assert!(window.probe("player_score") > 0.0);
        assert_eq!(window.shows("practice"), !counts);
        assert_eq!(window.another(None).shows("Best score"), counts);
    }
}

#[test]
fn undo_brings_back_a_game_that_was_restarted_or_left_and_it_still_counts() {
    for keys in [&[Key::R][..], &[Key::PageUp, Key::PageDown]] {
        let mut window = Window::on("breakout/play");
        window.key(Key::Space);
        window.frames(200);
        window.key(Key::P);
        let played = crate::hashes(window.run().boards());
        keys.iter().for_each(|key| window.key(*key));
        window.key_with(Modifiers::COMMAND, Key::Z);
        window.settle();
        assert_eq!(crate::hashes(window.run().boards()), played);
        assert!(window.is_by_player() && !window.shows("practice"));
    }
}

#[test]
fn a_presets_recording_is_practice_and_its_end_pauses() {
    let preset = "lesson = 'breakout/play'\nrun = { seconds = 5, log = ['0 press action'] }";
    let mut window = Window::new(super::preset(preset), [1366.0, 768.0]);
    window.key(Key::End);
    window.frames(60);
    assert!(window.run().now() == crate::seconds(5.0) && window.probe("player_score") > 0.0);
    window.key(Key::R);
    assert!(!window.shows("practice"));
    window.key_with(Modifiers::COMMAND, Key::Z);
    window.frames(60);
    assert!(window.shows("practice") && !window.another(None).shows("Best score"));
}

#[test]
fn a_new_game_takes_the_keys_back_from_a_slider() {
    let mut window = Window::on("breakout/play");
    window.key(Key::Space);
    window.click("PADDLE_W");
    let width = window.value("PADDLE_W");
    window.key(Key::R);
    window.frames(2);
    window.key(Key::ArrowLeft);
    assert_eq!(window.value("PADDLE_W"), width);
}
