//! Maps, distributions, tuning and comparing, in the window.

use super::Window;
use eframe::egui::{Key, vec2};
use tweaklab::run::Side;

fn csv_of(window: &mut Window, title: &str) -> String {
    String::from_utf8(window.exported(&format!("Options for {title}"), "Save the data as CSV…").1)
        .unwrap()
}

/// With few enough seeds for a test.
fn add(window: &mut Window, measure: &str, against: &str, numbers: &[(&str, &str)]) {
    window.click("Data");
    window.choose("Measure", measure);
    window.choose("Against", against);
    for (field, typed) in numbers {
        window.set(field, typed);
    }
    window.click("Add the plot");
    window.settle();
}

fn fallible() -> Window {
    let text = "lesson = 'breakout/play'\nconstants = { PILOT_ERROR = 25 }";
    let mut window = Window::new(super::preset(text), [1500.0, 1000.0]);
    window.key(Key::P);
    window
}

#[test]
fn a_drag_on_a_map_sets_both_constants_as_one_step() {
    let mut window = fallible();
    add(
        &mut window,
        "seconds",
        "two constants: a map",
        &[("Values", "3"), ("Seeds for each", "2")],
    );
    let title = "seconds against BALL_SPEED and PADDLE_W";
    assert_eq!(csv_of(&mut window, title).lines().count(), 10);
    let svg = String::from_utf8(
        window.exported(&format!("Options for {title}"), "Save the picture as SVG…").1,
    )
    .unwrap();
    assert!(svg.contains("#fde725") && svg.contains("#440154") && svg.contains("PADDLE_W (px)"));

    let map = window.rect(&format!("Plot of {title}"));
    window.drag(map.center(), map.right_top() + vec2(30.0, -5.0));
    assert_eq!([window.value("BALL_SPEED"), window.value("PADDLE_W")], ["4000", "200"]);
    assert!(!window.shows("Sweeping"));
    window.click("Undo");
    assert_eq!([window.value("BALL_SPEED"), window.value("PADDLE_W")], ["230", "72"]);
}

#[test]
fn a_click_on_an_outlier_plays_that_game() {
    let mut window = fallible();
    add(
        &mut window,
        "seconds",
        "seeds: a histogram",
        &[("Seeds", "30"), ("Length of a run", "600")],
    );
    let csv = csv_of(&mut window, "Histogram of seconds");
    let cells = |line: &str| {
        line.split(',').skip(1).take(2).map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>()
    };
    let longest = csv.lines().skip(1).map(cells).max_by(|a, b| a[1].total_cmp(&b[1])).unwrap();

    let plot = window.rect("Plot of Histogram of seconds");
    for from_the_right in (0..80).step_by(10) {
        if window.document().seed == 1 {
            let at = plot.right_bottom() - vec2(from_the_right as f32 + 2.0, 8.0);
            window.pointer(at, true);
            window.pointer(at, false);
            window.frames(40);
        }
    }
    assert_eq!(window.document().seed as f64, longest[0]);
    // The histogram stays as it was, so that the next outlier can be clicked.
    window.settle();
    assert_eq!(csv_of(&mut window, "Histogram of seconds"), csv);
}

#[test]
fn a_search_is_typed_watched_applied_undone_and_taken_home() {
    let mut window = Window::on("sandbox/drag");
    window.key(Key::P);
    window.click("Data");
    window.click("Tune");
    window.type_into("Goal 1", "max rnge");
    window.click("ANGLE");
    assert!(window.shows("the nearest is range"));
    window.type_into("Goal 1", "max range");
    window.click("Search");
    window.settle();
    window.frames(30);
    assert!(
        window.shows("Plot of max range")
            && window.shows("The goals are met")
            && window.value("ANGLE") == "45"
    );
    window.click("Apply");
    assert!((window.value("ANGLE").parse::<f64>().unwrap() - 41.0).abs() < 0.05);
    assert!(!window.shows("have changed since"));

    window.click("Take them as code…");
    window.click("Lua");
    window.click("Only those that I have changed");
    window.click("Copy");
    assert!(
        window.clipboard.contains(&format!("ANGLE = {},", window.value("ANGLE")))
            && !window.clipboard.contains("SPEED")
    );
    window.key(Key::Escape);
    window.click("Undo");
    assert_eq!(window.value("ANGLE"), "45");
    window.let_it_save();
    assert_eq!(window.another(Some("sandbox/drag")).document().tuning.goals, ["max range"]);
}

#[test]
fn a_search_can_be_cancelled() {
    let mut window = Window::on("breakout/balance");
    window.click("Data");
    window.click("Tune");
    window.click("Search");
    assert!(window.shows("Scanning the ranges"));
    window.click("Cancel");
    assert!(window.desk().tuning().is_none() && window.value("PADDLE_W") == "72");
}

#[test]
fn two_kept_presets_go_on_a_and_b_and_are_measured_in_one_table() {
    let mut window = fallible();
    for (name, width) in [("narrow", "40"), ("wide", "120")] {
        window.set("PADDLE_W", width);
        window.keep_as(name);
    }
    window.click("Data");
    window.click("Compare");
    window.click("Put “narrow” on B");
    window.click("Put Lesson on A");
    let on = |name| Side::BOTH.map(|side| window.value_on(side, name));
    assert_eq!([on("PADDLE_W"), on("PILOT_ERROR")], [["72", "40"], ["0", "25"]]);
    window.choose("Measure", "seconds");
    window.click("Measure each on 100 seeds");
    window.settle();
    assert!(
        window.shows("median seconds")
            && window.shows("games cut short")
            && window.shows("120 s ± 0")
    );
}

#[test]
fn a_pinned_run_is_stored_and_is_in_the_csv() {
    let mut window = Window::on("swing/free-fall");
    window.set("GRAVITY", "4");
    window.click("Restart");
    window.frames(90);
    window.key(Key::P);
    let alone = csv_of(&mut window, "Height");
    window.click("Pin this run's curves");
    window.click("Reset to lesson");
    window.let_it_save();

    let mut later = window.another(Some("swing/free-fall"));
    later.key(Key::P);
    later.settle();
    assert_eq!(later.document().pins, window.document().pins);
    let both = csv_of(&mut later, "Height");
    assert!(both.starts_with("\u{feff}time (s),A height (m),pin 1 A height (m)\n"));
    let last_cells = |csv: &str| {
        csv.lines()
            .skip(1)
            .map(|line| line.rsplit(',').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(last_cells(&both), last_cells(&alone));
    let svg = later.exported("Options for Height", "Save the picture as SVG…").1;
    assert!(String::from_utf8(svg).unwrap().contains("Pin 1: GRAVITY"));
}
