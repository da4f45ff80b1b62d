//! The pile at sizes where a step is long and a copy is large.

use crate::{hashes, hashes_at, seconds};
use std::cell::Cell;
use tweaklab::run::{Board, Experiment, Run, Side, board::boards_at};
use tweaklab::sim::{Button, InputEvent, vec2};

fn pile(constants: &str) -> Experiment {
    let text = format!("lesson = 'fruit/pile'\nconstants = {{ {constants} }}");
    crate::open(text).experiment()
}

fn reading(experiment: &Experiment, board: &Board, probe: &str) -> f64 {
    board.probe(experiment.probe(probe).unwrap()).unwrap()
}

#[test]
fn a_search_of_all_pairs_comes_in_slices_and_gives_the_run_of_the_grid() {
    let constants = "COUNT = 4000, STIR_SPEED = 900";
    let mut board = Board::new(&pile(&format!("{constants}, BROAD_PHASE = 'all-pairs'")), Side::A);
    let slices = Cell::new(0);
    while !board.play_while(&[], seconds(0.25), || slices.replace(slices.get() + 1) % 3 > 0) {}
    // 15 steps of 8 million tests, at about a million a slice.
    assert!(slices.get() > 100);
    assert_eq!(hashes(&[board]), hashes_at(&pile(constants), seconds(0.25)));
}

#[test]
fn a_large_pile_rewinds_within_its_memory() {
    let experiment =
        pile("COUNT = 100000, COLUMNS = 1700, STEP_H = 0.1, GRAVITY = 20, SUBSTEPS = 1");
    let mut run = Run::new(experiment, Vec::new());
    run.play(seconds(9.0), |_, _| {});
    let halfway = hashes(run.boards());
    run.play(seconds(14.0), |_, _| {});
    assert!((20 << 20..=64 << 20).contains(&run.bytes_kept()), "{}", run.bytes_kept());
    run.seek(seconds(9.0));
    assert_eq!(hashes(run.boards()), halfway);
}

#[test]
fn a_crushed_pile_stays_in_its_box_and_its_pairs_stay_bounded() {
    let experiment = pile("COUNT = 8000, COLUMNS = 1, STEP_H = 0.1, GRAVITY = 10000, SUBSTEPS = 1");
    let board = &boards_at(&experiment, seconds(4.0))[0];
    assert!(reading(&experiment, board, "overlap_mean") > 0.5);
    assert!(reading(&experiment, board, "pairs_found") < 20.0 * 8000.0);
    assert!((0.0..6000.0).contains(&reading(&experiment, board, "pile_height")));
}

#[test]
fn the_pointer_stirs_only_while_it_is_pressed() {
    let experiment = pile("COUNT = 300, COLUMNS = 20");
    let mut playback = crate::playback_of(&experiment);
    let mut speed_after = |events: &[InputEvent], wait: f64| {
        events.iter().for_each(|event| playback.input(*event));
        playback.run.play(playback.now() + seconds(wait), |_, _| {});
        reading(&experiment, &playback.boards()[0], "rms_speed")
    };
    assert!(speed_after(&[InputEvent::Point(vec2(260.0, -60.0))], 6.0) < 1.0);
    assert!(speed_after(&[InputEvent::Press(Button::Pointer)], 0.1) > 20.0);
    assert!(speed_after(&[InputEvent::Release(Button::Pointer)], 8.0) < 1.0);
}
