//! What must hold for any lesson, with any constants, input and edits.

use crate::{edit, hashes, hashes_at, open, playback_of, seconds, settle};
use proptest::{prelude::*, test_runner::RngSeed};
use std::sync::Arc;
use tweaklab::document::{Document, Preset, Syntax};
use tweaklab::lesson::{Lesson, catalogue};
use tweaklab::picture::svg;
use tweaklab::run::{Board, Experiment, Playback, Run, Setting, SettingId, Time, board::boards_at};
use tweaklab::sim::{
    Button, Constant, InputEvent, Overlays, Random, Rule, Value, constant::Kind, vec2,
};
use tweaklab::world::EXAMPLES;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn pick<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.below(items.len())]
}

/// The largest piles take seconds each, and have tests of their own.
fn quick_end(constant: &Constant, end: f64) -> f64 {
    if constant.id.name() == "COUNT" { end.min(400.0) } else { end }
}

fn quick(lesson: &Arc<Lesson>) -> Document {
    let mut document = Document::new(lesson.clone());
    for constant in lesson.schema().constants.values() {
        if let Value::Number(value) = document.settings[constant.id].a {
            document.settings.set(constant.id, None, Value::Number(quick_end(constant, value)));
        }
    }
    document
}

fn any_script(rule: &Rule, random: &mut Random) -> Value {
    if rule.is_a_world() {
        return Value::Text(pick(&EXAMPLES[..4], random).1.into());
    }
    let built_in = pick(rule.built_in, random).script;
    let script = format!("// | \"\nplot(\"it\", {});\n{built_in}", rule.inputs[0].name);
    Value::Text(pick(&["", &script], random).to_string().into())
}

/// An end of its range as often as not.
fn any_value(constant: &Constant, random: &mut Random) -> Value {
    match &constant.kind {
        Kind::Number { allowed, whole, slider } => {
            // A world's constants have no ends but their sliders'.
            let is_bounded = *allowed.end() < 1e9;
            let (min, max) = match is_bounded {
                true => (*allowed.start(), quick_end(constant, *allowed.end())),
                false => (slider.value_at(0), slider.value_at(slider.last_notch())),
            };
            let value = *pick(
                &[min, max, random.between(min, max), min + (max - min) * random.unit() / 20.0],
                random,
            );
            constant.check(if *whole { value.round() } else { value }).unwrap()
        }
        Kind::Choice(choices) => Value::Choice(pick::<&str>(choices, random)),
        Kind::Text(format) => {
            let (rows, columns) = (*pick(&[1, 5, 64], random), *pick(&[1, 12, 64], random));
            let mut row = |_| {
                (0..columns)
                    .map(|_| pick(format.brushes, random).0)
                    .chain(['\n'])
                    .collect::<String>()
            };
            constant.parse(&(0..rows).map(&mut row).collect::<String>()).unwrap()
        }
    }
}

fn any_edit(experiment: &Experiment, random: &mut Random) -> (SettingId, Setting) {
    let ids = experiment.settings.iter().map(|(id, _)| id);
    let settable: Vec<SettingId> =
        ids.filter(|id| experiment.check_settable(*id).is_ok()).collect();
    let id = *pick(&settable, random);
    let is_split = experiment.sides().len() == 2 && random.unit() < 0.3;
    let mut value = || match id {
        SettingId::Constant(id) => any_value(&experiment.schema().constant(id), random),
        SettingId::Script(id) => any_script(experiment.schema().rule(id), random),
    };
    (id, Setting { a: value(), b: is_split.then(value) })
}

fn any_document(random: &mut Random, edits: u32) -> Document {
    let mut document = quick(pick(catalogue::all(), random));
    document.seed = random.bits() >> 1;
    for _ in 0..edits {
        let (id, setting) = any_edit(&document.experiment(), random);
        document.settings.put(id, setting);
    }
    document
}

/// Presses, points or edits a constant that acts live.
fn meddle(playback: &mut Playback, random: &mut Random) {
    let button = *pick(&Button::ALL, random);
    match random.bits() % 8 {
        0 | 1 => playback.input(InputEvent::Press(button)),
        2 => playback.input(InputEvent::Release(button)),
        3 | 4 => playback.input(InputEvent::Point(vec2(
            random.between(-50.0, 450.0),
            random.between(-50.0, 400.0),
        ))),
        5 => playback.input(*pick(&[InputEvent::Autopilot, InputEvent::Player], random)),
        _ => {
            let (id, setting) = any_edit(playback.run.experiment(), random);
            if !id.restarts(playback.run.experiment().schema()) {
                edit(playback, id, setting);
            }
        }
    }
}

/// As long as so many of the shorter step.
fn steps(boards: &[Board], count: f64) -> Time {
    seconds(count * boards.iter().map(|board| board.step_h).fold(1.0, f64::min))
}

fn assert_sound(document: &Document, boards: &[Board]) {
    let overlays: Overlays =
        document.lesson.schema().overlays.iter().map(|overlay| overlay.name).collect();
    for (probe, reading) in boards.iter().flat_map(Board::readings) {
        assert!(reading.is_none_or(f64::is_finite), "{probe}");
    }
    let picture = svg::boards(
        boards,
        &overlays,
        &[],
        |board| document.lesson.heading(board),
        |board, width| board.scene(board.game.view(&overlays), &overlays, width),
    );
    assert!(
        !picture.contains("NaN") && !picture.contains("inf"),
        "{}",
        Preset::from(document.clone()).to_text(Syntax::Toml)
    );
}

#[test]
fn every_end_of_every_range_is_sound() {
    for lesson in catalogue::all() {
        for constant in lesson.schema().constants.values() {
            let values = match &constant.kind {
                Kind::Number { allowed, .. } => {
                    vec![
                        Value::Number(*allowed.start()),
                        Value::Number(quick_end(constant, *allowed.end())),
                    ]
                }
                Kind::Choice(choices) => {
                    choices.iter().map(|choice| Value::Choice(choice)).collect()
                }
                Kind::Text(_) => Vec::new(),
            };
            for a in values {
                let mut document = quick(lesson);
                document.settings.put(constant.id, Setting { a, b: None });
                let end = steps(&Board::all_of(&document.experiment()), 400.0);
                assert_sound(&document, &boards_at(&document.experiment(), end));
            }
        }
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn any_run_is_sound_and_its_log_replays_it(seed: u64, edits in 0..30u32) {
        let random = &mut Random::new(seed);
        let document = any_document(random, edits);
        let mut playback = playback_of(&document.experiment());
        for _ in 0..12 {
            playback.run.play(playback.run.now() + steps(playback.run.boards(), random.between(0.0, 40.0)), |_, _| {});
            meddle(&mut playback, random);
        }
        assert_sound(&document, playback.run.boards());
        prop_assert_eq!(hashes(playback.run.boards()), hashes_at(playback.run.experiment(), playback.run.now()));
    }

    #[test]
    fn seeking_to_any_tick_gives_the_hash_that_playing_to_it_gave(seed: u64, edits in 0..4u32) {
        let random = &mut Random::new(seed);
        let document = any_document(random, edits);
        let mut playback = playback_of(&document.experiment());
        let mut played: Vec<(Time, Vec<String>)> = Vec::new();
        for _ in 0..600 {
            if random.unit() < 0.005 {
                // Going back and acting there drops the future.
                playback.run.seek(Time(random.bits() % (playback.run.now().0 + 1)));
                playback.input(InputEvent::Autopilot);
                settle(&mut playback);
            } else if random.unit() < 0.1 {
                playback.run.play(playback.run.now() + steps(playback.run.boards(), random.unit()), |_, _| {});
                meddle(&mut playback, random);
            } else {
                playback.run.play(playback.run.steps_from(playback.run.now(), 1).min(playback.run.now() + steps(playback.run.boards(), 4.0)), |_, _| {});
            }
            // An edit that adds or removes board B starts the run again.
            played.retain(|(time, _)| *time < playback.run.now());
            played.push((playback.run.now(), hashes(playback.run.boards())));
        }

        let mut run = playback.run;
        let mut preset = Preset::from(document);
        preset.set_experiment(run.recording());
        let recording = open(preset.to_text(*pick(&[Syntax::Toml, Syntax::Json], random))).experiment();
        prop_assert_eq!(&recording, &run.recording());
        let mut replay = Run::new(recording, Vec::new());
        for _ in 0..12 {
            let (time, expected) = pick(&played, random);
            for run in [&mut run, &mut replay] {
                run.seek(*time);
                prop_assert_eq!(&hashes(run.boards()), expected);
            }
        }
    }

    #[test]
    fn any_preset_reads_back_exactly(seed: u64, edits in 0..60u32) {
        let preset = Preset::from(any_document(&mut Random::new(seed), edits));
        for syntax in [Syntax::Toml, Syntax::BareToml, Syntax::Json] {
            prop_assert_eq!(&open(preset.to_text(syntax)), &preset);
        }
    }

    #[test]
    fn the_ball_lands_at_its_range_and_keeps_e_squared(g in 1.0..25.0f64, e in 0.05..1.0f64, speed in 1.0..15.0f64, degrees in 5.0..89.0f64) {
        let text = format!(
            "lesson = 'swing/free-fall'\n[constants]\nGRAVITY = {g}\nRESTITUTION = {e}\nLAUNCH_SPEED = {speed}\nLAUNCH_DEG = {degrees}"
        );
        let experiment = open(text).experiment();
        let board = &boards_at(&experiment, seconds(50.0))[0];
        let probe = |name| board.probe(experiment.probe(name).unwrap()).unwrap();
        prop_assert!((probe("range") * g / (speed * speed * libm::sin(2.0 * degrees.to_radians())) - 1.0).abs() < 1e-9);
        prop_assert!((probe("apex_ratio") / (e * e) - 1.0).abs() < 1e-6);
    }

    #[test]
    fn the_period_is_within_a_ten_thousandth_of_the_exact_one(length in 0.1..10.0f64, g in 1.0..25.0f64, degrees in 0.5..170.0f64) {
        let text = format!("lesson = 'swing/pendulum'\n[constants]\nLENGTH = {length}\nGRAVITY = {g}\nSTART_DEG = {degrees}");
        let experiment = open(text).experiment();
        let period = boards_at(&experiment, seconds(60.0))[0].probe(experiment.probe("period").unwrap()).unwrap();
        // The elliptic integral by the midpoint rule, which owes nothing to the game's own formula.
        let k = libm::sin(degrees.to_radians() / 2.0);
        let sines = (0..400).map(|n| libm::sin((f64::from(n) + 0.5) / 400.0 * std::f64::consts::FRAC_PI_2));
        let mean = sines.map(|sin| 1.0 / (1.0 - k * k * sin * sin).sqrt()).sum::<f64>() / 400.0;
        prop_assert!((period / (std::f64::consts::TAU * (length / g).sqrt() * mean) - 1.0).abs() < 1e-4);
    }

    #[test]
    fn the_pass_rate_follows_its_formula(speed in 300.0..6000.0f64, radius in 1.0..16.0f64, thickness in 1.0..30.0f64, seed in 0..1000u64) {
        let text = format!(
            "lesson = 'breakout/tunnelling'\nseed = {seed}\n[constants]\nBALL_SPEED = {speed}\nBALL_R = {radius}\nBRICK_H = {thickness}"
        );
        let preset = open(text);
        let experiment = preset.experiment();
        let probe = experiment.probe("pass_rate").unwrap();
        let rates: Vec<f64> = boards_at(&experiment, preset.duration()).iter().map(|board| board.probe(probe).unwrap()).collect();
        let formula = (1.0 - (thickness + 2.0 * radius) / (speed / 60.0)).max(0.0);
        prop_assert!(rates[0] == 0.0 || thickness + 2.0 * radius < 4.0);
        prop_assert!((rates[1] - formula).abs() < 0.02, "{} against {}", rates[1], formula);
    }
}
