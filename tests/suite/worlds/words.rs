//! What each word of the language does.

use super::{BALL, board_after, reading};
use crate::{constant, hashes_at, reading_at, seconds, try_world, world};
use tweaklab::games::swing::integrators;
use tweaklab::parse::Typed;
use tweaklab::run::{Change, Entry, Experiment, board::boards_at};
use tweaklab::sim::{Button, InputEvent, Overlays, Random, scene::Shape, vec2};
use tweaklab::world::EXAMPLES;

#[test]
fn the_ball_falls_as_semi_implicit_euler_says_and_bounces_to_the_square_of_its_share() {
    // After n steps it has fallen g h² n (n + 1) / 2.
    let fallen = 9.81 / 3600.0 * 30.0 * 31.0 / 2.0;
    assert!((reading(&board_after(BALL, 30), "height") - (5.0 - fallen)).abs() < 1e-12);
    let peak =
        (70..150).map(|steps| reading(&board_after(BALL, steps), "height")).fold(0.0, f64::max);
    assert!((peak / (5.0 * 0.8 * 0.8) - 1.0).abs() < 0.03, "{peak}");
}

#[test]
fn each_word_gives_what_the_manual_says() {
    for (text, wanted) in [
        ("plot(\"it\", t);", 2.0 / 60.0),
        ("const STEP_H = 1/120; let n = keep(0); n += 1; plot(\"it\", n * dt);", 6.0 / 120.0),
        ("let n = keep({ let a = 4; a * a }); n += 1; plot(\"it\", n);", 19.0),
        (
            "plot(\"it\", length(vec(3, 0) - vec(0, 4)) + dot(vec(1, 2), vec(3, 4)) + cross(vec(1, 2), vec(3, 4)));",
            14.0,
        ),
        ("plot(\"it\", angle(rotate(polar(2, 0.25), 0.5)));", 0.75),
        (
            "plot(\"it\", lerp(vec(0, 2), vec(4, 6), 0.25).y + unit(vec(0, 0)).x + (2 * vec(1, 1) / 4).x);",
            3.5,
        ),
        (
            "let a = keep([#{ x: 1 }, #{ x: 2 }]); for b in a { b.x += 10; } plot(\"it\", a[1].x);",
            32.0,
        ),
        (
            "let a = keep([]); a.push(t); if a.len() > 2 { a.remove(0); } plot(\"it\", a[0] * 60 + len(a));",
            3.0,
        ),
        (
            "let a = keep([[1], []]); a[1].push(a[0][0]); a[0][0] += 1; plot(\"it\", a[1][-1] * len(a[1]) + a[0][0] + 3);",
            16.0,
        ),
        ("let a = [1, 2]; let b = a; b[0] = 5; plot(\"it\", a[0] + a[4 / 4]);", 3.0),
        ("plot(\"it\", switch 0.5 * 2 { 1 => 7, _ => 8 });", 7.0),
        (
            "const K = slider(2, 0, 5); const L = K * 2; fn f(x) { x * K * L } plot(\"it\", f(3));",
            24.0,
        ),
        (
            "const M = choice(\"a\", \"b\"); const ON = toggle(true); plot(\"it\", if ON && M == \"a\" { 1 } else { 2 });",
            1.0,
        ),
        ("let n = keep(0); n += 1; if n == 2 { stop(); } plot(\"it\", n);", 2.0),
        ("if t == 0 { plot(\"it\", 5); }", 5.0),
        ("plot(\"i\", vec(1, 2)); plot(\"it\", 1); theory(\"it\", 2);", 1.0),
    ] {
        let found = reading(&board_after(text, 3), "it");
        assert!((found - wanted).abs() < 1e-15, "{text} gives {found}");
    }
}

#[test]
fn chance_comes_from_the_seed() {
    let text = "plot(\"unit\", random()); plot(\"bell\", gauss());";
    let board = boards_at(&Experiment { seed: 42, ..world(text) }, seconds(0.02)).remove(0);
    let mut random = Random::new(42);
    assert_eq!([reading(&board, "unit"), reading(&board, "bell")], [random.unit(), random.bell()]);
}

#[test]
fn integrate_has_the_bits_of_the_swings_integrators() {
    type Integrator = fn(f64, f64, f64, fn(f64, f64) -> f64) -> [f64; 2];
    let all: [(&str, Integrator); 4] = [
        ("explicit-euler", integrators::explicit_euler),
        ("semi-implicit-euler", integrators::semi_implicit_euler),
        ("velocity-verlet", integrators::velocity_verlet),
        ("rk4", integrators::rk4),
    ];
    for (name, integrator) in all {
        let text = "let x = keep(1); let v = keep(0); integrate(x, v, |x, v| -4 * sin(x) - 0.3 * v); plot(\"x\", x);";
        let mut experiment = world(text);
        experiment
            .set(None, constant(&experiment, "INTEGRATOR"), &Typed::Text(name.into()))
            .unwrap();
        let accel = |x, v| integrators::pendulum(x, v, 4.0, 0.3);
        let [x, _] = (0..120).fold([1.0, 0.0], |[x, v], _| integrator(x, v, 1.0 / 60.0, accel));
        assert_eq!(reading_at(&experiment, 2.001, "x"), x, "{name}");
    }
}

#[test]
fn rk4_keeps_its_order_under_a_force_that_depends_on_the_time() {
    let text = "const INTEGRATOR = \"rk4\"; let x = keep(0); let v = keep(0);
        integrate(x, v, |x, v| cos(t)); plot(\"error\", v - sin(t + dt));";
    assert!(reading(&board_after(text, 180), "error").abs() < 1e-10);
}

#[test]
fn keys_and_a_handle_follow_the_log() {
    let mut experiment = world(
        "let at = keep(vec(1, 2)); let taps = keep(0); view(vec(0, 0), vec(10, 10)); handle(at);
         if pressed(\"action\") { taps += 1; } if held(\"action\") && playing { taps += 100; }
         plot(\"taps\", taps); plot(\"at\", at);",
    );
    let events = [
        (0.1, InputEvent::Press(Button::Action)),
        (0.15, InputEvent::Release(Button::Action)),
        (0.2, InputEvent::Point(vec2(1.1, -2.0))),
        (0.2, InputEvent::Press(Button::Pointer)),
        (0.3, InputEvent::Point(vec2(7.0, -8.0))),
        (0.4, InputEvent::Release(Button::Pointer)),
        (0.5, InputEvent::Point(vec2(0.0, 0.0))),
    ];
    experiment.log = events
        .map(|(time, event)| Entry { time: seconds(time), change: Change::Input(event) })
        .into();
    assert_eq!(
        ["taps", "at_x", "at_y"].map(|name| reading_at(&experiment, 1.0, name)),
        [301.0, 7.0, 8.0]
    );
}

#[test]
fn the_view_holds_all_that_is_drawn_and_up_is_up() {
    let overlays = Overlays::default();
    for steps in [0, 1, 40, 300] {
        let board = board_after("circle(vec(t * t * 30, 5 + t), 0.5);", steps);
        let view = board.game.view(&overlays);
        let scene = board.scene(view, &overlays, 600.0);
        let Some(Shape::Disc { centre, .. }) =
            scene.shapes().find(|shape| matches!(shape, Shape::Disc { .. }))
        else {
            panic!("nothing is drawn after {steps} steps")
        };
        assert!(view.contains(*centre) && view.contains(vec2(0.0, -5.0)) && centre.y <= -5.0);
    }
}

#[test]
fn a_world_goes_the_same_way_whether_or_not_it_is_watched() {
    let overlays = Overlays::default();
    for (name, text) in EXAMPLES {
        let mut watched = board_after(text, 0);
        let look = |board: &tweaklab::run::Board| {
            board
                .scene(board.game.view(&overlays), &overlays, 600.0)
                .shapes()
                .cloned()
                .collect::<Vec<_>>()
        };
        watched.play(&[], seconds(0.5), |board| drop(look(board)));
        assert_eq!(watched.fault(), None, "{name}");
        assert_eq!(
            [watched.game.hash().to_string()],
            hashes_at(&world(text), seconds(0.5))[..],
            "{name}"
        );
        assert!(look(&watched) == look(&board_after(text, 30)), "{name}");
    }
}

#[test]
fn a_mistake_is_found_before_the_run_and_named_with_its_line() {
    for (text, message) in [
        (
            "let pos = keep(vec(0, 5));\npos += 1;",
            "line 2: + does not work on a vector and a number",
        ),
        ("let v = vec(1, 2);\nif v > 0 { }", "line 2: a vector has no single size"),
        ("circle(1, 2);", "line 1: circle needs a vector there, not a number"),
        ("circle(vec(0, 0), 1, \"reed\");", "a colour is one of these"),
        ("cricle(vec(0, 0), 1);", "Did you mean circle?"),
        (
            "let b = #{ mass: 1 };\nb.mas = 2;",
            "line 2: a record with mass has no mas. Did you mean mass?",
        ),
        ("let x = keep(0);\nlet x = x + 1;", "line 2: let makes a new x"),
        ("let all = keep([#{ x: 1 }]);\nlet a = all[0];\na.x += 1;", "line 2: a is a copy"),
        ("const INTEGRATOR = \"euler\";", "the integrators are"),
        ("circle(0, 0, 1);", "where a point is vec(x, y)"),
        ("circle((0, 0), 1);", "a point is written vec(x, y)"),
        ("circle(vec(0, 0), 1, red);", "a colour goes in quotes"),
        ("text(vec(0, 0), \"at ${t}\");", "use backticks"),
        ("plot(\"a\", 1, \"red\");", "is its unit"),
        ("const G = slider(0, 30, 9.81);", "value comes first"),
        ("const N = count(2.5, 1, 9);", "a whole number"),
        ("x = 1;", "a new variable begins with let"),
        ("let x = 1;\nfn f() { x }\nf();", "line 2: a function cannot see x"),
        ("if t > 1 {\nlet x = keep(0);\n}", "line 2: keep goes outside all braces"),
        ("let a = [1];\nfor x in a { a.push(x); }", "line 2: a list cannot gain or lose items"),
        ("held(\"space\");", "Space is action"),
        ("theory(\"x\", 1);", "there is no plot(\"x\", number)"),
        ("const M = choice(\"a\", \"b\");\nif M == \"c\" { }", "line 2: M is never \"c\""),
        ("let a = [1];\na = [a];", "line 2: this holds a list of numbers"),
        (
            "let a = [1];\nfn grow(list) { list.push(2); }\ngrow(a);",
            "line 2: grow changes only its own copy of list",
        ),
        ("let x = keep(0);\nx + 1;", "line 2: this is worked out and then not used"),
        ("let v = keep(vec(1, 0));\nv.rotate(1);", "line 2: this is worked out and then not used"),
    ] {
        let refusal = try_world(text).map(drop).unwrap_err();
        assert!(refusal.contains(message), "{text}: {refusal}");
    }
}

#[test]
fn every_is_true_once_for_each_multiple() {
    for (period, times) in [("0.2", 50.0), ("0.025", 400.0), ("1.5", 7.0)] {
        let text = format!("let n = keep(0); if every({period}) {{ n += 1; }} plot(\"n\", n);");
        assert_eq!(reading(&board_after(&text, 600), "n"), times, "{period}");
    }
}
