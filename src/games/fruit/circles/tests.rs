use super::{
    Circle, SolverSettings, Vec2, World,
    grid::{self, Disc},
    pile::{self, Quality, SETTINGS},
    vec2,
};
use proptest::prelude::*;

fn after(steps: u32, mut world: World, settings: &SolverSettings) -> Vec<Circle> {
    for _ in 0..steps {
        world.step(settings);
    }
    world.circles().to_vec()
}

fn moving(position: Vec2, velocity: Vec2, radius: f32) -> Circle {
    Circle { velocity, ..Circle::new(position, radius) }
}

fn check_head_on_collision(melon_x: f32, restitution: f32) {
    let cherry = moving(vec2(4000.0, 500.0), vec2(600.0, 0.0), 16.0);
    let melon = Circle::new(vec2(melon_x, 500.0), 118.0);
    let settings = SolverSettings { gravity: 0.0, restitution, ..SETTINGS };
    let end = after(20, World::new(8000.0, vec![cherry, melon]), &settings);

    let shared = 600.0 / (cherry.mass + melon.mass);
    let cherry_v = shared * (cherry.mass - restitution * melon.mass);
    let melon_v = shared * cherry.mass * (1.0 + restitution);
    assert!((end[0].velocity.x - cherry_v).abs() < 0.05, "{restitution}: {end:?}, not {cherry_v}");
    assert!((end[1].velocity.x - melon_v).abs() < 0.05, "{restitution}: {end:?}, not {melon_v}");
}

#[test]
fn a_head_on_collision_follows_the_textbook() {
    // The melon's place decides how deep the cherry gets before the contact is seen.
    for melon_x in 4200..4210 {
        for restitution in [0.0, 0.12, 0.5, 1.0] {
            check_head_on_collision(melon_x as f32, restitution);
        }
    }
}

#[test]
fn a_sliding_disc_ends_up_rolling_at_two_thirds_of_its_speed() {
    let disc = moving(vec2(100.0, 20.0), vec2(300.0, 0.0), 20.0);
    let end = after(60, World::new(2000.0, vec![disc]), &SETTINGS)[0];
    assert!((end.velocity.x - 200.0).abs() < 0.05, "{end:?}");
    assert!((end.spin * end.radius + 200.0).abs() < 0.05, "{end:?}");
}

#[test]
fn a_resting_circle_sinks_into_another_as_far_as_a_spring_would_and_not_into_the_floor() {
    let below = Circle { mass: 1e4, ..Circle::new(vec2(50.0, 1.0), 1.0) };
    let end =
        after(60, World::new(100.0, vec![below, Circle::new(vec2(50.0, 3.0), 1.0)]), &SETTINGS);
    let omega = std::f32::consts::TAU * SETTINGS.contact_hz;
    let sag = SETTINGS.gravity / (omega * omega);
    assert!(((3.0 - end[1].position.y) / sag - 1.0).abs() < 0.1, "{end:?}, not {sag}");
    assert!((end[0].position.y - 1.0).abs() < 0.05 * sag, "{end:?}");
}

#[test]
fn the_piles_settle_at_least_as_well_as_in_box2d() {
    // Box2D's deepest overlaps are those that benches/peers measures.
    for (count, columns, box2d_overlap_max) in [(1000, 25, 0.32), (10_000, 170, 1.16)] {
        let world = pile::scene(count, columns, 1);
        let quality = Quality::of(&after(600, world.clone(), &SETTINGS), world.width());
        assert!(quality.is_as_good_as(box2d_overlap_max), "{count}: {quality:?}");
    }
}

#[test]
fn a_circle_in_a_wall_counts_as_an_overlap() {
    assert_eq!(Quality::of(&[Circle::new(vec2(50.0, 4.0), 8.0)], 100.0).overlap_max, 0.5);
}

#[test]
fn circles_at_one_point_come_apart() {
    for count in [2, 80] {
        let world = World::new(2000.0, vec![Circle::new(vec2(1000.0, 50.0), 10.0); count]);
        let quality = Quality::of(&after(600, world, &SETTINGS), 2000.0);
        assert!(quality.overlap_max < 0.05, "{count}: {quality:?}");
        assert_eq!(quality.escaped, 0, "{count}: {quality:?}");
    }
}

#[test]
fn a_cherry_under_watermelons_stays_in_the_box() {
    let mut world = World::new(240.0, Vec::new());
    for level in 1..=4 {
        world.add(Circle::new(vec2(120.0, 260.0 * level as f32), 118.0));
    }
    world.add(Circle::new(vec2(120.0, 16.0), 16.0));
    assert_eq!(Quality::of(&after(600, world, &SETTINGS), 240.0).escaped, 0);
}

fn momentum(circles: &[Circle]) -> Vec2 {
    circles.iter().map(|circle| circle.velocity * circle.mass).sum()
}

fn kinetic_energy(circles: &[Circle]) -> f32 {
    let mut energy = 0.0;
    for circle in circles {
        let inertia = circle.mass * circle.radius * circle.radius / 2.0;
        energy += circle.mass * circle.velocity.length_squared() / 2.0;
        energy += inertia * circle.spin * circle.spin / 2.0;
    }
    energy
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_grid_finds_what_testing_all_pairs_finds(
        shapes in prop::collection::vec((-50.0..450.0_f32, -50.0..900.0_f32, 0.5..40.0_f32), 0..150)
    ) {
        let mut discs = Vec::new();
        for (x, y, radius) in shapes {
            discs.push(Disc { centre: vec2(x, y), radius });
        }
        let mut expected = Vec::new();
        for a in 0..discs.len() {
            for b in a + 1..discs.len() {
                if discs[a].overlaps(discs[b]) {
                    expected.push([a as u32, b as u32]);
                }
            }
        }
        let mut found = grid::overlapping(&discs, 400.0);
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn a_glancing_collision_keeps_momentum_and_gains_no_energy(
        offset in -30.0..30.0_f32,
        speed in 50.0..900.0_f32,
        radius in 16.0..118.0_f32,
        restitution in 0.0..0.9_f32,
    ) {
        let cherry = moving(vec2(5000.0, 5000.0), vec2(speed, 0.0), 16.0);
        let target = Circle::new(vec2(5020.0 + radius, 5000.0 + offset), radius);
        let start = [cherry, target];
        let settings = SolverSettings { gravity: 0.0, restitution, ..SETTINGS };
        let end = after(30, World::new(1e4, start.to_vec()), &settings);
        prop_assert!(momentum(&end).distance(momentum(&start)) < 1e-4 * momentum(&start).length());
        prop_assert!(kinetic_energy(&end) <= kinetic_energy(&start) * 1.0001);
    }
}
