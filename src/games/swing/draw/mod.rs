//! How the swing course looks. Nothing here changes the game.

mod character;
pub mod course;
pub mod pendulum;
pub mod throw;

use super::strobe::Strobe;
use crate::sim::{Anchor, Ink, Overlay, Rect, Scene, Vec2, scene::TextSize, vec2};

const PATH: Overlay = Overlay { name: "path", title: "Path" };
const PARABOLA: Overlay = Overlay { name: "parabola", title: "Predicted parabola" };
const VELOCITY: Overlay = Overlay { name: "velocity", title: "Velocity" };
const FORCES: Overlay = Overlay { name: "forces", title: "Forces" };
const APEXES: Overlay = Overlay { name: "apexes", title: "Height of each apex" };
const ENERGY: Overlay = Overlay { name: "energy", title: "Energy bar" };
const PROTRACTOR: Overlay = Overlay { name: "protractor", title: "Protractor" };
const EXACT: Overlay = Overlay { name: "exact", title: "The exact answer" };
const INSTRUMENTS: Overlay = Overlay { name: "instruments", title: "Photogate and stopwatch" };
const GRAB: Overlay = Overlay { name: "grab", title: "Parts of the velocity at a grab" };
const FRAMES: Overlay = Overlay { name: "frames", title: "Frames of the clip" };

pub const OVERLAYS: &[Overlay] = &[
    PATH,
    PARABOLA,
    VELOCITY,
    FORCES,
    APEXES,
    ENERGY,
    PROTRACTOR,
    EXACT,
    INSTRUMENTS,
    GRAB,
    FRAMES,
];

/// The newest dots are the brightest. `floor` is how bright the oldest stay.
fn strobe(strobe: &Strobe, shift: Vec2, floor: f64, scene: &mut Scene) {
    for (age, dot) in strobe.dots.iter().enumerate() {
        let glow = (1.0 - age as f64 / 45.0).max(0.0);
        scene.disc(
            *dot + shift,
            scene.points(1.6 + 1.2 * glow),
            Ink::Board.faded(floor + (1.0 - floor) * glow),
        );
    }
}

/// With its name beyond its tip, unless it is too short to need one.
fn named_arrow(from: Vec2, along: Vec2, name: &str, ink: Ink, scene: &mut Scene) {
    scene.arrow(from, along, ink);
    if along.length() > scene.points(16.0) {
        let clear = vec2(6.0 + 3.2 * name.len() as f64, 9.0) * scene.points(1.0);
        scene.text(
            from + along + along.normalize() * clear,
            Anchor::Centre,
            TextSize::Label,
            name,
            ink,
        );
    }
}

/// The energy at the start, split into what is motion, what is height and what has been lost.
/// If there is more than at the start, a mark shows where that was.
fn energy_bar(kinetic: f64, potential: f64, start: f64, scene: &mut Scene) {
    let potential = potential.max(0.0);
    let total = start.max(kinetic + potential).max(1e-12);
    let size = vec2(scene.points(150.0).min(scene.view.size().x * 0.45), scene.points(9.0));
    let corner =
        vec2(scene.view.max.x - size.x - scene.points(12.0), scene.view.min.y + scene.points(12.0));
    let parts = [
        ("motion", kinetic, Ink::Velocity, Anchor::Left),
        ("height", potential, Ink::Sky, Anchor::Centre),
        ("lost", (total - kinetic - potential).max(0.0), Ink::Muted, Anchor::Right),
    ];
    let mut left = corner.x;
    for (index, (name, energy, ink, anchor)) in parts.into_iter().enumerate() {
        scene.rect(Rect::new(left, corner.y, size.x * energy / total, size.y), 0.0, ink);
        left += size.x * energy / total;
        if size.x > scene.points(110.0) {
            scene.text(
                corner + vec2(size.x * index as f64 / 2.0, scene.points(19.0)),
                anchor,
                TextSize::Small,
                name,
                ink,
            );
        }
    }
    if total > start * 1.01 {
        let mark = corner + Vec2::X * size.x * start.max(0.0) / total;
        scene.line(
            [mark - Vec2::Y * scene.points(4.0), mark + Vec2::Y * scene.points(13.0)],
            Ink::White.stroke(2.0),
        );
    }
}

/// A ball lit from the upper left.
fn sphere(centre: Vec2, radius: f64, ink: Ink, scene: &mut Scene) {
    scene.disc(centre, radius, ink.tinted(-0.25));
    scene.disc(centre - radius * 0.1, radius * 0.84, ink);
    scene.disc(centre - radius * 0.38, radius * 0.24, Ink::White.faded(0.7));
}

/// A straight line or, if it is `length` long and its ends are closer than that, a sagging one.
fn rope(from: Vec2, to: Vec2, length: f64, scene: &mut Scene) {
    let sag = (length * length - from.distance_squared(to)).max(0.0).sqrt() * 0.42;
    let point = |share: f64| from.lerp(to, share) + Vec2::Y * sag * 4.0 * share * (1.0 - share);
    scene.line((0..=16).map(|n| point(f64::from(n) / 16.0)), Ink::Amber.tinted(0.35).stroke(1.8));
}
