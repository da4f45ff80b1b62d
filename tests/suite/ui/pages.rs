//! Every screen, at every size. The harness panics on any character that the bundled fonts lack.

use super::{LAPTOP, Window, screen};
use eframe::egui::{self, Event, Key, Rect, pos2};
use egui_kittest::{Harness, kittest::Queryable};
use tweaklab::document::Target;
use tweaklab::lesson::catalogue;
use tweaklab::picture::chart::{Chart, Series, Style};
use tweaklab::run::Side;
use tweaklab::ui::{ChartView, theme};

#[test]
fn every_lesson_fits_a_laptop_and_every_part_of_it_opens() {
    for lesson in catalogue::all() {
        let mut window = Window::on(&lesson.id);
        window.frames(120);
        assert!(window.shows(&lesson.title) && window.run().now().seconds() > 0.5, "{}", lesson.id);

        let names = lesson.sliders.iter().map(|id| id.name());
        for label in names.chain(["Boards", "Pause", "Reset to lesson"]) {
            assert!(screen(LAPTOP).contains_rect(window.rect(label)), "{}: {label}", lesson.id);
        }
        let plots: Vec<Rect> =
            window.harness.query_all_by_label_contains("Plot of").map(|node| node.rect()).collect();
        assert!(
            (1..=4).contains(&plots.len())
                && plots
                    .iter()
                    .all(|plot| screen(LAPTOP).contains_rect(*plot) && plot.height() > 90.0),
            "{}",
            lesson.id
        );

        window.show_the_answer();
        for suggestion in &lesson.suggestions {
            window.node(&format!("Apply: {}", suggestion.label)).click_accesskit();
            window.frames(30);
            assert_eq!(*window.run().settings(), suggestion.experiment.settings);
        }
        if !lesson.game().overlays.is_empty() {
            window.click("Overlays");
        }
        window.click("All constants");
        assert!(window.shows("STEP_H") && !window.shows("{{"), "{}", lesson.id);
    }
}

#[test]
fn every_lesson_works_on_a_phone() {
    const PHONE: [f32; 2] = [390.0, 844.0];
    for lesson in catalogue::all() {
        let mut window = Window::new(Some(Target::Lesson(lesson.clone())), PHONE);
        for (tab, content) in
            [("Lesson", &*lesson.title), ("Plots", "Plot of"), ("Tweak", "All constants")]
        {
            window.click(tab);
            assert!(window.shows(content), "{}: {tab}", lesson.id);
            assert!(
                ["Pause", "Presets", "Speed"]
                    .iter()
                    .all(|label| screen(PHONE).contains_rect(window.rect(label)))
            );
        }
        assert!(!window.rect("Presets").intersects(window.rect("Next lesson")));
    }
}

#[test]
fn every_character_that_we_ship_is_in_the_bundled_fonts() {
    let mut window = Window::on("breakout/play");
    let games = tweaklab::games::all().iter().map(|game| format!("{game:?}"));
    let text: String =
        catalogue::LESSONS.iter().map(|(_, text)| text.to_string()).chain(games).collect();
    let characters: std::collections::BTreeSet<char> =
        text.chars().filter(|c| !c.is_control()).collect();
    for size in [theme::Type::Body, theme::Type::Title, theme::Type::Code] {
        let lacking =
            |c: &&char| !window.harness.ctx.fonts_mut(|fonts| fonts.has_glyph(&size.font(), **c));
        assert_eq!(characters.iter().filter(lacking).collect::<String>(), "");
    }
    window.key(Key::Questionmark);
    assert!(window.shows("Pause or play"));
}

#[test]
fn home_leads_to_a_moving_board_and_remembers_the_way() {
    let mut window = Window::new(None, LAPTOP);
    window.click("Start the first lesson");
    window.key(Key::PageDown);
    assert_eq!(window.lesson_id(), "breakout/tunnelling");
    window.click("Show me");
    window.let_it_save();

    let mut later = window.another(None);
    assert!(later.shows("1 of 12 done"));
    later.click("Continue: Tunnelling");
    later.key(Key::PageUp);
    assert_eq!(later.lesson_id(), "breakout/paddle-angle");
}

#[test]
fn a_paused_app_asks_for_no_frames() {
    let mut window = Window::on("breakout/multiball");
    let delay = |window: &Window| {
        window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
    };
    assert!(delay(&window).is_zero());
    window.key(Key::P);
    window.frames(60);
    assert_eq!(delay(&window), std::time::Duration::MAX);
}

#[test]
fn awkward_series_survive_zooming() {
    let series: [&[f64]; 7] = [
        &[],
        &[3.0],
        &[0.0; 3],
        &[f64::NAN; 2],
        &[1.0, f64::INFINITY, 2.0],
        &[-1e308, 1e308],
        &[1e29, 1e29 + 1e14, -1e-300],
    ];
    for values in series {
        let points: Vec<[f64; 2]> =
            values.iter().enumerate().map(|(x, y)| [x as f64, *y]).collect();
        let series = [Style::Line, Style::Dots, Style::Theory]
            .map(|style| Series::new("it".into(), Side::A, style, points.clone()));
        let chart = Chart { title: "it".into(), series: series.into(), ..Chart::default() };
        let mut view = ChartView::default();
        let mut harness = Harness::builder()
            .with_context_setup(theme::install)
            .build_ui(|ui| _ = view.show(ui, &chart));
        harness.hover_at(pos2(300.0, 200.0));
        for factor in [1e6, 1e6, 1e30, 0.5, 1e-30, 2.0] {
            harness.event(Event::Zoom(factor));
            harness.run_steps(2);
        }
        assert!(
            harness.get_by_label("Plot of it").rect().is_finite()
                && harness.output().shapes.len() < 50_000
        );
    }
}

#[test]
fn a_gap_breaks_the_line() {
    let series = Series::new(
        "it".into(),
        Side::A,
        Style::Line,
        vec![[0.0, 1.0], [1.0, 2.0], [2.0, f64::NAN], [3.0, 1.0]],
    );
    assert_eq!(series.stretches().map(<[_]>::len).collect::<Vec<_>>(), [2, 1]);
}
