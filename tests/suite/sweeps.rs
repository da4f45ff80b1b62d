//! Sweeps, in the lab and from the command line.

use crate::{cli::Shell, experiment_of, seconds};
use std::cell::Cell;
use tweaklab::measure::{
    sweep::{Measure, Reading, Row, Sweep, SweepJob, Variation},
    table::{self, TableCell, TableForm},
};
use tweaklab::run::{Experiment, Job};
use tweaklab::sim::{
    About, Constant, Game, Overlays, Probe, Rect, Rules, Scene, Schema, StateHash, Step,
};

fn misses() -> Sweep {
    let experiment = experiment_of("breakout/landing");
    let axis = Variation::parse(experiment.schema(), "FOLLOW_EASE=1:4:4").unwrap();
    let probe = experiment.probe("landing_error_mean").unwrap();
    Sweep::new(experiment, Some(axis), Measure::of(probe), 7, seconds(10.0)).unwrap()
}

fn finished(job: SweepJob) -> Vec<Row> {
    while job.is_running() {
        std::thread::yield_now();
    }
    job.rows()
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
    let mut sliced = SweepJob::start(misses(), 0);
    let mut frames = 0;
    while sliced.is_running() {
        let checks = Cell::new(0);
        sliced.work(&|| checks.replace(checks.get() + 1) < 3);
        frames += 1;
    }
    assert!(frames > 56 && sliced.rows()[1].measured.sd() > Some(0.0));
    for threads in [1, 2, 5] {
        assert_eq!(finished(SweepJob::start(misses(), threads)), sliced.rows());
    }
}

#[test]
fn every_value_shows_before_the_second_seed_and_cancel_stops_it() {
    let mut job = SweepJob::start(misses(), 0);
    while job.progress().0 < 8 {
        job.work(&|| false);
    }
    job.cancel();
    job.work(&|| true);
    assert!(job.progress() == (8, 56) && job.rows().iter().all(|row| row.measured.count == 1));
}

#[test]
fn ranges_hit_round_values_and_both_ends() {
    let values = |text| {
        Variation::parse(experiment_of("breakout/play").schema(), text).unwrap().values().to_vec()
    };
    assert_eq!(values("spin_gain=0:0,4:5"), [0.0, 0.1, 0.2, 0.3, 0.4]);
    assert_eq!(values("b.LIVES=1:3:9"), [1.0, 2.0, 3.0]);
    assert_eq!(values("STEP_H=1/60, 1/30 s"), [1.0 / 60.0, 1.0 / 30.0]);
}

#[test]
fn text_in_a_table_stays_text() {
    let mut bytes = Vec::new();
    let row = vec![
        TableCell::Text("=1+1".into()),
        TableCell::Text("é,\"".into()),
        TableCell::Number(Some(-2.0)),
    ];
    table::write([row], TableForm::Csv, &mut bytes).unwrap();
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
    fn step(&mut self, _: &mut Step<Constants>) {}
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
    let experiment = Experiment::new(&Schema::of::<Brittle>());
    let measure = Measure::of(experiment.probe("it").unwrap());
    let row = finished(SweepJob::start(
        Sweep::new(experiment, None, measure, 3, seconds(1.0)).unwrap(),
        2,
    ))
    .remove(0);
    assert_eq!(
        (row.measured.mean(), row.measured.count, row.faults, row.empty),
        (Some(0.1), 1, 1, 1)
    );
    assert_eq!(row.first_fault.unwrap().to_string(), "seed 2: it became inf");
}

#[test]
fn the_pendulums_sweeps_time_its_first_swing() {
    let text = "lesson = 'swing/pendulum'\nconstants = { DAMPING = 0.1, LENGTH = 1, GRAVITY = 10 }";
    let preset = crate::open(text);
    let first = preset.document.lesson.plots[2].sweep(&preset.experiment()).unwrap();
    let mut last = first.clone();
    last.measure.reading = Reading::Last;
    // At 90°, where a swing takes 18 % longer than a small one. Drag soon makes it small.
    let [first, last] = [first, last].map(|sweep| {
        let row = finished(SweepJob::start(sweep, 1)).swap_remove(8);
        row.measured.mean().unwrap() / (std::f64::consts::TAU / 10f64.sqrt())
    });
    assert!((1.13..1.18).contains(&first) && (1.0..1.01).contains(&last), "{first} {last}");
}

#[test]
fn the_command_line_times_the_first_swing_too() {
    let shell = Shell::new();
    let period = |options: &str| {
        let sweep = "sweep swing/pendulum --measure period --set DAMPING=0.1 --set START_DEG=90";
        let row = &shell.json(&format!("{sweep} {options}"))["rows"][0];
        row["mean"].as_f64().unwrap() / row["theory"].as_f64().unwrap()
    };
    assert!(period("") > 0.96 && period("--reading last") < 0.9);
}
