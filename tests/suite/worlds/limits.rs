//! Worlds that ask too much, and the largest that must still run.

use super::board_after;
use crate::{constant, open, seconds, try_world, world};
use tweaklab::parse::Typed;
use tweaklab::run::board::boards_at;
use tweaklab::sim::Overlays;
use tweaklab::world::EXAMPLES;

#[test]
fn each_excess_stops_with_its_line_also_from_a_link() {
    for (text, message) in [
        ("\nloop { }", "line 2: this goes on for more than one step may take"),
        ("\ntry { while true { } } catch { }", "line 2: this goes on for more"),
        ("\nfn f(n) { 1 + f(n + 1) }\nf(0);", "line 2: calls go too deep"),
        (
            "\nfn f(n) { if n > 30 { 1 } else { f(n + 1) + f(n + 1) } }\nf(0);",
            "line 2: this goes on for more",
        ),
        ("let a = [];\nloop { a.push(1); }", "line 2: a list has grown too large"),
        ("let a = keep([1]);\nfor n in 0..len(a) { a.push(n); }", "a list has grown too large"),
        (
            "let a = [1, 2];\nplot(\"x\", a[2]);",
            "line 2: there is no item 2: this list's go from 0 to 1",
        ),
        ("let a = [1, 2];\nplot(\"x\", a[0.5]);", "line 2: 0.5 is no place in a list"),
        ("\nplot(\"x\", sqrt(t - 1));", "line 2: sqrt(−1) gives no number"),
        ("\nplot(\"x\", t / t);", "line 2: 0 / 0 gives no number"),
        ("let x = keep(2);\nx *= x;", "line 2: a number has grown too large"),
        (
            "\nfor n in 0..1000000 { circle(vec(n, 0), 1); }",
            "line 2: this draws more than 50000 things",
        ),
    ] {
        let link = try_world(text).unwrap().to_link("").unwrap();
        let fault = boards_at(&open(link).experiment(), seconds(1.0))[0].fault();
        assert!(
            fault.as_ref().is_some_and(|fault| fault.to_string().contains(message)),
            "{text}: {fault:?}"
        );
    }
}

#[test]
fn a_large_cloth_and_2000_bodies_are_within_the_limits() {
    for (example, sets) in [
        ("Cloth", &[("SIDE", 64.0), ("PASSES", 20.0)][..]),
        ("Gravity", &[("STARS", 2000.0)]),
        ("Gas", &[("ATOMS", 2000.0)]),
        ("Flock", &[("BIRDS", 2000.0)]),
    ] {
        let mut experiment = world(EXAMPLES.iter().find(|(name, _)| *name == example).unwrap().1);
        for (name, value) in sets {
            experiment.set(None, constant(&experiment, name), &Typed::Number(*value)).unwrap();
        }
        let board = boards_at(&experiment, seconds(0.04)).remove(0);
        assert_eq!((board.fault(), board.tick), (None, 2), "{example}");
    }
}

#[test]
fn any_size_can_be_drawn() {
    let overlays = Overlays::default();
    for size in ["0", "1e-300", "1e-10", "1.5e11", "1e300", "-1e307"] {
        let text = format!(
            "let far = vec({size}, {size}); circle(far, {size}); box(far, far); arrow(far, -far); spring(far, -far);
             polygon([far, -far, vec(0, {size})]); text(far, far); trail(far * t); histogram(\"h\", [{size}, 0]);"
        );
        for text in [format!("{text} view(vec(0, 0), vec(1, 1));"), text] {
            let board = board_after(&text, 3);
            let view = board.game.view(&overlays);
            assert!(
                board.fault().is_none()
                    && view.size().is_finite()
                    && view.size().min_element() > 0.0,
                "{text}"
            );
            let shapes =
                format!("{:?}", board.scene(view, &overlays, 600.0).shapes().collect::<Vec<_>>());
            assert!(
                !shapes.contains("NaN") && !shapes.contains("inf") && shapes.len() < 50_000,
                "{text}"
            );
        }
    }
}
