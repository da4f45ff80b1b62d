//! One fruit. Its face and leaf turn with it, which shows it rolling.

use crate::games::fruit::size::Size;
use crate::sim::{Ink, Paint, Scene, Vec2, maths::heading, vec2};

/// The corners of the leaf, in radii from the centre.
const LEAF: [[f64; 2]; 6] =
    [[0.0, -0.66], [0.08, -0.86], [0.24, -0.93], [0.42, -0.88], [0.34, -0.72], [0.18, -0.64]];
/// A fruit whose radius is less than this, in screen points, gets no face.
const FACE_RADIUS_MIN: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct FruitLook {
    pub size: Size,
    /// How far it has turned, in radians anticlockwise.
    pub angle: f64,
    pub is_worried: bool,
    /// A dimmed fruit is plain and dark, so that an overlay stands out.
    pub is_dimmed: bool,
}

impl FruitLook {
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

pub fn draw(look: FruitLook, centre: Vec2, radius: f64, scene: &mut Scene) {
    let skin = skin(look.size);
    if look.is_dimmed {
        scene.disc(centre, radius, skin.faded(0.22));
        scene.ring(centre, radius, skin.faded(0.6).stroke(1.0));
        return;
    }
    // This finds a point of the turning fruit, given in radii from its centre.
    let turn = vec2(libm::cos(look.angle), -libm::sin(look.angle));
    let on_fruit = |x: f64, y: f64| centre + turn.rotate(vec2(x, y)) * radius;

    // The shade and the shine stay where the light puts them.
    scene.disc(centre, radius, skin.tinted(-0.22));
    scene.disc(centre - vec2(0.03, 0.05) * radius, radius * 0.91, skin);
    if look.size == Size::WATERMELON {
        stripes(on_fruit, radius, skin, scene);
    }
    scene.disc(centre - vec2(0.42, 0.48) * radius, radius * 0.15, Ink::White.faded(0.4));
    scene.polygon(LEAF.map(|[x, y]| on_fruit(x, y)), Ink::Mint.tinted(-0.45));
    if radius >= scene.points(FACE_RADIUS_MIN) {
        face(on_fruit, radius, look.is_worried, scene);
    }
}

/// Each stripe is half of an ellipse, from the top to the bottom.
fn stripes(on_fruit: impl Fn(f64, f64) -> Vec2, radius: f64, skin: Paint, scene: &mut Scene) {
    let stroke = skin.tinted(-0.25).stroke((0.1 * radius * scene.scale) as f32);
    for bulge in [-0.75, -0.3, 0.3, 0.75] {
        let mut points = Vec::new();
        for degrees in (0..=180).step_by(15) {
            let direction = heading(f64::from(degrees));
            points.push(on_fruit(direction.x * bulge, direction.y * 0.93));
        }
        scene.line(points, stroke);
    }
}

fn face(on_fruit: impl Fn(f64, f64) -> Vec2, radius: f64, is_worried: bool, scene: &mut Scene) {
    for side in [-1.0, 1.0] {
        let eye = on_fruit(0.3 * side, -0.04);
        let cheek = on_fruit(0.52 * side, 0.2);
        scene.disc(eye, radius * 0.085, Ink::Inset);
        scene.disc(cheek, radius * 0.12, Ink::Rose.faded(0.35));
    }
    let corners_y = if is_worried { 0.36 } else { 0.16 };
    let bend = if is_worried { -0.14 } else { 0.15 };
    let mut mouth = Vec::new();
    for degrees in (90..=270).step_by(30) {
        let direction = heading(f64::from(degrees));
        mouth.push(on_fruit(0.18 * direction.x, corners_y + bend * direction.y));
    }
    scene.line(mouth, Ink::Inset.stroke((0.06 * radius * scene.scale).max(0.9) as f32));
}
