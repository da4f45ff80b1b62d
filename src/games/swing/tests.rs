use super::{
    Swing,
    body::{Body, Flight},
    constants::{Constants, Rope, Stage},
    exact, integrators,
    practice::PIVOT,
    runner::Runner,
};
use crate::sim::{
    Button, ConstantSet, Game, Input, InputEvent, Random, Rules, Step, Vec2, maths::heading,
};

fn constants(stage: Stage, rope: Rope) -> Constants {
    let defaults: Vec<_> =
        Constants::declare().into_iter().map(|constant| constant.default).collect();
    Constants { stage, rope, ..Constants::from_values(&defaults) }
}

/// One step of a player who presses the rope's key, or else a key that does nothing.
fn step(runner: &mut Runner, c: &Constants, presses: bool) {
    let mut input = Input::default();
    input.by_player = runner.by_player;
    input.end_step();
    input.apply(InputEvent::Press(if presses { Button::Action } else { Button::Down }));
    let mut game = Swing::Runner(runner.clone());
    let rules = &mut Rules::default();
    game.advance(&mut Step { constants: c, input: &input, rules, events: &mut Vec::new() });
    let Swing::Runner(after) = game else { unreachable!() };
    *runner = after;
}

/// A runner at `offset` from the practice pivot, just after it has thrown the rope.
fn grabbing(offset: Vec2, velocity: Vec2, c: &Constants) -> Runner {
    let mut runner = Runner::new(c, 1);
    runner.body = Body::Flying(Flight { position: PIVOT + offset, velocity });
    step(&mut runner, c, true);
    runner
}

#[test]
fn the_exact_period_matches_the_published_ratios() {
    let ratios =
        [(10.0, 1.001907), (30.0, 1.017409), (60.0, 1.073182), (90.0, 1.180341), (170.0, 2.439363)];
    for (degrees, published) in ratios {
        let ratio = exact::period(f64::to_radians(degrees), 1.0) / exact::small_angle_period(1.0);
        assert!((ratio - published).abs() < 6e-7, "{degrees}°");
    }
}

#[test]
fn the_exact_motion_is_what_tiny_steps_come_to() {
    const STIFFNESS: f64 = 7.0;
    let accel = |theta, omega| integrators::pendulum(theta, omega, STIFFNESS, 0.0);
    for amplitude in [0.1, -1.0, 3.0] {
        let mut state = [amplitude, 0.0];
        for _ in 0..50_000 {
            state = integrators::rk4(state[0], state[1], 1e-4, accel);
        }
        let [theta, omega] = exact::state(amplitude, STIFFNESS, 5.0);
        assert!((theta - state[0]).abs() < 1e-9, "{amplitude}");
        assert!((omega - state[1]).abs() < 1e-9, "{amplitude}");
    }
}

#[test]
fn a_rope_of_no_length_does_not_catch() {
    let runner = grabbing(Vec2::ZERO, Vec2::X, &constants(Stage::Grab, Rope::Rod));
    assert!(matches!(runner.body, Body::Flying(flight) if flight.velocity.is_finite()));
    assert!(runner.missed_at.is_some());
}

#[test]
fn a_grab_from_anywhere_adds_no_energy_and_the_rope_keeps_its_length() {
    let mut random = Random::new(3);
    for rope in [Rope::Rod, Rope::Real, Rope::LetGo] {
        let c = constants(Stage::Grab, rope);
        for _ in 0..150 {
            let offset = heading(random.between(0.0, 360.0)) * random.between(0.5, 6.0);
            let velocity = heading(random.between(0.0, 360.0)) * random.between(0.0, 8.0);
            let mut runner = grabbing(offset, velocity, &c);
            assert_eq!(runner.last_grab.is_some(), rope != Rope::LetGo || offset.y > 0.0);
            let start = Flight { position: PIVOT + offset, velocity }.energy(0.0, c.gravity);
            for _ in 0..300 {
                step(&mut runner, &c, false);
                assert!(runner.body.flight().energy(0.0, c.gravity) < start + 1e-3, "{rope:?}");
                let length = runner.body.flight().position.distance(PIVOT);
                match runner.body {
                    Body::Swinging(_) => assert!((length - offset.length()).abs() < 1e-9),
                    Body::Slack { .. } => assert!(length < offset.length() + 1e-3),
                    Body::Flying(_) => assert_eq!(rope, Rope::LetGo),
                }
            }
        }
    }
}

#[test]
fn a_player_waits_on_the_ledge_and_can_fall_out() {
    let c = constants(Stage::Arcade, Rope::LetGo);
    let mut runner = Runner::new(&c, 1);
    step(&mut runner, &c, true);
    for _ in 0..200 {
        step(&mut runner, &c, false);
    }
    assert!(!runner.has_started);
    step(&mut runner, &c, true);
    assert!(runner.body.arc().is_some());
    step(&mut runner, &c, true);
    for _ in 0..200 {
        step(&mut runner, &c, false);
    }
    assert!(runner.is_over);
}

#[test]
fn a_bob_that_is_let_go_starts_again_before_it_drops_out_of_view() {
    let c = Constants { start_deg: 0.0, start_v2: 3.5, ..constants(Stage::Pendulum, Rope::LetGo) };
    let mut game = Swing::new(&c, 1);
    let input = &Input::default();
    let rules = &mut Rules::default();
    for _ in 0..2000 {
        game.advance(&mut Step { constants: &c, input, rules, events: &mut Vec::new() });
        assert!(game.flight().position.y < 1.1 * c.length);
    }
    assert!(game.pendulum().unwrap().start.time > 0.0);
}
