//! Frames, steps and the log.

use crate::{constant, hashes, hashes_at, lesson, seconds};
use std::cell::Cell;
use tweaklab::lab::{
    Run, Setting, Time,
    clock::{Clock, DT_MAX},
};
use tweaklab::sim::Value;

fn start(id: &str) -> Run {
    Run::new(lesson(id).experiment, Vec::new())
}

#[test]
fn every_display_rate_reaches_the_same_state_at_the_same_tick() {
    for hz in [30.0, 60.0, 144.0] {
        let (mut run, mut clock) = (start("breakout/multiball"), Clock::new(1.0));
        for _ in 0..10 * hz as u32 {
            clock.frame(&mut run, 1.0 / hz, || true, |_, _| {});
        }
        run.step_by(1210 - run.boards()[0].tick as i64);
        assert_eq!(
            hashes(run.boards()),
            hashes_at(run.experiment(), seconds(1210.0 / 120.0)),
            "{hz}"
        );
        assert_eq!(clock.lagging_pace(), None);
    }
}

#[test]
fn a_ten_minute_gap_advances_no_more_than_dt_max() {
    let (mut run, mut clock) = (start("breakout/play"), Clock::new(1.0));
    clock.frame(&mut run, 600.0, || true, |_, _| {});
    assert_eq!((run.now(), clock.lagging_pace()), (seconds(DT_MAX), None));
}

#[test]
fn a_slow_machine_runs_slower_and_says_so() {
    let (mut run, mut clock) = (start("breakout/play"), Clock::new(4.0));
    for _ in 0..200 {
        let steps = Cell::new(0);
        clock.frame(&mut run, 1.0 / 60.0, || steps.replace(steps.get() + 1) < 1, |_, _| {});
    }
    // Two steps of 1/120 s in each 1/60 s is real time, where four times that was asked for.
    assert!((clock.lagging_pace().unwrap() - 1.0).abs() < 0.01);
}

#[test]
fn a_step_back_undoes_a_step_on() {
    let mut run = start("breakout/spin");
    run.play(seconds(2.504), |_, _| {});
    let before = hashes(run.boards());
    run.step_by(1);
    assert_ne!(hashes(run.boards()), before);
    run.step_by(-1);
    assert_eq!(hashes(run.boards()), before);
    run.step_by(-1000);
    assert_eq!(run.now(), Time::ZERO);
}

#[test]
fn a_live_constant_keeps_the_run_going_and_the_step_restarts_it() {
    let mut run = start("swing/free-fall");
    run.play(seconds(1.0), |_, _| {});
    run.set(constant(run.experiment(), "GRAVITY"), Setting { a: Value::Number(3.0), b: None });
    assert_eq!(run.now(), seconds(1.0));

    run.set(
        constant(run.experiment(), "STEP_H"),
        Setting { a: Value::Number(0.01), b: Some(Value::Number(0.004)) },
    );
    assert_eq!(run.now(), Time::ZERO);
    run.play(seconds(1.0), |_, _| {});
    assert_eq!(run.boards().iter().map(|board| board.tick).collect::<Vec<_>>(), [100, 250]);
    assert_eq!(run.settings()[constant(run.experiment(), "GRAVITY")].a, Value::Number(3.0));
}
