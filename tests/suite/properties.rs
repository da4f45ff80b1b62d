//! What must hold for any lesson, with any constants, input and edits.

use crate::{hashes, hashes_at, player_of, seconds, settle};
use proptest::{prelude::*, test_runner::RngSeed};
use std::sync::Arc;
use tweaklab::lab::{
    Board, Experiment, Player, Run, Setting, Time, board::boards_at, names, preset::Syntax, svg,
};
use tweaklab::lesson::{Lesson, Opened, catalogue};
use tweaklab::sim::{Button, Constant, InputEvent, Overlays, Random, Value, constant::Kind, vec2};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn pick<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.below(items.len())]
}

/// The largest piles take seconds each, and have tests of their own.
fn quick_end(constant: &Constant, end: f64) -> f64 {
    if constant.name == "COUNT" { end.min(400.0) } else { end }
}

fn quick(lesson: &Arc<Lesson>) -> Opened {
    let mut opened = Opened::lesson(lesson.clone());
    for (setting, constant) in
        opened.experiment.settings.iter_mut().zip(lesson.experiment.game.constants())
    {
        if let Value::Number(value) = &mut setting.a {
            *value = quick_end(constant, *value);
        }
    }
    opened
}

/// An end of its range as often as not.
fn any_value(constant: &Constant, random: &mut Random) -> Value {
    match &constant.kind {
        Kind::Number { allowed, whole, .. } => {
            let (min, max) = (*allowed.start(), quick_end(constant, *allowed.end()));
            let value = *pick(
                &[min, max, random.between(min, max), min + (max - min) * random.unit() / 20.0],
                random,
            );
            constant.check(if *whole { value.round() } else { value }).unwrap()
        }
        Kind::Choice(choices) => Value::Choice(pick::<&str>(choices, random)),
        Kind::Script(rule) => {
            let script = format!(
                "{}\nplot(\"it\", {});\n{}",
                "// | \"",
                rule.inputs[0].name,
                pick(rule.built_in, random).script
            );
            Value::Text(pick(&["", &script], random).to_string().into())
        }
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

fn any_edit(experiment: &Experiment, random: &mut Random) -> (usize, Setting) {
    let settable: Vec<usize> = (0..experiment.settings.len())
        .filter(|index| experiment.check_settable(*index).is_ok())
        .collect();
    let index = *pick(&settable, random);
    let constant = &experiment.game.settable[index];
    let is_split = experiment.sides().len() == 2 && random.unit() < 0.3;
    (
        index,
        Setting {
            a: any_value(constant, random),
            b: is_split.then(|| any_value(constant, random)),
        },
    )
}

fn any_experiment(random: &mut Random, edits: u32) -> Opened {
    let mut opened = quick(pick(catalogue::all(), random));
    opened.experiment.seed = random.bits() >> 1;
    for _ in 0..edits {
        let (index, setting) = any_edit(&opened.experiment, random);
        opened.experiment.settings[index] = setting;
    }
    opened
}

/// Presses, points or edits a constant that acts live.
fn meddle(player: &mut Player, random: &mut Random) {
    let button = *pick(&Button::ALL, random);
    match random.bits() % 8 {
        0 | 1 => player.input(InputEvent::Press(button)),
        2 => player.input(InputEvent::Release(button)),
        3 | 4 => player.input(InputEvent::Point(vec2(
            random.between(-50.0, 450.0),
            random.between(-50.0, 400.0),
        ))),
        5 => player.input(*pick(&[InputEvent::Autopilot, InputEvent::Player], random)),
        _ => {
            let (index, setting) = any_edit(player.run.experiment(), random);
            if !player.run.experiment().game.settable[index].restarts {
                player.set(index, setting);
            }
        }
    }
}

/// As long as so many of the shorter step.
fn steps(boards: &[Board], count: f64) -> Time {
    seconds(count * boards.iter().map(|board| board.step_h).fold(1.0, f64::min))
}

fn assert_sound(opened: &Opened, boards: &[Board]) {
    let game = opened.experiment.game;
    let overlays: Overlays = game.about.overlays.iter().map(|overlay| overlay.name).collect();
    for (index, probe) in game.probes.iter().enumerate() {
        assert!(
            boards.iter().all(|board| board.probe(index).is_none_or(f64::is_finite)),
            "{}",
            probe.name
        );
    }
    let picture = svg::boards(
        boards,
        &overlays,
        String::new(),
        |board| opened.lesson.heading(board),
        |board, width| board.scene(board.game.view(&overlays), &overlays, width),
    );
    assert!(
        !picture.contains("NaN") && !picture.contains("inf"),
        "{}",
        opened.to_preset(Syntax::Toml)
    );
}

#[test]
fn every_end_of_every_range_is_sound() {
    for lesson in catalogue::all() {
        for (index, constant) in lesson.experiment.game.constants().iter().enumerate() {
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
                Kind::Text(_) | Kind::Script(_) => Vec::new(),
            };
            for a in values {
                let mut opened = quick(lesson);
                opened.experiment.settings[index] = Setting { a, b: None };
                let end = steps(&Board::all_of(&opened.experiment), 400.0);
                assert_sound(&opened, &boards_at(&opened.experiment, end));
            }
        }
    }
}

proptest! {
    #![proptest_config(config(120))]

    #[test]
    fn any_run_is_sound_and_its_log_replays_it(seed: u64, edits in 0..30u32) {
        let random = &mut Random::new(seed);
        let opened = any_experiment(random, edits);
        let mut player = player_of(&opened.experiment);
        for _ in 0..12 {
            player.run.play(player.run.now() + steps(player.run.boards(), random.between(0.0, 40.0)), |_, _| {});
            meddle(&mut player, random);
        }
        assert_sound(&opened, player.run.boards());
        prop_assert_eq!(hashes(player.run.boards()), hashes_at(player.run.experiment(), player.run.now()));
    }

    #[test]
    fn seeking_to_any_tick_gives_the_hash_that_playing_to_it_gave(seed: u64, edits in 0..4u32) {
        let random = &mut Random::new(seed);
        let opened = any_experiment(random, edits);
        let mut player = player_of(&opened.experiment);
        let mut played: Vec<(Time, Vec<String>)> = Vec::new();
        for _ in 0..600 {
            if random.unit() < 0.005 {
                // Going back and acting there drops the future.
                player.run.seek(Time(random.bits() % (player.run.now().0 + 1)));
                player.input(InputEvent::Autopilot);
                settle(&mut player);
            } else if random.unit() < 0.1 {
                player.run.play(player.run.now() + steps(player.run.boards(), random.unit()), |_, _| {});
                meddle(&mut player, random);
            } else {
                player.run.play(player.run.steps_from(player.run.now(), 1).min(player.run.now() + steps(player.run.boards(), 4.0)), |_, _| {});
            }
            // An edit that adds or removes board B starts the run again.
            played.retain(|(time, _)| *time < player.run.now());
            played.push((player.run.now(), hashes(player.run.boards())));
        }

        let mut run = player.run;
        let preset = Opened { experiment: run.recording(), ..opened }.to_preset(*pick(&[Syntax::Toml, Syntax::Json], random));
        let recording = Opened::from_bytes(preset.as_bytes()).unwrap().experiment;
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
        let opened = any_experiment(&mut Random::new(seed), edits);
        for syntax in [Syntax::Toml, Syntax::Json] {
            let again = Opened::from_bytes(opened.to_preset(syntax).as_bytes()).unwrap();
            prop_assert_eq!(&again.experiment, &opened.experiment);
        }
    }

    #[test]
    fn the_ball_lands_at_its_range_and_keeps_e_squared(g in 1.0..25.0f64, e in 0.05..1.0f64, speed in 1.0..15.0f64, degrees in 5.0..89.0f64) {
        let text = format!(
            "lesson = 'swing/free-fall'\n[constants]\nGRAVITY = {g}\nRESTITUTION = {e}\nLAUNCH_SPEED = {speed}\nLAUNCH_DEG = {degrees}"
        );
        let experiment = Opened::from_bytes(text.as_bytes()).unwrap().experiment;
        let board = &boards_at(&experiment, seconds(50.0))[0];
        let probe = |name| board.probe(names::probe(experiment.game, name).unwrap()).unwrap();
        prop_assert!((probe("range") * g / (speed * speed * libm::sin(2.0 * degrees.to_radians())) - 1.0).abs() < 1e-9);
        prop_assert!((probe("apex_ratio") / (e * e) - 1.0).abs() < 1e-6);
    }

    #[test]
    fn the_period_is_within_a_ten_thousandth_of_the_exact_one(length in 0.1..10.0f64, g in 1.0..25.0f64, degrees in 0.5..170.0f64) {
        let text = format!("lesson = 'swing/pendulum'\n[constants]\nLENGTH = {length}\nGRAVITY = {g}\nSTART_DEG = {degrees}");
        let experiment = Opened::from_bytes(text.as_bytes()).unwrap().experiment;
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
        let Opened { lesson, experiment, .. } = Opened::from_bytes(text.as_bytes()).unwrap();
        let probe = names::probe(experiment.game, "pass_rate").unwrap();
        let rates: Vec<f64> = boards_at(&experiment, lesson.duration).iter().map(|board| board.probe(probe).unwrap()).collect();
        let formula = (1.0 - (thickness + 2.0 * radius) / (speed / 60.0)).max(0.0);
        prop_assert!(rates[0] == 0.0 || thickness + 2.0 * radius < 4.0);
        prop_assert!((rates[1] - formula).abs() < 0.02, "{} against {}", rates[1], formula);
    }
}
