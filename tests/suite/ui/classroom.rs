//! Presenting, sharing, finding, and use with no mouse or no sight.

use super::{LAPTOP, Window, screen};
use eframe::egui::{Event, Key, Modifiers, Role, accesskit::Live};
use egui_kittest::kittest::{NodeT, Queryable};
use tweaklab::document::{Document, Target};
use tweaklab::lesson::catalogue;

impl Window {
    fn focused(&self) -> (String, eframe::egui::Rect) {
        let node = self.harness.query_all_by(|node| node.is_focused()).last().unwrap();
        let label = node.accesskit_node().label().unwrap_or_default();
        (
            label,
            if node.accesskit_node().has_bounds() {
                node.rect()
            } else {
                eframe::egui::Rect::NOTHING
            },
        )
    }

    fn status(&self) -> (String, Live) {
        let node = self.harness.query_all_by_role(Role::Status).next().unwrap();
        (node.accesskit_node().label().unwrap(), node.accesskit_node().live())
    }
}

#[test]
fn every_lesson_presents_large_on_both_projectors() {
    for size in [[1024.0, 768.0], [1920.0, 1080.0]] {
        let mut window = Window::new(Some(Target::Lesson(catalogue::all()[0].clone())), size);
        window.key(Key::F);
        window.frames(5);
        assert!(window.harness.ctx.zoom_factor() > 1.2);
        for lesson in catalogue::all() {
            window.frames(2);
            assert!(
                window.shows(&lesson.title) && window.shows("Plot of") && !window.shows("Try this"),
                "{}",
                lesson.id
            );
            let screen = window.harness.ctx.content_rect();
            let plot = window.harness.get_all_by_label_contains("Plot of").next().unwrap().rect();
            let pixels = plot.height() * size[1] / screen.height();
            assert!(pixels > 180.0, "{}: the plot is {pixels} px high", lesson.id);
            for id in &lesson.sliders {
                let mut names = window.harness.query_all_by_label_contains(id.name());
                let is_cut_off = names.any(|node| node.rect().bottom() > screen.bottom() - 8.0);
                assert!(!is_cut_off, "{}: {id} at {size:?}", lesson.id);
            }
            window.key(Key::PageDown);
        }
        window.key(Key::Escape);
        window.frames(3);
        assert!(window.shows("Try this") && window.harness.ctx.zoom_factor() == 1.0);
    }
}

#[test]
fn a_clicker_shows_the_plot_that_answers_and_then_the_answer() {
    let mut window = Window::on("breakout/tunnelling");
    let answering = window.desk().lesson().prediction.as_ref().unwrap().plot.clone().unwrap();
    let answering = format!("Plot of {answering}");
    assert!(!window.shows(&answering));
    [Key::F, Key::H].into_iter().for_each(|key| window.key(key));
    assert!(window.shows("Show the plots") && !window.shows("Plot of"));
    window.key(Key::PageDown);
    assert!(window.shows(&answering) && !window.shows("The answer"));
    window.key(Key::PageDown);
    assert!(window.shows(&answering) && window.shows("The answer"));
    window.key(Key::PageDown);
    assert!(window.lesson_id() == "breakout/corner-normal" && !window.shows("Plot of"));
}

#[test]
fn a_held_key_turns_one_page() {
    let mut window = Window::on("breakout/paddle-angle");
    window.key(Key::F);
    for _ in 0..5 {
        window.harness.key_down(Key::PageDown);
        window.frames(2);
    }
    assert_eq!(window.lesson_id(), "breakout/tunnelling");
}

#[test]
fn a_clicker_builds_a_world_up_and_skips_what_was_typed_ahead() {
    let mut window = Window::on("sandbox/ball");
    let lesson = window.desk().lesson().clone();
    window.click("Begin");
    assert!(window.shows("Stage 1 of") && window.editor_text() == lesson.stages[0].text);
    window.key(Key::PageDown);
    assert_eq!(window.editor_text(), lesson.stages[1].text);

    window.type_into("Script", &lesson.stages[2].text.replace(" = ", "="));
    window.key(Key::Escape);
    window.key(Key::PageDown);
    assert_eq!(window.editor_text(), lesson.stages[3].text);
    for _ in 4..lesson.stages.len() {
        window.key(Key::PageDown);
    }
    assert!(window.document().settings == lesson.experiment.settings);
    window.key(Key::PageDown);
    assert_eq!(window.lesson_id(), "sandbox/jump");
}

#[test]
fn a_projected_qr_code_has_the_screen_to_itself() {
    let mut window = Window::new(Some(super::visit("breakout/play")), [1024.0, 768.0]);
    window.click("Share");
    window.type_into("Where the web build is hosted", "school.example/");
    window.click("Close");
    [Key::F, Key::L].into_iter().for_each(|key| window.key(key));
    window.frames(5);
    let share =
        window.rect("QR code of the link").height() / window.harness.ctx.content_rect().height();
    assert!(share > 0.75, "{share}");
}

#[test]
fn a_game_can_be_played_in_the_whole_window() {
    let mut window = Window::on("blocks/play");
    let before = window.rect("Boards").height();
    window.click("Fill the window");
    assert!(window.rect("Boards").height() > before.max(0.85 * LAPTOP[1]));
    window.key(Key::ArrowLeft);
    assert!(window.is_by_player() && !window.shows("Presets"));
    [Key::Escape, Key::Escape].into_iter().for_each(|key| window.key(key));
    assert!(window.shows("Presets"));
}

#[test]
fn a_column_is_resized_and_stays_so() {
    let mut window = Window::on("swing/grab");
    let edge = window.rect("Resize the text").center();
    window.drag(edge, edge + eframe::egui::vec2(90.0, 0.0));
    window.let_it_save();
    let later = window.another(Some("fruit/mass"));
    assert!((later.rect("Resize the text").left() - edge.x - 90.0).abs() < 2.0);
}

#[test]
fn find_forgives_a_spelling() {
    for (typed, id) in [
        ("tunneling", "breakout/tunnelling"),
        ("resonnance", "sandbox/resonance"),
        ("orbit", "sandbox/orbit"),
    ] {
        let mut window = Window::on("blocks/grid");
        window.click("Find");
        window.send(Event::Text(typed.into()));
        window.key(Key::Enter);
        assert_eq!(window.lesson_id(), id);
    }
}

#[test]
fn a_link_carries_the_note_and_the_chosen_controls_and_loses_no_work() {
    let mut teacher = Window::on("breakout/tunnelling");
    teacher.set("BALL_SPEED", "1234");
    teacher.click("Share");
    assert!(teacher.clipboard.starts_with("#p=") && teacher.shows("QR code of the link"));
    teacher.type_into("Where the web build is hosted", "school.example/lab/");
    teacher.type_into("A note for the class", "**Why** <b>so</b>?");
    teacher.click("Show only some controls");
    teacher.harness.get_by_role_and_label(Role::CheckBox, "BALL_R").click();
    teacher.frames(3);
    teacher.click("Close");
    assert!(teacher.clipboard.starts_with("https://school.example/lab/#p="));

    let mut student = Window::on("breakout/tunnelling");
    student.set("BALL_SPEED", "777");
    student.send(Event::Paste(teacher.clipboard));
    assert_eq!(student.value("BALL_SPEED"), "1234");
    assert!(student.shows("**Why** <b>so</b>?") && student.shows("BALL_SPEED value"));
    assert!(["BALL_R value", "All constants", "Try this"].iter().all(|text| !student.shows(text)));
    student.click("Show all controls");
    assert!(student.shows("BALL_R value"));
    student.bring_back("BALL_SPEED 777");
    assert_eq!(student.value("BALL_SPEED"), "777");
}

#[test]
fn a_link_that_is_too_long_says_so_and_offers_the_file() {
    let mut random = tweaklab::sim::Random::new(1);
    let note = Some((0..200).map(|_| random.bits().to_string()).collect());
    let document = Document { note, ..Document::new(crate::lesson("swing/grab")) };
    let mut window = Window::new(Some(Target::Preset(Box::new(document.into()))), LAPTOP);
    window.key(Key::L);
    assert!(
        window.shows("too long to scan")
            && !window.shows("QR code of the link")
            && window.clipboard.is_empty()
    );
    window.click("Save as a file…");
    assert_eq!(window.dialogs.0.borrow().len(), 1);
}

#[test]
fn lessons_and_constants_are_found_and_set_by_keys_alone() {
    let mut window = Window::new(None, LAPTOP);
    let find = |window: &mut Window, words: &str| {
        window.key_with(Modifiers::COMMAND, Key::K);
        window.frames(2);
        window.send(Event::Text(words.into()));
        window.key(Key::Enter);
        window.frames(40);
    };
    find(&mut window, "phantom");
    assert_eq!(window.lesson_id(), "fruit/phantom-velocity");
    find(&mut window, "combo window");
    let (name, rect) = window.focused();
    assert!(name == "COMBO_WINDOW value" && screen(LAPTOP).contains_rect(rect), "{name} {rect:?}");
    window.send(Event::Text("2.5".into()));
    window.key(Key::Enter);
    assert_eq!(window.value("COMBO_WINDOW"), "2.5");
    find(&mut window, "kick_max");
    assert_eq!(window.lesson_id(), "blocks/rotation");
}

#[test]
fn tab_reaches_every_part_and_keeps_it_in_view() {
    let mut window = Window::on("swing/pendulum");
    let mut reached = Vec::new();
    for _ in 0..70 {
        window.key(Key::Tab);
        window.frames(25);
        let (name, rect) = window.focused();
        assert!(name.is_empty() || screen(LAPTOP).contains(rect.center()), "{name}");
        reached.push(name);
    }
    for name in [
        "Share",
        "The lesson's text",
        "Show me",
        "Next: ",
        "LENGTH",
        "All constants",
        "Boards",
        "Timeline",
    ] {
        assert!(reached.iter().any(|each| each.starts_with(name)), "{name} {reached:?}");
    }
}

#[test]
fn a_status_is_silent_on_autopilot_and_polite_in_play() {
    let mut window = Window::on("blocks/play");
    assert_eq!(window.status().1, Live::Off);
    window.key(Key::Space);
    window.frames(130);
    let (before, live) = window.status();
    assert!(live == Live::Polite && before.contains("score 0, lines 0, rows free 20"), "{before}");
    window.frames(130);
    assert_eq!(window.status().0, before);
    window.key(Key::Space);
    window.frames(130);
    assert!(!window.status().0.contains("rows free 20"));
}

#[test]
fn with_reduced_motion_a_lesson_opens_on_a_still_frame() {
    let mut window = Window::new(None, LAPTOP);
    window.click("Theme and motion");
    window.click("Reduce motion");
    window.let_it_save();
    let mut later = window.another(Some("breakout/chain-blast"));
    later.frames(30);
    assert!(later.playback().clock.is_paused);
    assert_eq!(later.playback().now(), crate::lesson("breakout/chain-blast").still);
}

#[test]
fn a_menu_takes_the_focus_from_the_keyboard_and_gives_it_back() {
    let mut window = Window::on("blocks/play");
    window.node("SKIN").focus();
    window.frames(2);
    for key in [Key::Enter, Key::ArrowDown, Key::Enter] {
        window.key(key);
        window.frames(4);
    }
    assert_eq!((&*window.value("SKIN"), &*window.focused().0), ("pastel", "SKIN"));
}

#[test]
fn a_finger_scrolls_over_a_slider_without_moving_it() {
    use eframe::egui::{TouchDeviceId, TouchId, TouchPhase, vec2};
    let mut window = Window::new(Some(super::visit("breakout/tunnelling")), [390.0, 844.0]);
    window.click("Tweak");
    let mut swipe = |stride| {
        let from = window.rect("BRICK_H").center();
        let touch = |phase, pos| Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(0),
            phase,
            pos,
            force: None,
        };
        window.send(touch(TouchPhase::Start, from));
        window.pointer(from, true);
        (1..6).for_each(|step| window.send(Event::PointerMoved(from + stride * step as f32)));
        window.pointer(from + stride * 5.0, false);
        window.send(touch(TouchPhase::End, from));
        (window.value("BRICK_H"), from.y - window.rect("BRICK_H").center().y)
    };
    let (value, scrolled) = swipe(vec2(1.0, -12.0));
    assert!(value == "6" && scrolled > 20.0, "{value} {scrolled}");
    assert_ne!(swipe(vec2(12.0, 1.0)).0, "6");
}

#[test]
fn a_clicker_gets_past_a_qr_code() {
    let mut window = Window::on("breakout/paddle-angle");
    [Key::F, Key::L, Key::PageDown, Key::PageDown].into_iter().for_each(|key| window.key(key));
    assert!(window.lesson_id() == "breakout/tunnelling" && !window.shows("QR code"));
}
