//! Frames, steps and the log.

use crate::{constant, hashes, hashes_at, lesson, player_of, seconds, settle};
use std::cell::Cell;
use tweaklab::lab::{Player, Side, names, player::News};
use tweaklab::lab::{
    Run, Setting, Time,
    clock::{Clock, DT_MAX},
};
use tweaklab::sim::{Button, InputEvent, Value};

fn start(id: &str) -> Run {
    Run::new(lesson(id).experiment, Vec::new())
}

fn playing(id: &str) -> Player {
    player_of(&lesson(id).experiment)
}

#[test]
fn every_display_rate_reaches_the_same_state_at_the_same_tick() {
    for hz in [30.0, 60.0, 144.0] {
        let (mut run, mut clock) = (start("breakout/multiball"), Clock::new(1.0));
        for _ in 0..10 * hz as u32 {
            clock.frame(&mut run, 1.0 / hz, || true, |_, _| {});
        }
        run.play(run.steps_from(run.now(), 1210 - run.boards()[0].tick as i64), |_, _| {});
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
    run.seek(run.steps_from(run.now(), 1));
    assert_ne!(hashes(run.boards()), before);
    run.seek(run.steps_from(run.now(), -1));
    assert_eq!(hashes(run.boards()), before);
    run.seek(run.steps_from(run.now(), -1000));
    assert_eq!(run.now(), Time::ZERO);
}

#[test]
fn a_live_constant_keeps_the_run_going_and_the_step_restarts_it() {
    let mut player = playing("swing/free-fall");
    player.run.play(seconds(1.0), |_, _| {});
    player.set(
        constant(player.run.experiment(), "GRAVITY"),
        Setting { a: Value::Number(3.0), b: None },
    );
    assert_eq!(player.run.now(), seconds(1.0));

    player.set(
        constant(player.run.experiment(), "STEP_H"),
        Setting { a: Value::Number(0.01), b: Some(Value::Number(0.004)) },
    );
    assert_eq!(player.run.now(), Time::ZERO);
    player.run.play(seconds(1.0), |_, _| {});
    assert_eq!(player.run.boards().iter().map(|board| board.tick).collect::<Vec<_>>(), [100, 250]);
    assert_eq!(
        player.run.settings()[constant(player.run.experiment(), "GRAVITY")].a,
        Value::Number(3.0)
    );
}

#[test]
fn an_edit_while_paused_runs_the_same_input_again() {
    let by_hand = |player: &mut Player| {
        for (time, event) in
            [(0.5, InputEvent::Press(Button::Action)), (1.0, InputEvent::Press(Button::Left))]
        {
            player.run.play(seconds(time), |_, _| {});
            player.input(event);
        }
        player.run.play(seconds(40.0), |_, _| {});
    };
    let wide = Setting { a: Value::Number(300.0), b: None };
    let mut player = playing("breakout/speed-ramp");
    let width = constant(player.run.experiment(), "PADDLE_W");
    by_hand(&mut player);
    player.clock.is_paused = true;
    player.seek(seconds(30.0));
    let before = (settle(&mut player), hashes(player.boards())).1;
    player.set(width, wide.clone());
    assert_eq!((player.now(), &player.settings()[width]), (seconds(30.0), &wide));
    settle(&mut player);

    let mut expected = playing("breakout/speed-ramp");
    expected.set(width, wide);
    by_hand(&mut expected);
    expected.run.seek(seconds(30.0));
    assert_eq!((hashes(player.boards()), player.end()), (hashes(expected.boards()), seconds(40.0)));
    assert_ne!(hashes(player.boards()), before);
}

#[test]
fn acting_in_the_past_drops_the_future_and_lets_go_of_held_keys() {
    let mut player = playing("breakout/play");
    player.input(InputEvent::Press(Button::Left));
    player.run.play(seconds(5.0), |_, _| {});
    player.input(InputEvent::Release(Button::Left));
    player.run.play(seconds(90.0), |_, _| {});
    player.run.seek(seconds(2.0));
    assert_eq!(player.run.end(), seconds(90.0));
    player.input(InputEvent::Press(Button::Action));
    settle(&mut player);
    assert!(
        player.run.end() == seconds(2.0) && !player.run.boards()[0].input.is_held(Button::Left)
    );
    let history = player.run.traces()[0].history.against_time(0);
    assert_eq!([history[0][0], history[history.len() - 1][0]], [0.0, 2.0]);
}

#[test]
fn it_pauses_on_the_very_step_of_the_next_event() {
    let mut player = Player::new(start("breakout/tunnelling"), 16.0);
    player.pause_on = Some(lesson("breakout/tunnelling").lesson.marks);
    let news = (0..100).find_map(|_| player.frame(0.05, |_, _| {}));
    assert_eq!(news, Some(News::PausedOn("pass-through", Side::B)));

    let passes = names::probe(player.run.experiment().game, "passes").unwrap();
    assert_eq!((player.clock.is_paused, player.boards()[1].probe(passes)), (true, Some(1.0)));
    let marked: Vec<u64> = player.run.traces()[1]
        .history
        .ticks_of(lesson("breakout/tunnelling").lesson.marks)
        .collect();
    assert_eq!(marked, [player.boards()[1].tick]);
    player.step_by(-1);
    settle(&mut player);
    assert_eq!(player.boards()[1].probe(passes), Some(0.0));
}

#[test]
fn the_first_difference_is_the_first_that_matters() {
    for (id, probe) in [("breakout/spin", "catches"), ("breakout/tunnelling", "pass_rate")] {
        let mut player = playing(id);
        let probe = names::probe(player.run.experiment().game, probe).unwrap();
        player.find_first_difference(seconds(10.0));
        assert!(
            matches!(settle(&mut player), Some(News::FirstDifference(time)) if time == player.now())
        );
        let at_difference = player.boards()[0].probe(probe);
        player.step_by(-1);
        settle(&mut player);
        assert_ne!(player.boards()[0].probe(probe), at_difference, "{id}");
    }
    let mut player = playing("breakout/hit-points");
    player.find_first_difference(seconds(10.0));
    assert_eq!(settle(&mut player), Some(News::NoDifferenceBy(seconds(10.0))));
}

#[test]
fn key_frames_thin_out_and_still_lead_anywhere() {
    let mut run = start("swing/free-fall");
    run.play(seconds(1100.0), |_, _| {});
    for time in [3.3, 255.99, 256.0, 700.7, 1100.0].map(seconds) {
        run.seek(time);
        assert_eq!(hashes(run.boards()), hashes_at(run.experiment(), time));
    }
}
