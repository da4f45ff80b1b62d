//! One fruit. Its face and leaf turn with it, which shows it rolling.

use crate::games::fruit::size::Size;
use crate::sim::{Ink, Paint, Scene, Vec2, maths::heading, vec2};

#[derive(Clone, Copy)]
pub struct Look {
    pub size: Size,
    /// In radians, anticlockwise.
    pub angle: f64,
    pub is_worried: bool,
    /// Plain and dark, so that an overlay stands out.
    pub is_dimmed: bool,
}

impl Look {
    pub fn of(size: Size) -> Self {
        Self { size, angle: 0.0, is_worried: false, is_dimmed: false }
    }
}

pub fn skin(size: Size) -> Paint {
    const SKINS: [(Ink, f64); 10] = [
        (Ink::Velocity, -0.18),
        (Ink::Sky, 0.0),
        (Ink::Violet, 0.0),
        (Ink::Force, -0.05),
        (Ink::Amber, 0.0),
        (Ink::Rose, 0.0),
        (Ink::Highlight, 0.0),
        (Ink::Velocity, 0.4),
        (Ink::Violet, -0.25),
        (Ink::Mint, -0.2),
    ];
    let (ink, tint) = SKINS[size.index()];
    ink.tinted(tint)
}

pub fn draw(look: Look, centre: Vec2, radius: f64, scene: &mut Scene) {
    let skin = skin(look.size);
    if look.is_dimmed {
        scene.disc(centre, radius, skin.faded(0.22));
        return scene.ring(centre, radius, skin.faded(0.6).stroke(1.0));
    }
    let turn = vec2(libm::cos(look.angle), -libm::sin(look.angle));
    let on_face = |x: f64, y: f64| centre + turn.rotate(vec2(x, y)) * radius;
    scene.disc(centre, radius, skin.tinted(-0.22));
    scene.disc(centre - vec2(0.03, 0.05) * radius, radius * 0.91, skin);
    if look.size == Size::WATERMELON {
        for across in [-0.75, -0.3, 0.3, 0.75] {
            let stripe = (0..=12)
                .map(|n| heading(15.0 * f64::from(n)))
                .map(|way| on_face(way.x * across, way.y * 0.93));
            scene.line(stripe, skin.tinted(-0.25).stroke((0.1 * radius * scene.scale) as f32));
        }
    }
    scene.disc(centre - vec2(0.42, 0.48) * radius, radius * 0.15, Ink::White.faded(0.4));
    let leaf =
        [(0.0, -0.66), (0.08, -0.86), (0.24, -0.93), (0.42, -0.88), (0.34, -0.72), (0.18, -0.64)];
    scene.polygon(leaf.map(|(x, y)| on_face(x, y)), Ink::Mint.tinted(-0.45));
    if radius < scene.points(5.0) {
        return;
    }
    for side in [-1.0, 1.0] {
        scene.disc(on_face(0.3 * side, -0.04), radius * 0.085, Ink::Inset);
        scene.disc(on_face(0.52 * side, 0.2), radius * 0.12, Ink::Rose.faded(0.35));
    }
    let (corners, bend) = if look.is_worried { (0.36, -0.14) } else { (0.16, 0.15) };
    let mouth = (0..=6)
        .map(|n| heading(90.0 + 30.0 * f64::from(n)))
        .map(|way| on_face(0.18 * way.x, corners + bend * way.y));
    scene.line(mouth, Ink::Inset.stroke((0.06 * radius * scene.scale).max(0.9) as f32));
}
