//! Runs the same piles through each engine on one thread, and prints time and quality as a Markdown table.
//! An argument picks the scenes whose names contain it.

mod box2d;
mod rapier;

use std::time::Instant;
use tweaklab::games::fruit::circles::{
    Circle, Vec2, World,
    pile::{self, Quality, SETTINGS},
    spoon::Spoon,
};

const SPOON_R: f32 = 70.0;
const STEPS: u32 = 600;
/// The peers count in metres.
const METRE: f32 = 20.0;
/// With their default of 4, the peers squash the pile by a fifth.
const PEER_SUBSTEPS: u8 = 16;

trait Engine {
    fn step(&mut self);
    /// Writes where each circle is now, and how fast it moves.
    fn read(&self, circles: &mut [Circle]);
    fn set_velocity(&mut self, circle: usize, velocity: Vec2);
}

impl Engine for World {
    fn step(&mut self) {
        self.step(&SETTINGS);
    }

    fn read(&self, circles: &mut [Circle]) {
        circles.copy_from_slice(self.circles());
    }

    fn set_velocity(&mut self, circle: usize, velocity: Vec2) {
        self.circles_to_move()[circle].velocity = velocity;
    }
}

/// A pile, and the speed at which it is stirred.
type Scene = (World, f32);

/// The centres and half sizes of the floor and the walls, in metres.
fn walls(world: &World) -> [([f32; 2], [f32; 2]); 3] {
    let (width, half) = (world.width() / METRE, 10.0);
    let height =
        world.circles().iter().map(|circle| circle.position.y).fold(0.0, f32::max) / METRE + half;
    [
        ([width / 2.0, -half], [width / 2.0 + 2.0 * half, half]),
        ([-half, height], [half, height]),
        ([width + half, height], [half, height]),
    ]
}

/// The pile's lattice, ten times as wide, with radii from a cherry's to a watermelon's.
fn fruit() -> World {
    const RADII: [f32; 10] = [16.0, 49.0, 20.0, 118.0, 25.0, 61.0, 31.0, 95.0, 39.0, 76.0];
    let small = pile::scene(1000, 53, 1);
    let grown = |(circle, radius): (&Circle, _)| Circle::new(circle.position * 10.0, radius);
    World::new(
        small.width() * 10.0,
        small.circles().iter().zip(RADII.into_iter().cycle()).map(grown).collect(),
    )
}

/// Prints a row, and returns the milliseconds a step and the quality. The spoon's own work is not timed.
fn time(
    scene: &str,
    name: &str,
    (start, stir_speed): &Scene,
    mut engine: impl Engine,
    ours: Option<f64>,
) -> (f64, Quality) {
    let (mut circles, mut ms) = (start.circles().to_vec(), 0.0);
    for step in 0..STEPS {
        let began = Instant::now();
        engine.step();
        ms += began.elapsed().as_secs_f64() * 1e3 / f64::from(STEPS);
        if *stir_speed > 0.0 {
            let distance = stir_speed * SETTINGS.step_h * step as f32;
            let spoon = Spoon::stirring(distance, *stir_speed, SPOON_R, start.width());
            engine.read(&mut circles);
            for (number, circle) in circles.iter().enumerate() {
                spoon
                    .shove(circle)
                    .into_iter()
                    .for_each(|velocity| engine.set_velocity(number, velocity));
            }
        }
    }
    engine.read(&mut circles);
    let quality = Quality::of(&circles, start.width());
    let Quality { overlap_mean, overlap_max, rms_speed, height, escaped } = quality;
    let ratio = ms / ours.unwrap_or(ms);
    println!(
        "| {scene} | {name} | {ms:.3} | {ratio:.1}× | {overlap_mean:.3} / {overlap_max:.2} | {rms_speed:.3} | {height:.0} | {escaped} |"
    );
    (ms, quality)
}

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let scenes = [
        ("1,000 in 25 columns", (pile::scene(1000, 25, 1), 0.0)),
        ("10,000 in 170 columns", (pile::scene(10_000, 170, 1), 0.0)),
        ("100 in 10 columns", (pile::scene(100, 10, 1), 0.0)),
        ("1,000 in 8 columns", (pile::scene(1000, 8, 1), 0.0)),
        ("1,000 of radius 16 to 118", (fruit(), 0.0)),
        ("2,000 in 60 columns, stirred", (pile::scene(2000, 60, 1), 900.0)),
        ("100,000 in 1,700 columns", (pile::scene(100_000, 1700, 1), 0.0)),
    ];
    println!(
        "| circles | engine | ms a step | time over ours | overlap mean / max | rms px/s | height | escaped |"
    );
    println!("{}|", "| --- ".repeat(8));
    for (name, scene @ (start, _)) in scenes.iter().filter(|(name, _)| name.contains(&filter)) {
        let (ms, ours) = time(name, "tweaklab", scene, start.clone(), None);
        let (_, box2d) = time("", "Box2D", scene, box2d::Box2d::new(start), Some(ms));
        time("", "Rapier", scene, rapier::Rapier::new(start), Some(ms));
        // The ratios of these two are quoted, and mean something only at equal quality.
        if scenes[..2].iter().any(|(quoted, _)| quoted == name) {
            assert!(ours.is_as_good_as(box2d.overlap_max), "{name}: {ours:?}");
        }
    }
}
