//! Walks every built-in lesson, so that a new one is covered by being there.

use crate::{open, seconds};
use tweaklab::games;
use tweaklab::lesson::{
    Lesson, catalogue,
    excerpt::EXCERPTS,
    prose::{Block, Content},
};
use tweaklab::measure::{plot::Plot, sweep::SweepJob};
use tweaklab::run::{Board, Experiment, Job, Run, Setting, board::boards_at};
use tweaklab::sim::{RuleId, Value, constant::Kind, scene::Shape};

#[test]
fn a_failed_check_gives_its_figures_as_the_plots_do() {
    let lesson = crate::lesson("breakout/tunnelling");
    let failure = lesson.exercise.as_ref().unwrap().failure_of("3").unwrap().to_string();
    assert!(failure.ends_with(" % at 15 s, not exactly 0 %"), "{failure}");
}

#[test]
fn every_claim_holds_and_no_figure_is_loose() {
    for lesson in catalogue::all() {
        assert!(!lesson.claims.is_empty(), "{}", lesson.id);
        if let Some(exercise) = &lesson.exercise {
            assert!(exercise.failure_of(&exercise.starter).is_some(), "{}", lesson.id);
            assert_eq!(exercise.failure_of(&exercise.solution), None, "{}", lesson.id);
        }
        let verdicts: Vec<_> = lesson.claims.iter().map(|claim| claim.measure()).collect();
        for (claim, verdict) in lesson.claims.iter().zip(&verdicts) {
            assert_eq!(verdict.failure, None, "{}: {}", lesson.id, claim.says);
        }
        assert_eq!(lesson.loose_figures(&verdicts), [], "{}", lesson.id);
    }
}

#[test]
fn every_lesson_has_the_parts_of_a_good_one() {
    for lesson in catalogue::all() {
        let id = &lesson.id;
        let paragraphs = lesson.prose.iter().filter(|block| !matches!(block, Block::Heading(_)));
        let words_of = |block: &Block| {
            let words = block.spans().into_iter().map(|span| match &span.content {
                Content::Text(text) => text.as_str(),
                _ => "x",
            });
            words.collect::<String>() + " "
        };
        let text: String = paragraphs.map(words_of).collect();
        let words = text.split_whitespace().count();
        assert!((150..=350).contains(&words), "{id} has {words} words");
        assert!(!text.contains("**") && !text.contains('`'), "{id}");
        assert!(lesson.title.ends_with('?') && lesson.prediction.is_some(), "{id}");
        assert!((2..=5).contains(&lesson.sliders.len()), "{id}");
        assert!((2..=3).contains(&lesson.suggestions.len()), "{id}");
        assert!(lesson.prose.iter().any(|block| matches!(block, Block::Maths(_))), "{id}");
        assert!(lesson.suggestions.iter().all(|each| each.plot.is_some()), "{id}");
        assert_eq!(
            catalogue::all()
                .iter()
                .filter(|other| other.id == *id || other.title == lesson.title)
                .count(),
            1
        );
    }
}

#[test]
fn every_lesson_quotes_real_code_that_fits_its_column() {
    const COLUMNS: usize = 52;
    for lesson in catalogue::all() {
        let quoted: Vec<&str> = (lesson.prose.iter())
            .filter_map(|block| match block {
                Block::Source(excerpt) => Some(excerpt.code),
                Block::Code(code) => Some(code.as_str()),
                _ => None,
            })
            .collect();
        assert!(!quoted.is_empty(), "{}", lesson.id);
        for line in quoted.iter().flat_map(|code| code.lines()) {
            assert!(line.chars().count() <= COLUMNS, "{}: {line}", lesson.id);
            if lesson.game().is_a_world() {
                let mut worlds = lesson.experiment.settings[RuleId::WORLD].values();
                assert!(worlds.any(|world| world.text().contains(line.trim())), "{line}");
            }
        }
    }
}

#[test]
fn a_sandbox_lesson_is_short_and_draws_from_its_first_stage() {
    let lessons = catalogue::course(tweaklab::world::sandbox());
    assert_eq!(lessons.len(), 12);
    assert!(lessons.iter().filter(|lesson| lesson.exercise.is_some()).count() >= 8);
    for (place, lesson) in lessons.iter().enumerate() {
        let lines = lesson.stages.last().unwrap().text.lines().count();
        assert!(lines < if place < 8 { 30 } else { 60 }, "{} has {lines} lines", lesson.id);
        for stage in &lesson.stages {
            let world = crate::world(&stage.text);
            assert_eq!(boards_at(&world, seconds(3.0))[0].fault(), None, "{}", stage.says);
            let blank = crate::world("let nothing = 0;");
            let shows = |time| pictures(lesson, &world, time) != pictures(lesson, &blank, time);
            assert!(shows(0.5), "{}", stage.says);
        }
    }
}

#[test]
fn every_plot_gets_data() {
    for lesson in catalogue::all() {
        let mut run = Run::new(lesson.experiment.clone(), Plot::watched(&lesson.plots));
        run.play(seconds(7.0), |_, _| {});
        assert!(!lesson.plots.is_empty());
        for plot in &lesson.plots {
            let chart = match plot.sweep(&lesson.experiment) {
                None => plot.chart(&run),
                Some(sweep) => {
                    let mut job = SweepJob::new(sweep.unwrap(), 0);
                    while !plot.plan().unwrap().has_a_picture_in(job.results()) {
                        job.work(&|| false);
                    }
                    plot.sweep_chart(job.results())
                }
            };
            let has_data = match &chart.map {
                Some(map) => map.cells.iter().all(|cell| cell.is_finite()),
                None => {
                    chart.series[0].stretches().next().is_some() || !chart.series[0].bars.is_empty()
                }
            };
            assert!(has_data, "{}: {}", lesson.id, plot.title);
        }
    }
}

fn pictures(lesson: &Lesson, experiment: &Experiment, time: f64) -> Vec<Vec<Shape>> {
    let overlays = &lesson.overlays;
    let shapes = |board: &Board| {
        board.scene(board.game.view(overlays), overlays, 400.0).shapes().cloned().collect()
    };
    boards_at(experiment, seconds(time)).iter().map(shapes).collect()
}

fn looks_different(lesson: &Lesson, changed: &Experiment) -> bool {
    let differs =
        |time| pictures(lesson, changed, time) != pictures(lesson, &lesson.experiment, time);
    [0.1, 1.0, 2.7, 4.0, 12.0, lesson.still.seconds()].into_iter().any(differs)
}

#[test]
fn every_slider_changes_what_is_seen() {
    let mut idle = Vec::new();
    for lesson in catalogue::all() {
        for id in &lesson.sliders {
            let constant = lesson.schema().constant(*id);
            let values: Vec<Value> = match &constant.kind {
                Kind::Number { slider, .. } => [0, slider.last_notch()]
                    .map(|notch| Value::Number(slider.value_at(notch)))
                    .into(),
                Kind::Choice(choices) => {
                    choices.iter().map(|choice| Value::Choice(choice)).collect()
                }
                Kind::Text(_) => continue,
            };
            let shows = |a| {
                let mut changed = lesson.experiment.clone();
                changed.settings.put(*id, Setting { a, b: None });
                looks_different(lesson, &changed)
            };
            idle.extend(
                (!values.into_iter().any(shows)).then(|| format!("{} {}", lesson.id, constant.id)),
            );
        }
    }
    // These act only on a player's keys and pieces.
    assert_eq!(
        idle,
        ["REPEAT_DELAY", "REPEAT_RATE", "LOCK_DELAY"].map(|name| format!("blocks/play {name}"))
    );
}

#[test]
fn every_suggestion_changes_what_is_seen() {
    for lesson in catalogue::all() {
        for suggestion in &lesson.suggestions {
            assert!(looks_different(lesson, &suggestion.experiment), "{}", suggestion.label);
        }
    }
}

#[test]
fn every_default_and_every_notch_is_allowed() {
    for constant in games::all().iter().flat_map(|game| game.constants.values()) {
        assert_eq!(constant.parse(&constant.default.to_string()).as_ref(), Ok(&constant.default));
        if let Kind::Number { slider, .. } = constant.kind {
            for notch in 0..=slider.last_notch() {
                assert!(constant.check(slider.value_at(notch)).is_ok(), "{}", constant.id);
                assert_eq!(
                    slider.position_of(slider.value_at(notch)),
                    notch as f64,
                    "{}",
                    constant.id
                );
            }
        }
    }
}

#[test]
fn every_excerpt_is_quoted() {
    for excerpt in EXCERPTS {
        let quotes =
            |lesson: &std::sync::Arc<Lesson>| lesson.prose.contains(&Block::Source(excerpt));
        assert!(catalogue::all().iter().any(quotes), "{}", excerpt.name);
    }
}

#[test]
fn a_mistake_in_a_lesson_is_given_its_line() {
    let head = "+++\nid = \"swing/mine\"\ntitle = \"Why?\"\n";
    for (rest, message) in [
        (
            "sliders = [\"GRAVTY\"]\n+++",
            "line 4: there is no constant \"GRAVTY\"; the nearest is GRAVITY",
        ),
        ("[constants]\nGRAVITY = -1\n+++", "line 5: GRAVITY: -1 m/s² is out of range"),
        ("titel = 3\n+++", "line 4 (titel = 3): unknown field `titel`"),
        ("[[plots]]\ntitle = \"\"\ny = [\"hight\"]\n+++", "line 4: there is no probe \"hight\""),
        ("[[claims]]\nsays = \"\"\nprobe = \"x\"\n+++", "line 4: a claim needs near"),
        (
            "[[claims]]\nsays = \"\"\nboard = \"b\"\nprobe = \"x\"\nnear = 1\n+++",
            "line 4: this lesson has no board B",
        ),
        (
            "+++\n\n```source\nswing/fli\n```",
            "line 7: there is no anchor \"swing/fli\"; the nearest is swing/fly",
        ),
        ("", "line 1: a lesson begins with front matter"),
    ] {
        let refusal = Lesson::parse(&format!("{head}{rest}")).unwrap_err().to_string();
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn the_examples_in_the_docs_hold() {
    let moon = open(include_bytes!("../../docs/moon.md")).document.lesson;
    let failures: Vec<_> = moon.claims.iter().map(|claim| claim.measure().failure).collect();
    assert_eq!(failures, [None, None]);

    let wind = open(include_bytes!("../../docs/wind.md")).document.lesson;
    let exercise = wind.exercise.as_ref().unwrap();
    assert_eq!(
        [wind.claims[0].measure().failure, exercise.failure_of(&exercise.solution)],
        [None, None]
    );
    assert!(exercise.failure_of(&exercise.starter).is_some());
}
