//! The labs, as a student does them.

use super::Window;
use eframe::egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use tweaklab::platform::files::Outcome;

#[test]
fn six_lengths_give_g_within_three_thousandths() {
    let mut window = Window::on("swing/find-g");
    let experiment = window.run().experiment().clone();
    assert_ne!(experiment.seed, Window::on("swing/find-g").run().experiment().seed);
    window.click("All constants");
    assert!(!window.shows("GRAVITY") && !window.shows("Code"));

    window.node("Open notebook").click_accesskit();
    window.frames(3);
    window.choose("Speed", "16×");
    for (index, length) in ["0.25", "0.5", "0.8", "1", "1.5", "2"].into_iter().enumerate() {
        assert_eq!(window.shows("A fit needs at least 3 rows"), index < 3);
        window.set("LENGTH", length);
        while window.probe("swings") < 4.0 {
            window.frames(5);
        }
        window.click("Record a row");
    }

    let result = window.harness.get_by_label_contains("g = ").value().unwrap();
    let found = result.split(' ').nth(2).unwrap();
    let truth = experiment.hidden.as_ref().unwrap().value(experiment.seed);
    assert!((found.parse::<f64>().unwrap() / truth - 1.0).abs() < 0.003, "{result} for {truth}");
    assert!(window.shows("Plot of T2 against LENGTH") && window.shows("Plot of Residuals"));
    for (answer, verdict) in [(&*(truth * 1.01).to_string(), "Not within 0.3 %"), (found, "Right")]
    {
        window.type_into("Your answer", answer);
        window.key(Key::Enter);
        assert!(window.shows(verdict));
    }

    window.choose("Export the notebook", "Save the data as CSV…");
    let csv = String::from_utf8(window.accept_save().1).unwrap();
    assert!(
        csv.starts_with(
            "\u{feff}LENGTH (m),gate_period (s),T2 = gate_period^2 (s²),residual (s²)\n0.25,"
        ) && csv.lines().count() == 7
    );

    // An experiment, a reset and a restart of the app keep both the unknown and the readings.
    window.click("Constants");
    for button in ["Apply: Swing wide", "Reset to lesson"] {
        window.node(button).click_accesskit();
        window.frames(40);
    }
    let mut later = window.another(Some("swing/find-g"));
    later.click("Data");
    assert!(later.run().experiment().seed == experiment.seed && later.shows(&result));
}

#[test]
fn any_lesson_has_a_notebook_to_type_into() {
    let mut window = Window::on("breakout/tunnelling");
    window.click("Data");
    window.click("Notebook");
    window.click("Type a row");
    window.set("BALL_SPEED in row 1", "1200");
    window.choose("Add a reading", "b_pass_rate");
    for (formula, shown) in
        [("BALL_SPED / 60", "Did you mean BALL_SPEED?"), ("d = BALL_SPEED / 60 + 0.5", "20.5")]
    {
        window.type_into("New column", formula);
        window.key(Key::Enter);
        assert!(window.shows(shown), "{formula}");
    }
    window.click("Remove row 1");
    window.click("Undo");
    assert!(window.shows("20.5"));
}

#[test]
fn the_bob_is_dragged_to_an_angle_and_gravity_is_chosen_by_name() {
    let mut window = Window::on("swing/pendulum");
    window.click("Moon");
    let board = window.rect("Boards");
    let pivot = board.lerp_inside([0.5, 0.17]);
    window.pointer(pivot + eframe::egui::vec2(-100.0, 100.0), true);
    assert!((window.probe("theta") + 45.0).abs() < 1e-9 && window.value("GRAVITY") == "1.62");
    window.pointer(pivot + eframe::egui::vec2(-100.0, 100.0), false);
    window.frames(300);
    assert!((window.probe("period") / window.probe("period_theory") - 1.0).abs() < 1e-6);
}

#[test]
fn pasted_cells_are_fitted_and_come_out_in_a_report() {
    let mut window = Window::on("swing/pendulum");
    window.send(Event::Paste("My run\nt (s)\ts (m)\n0\t1,1\n1\t2,9\n2\t4,9\n3\t7,1\n".into()));
    window.choose("Curve to fit", "line");
    window.frames(10);
    assert!(window.shows("slope = 2.000 ± 0.063 m/s"));

    window.click("Report…");
    window.type_into("Your name", "Group 3");
    window.click("Save the report…");
    let page = String::from_utf8(window.accept_save().1).unwrap();
    for words in ["Group 3", "slope = 2.000 ± 0.063 m/s", "<td>4.9</td>"] {
        assert!(page.contains(words), "{words}");
    }
    window.let_it_save();
    let later = window.another(Some("swing/pendulum"));
    assert_eq!(later.document().notebook.cell(3, 1), Some(7.1));
}

#[test]
fn an_unclear_mark_is_asked_about_once_and_undo_brings_back_the_rows() {
    let mut window = Window::on("swing/damping");
    let sample = window.document().notebook.clone();
    window.send(Event::Paste("1\t1,387\n2\t2,774\n".into()));
    window.frames(3);
    assert!(window.document().notebook == sample);
    window.click("Commas are decimal: 1,5 is one and a half");
    assert_eq!(window.document().notebook.cell(1, 1), Some(2.774));
    window.click("Undo");
    assert!(window.document().notebook == sample);
}

#[test]
fn a_clip_is_saved_or_cancelled() {
    let mut window = Window::on("swing/damping");
    window.choose("Export", "Save a clip as GIF…");
    window.set("To", "60");
    window.click("Save the clip…");
    let (offer, reply) = window.dialogs.0.borrow_mut().pop().unwrap();
    let (name, content) = offer.unwrap();
    let making = std::thread::spawn(|| pollster::block_on(content(name)));
    while !window.shows("Making the clip") {
        assert!(!making.is_finished());
        window.frames(1);
    }
    window.frames(3);
    window.click("Cancel");
    reply.send(Outcome::Failed(making.join().unwrap().unwrap_err()));
    window.frames(3);
    assert!(window.shows("it was cancelled"));

    window.choose("Export", "Save a clip as GIF…");
    window.set("From", "0");
    window.set("To", "0.2");
    window.click("Save the clip…");
    let (name, bytes) = window.accept_save();
    assert!(name.ends_with(".gif") && bytes.starts_with(b"GIF89a"));
}

#[test]
fn the_setting_for_decimal_commas_is_kept_and_holds_for_the_notebook() {
    let mut window = Window::on("swing/damping");
    window.choose("Export", "Tables have decimal commas, as in 1,5");
    window.let_it_save();
    let mut later = window.another(Some("swing/damping"));
    later.click("Data");
    let (_, csv) = later.exported("Export the notebook", "Save the data as CSV…");
    assert!(String::from_utf8(csv).unwrap().contains("\n0,1;23,7;"));
}
