//! The fallible autopilot, `rank` and `tune`.

use crate::cli::{Ended, Shell};
use serde_json::Value;
use tweaklab::document::Syntax;

/// Its goals have spaces in them.
fn tune(shell: &Shell, arguments: &str, goals: &[&str]) -> (Ended, Value) {
    let mut command = shell.command(&format!("tune {arguments} --json"));
    let ended = Shell::ended(command.args(goals.iter().flat_map(|goal| ["--goal", goal])));
    let json = serde_json::from_str(&ended.out).unwrap_or_default();
    (ended, json)
}

fn means(shell: &Shell, sweep: &str) -> Vec<f64> {
    let sweep = shell.json(&format!("sweep {sweep}"));
    sweep["rows"].as_array().unwrap().iter().map(|row| row["mean"].as_f64().unwrap()).collect()
}

#[test]
fn each_level_does_better_than_the_one_before_in_every_game() {
    let shell = Shell::new();
    for (game, measure, trials) in [
        ("breakout", "catches", 20),
        ("swing", "distance", 40),
        ("blocks", "lines", 20),
        ("fruit", "score", 10),
    ] {
        // A game of fruit is slow, and the middle levels lie within its noise.
        let levels = if game == "fruit" {
            &["beginner", "expert"][..]
        } else {
            &["beginner", "average", "good", "expert"]
        };
        let mean = |level: &&str| {
            let player = format!("--set PILOT_DELAY={level} --set PILOT_ERROR={level}");
            means(
                &shell,
                &format!(
                    "{game}/play {player} --measure {measure} --trials {trials} --seconds 600"
                ),
            )[0]
        };
        let means: Vec<f64> = levels.iter().map(mean).collect();
        assert!(means.is_sorted_by(|a, b| a < b), "{game}: {means:?}");
    }
}

#[test]
fn difficulty_has_no_jump_where_the_delay_leaves_zero() {
    let sweep = "breakout/balance --vary PILOT_DELAY=0,0.02 --measure seconds --trials 300";
    let means = means(&Shell::new(), sweep);
    assert!((means[1] / means[0] - 1.0).abs() < 0.1, "{means:?}");
}

#[test]
fn a_ranking_has_the_changes_of_the_closed_form_and_knows_noise() {
    let shell = Shell::new();
    shell.write(
        "sum.rhai",
        "const SMALL = slider(5, 0, 10); const LARGE = slider(5, 0, 10); const LUCK = slider(5, 0, 10);
         let drawn = keep(random() - 0.5);
         plot(\"y\", SMALL - 3 * LARGE + LUCK * drawn / 10);",
    );
    let ranked = shell.json("rank sum.rhai --measure y --seconds 0.1 --trials 400");
    let figure = |place: usize, key: &str| ranked[place][key].as_f64().unwrap();
    assert_eq!([0, 1, 2].map(|place| &ranked[place]["name"]), ["LARGE", "SMALL", "LUCK"]);
    assert!((figure(0, "change") + 6.0).abs() < 1e-9 && (figure(1, "effect") - 2.0).abs() < 1e-9);
    // An even draw has a standard deviation of 1 over the root of 12.
    assert!((figure(2, "error") / (0.2 / 12f64.sqrt() / 20.0) - 1.0).abs() < 0.1);
    assert!(ranked[1]["beyond_noise"] == true && ranked[2]["beyond_noise"] == false);
}

#[test]
fn the_best_angle_in_air_is_41_degrees() {
    let (ended, found) = tune(&Shell::new(), "sandbox/drag --free ANGLE=5:85", &["max range"]);
    assert!(
        ended.status == 0 && (found["constants"]["ANGLE"].as_f64().unwrap() - 41.0).abs() < 0.05,
        "{found}"
    );
}

#[test]
fn the_developers_game_is_found_and_holds_on_other_seeds() {
    let shell = Shell::new();
    let player = "--set PILOT_DELAY=average --set PILOT_ERROR=average --seconds 600";
    let free = "--free PADDLE_W=40:140 --free SPEED_STEP=0:60 --free SPIN_GAIN=0:0.4";
    let goals = ["seconds = 90", "cleared > 0 = 70 %"];
    let (ended, found) =
        tune(&shell, &format!("breakout/play {player} {free} -o found.toml"), &goals);
    assert_eq!(ended.status, 0, "{found}");
    let means = means(
        &shell,
        "found.toml --seed 5000000 --trials 1000 --seconds 600 --measure seconds --measure cleared>0",
    );
    assert!((means[0] - 90.0).abs() < 6.0 && (means[1] - 0.7).abs() < 0.05, "{means:?}");
}

const PLANE: &str = "const X = slider(0, -10, 10); const N = count(1, 0, 20);
    let luck = keep(random());
    plot(\"sum\", X + N); plot(\"gap\", X - N); plot(\"skewed\", X * luck * luck);";

#[test]
fn two_equations_are_solved_with_a_whole_number_and_any_count_of_threads() {
    let shell = Shell::new();
    shell.write("plane.rhai", PLANE);
    let solve = |threads| {
        tune(
            &shell,
            &format!("plane.rhai --seconds 0.05 --free X --free N --threads {threads}"),
            &["sum = 9.5", "gap = −4,5"],
        )
        .1
    };
    let found = solve(1);
    assert!(
        found["constants"]["N"] == 7.0
            && (found["constants"]["X"].as_f64().unwrap() - 2.5).abs() < 0.002,
        "{found}"
    );
    assert_eq!(found, solve(5));
}

/// The square of an even draw has a mean of a third, and a median of a quarter.
#[test]
fn a_median_is_not_a_mean() {
    let shell = Shell::new();
    shell.write("plane.rhai", PLANE);
    for (goal, expected) in [("skewed = 1", 3.0), ("median(skewed) = 1", 4.0)] {
        let (_, found) =
            tune(&shell, "plane.rhai --seconds 0.05 --free X=0:10 --trials 400", &[goal]);
        assert!(
            (found["constants"]["X"].as_f64().unwrap() / expected - 1.0).abs() < 0.1,
            "{found}"
        );
    }
}

#[test]
fn goals_that_cannot_be_met_are_said_to_be_missed() {
    let shell = Shell::new();
    shell.write("plane.rhai", PLANE);
    let (ended, found) = tune(&shell, "plane.rhai --seconds 0.05 --free X=0:1", &["sum = 30"]);
    assert!(
        ended.status == 1 && found["goals"][0]["met"] == false && found["constants"]["X"] == 1.0,
        "{found}"
    );
    let (ended, _) = tune(&shell, "plane.rhai --seconds 0.05 --free X", &["sum = 3", "gap = 3"]);
    assert_eq!(ended.status, 1);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let shell = Shell::new();
    for (arguments, goals, cause) in [
        ("--free PADDLE_W=90:50", &["max score"][..], "reversed"),
        ("--free PADLE_W=50:90", &["max score"], "the nearest is PADDLE_W"),
        ("--free MODE", &["max score"], "not a number"),
        ("--free PADDLE_W --free paddle_w", &["max score"], "given twice"),
        ("--free PADDLE_W", &["max scor"], "the nearest is score"),
        ("--free PADDLE_W", &["scor / 2 = 4"], "scor"),
        ("--free PADDLE_W", &["cleared > 0"], "write a goal as"),
        ("--free PADDLE_W", &["cleared > 0 = 70"], "write 70 %"),
        ("--free PADDLE_W", &["seconds = 120"], "cut short at 120 s"),
        ("--free PADDLE_W", &["max score", "min score"], "conflict"),
        ("--free PADDLE_W", &["seconds=50", "mean(seconds) = 60 s"], "conflict"),
        ("--free PADDLE_W --trials 1000000", &["max score"], "from 1 to 10000 trials"),
        (
            "--free PADDLE_W --seconds 1",
            &["max player_score"],
            "most runs gave player_score no value",
        ),
        ("--free PADDLE_W -o found.xyz", &["max score"], "must end in"),
    ] {
        let (ended, _) = tune(&shell, &format!("breakout/play {arguments}"), goals);
        assert!(
            ended.status == 2 && ended.error.contains(cause),
            "{arguments} {goals:?}: {}",
            ended.error
        );
    }
    for (command, cause) in [
        ("sweep breakout/play --measure score --vary LIVES=1:3:3 --vary LIVES=1,2", "given twice"),
        (
            "sweep breakout/play --measure score --vary BALL_R=1:9:2000 --vary PADDLE_W=30:90:2000",
            "1,000,000 runs",
        ),
        ("sweep breakout/play --measure player_score --seconds 1", "no run gave"),
        ("sweep swing/find-g --measure GRAVITY*1", "GRAVITY"),
        ("rank breakout/play --measure score --trials 1", "at least two trials"),
        ("rank breakout/play --measure score --trials 900000", "1,000,000 runs"),
    ] {
        let ended = shell.run(command);
        assert!(ended.status == 2 && ended.error.contains(cause), "{command}: {}", ended.error);
    }
}

#[test]
fn the_stored_sample_opens_with_its_goals_its_plots_and_its_pin() {
    let preset = crate::open(std::fs::read(crate::stored("format-1-tuning.toml")).unwrap());
    let document = &preset.document;
    assert!(
        document.brief().unwrap().goals[0].text == "median(seconds) = 90"
            && document.plots.len() == 4
    );
    let changes = document.pins[0].changes_from(&document.lesson.experiment);
    assert_eq!(changes, "BALL_R 5 → 7, PADDLE_W 50, seed 3, played by hand");
    assert_eq!(crate::open(preset.to_text(Syntax::Toml)), preset);
    assert!(crate::open(preset.to_link("").unwrap()).document.pins.is_empty());
}

#[test]
fn runs_with_no_value_neither_lead_a_search_nor_hide_an_effect() {
    let shell = Shell::new();
    shell.write(
        "rare.rhai",
        "const K = slider(0.5, 0, 1); let r = keep(random()); if r > K { plot(\"x\", r); }",
    );
    let (_, found) = tune(&shell, "rare.rhai --seconds 0.05 --free K", &["max x"]);
    assert!(
        found["constants"]["K"].as_f64().is_some_and(|k| k < 0.6)
            && found["empty"].as_u64() > Some(100),
        "{found}"
    );
    // The mean of an even draw above K is (1 + K) / 2.
    let ranked = shell.json("rank rare.rhai --measure x --seconds 0.05 --trials 2000");
    assert!((ranked[0]["change"].as_f64().unwrap() - 0.1).abs() < 0.02, "{ranked}");
}

#[test]
fn targets_are_compared_on_the_same_seeds_for_the_same_time() {
    let shell = Shell::new();
    shell.run("export breakout/play --set PILOT_DELAY=average --set PILOT_ERROR=average --seed 7 -o same.toml");
    let sweep = shell.json("sweep same.toml breakout/balance --measure seconds --trials 10");
    assert!(
        sweep["rows"][0]["mean"] == sweep["rows"][1]["mean"] && sweep["seconds"] == 600.0,
        "{sweep}"
    );
}
