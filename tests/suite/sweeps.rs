//! Sweeps, in the lab and from the command line.

use crate::{cli::Shell, experiment_of, seconds};
use std::cell::Cell;
use tweaklab::measure::{
    Quantity,
    sweep::{Assignment, Measure, Method, Reading, Results, Row, Sweep, SweepJob, Variation},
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
    Sweep::new(experiment, &[axis], Method::of(Measure::of(probe), 7, seconds(10.0))).unwrap()
}

fn finished(sweep: Sweep, helpers: usize) -> Results {
    let mut job = SweepJob::new(sweep, helpers);
    job.finish();
    job.into_results()
}

fn rows_of(results: &Results) -> Vec<Row> {
    (0..results.sweep.row_count()).map(|row| results.row(row, 0)).collect()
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
    let mut sliced = SweepJob::new(misses(), 0);
    let mut frames = 0;
    while !sliced.is_done() {
        let checks = Cell::new(0);
        sliced.work(&|| checks.replace(checks.get() + 1) < 3);
        frames += 1;
    }
    assert!(frames > 56 && sliced.results().row(1, 0).measured.sd() > Some(0.0));
    for threads in [1, 2, 5] {
        assert_eq!(rows_of(&finished(misses(), threads)), rows_of(sliced.results()));
    }
}

#[test]
fn every_value_shows_before_the_second_seed_and_cancel_stops_it() {
    let mut job = SweepJob::new(misses(), 0);
    while job.results().done() < 8 {
        job.work(&|| false);
    }
    job.cancel();
    job.work(&|| true);
    assert!(job.results().done() == 8 && rows_of(job.results()).iter().all(|row| row.runs() == 1));
}

#[test]
fn ranges_hit_round_values_and_both_ends() {
    let values =
        |text| Variation::parse(experiment_of("breakout/play").schema(), text).unwrap().places();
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
    table::write([row], TableForm::Csv, Default::default(), &mut bytes).unwrap();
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
    let results =
        finished(Sweep::new(experiment, &[], Method::of(measure, 3, seconds(1.0))).unwrap(), 2);
    let row = results.row(0, 0);
    assert_eq!(
        (row.measured.mean(), row.measured.count(), row.faults, row.empty),
        (Some(0.1), 1, 1, 1)
    );
    assert_eq!(results.first_fault.unwrap(), "seed 2: it became inf");
}

#[test]
fn the_pendulums_sweeps_time_its_first_swing() {
    let text = "lesson = 'swing/pendulum'\nconstants = { DAMPING = 0.1, LENGTH = 1, GRAVITY = 10 }";
    let preset = crate::open(text);
    let first = preset.document.lesson.plots[2].sweep(&preset.experiment()).unwrap().unwrap();
    let mut last = first.clone();
    last.method.measures[0].reading = Reading::Last;
    // At 90°, where a swing takes 18 % longer than a small one. Drag soon makes it small.
    let [first, last] = [first, last].map(|sweep| {
        let row = finished(sweep, 1).row(8, 0);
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

#[test]
fn a_sweep_that_is_paused_and_taken_up_again_gives_the_same_bits() {
    let mut job = SweepJob::new(misses(), 3);
    while !job.is_done() {
        let before = job.results().done();
        while job.results().done() == before {
            job.work(&|| false);
        }
        job.pause();
    }
    assert_eq!(rows_of(job.results()), rows_of(&finished(misses(), 0)));
}

/// A worker knows a sweep only from its text.
#[test]
fn every_lessons_sweeps_come_out_the_same_from_their_orders() {
    let hidden = experiment_of("swing/find-g");
    let measure = Measure::of(Quantity::parse(&hidden, "seconds * LENGTH + theta").unwrap());
    let mut sweeps = vec![Sweep::new(hidden, &[], Method::of(measure, 2, seconds(1.0))).unwrap()];
    for lesson in tweaklab::lesson::catalogue::all() {
        sweeps.extend(
            lesson
                .plots
                .iter()
                .filter_map(|plot| plot.sweep(&lesson.experiment))
                .map(Result::unwrap),
        );
    }
    for sweep in sweeps {
        let order = sweep.to_order().unwrap();
        let mut worker = Assignment::of(&order, 0, u32::MAX).unwrap();
        let mut report = worker.work();
        while report == "[]" {
            report = worker.work();
        }
        let mut job = SweepJob::new(sweep, 0);
        while job.results().done() == 0 {
            job.work(&|| false);
        }
        let first =
            (0..job.sweep().row_count()).find_map(|row| job.results().trials(row).next()).unwrap();
        let outcome = &serde_json::from_str::<serde_json::Value>(&report).unwrap()[0];
        assert_eq!(
            (outcome["readings"][0].as_f64(), outcome["seconds"].as_f64()),
            (first.value(0), Some(first.seconds())),
            "{order}"
        );
    }
}

#[test]
fn two_constants_and_formulas_follow_the_closed_form() {
    let shell = Shell::new();
    shell.write("line.rhai", "const A = slider(1, 0, 9); const WAY = choice(\"up\", \"down\");\nplot(\"y\", if WAY == \"up\" { A } else { -A });");
    let sweep = shell.json("sweep line.rhai --vary A=1:3:3 --vary WAY --measure y*y+A --measure y>0 --measure seconds --seconds 2");
    let rows = sweep["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 18);
    for three in rows.chunks(3) {
        let a = three[0]["values"]["A"].as_f64().unwrap();
        let is_up = three[0]["values"]["WAY"] == "up";
        let means = [0, 1, 2].map(|place| three[place]["mean"].as_f64().unwrap());
        assert_eq!(means, [a * a + a, f64::from(u8::from(is_up)), 2.0]);
        // This world never ends, so its length is only that of the limit.
        assert!(three[1]["measure"] == "y>0" && three[2]["cut_short"] == 1);
    }
}

#[test]
fn percentiles_are_those_of_the_rows_for_each_run_and_a_row_can_be_run_again() {
    let shell = Shell::new();
    let sweep = "sweep breakout/balance --measure seconds --trials 21 --seconds 150";
    let each = shell.json(&format!("{sweep} --each"));
    let mut runs = each["rows"].as_array().unwrap().clone();
    runs.sort_by(|a, b| a["mean"].as_f64().partial_cmp(&b["mean"].as_f64()).unwrap());
    let row = &shell.json(sweep)["rows"][0];
    assert_eq!(
        [&row["p10"], &row["median"], &row["p90"]],
        [2, 10, 18].map(|place| &runs[place]["mean"])
    );
    let cut_short = runs.iter().filter(|run| run["mean"] == 150.0).count();
    assert!(cut_short > 0 && row["cut_short"] == cut_short && row["over"] == 21 - cut_short);
    assert_eq!(
        shell.json(&format!("run breakout/balance --seed {}", runs[0]["seed"]))["seconds"],
        runs[0]["mean"]
    );
}

#[test]
fn several_targets_are_compared_with_their_differences() {
    let shell = Shell::new();
    shell.run("export breakout/balance --set PADDLE_W=50 --set LIVES=1 -o hard.toml");
    let sweep = shell.json("sweep breakout/balance hard.toml --measure seconds --trials 10");
    assert_eq!(
        sweep["differences"],
        serde_json::json!({ "PADDLE_W": [72.0, 50.0], "LIVES": [3.0, 1.0] })
    );
    let [given, hard] = [0, 1].map(|row| &sweep["rows"][row]);
    assert!(hard["target"] == "hard.toml" && hard["mean"].as_f64() < given["median"].as_f64());

    let both = shell.json("run breakout/balance --on-b hard.toml --seconds 5");
    let alone = ["breakout/balance", "hard.toml"]
        .map(|target| shell.json(&format!("run {target} --seconds 5")));
    assert!((0..2).all(|side| both["boards"][side]["hash"] == alone[side]["boards"][0]["hash"]));
    assert!(shell.run("run swing/play --on-b hard.toml").error.contains("it is of Breakout"));
}

#[test]
fn a_map_is_whole_at_each_coarseness() {
    let lesson = crate::lesson("breakout/balance");
    let plot = &lesson.plots[0];
    let mut job = SweepJob::new(plot.sweep(&lesson.experiment).unwrap().unwrap(), 0);
    for side in [3, 5, 9] {
        while job.results().done() < side * side {
            job.work(&|| false);
        }
        let map = plot.sweep_chart(job.results()).map.unwrap();
        assert!(map.cells.len() as u64 == side * side && map.cells.iter().all(|cell| *cell > 0.0));
        assert_eq!([map.xs[0], map.xs[side as usize - 1]], [40.0, 136.0]);
    }
}
