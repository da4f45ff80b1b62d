//! Sweeps, in the lab and from the command line.

use crate::{cli::Shell, lesson, seconds};
use std::cell::Cell;
use tweaklab::lab::{
    Experiment, names,
    sweep::{Axis, Row, Runner, Sweep},
    table::{self, Form},
};
use tweaklab::sim::{
    About, Constant, Event, Game, GameKind, Input, Overlays, Probe, Rect, Rules, Scene, StateHash,
};

fn misses() -> Sweep {
    let experiment = lesson("breakout/landing").experiment;
    let axis = Axis::parse(experiment.game, "FOLLOW_EASE=1:4:4").unwrap();
    let probe = names::probe(experiment.game, "landing_error_mean").unwrap();
    Sweep::new(experiment, Some(axis), probe, None, 7, seconds(10.0)).unwrap()
}

fn finished(runner: Runner) -> Vec<Row> {
    while runner.is_running() {
        std::thread::yield_now();
    }
    runner.rows()
}

#[test]
fn the_pass_rate_against_speed() {
    let sweep = Shell::new().json("sweep breakout/tunnelling --vary BALL_SPEED=600,1200,1800,2520 --measure pass_rate --trials 20");
    let rows = sweep["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 8);
    for (pair, (speed, rate)) in
        rows.chunks(2).zip([(600.0, 0.0), (1200.0, 0.2), (1800.0, 0.467), (2520.0, 0.619)])
    {
        assert!(
            pair[0]["value"] == speed
                && pair[0]["board"] == "a"
                && pair[0]["mean"] == 0.0
                && pair[1]["trials"] == 20
        );
        assert!((pair[1]["mean"].as_f64().unwrap() - rate).abs() < 0.005, "{}", pair[1]);
    }
}

#[test]
fn trials_are_the_runs_of_seeds_counted_up() {
    let shell = Shell::new();
    let score = |seed| {
        shell.json(&format!("run breakout/play --seconds 20 --seed {seed}"))["boards"][0]["probes"]
            ["score"]
            .as_f64()
            .unwrap()
    };
    let scores = [score(5), score(6), score(7)];
    let mean = scores.iter().sum::<f64>() / 3.0;
    let sd = (scores.iter().map(|score| (score - mean) * (score - mean)).sum::<f64>() / 2.0).sqrt();

    let sweep = shell
        .json("sweep breakout/play --measure score --seconds 20 --seed 5 --trials 3 --csv out.csv");
    let row = &sweep["rows"][0];
    assert!(sd > 0.0 && row["value"].is_null());
    assert!(
        (row["mean"].as_f64().unwrap() - mean).abs() < 1e-9
            && (row["sd"].as_f64().unwrap() - sd).abs() < 1e-9
    );
    assert!(
        String::from_utf8(shell.read("out.csv"))
            .unwrap()
            .starts_with("\u{feff}board,score mean,score sd,trials")
    );
}

#[test]
fn threads_and_slices_give_the_same_bits() {
    let mut sliced = Runner::start(misses(), 0);
    let mut frames = 0;
    while sliced.is_running() {
        let checks = Cell::new(0);
        sliced.work(|| checks.replace(checks.get() + 1) < 3);
        frames += 1;
    }
    assert!(frames > 56 && sliced.rows()[1].measured.sd() > Some(0.0));
    for threads in [1, 2, 5] {
        assert_eq!(finished(Runner::start(misses(), threads)), sliced.rows());
    }
}

#[test]
fn every_value_shows_before_the_second_seed_and_cancel_stops_it() {
    let mut runner = Runner::start(misses(), 0);
    while runner.progress().0 < 8 {
        runner.work(|| false);
    }
    runner.cancel();
    runner.work(|| true);
    assert!(
        runner.progress() == (8, 56) && runner.rows().iter().all(|row| row.measured.count == 1)
    );
}

#[test]
fn ranges_hit_round_values_and_both_ends() {
    let values = |text| Axis::parse(lesson("breakout/play").experiment.game, text).unwrap().values;
    assert_eq!(values("spin_gain=0:0,4:5"), [0.0, 0.1, 0.2, 0.3, 0.4]);
    assert_eq!(values("b.LIVES=1:3:9"), [1.0, 2.0, 3.0]);
    assert_eq!(values("STEP_H=1/60, 1/30 s"), [1.0 / 60.0, 1.0 / 30.0]);
}

#[test]
fn text_in_a_table_stays_text() {
    let mut bytes = Vec::new();
    let row = vec![
        table::Cell::Text("=1+1".into()),
        table::Cell::Text("é,\"".into()),
        table::Cell::Number(Some(-2.0)),
    ];
    table::write(&[row], Form::Csv, &mut bytes).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), "\u{feff}'=1+1,\"é,\"\"\",-2\n");
}

tweaklab::constants! {
    "Time" {
        /// The step
        step_h: f64 = Constant::step(0.1);
    }
}

/// Its one probe is a number for seed 1, infinite for seed 2 and missing for seed 3.
#[derive(Clone)]
struct Brittle(u64);

impl Game for Brittle {
    type Constants = Constants;
    const ABOUT: About =
        About { id: "brittle", title: "", summary: "", overlays: &[], events: &[], rules: &[] };
    const PROBES: &'static [Probe<Self>] = &[Probe::<Self>::new("it", "", "", |game, c| {
        (game.0 < 3).then(|| c.step_h / (2 - game.0) as f64)
    })];

    fn new(_: &Constants, seed: u64) -> Self {
        Self(seed)
    }
    fn step(&mut self, _: &Constants, _: &Input, _: &mut Rules, _: &mut Vec<Event>) {}
    fn hash(&self, _: &mut StateHash) {}
    fn view(&self, _: &Constants, _: &Overlays) -> Rect {
        Rect::new(0.0, 0.0, 1.0, 1.0)
    }
    fn draw(&self, _: &Constants, _: &Rules, _: &mut Scene) {}
    fn status(&self, _: &Constants) -> String {
        String::new()
    }

    fn controls(_: &Constants) -> &'static str {
        ""
    }
}

#[test]
fn a_run_that_faults_is_counted_and_never_averaged() {
    let experiment =
        Experiment::new("brittle/x".into(), Box::leak(Box::new(GameKind::of::<Brittle>())));
    let row =
        finished(Runner::start(Sweep::new(experiment, None, 0, None, 3, seconds(1.0)).unwrap(), 2))
            .remove(0);
    assert_eq!(
        (row.measured.mean(), row.measured.count, row.faults, row.empty),
        (Some(0.1), 1, 1, 1)
    );
    assert_eq!(row.first_fault.as_deref(), Some("seed 2: it became inf"));
}

#[test]
fn the_pendulums_sweeps_time_its_first_swing() {
    let text = "lesson = 'swing/pendulum'\nconstants = { DAMPING = 0.1, LENGTH = 1, GRAVITY = 10 }";
    let opened = tweaklab::lesson::Opened::from_bytes(text.as_bytes()).unwrap();
    let first = opened.lesson.plots[2].sweep(opened.experiment.clone()).unwrap();
    let mut last = first.clone();
    last.takes_first = false;
    // At 90°, where a swing takes 18 % longer than a small one. Drag soon makes it small.
    let [first, last] = [first, last].map(|sweep| {
        let row = finished(Runner::start(sweep, 1)).swap_remove(8);
        row.measured.mean().unwrap() / (std::f64::consts::TAU / 10f64.sqrt())
    });
    assert!((1.13..1.18).contains(&first) && (1.0..1.01).contains(&last), "{first} {last}");
}
