//! Frames, steps and the log.

use crate::{edit, experiment_of, hashes, hashes_at, lesson, playback_of, seconds, settle};
use std::cell::Cell;
use tweaklab::run::{
    Playback, Run, Setting, Side, Time,
    clock::{Clock, DT_MAX},
    playback::Arrival,
};
use tweaklab::sim::{Button, ConstantId, InputEvent, ProbeId, Value};

fn start(id: &str) -> Run {
    Run::new(experiment_of(id), Vec::new())
}

fn playing(id: &str) -> Playback {
    playback_of(&experiment_of(id))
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
    let mut playback = playing("swing/free-fall");
    playback.run.play(seconds(1.0), |_, _| {});
    edit(&mut playback, ConstantId::new("GRAVITY"), Setting { a: Value::Number(3.0), b: None });
    assert_eq!(playback.run.now(), seconds(1.0));

    edit(
        &mut playback,
        ConstantId::new("STEP_H"),
        Setting { a: Value::Number(0.01), b: Some(Value::Number(0.004)) },
    );
    assert_eq!(playback.run.now(), Time::ZERO);
    playback.run.play(seconds(1.0), |_, _| {});
    assert_eq!(
        playback.run.boards().iter().map(|board| board.tick).collect::<Vec<_>>(),
        [100, 250]
    );
    assert_eq!(playback.run.settings()[ConstantId::new("GRAVITY")].a, Value::Number(3.0));
}

#[test]
fn an_edit_while_paused_runs_the_same_input_again() {
    let by_hand = |playback: &mut Playback| {
        for (time, event) in
            [(0.5, InputEvent::Press(Button::Action)), (1.0, InputEvent::Press(Button::Left))]
        {
            playback.run.play(seconds(time), |_, _| {});
            playback.input(event);
        }
        playback.run.play(seconds(40.0), |_, _| {});
    };
    let wide = Setting { a: Value::Number(300.0), b: None };
    let mut playback = playing("breakout/speed-ramp");
    let width = ConstantId::new("PADDLE_W");
    by_hand(&mut playback);
    playback.clock.is_paused = true;
    playback.seek(seconds(30.0));
    let before = (settle(&mut playback), hashes(playback.boards())).1;
    edit(&mut playback, width, wide.clone());
    assert_eq!((playback.now(), &playback.settings()[width]), (seconds(30.0), &wide));
    settle(&mut playback);

    let mut expected = playing("breakout/speed-ramp");
    edit(&mut expected, width, wide);
    by_hand(&mut expected);
    expected.run.seek(seconds(30.0));
    assert_eq!(
        (hashes(playback.boards()), playback.end()),
        (hashes(expected.boards()), seconds(40.0))
    );
    assert_ne!(hashes(playback.boards()), before);
}

#[test]
fn acting_in_the_past_drops_the_future_and_lets_go_of_held_keys() {
    let mut playback = playing("breakout/play");
    playback.input(InputEvent::Press(Button::Left));
    playback.run.play(seconds(5.0), |_, _| {});
    playback.input(InputEvent::Release(Button::Left));
    playback.run.play(seconds(90.0), |_, _| {});
    playback.run.seek(seconds(2.0));
    assert_eq!(playback.run.end(), seconds(90.0));
    playback.input(InputEvent::Press(Button::Action));
    settle(&mut playback);
    assert!(
        playback.run.end() == seconds(2.0) && !playback.run.boards()[0].input.is_held(Button::Left)
    );
    let history = playback.run.traces()[0].overview.against_time(ProbeId::new("score"));
    assert_eq!([history[0][0], history[history.len() - 1][0]], [0.0, 2.0]);
}

#[test]
fn it_pauses_on_the_very_step_of_the_next_event() {
    let mut playback = Playback::new(start("breakout/tunnelling"), 16.0);
    playback.pause_on = Some(lesson("breakout/tunnelling").marks);
    let news = (0..100).find_map(|_| playback.frame(0.05, &|| true, |_, _| {}));
    assert_eq!(news, Some(Arrival::PausedOn("pass-through", Side::B)));

    let passes = ProbeId::new("passes");
    assert_eq!((playback.clock.is_paused, playback.boards()[1].probe(passes)), (true, Some(1.0)));
    let marked: Vec<u64> =
        playback.run.traces()[1].overview.ticks_of(lesson("breakout/tunnelling").marks).collect();
    assert_eq!(marked, [playback.boards()[1].tick]);
    playback.step_by(-1);
    settle(&mut playback);
    assert_eq!(playback.boards()[1].probe(passes), Some(0.0));
}

#[test]
fn the_first_difference_is_the_first_that_matters() {
    for (id, probe) in [("breakout/spin", "catches"), ("breakout/tunnelling", "pass_rate")] {
        let mut playback = playing(id);
        let probe = ProbeId::new(probe);
        playback.find_first_difference(seconds(10.0));
        assert!(
            matches!(settle(&mut playback), Some(Arrival::FirstDifference(time)) if time == playback.now())
        );
        let at_difference = playback.boards()[0].probe(probe);
        playback.step_by(-1);
        settle(&mut playback);
        assert_ne!(playback.boards()[0].probe(probe), at_difference, "{id}");
    }
    let mut playback = playing("breakout/hit-points");
    playback.find_first_difference(seconds(10.0));
    assert_eq!(settle(&mut playback), Some(Arrival::NoDifferenceBy(seconds(10.0))));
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
