//! The timeline, sweeps, added plots and export.

use super::Window;
use crate::{hashes, hashes_at};
use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use tweaklab::document::Target;

impl Window {
    /// Lets frames pass while a sweep, a replay or an export is under way.
    pub(super) fn settle(&mut self) {
        self.frames(2);
        while self.harness.state().as_ref().unwrap().workspace().is_busy() {
            self.frames(1);
        }
    }

    /// It brings out the plot that was held back.
    pub(super) fn show_the_answer(&mut self) {
        self.node("Show me").click_accesskit();
        self.frames(3);
    }

    /// In the tunnelling lesson's sweep of the speed.
    pub(super) fn click_the_dot_for_4000(&mut self) {
        let last_on_a = self.rect("Plot of Rate against speed").lerp_inside([0.965, 0.95]);
        self.drag(last_on_a, last_on_a);
    }

    pub(super) fn choose(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.node(item).click_accesskit();
        self.frames(3);
    }

    pub(super) fn exported(&mut self, menu: &str, item: &str) -> (String, Vec<u8>) {
        self.choose(menu, item);
        self.settle();
        self.accept_save()
    }

    pub(super) fn boards_as_svg(&mut self) -> String {
        String::from_utf8(self.exported("Export", "Save the picture as SVG…").1).unwrap()
    }
}

fn paused_after(id: &str, frames: usize) -> Window {
    let mut window = Window::on(id);
    window.show_the_answer();
    window.frames(frames);
    window.key(Key::P);
    window.settle();
    window
}

#[test]
fn the_timeline_and_a_plot_both_seek_and_play_goes_on_from_there() {
    let mut window = paused_after("breakout/speed-ramp", 240);
    let (end, track) = (window.run().end(), window.rect("Timeline"));
    window.drag(track.right_center(), track.center());
    window.settle();
    assert!(
        (window.run().now().seconds() - end.seconds() / 2.0).abs() < 0.02
            && window.run().end() == end
    );

    let plot = window.rect("Plot of Score");
    let quarter = plot.lerp_inside([0.26, 0.5]);
    window.drag(quarter, quarter);
    window.settle();
    assert!((window.run().now().seconds() - end.seconds() / 4.0).abs() < 0.1);
    window.click("Play");
    window.frames(30);
    assert!(
        window.run().end() == end
            && hashes(window.run().boards())
                == hashes_at(window.run().experiment(), window.run().now())
    );
}

#[test]
fn events_and_differences_are_a_key_away() {
    let mut window = Window::on("breakout/tunnelling");
    window.key(Key::E);
    window.frames(200);
    assert!(window.shows("Paused at: pass-through, on B") && window.shows("Play"));
    window.choose("Events", "Go to where A and B first differ");
    window.settle();
    assert!(window.shows("A and B first differ at 0.05 s"));
}

#[test]
fn a_drag_while_paused_keeps_the_moment_and_shows_a_ghost() {
    let mut window = paused_after("swing/free-fall", 60);
    let (now, height, track) =
        (window.run().now(), window.probe("height"), window.rect("LAUNCH_SPEED"));
    assert!(!window.boards_as_svg().contains(">before<"));
    window.drag(track.center(), track.right_center());
    window.settle();
    assert!(window.run().now() == now && window.probe("height") > height + 3.0);
    assert!(window.boards_as_svg().contains(">before<"));
}

#[test]
fn a_hand_played_run_travels_in_a_preset() {
    let mut window = Window::on("breakout/play");
    for key in [Key::ArrowLeft, Key::Space, Key::ArrowRight] {
        window.harness.key_down(key);
        window.frames(20);
        window.harness.key_up(key);
    }
    window.set("PADDLE_W", "120");
    window.frames(100);
    window.key(Key::P);
    window.click("Presets");
    window.click("Include the recorded run");
    window.click("Save to a file…");
    let preset = crate::open(window.accept_save().1);
    assert_eq!(hashes_at(&preset.experiment(), preset.duration()), hashes(window.run().boards()));

    let mut replay = Window::new(Some(Target::Preset(preset.into())), super::LAPTOP);
    assert!(replay.value("PADDLE_W") == "120" && replay.shows("The moment on show ran with 72 px"));
    replay.key(Key::P);
    replay.key(Key::End);
    replay.settle();
    assert_eq!(hashes(replay.run().boards()), hashes(window.run().boards()));
    assert!(replay.probe("score") > 0.0 && !replay.another(None).shows("Best score"));
}

#[test]
fn undo_brings_back_a_hand_played_run_and_its_replay_pauses_at_the_end() {
    let mut window = Window::on("breakout/paddle-angle");
    window.key(Key::ArrowLeft);
    window.frames(60);
    window.key(Key::P);
    let (end, played) = (window.run().end(), hashes(window.run().boards()));
    for keys in [[Key::Home, Key::ArrowRight], [Key::R, Key::Period]] {
        keys.into_iter().for_each(|key| window.key(key));
        assert!(window.run().end() < end);
        window.click("Undo");
        window.settle();
        assert_eq!(hashes(window.run().boards()), played);
    }
    window.key(Key::Home);
    window.key(Key::P);
    window.frames(120);
    assert!(window.shows("The replay has ended") && hashes(window.run().boards()) == played);
}

#[test]
fn a_sweep_follows_the_sliders_and_a_point_loads_its_run() {
    let mut window = paused_after("breakout/tunnelling", 0);
    let last_rate = |window: &mut Window| -> f64 {
        let csv = String::from_utf8(
            window.exported("Options for Rate against speed", "Save the data as CSV…").1,
        )
        .unwrap();
        assert!(csv.starts_with("\u{feff}BALL_SPEED (px/s),board,pass_rate mean (0 to 1)"));
        csv.lines().last().unwrap().split(',').nth(2).unwrap().parse().unwrap()
    };
    assert!((last_rate(&mut window) - 0.76).abs() < 0.02);
    window.set("BRICK_H", "30");
    window.settle();
    assert!((last_rate(&mut window) - 0.4).abs() < 0.02);

    window.click_the_dot_for_4000();
    assert!(
        window.value("BALL_SPEED") == "4000"
            && window.value("BRICK_H") == "30"
            && window.shows("Pause")
    );
}

#[test]
fn an_added_sweep_is_checked_can_be_cancelled_and_is_remembered() {
    let mut window = Window::on("swing/free-fall");
    window.click("Data");
    window.choose("Against", "a constant");
    for (field, typed, message) in [
        ("Constant from", "30", "reversed"),
        ("Constant from", "1", ""),
        ("Seeds for each", "1e6", "1,000,000 runs"),
    ] {
        window.set(field, typed);
        if !message.is_empty() {
            window.click("Add the plot");
            assert!(window.shows(message) && !window.shows("Plot of apex_ratio"));
        }
    }
    window.set("Seeds for each", "2");
    window.set("Length of a run", "1e9");
    window.click("Add the plot");
    let before = window.run().now();
    window.click("Cancel");
    assert!(window.shows("Stopped after 0 of 30 runs") && window.run().now() > before);

    window.frames(40);
    assert!(window.another(Some("swing/free-fall")).shows("Plot of apex_ratio against GRAVITY"));
    window.click("Remove apex_ratio against GRAVITY");
    assert!(!window.shows("Plot of apex_ratio"));
}

#[test]
fn a_plot_of_one_probe_against_another_exports_every_step() {
    let mut window = paused_after("swing/free-fall", 900);
    window.click("Data");
    for (menu, item) in [("Measure", "vy"), ("Against", "another probe"), ("Along x", "height")] {
        window.choose(menu, item);
    }
    window.click("Add the plot");
    window.settle();
    let (name, csv) = window.exported("Options for vy against height", "Save the data as CSV…");
    let csv = String::from_utf8(csv).unwrap();
    assert!(
        name == "swing-free-fall-vy-against-height.csv"
            && csv.starts_with("\u{feff}time (s),A height (m),A vy (m/s)\n")
    );
    assert_eq!(csv.lines().count() as u64, window.run().boards()[0].tick + 2);
    assert!(
        window
            .exported("Options for vy against height", "Save the picture as PNG…")
            .1
            .starts_with(b"\x89PNG")
    );
}

#[test]
fn data_is_copied_with_tabs() {
    let mut window = paused_after("swing/free-fall", 5);
    window.click("Options for Height");
    window.node("Copy the data for a spreadsheet").click_accesskit();
    while !window.shows("Copied") {
        window.frames(1);
    }
    assert!(window.clipboard.starts_with("time (s)\tA height (m)\n0\t0\n"));
}

#[test]
fn a_pinned_run_keeps_its_curves_through_a_restart() {
    let mut window = paused_after("swing/free-fall", 60);
    window.set("GRAVITY", "4");
    window.settle();
    window.click("Pin this run's curves");
    window.click("Reset to lesson");
    window.frames(30);
    let picture = |window: &mut Window| {
        String::from_utf8(window.exported("Options for Height", "Save the picture as SVG…").1)
            .unwrap()
    };
    assert!(picture(&mut window).contains(">pin 1<"));
    window.click("Data");
    window.click("Compare");
    assert!(window.shows("1. GRAVITY 4"));
    window.click("Unpin run 1");
    assert!(!picture(&mut window).contains(">pin 1<"));
}

#[test]
fn the_paddle_lands_under_the_pointer_on_a_zoomed_and_panned_board() {
    let mut window = Window::on("breakout/play");
    let board = window.rect("Boards");
    window.send(Event::PointerMoved(board.center()));
    window.send(Event::Zoom(2.0));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Secondary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let panned = board.center() + vec2(board.width() / 4.0, 0.0);
    for event in [button(board.center(), true), Event::PointerMoved(panned), button(panned, false)]
    {
        window.send(event);
    }
    assert!(!window.is_by_player());
    window.drag(board.center(), board.center());
    assert!((window.probe("paddle_x") - (192.0 - 48.0)).abs() < 0.5);
    window.click("Reset the zoom");
    window.drag(board.center(), board.center());
    assert!((window.probe("paddle_x") - 192.0).abs() < 0.5);
}

#[test]
fn an_added_sweep_of_the_period_reads_it_as_the_lessons_own_do() {
    let mut window = Window::on("swing/pendulum");
    window.set("DAMPING", "0.3");
    window.click("Data");
    window.choose("Against", "a constant");
    window.choose("Constant", "START_DEG");
    for (field, typed) in
        [("Constant from", "10"), ("Constant to", "170"), ("Values", "2"), ("Seeds for each", "1")]
    {
        window.set(field, typed);
    }
    window.click("Add the plot");
    let (_, csv) = window.exported("Options for period against START_DEG", "Save the data as CSV…");
    let csv = String::from_utf8(csv).unwrap();
    let period =
        |row| csv.lines().nth(row).unwrap().split(',').nth(2).unwrap().parse::<f64>().unwrap();
    assert!(period(2) > 1.25 * period(1), "{csv}");
}

#[test]
fn a_zoomed_plot_is_exported_as_it_is_shown() {
    let mut window = paused_after("breakout/tunnelling", 0);
    let has_the_last_tick = |window: &mut Window| {
        let (_, svg) =
            window.exported("Options for Rate against speed", "Save the picture as SVG…");
        String::from_utf8(svg).unwrap().contains(">4000<")
    };
    assert!(has_the_last_tick(&mut window));
    window.send(Event::PointerMoved(window.rect("Plot of Rate against speed").center()));
    window.send(Event::Zoom(3.0));
    assert!(!has_the_last_tick(&mut window));
}

#[test]
fn the_brush_paints_after_the_first_wall_has_been_cleared() {
    for is_paused in [false, true] {
        let preset = "lesson = 'breakout/play'\nconstants = { LEVEL = '1111', BALL_SPEED = 900 }";
        let mut window = Window::new(super::preset(preset), super::LAPTOP);
        while window.probe("bricks") <= 4.0 {
            window.frames(20);
        }
        if is_paused {
            window.key(Key::P);
        }
        window.send(Event::Text("/".into()));
        window.send(Event::Text("LEVEL".into()));
        window.key(Key::Enter);
        window.node("Paint on the board: bomb").click_accesskit();
        window.frames(3);
        let first_brick = window.rect("Boards").lerp_inside([0.1, 0.11]);
        window.drag(first_brick, first_brick);
        window.settle();
        assert_eq!(window.value("LEVEL"), "B111");
        assert_eq!((window.probe("bricks"), window.probe("bombs")), (4.0, 1.0));
    }
}
