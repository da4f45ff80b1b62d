//! The character, built up from a pose.

use crate::games::swing::clips::{Origin, Pose};
use crate::sim::{Ink, Paint, Scene, Vec2, maths::heading};

// In units of the character's size.
const TORSO: f64 = 0.36;
const LIMB: f64 = 0.23;
const HEAD_R: f64 = 0.17;

/// Draws `pose` with its origin at `at`, turned by a further `turn` degrees.
pub fn draw(pose: &Pose, at: Vec2, turn: f64, size: f64, opacity: f64, scene: &mut Scene) {
    // Angles are from straight down, and grow toward the right.
    let along = |degrees: f64| -heading(-(degrees + pose.turn + turn)) * size;
    let limb = |root: Vec2, [upper, lower]: [f64; 2]| {
        let joint = root + along(upper) * LIMB;
        [root, joint, joint + along(lower) * LIMB]
    };
    let hip = along(0.0) * TORSO;
    let origin = match pose.origin {
        Origin::Hand => limb(Vec2::ZERO, pose.arms[1])[2],
        Origin::Belly => hip * 0.6,
    };
    let (shoulder, hip) = (at - origin, at - origin + hip);
    let mut thick = |points: &[Vec2], width: f64, paint: Paint| {
        let paint = paint.faded(opacity);
        for pair in points.windows(2) {
            scene.line([pair[0], pair[1]], paint.stroke((width * size * scene.scale) as f32));
        }
        points.iter().for_each(|joint| scene.disc(*joint, width * size / 2.0, paint));
    };

    let head = shoulder - along(-12.0) * HEAD_R * 1.25;
    thick(&limb(shoulder, pose.arms[0]), 0.09, Ink::Board.tinted(-0.4));
    thick(&limb(hip, pose.legs[0]), 0.12, Ink::Violet.tinted(-0.4));
    thick(&limb(hip, pose.legs[1]), 0.12, Ink::Violet.into());
    thick(&[shoulder, hip], 0.24, Ink::Board.into());
    thick(&limb(shoulder, pose.arms[1]), 0.09, Ink::Board.tinted(0.25));
    thick(&[head], 2.0 * HEAD_R, Ink::Text.into());
    thick(&[head + along(90.0) * 0.03, head + along(90.0) * 0.1], 0.13, Ink::Inset.into());
    thick(
        &[
            shoulder + along(90.0) * 0.08,
            shoulder - along(90.0) * 0.1,
            shoulder - along(75.0) * 0.34,
        ],
        0.075,
        Ink::Velocity.into(),
    );
}
