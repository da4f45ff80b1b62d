//! The parts that the three stages' pictures share.

use crate::games::swing::strobe::Strobe;
use crate::sim::{Anchor, Ink, Rect, Scene, Vec2, scene::TextSize, vec2};

/// An arrow that is shorter than this, in screen points, gets no name.
pub const NAMED_LENGTH_MIN: f64 = 16.0;

/// The newest dots are the brightest, and the oldest keep the opacity `faintest`.
pub fn strobe(strobe: &Strobe, shift: Vec2, faintest: f64, scene: &mut Scene) {
    const GLOWING_DOTS: f64 = 45.0;
    for (age, dot) in strobe.dots.iter().enumerate() {
        let glow = (1.0 - age as f64 / GLOWING_DOTS).max(0.0);
        let opacity = faintest + (1.0 - faintest) * glow;
        scene.disc(*dot + shift, scene.points(1.6 + 1.2 * glow), Ink::Board.faded(opacity));
    }
}

/// An arrow with its name beyond its tip.
pub fn named_arrow(from: Vec2, along: Vec2, name: &str, ink: Ink, scene: &mut Scene) {
    scene.arrow(from, along, ink);
    if along.length() > scene.points(NAMED_LENGTH_MIN) {
        let clearance = vec2(6.0 + 3.2 * name.len() as f64, 9.0) * scene.points(1.0);
        let at = from + along + along.normalize() * clearance;
        scene.text(at, Anchor::Centre, TextSize::Label, name, ink);
    }
}

/// The energy at the start, split into what is motion, what is height and what has been lost.
/// If there is more than at the start, a mark shows where that was.
pub fn energy_bar(kinetic: f64, potential: f64, start: f64, scene: &mut Scene) {
    let potential = potential.max(0.0);
    // The total is divided by, so it must not be zero.
    let total = start.max(kinetic + potential).max(1e-12);
    let lost = (total - kinetic - potential).max(0.0);

    let width = scene.points(150.0).min(scene.view.size().x * 0.45);
    let height = scene.points(9.0);
    let margin = scene.points(12.0);
    let corner = vec2(scene.view.max.x - width - margin, scene.view.min.y + margin);
    let has_room_for_names = width > scene.points(110.0);
    let parts = [
        ("motion", kinetic, Ink::Velocity, Anchor::Left),
        ("height", potential, Ink::Sky, Anchor::Centre),
        ("lost", lost, Ink::Muted, Anchor::Right),
    ];
    let mut left = corner.x;
    for (index, (name, energy, ink, anchor)) in parts.into_iter().enumerate() {
        let part_width = width * energy / total;
        scene.rect(Rect::new(left, corner.y, part_width, height), 0.0, ink);
        left += part_width;
        if has_room_for_names {
            let at = corner + vec2(width * index as f64 / 2.0, scene.points(19.0));
            scene.text(at, anchor, TextSize::Small, name, ink);
        }
    }

    let has_gained = total > start * 1.01;
    if has_gained {
        let mark = corner + Vec2::X * width * start.max(0.0) / total;
        let top = mark - Vec2::Y * scene.points(4.0);
        let bottom = mark + Vec2::Y * scene.points(13.0);
        scene.line([top, bottom], Ink::White.stroke(2.0));
    }
}

/// A ball lit from the upper left.
pub fn sphere(centre: Vec2, radius: f64, ink: Ink, scene: &mut Scene) {
    scene.disc(centre, radius, ink.tinted(-0.25));
    scene.disc(centre - radius * 0.1, radius * 0.84, ink);
    scene.disc(centre - radius * 0.38, radius * 0.24, Ink::White.faded(0.7));
}

/// A straight line or, if it is `length` long and its ends are closer than that, a sagging one.
pub fn rope(from: Vec2, to: Vec2, length: f64, scene: &mut Scene) {
    const SEGMENTS: u32 = 16;
    // By Pythagoras, a rope pulled into a V would sag by half of this root. A curve sags a bit less.
    let sag = (length * length - from.distance_squared(to)).max(0.0).sqrt() * 0.42;
    let mut points = Vec::new();
    for n in 0..=SEGMENTS {
        // The parabola 4s(1 − s) is 0 at both ends and 1 in the middle.
        let share = f64::from(n) / f64::from(SEGMENTS);
        points.push(from.lerp(to, share) + Vec2::Y * sag * 4.0 * share * (1.0 - share));
    }
    scene.line(points, Ink::Amber.tinted(0.35).stroke(1.8));
}
