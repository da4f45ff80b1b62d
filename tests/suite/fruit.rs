//! What the fruit course promises, beyond the figures in its lessons.

use crate::{open, reading_at, seconds};
use tweaklab::run::{Board, Experiment, Side};

fn fruit(lesson: &str, seed: u64, constants: &str) -> Experiment {
    open(format!("lesson = 'fruit/{lesson}'\nseed = {seed}\nconstants = {{ {constants} }}"))
        .experiment()
}

/// Plays to the end, or for `limit` seconds. Returns the last board, and the highest that any fruit's underside got.
fn played(experiment: &Experiment, limit: f64) -> (Board, f64) {
    let height = experiment.probe("height").unwrap();
    let mut board = Board::new(experiment, Side::A);
    let mut highest: f64 = 0.0;
    board.play(&[], seconds(limit), |board| {
        highest = highest.max(board.probe(height).unwrap_or(0.0))
    });
    (board, highest)
}

#[test]
fn a_game_ends_only_when_the_pile_is_above_the_line() {
    let mut ended = 0;
    for (gravity, seed) in
        [(2200, 75), (1000, 1), (1000, 2), (1000, 3), (150, 1), (50, 1), (5000, 1)]
    {
        let experiment = fruit("play", seed, &format!("GRAVITY = {gravity}, BOX_W = 300"));
        let (board, _) = played(&experiment, 200.0);
        if board.game.is_over() {
            ended += 1;
            let pile_height = board.probe(experiment.probe("pile_height").unwrap()).unwrap();
            assert!(pile_height > 540.0, "{gravity}, {seed}: {pile_height}");
        }
    }
    assert!(ended >= 4, "{ended}");
}

#[test]
fn a_merge_fires_no_fruit_out_of_the_box() {
    for (gravity, seed) in [(2200, 75), (1000, 2), (1000, 3), (1000, 4)] {
        let (_, highest) = played(&fruit("play", seed, &format!("GRAVITY = {gravity}")), 150.0);
        // The hand holds a cherry's underside at 584 px.
        assert!(highest < 584.1, "{seed}: {highest}");
    }
}

#[test]
fn a_bounce_gives_back_the_square_of_the_restitution_in_height() {
    for (restitution, step, substeps) in [(1.0, "1/480", 8), (1.0, "1/60", 2), (0.8, "1/120", 8)] {
        let constants = format!(
            "RESTITUTION = {restitution}, DROP_H = 100, STEP_H = '{step}', SUBSTEPS = {substeps}"
        );
        let experiment = fruit("gravity", 1, &constants);
        let [height, speed] = ["height", "speed"].map(|name| experiment.probe(name).unwrap());
        let mut samples = Vec::new();
        let mut board = Board::new(&experiment, Side::A);
        board.play(&[], seconds(4.99), |board| {
            samples.push((board.probe(height).unwrap(), board.probe(speed).unwrap()))
        });
        // A step's end misses the very top by what its speed would still climb.
        let is_top = |three: &&[(f64, f64)]| three[0].0 < three[1].0 && three[1].0 >= three[2].0;
        let tops = samples
            .windows(3)
            .filter(is_top)
            .map(|three| three[1].0 + three[1].1 * three[1].1 / 4400.0);
        let mut expected = 100.0;
        let mut count = 0;
        for top in tops.take(8) {
            expected *= restitution * restitution;
            count += 1;
            assert!((top - expected).abs() < 0.15, "{constants}: {top}, not {expected}");
        }
        assert_eq!(count, 8);
    }
}

#[test]
fn no_circle_is_pressed_through_a_wall_however_few_the_substeps() {
    for constants in [
        "COUNT = 500, SUBSTEPS = 1",
        "COUNT = 2000, SUBSTEPS = 1",
        "COUNT = 1000, COLUMNS = 10, SUBSTEPS = 2",
    ] {
        assert_eq!(reading_at(&fruit("pile", 1, constants), 10.0, "escaped"), 0.0, "{constants}");
    }
}

#[test]
fn a_timer_that_is_never_put_back_fails_the_game_over_exercise() {
    let lesson = crate::lesson("fruit/game-over");
    let exercise = lesson.exercise.as_ref().unwrap();
    assert!(exercise.failure_of("if above > 0 { timer + h } else { timer }").is_some());
}
