//! The character, built up from a pose.

use crate::games::swing::clips::{Origin, Pose};
use crate::sim::{Ink, Paint, Scene, Vec2, maths::from_down};

// These lengths and widths are shares of the character's size.
const TORSO: f64 = 0.36;
const LIMB: f64 = 0.23;
const HEAD_R: f64 = 0.17;
const TORSO_W: f64 = 0.24;
const ARM_W: f64 = 0.09;
const LEG_W: f64 = 0.12;
const VISOR_W: f64 = 0.13;
const SCARF_W: f64 = 0.075;

/// Draws `pose` with its origin at `at`, turned by a further `turn` degrees.
pub fn draw(pose: &Pose, at: Vec2, turn: f64, size: f64, opacity: f64, scene: &mut Scene) {
    let along = |degrees: f64| from_down(degrees + pose.turn + turn) * size;
    let limb = |root: Vec2, [upper, lower]: [f64; 2]| {
        let joint = root + along(upper) * LIMB;
        [root, joint, joint + along(lower) * LIMB]
    };
    let [far_arm, near_arm] = pose.arms;
    let [far_leg, near_leg] = pose.legs;

    let torso = along(0.0) * TORSO;
    let shoulder_to_origin = match pose.origin {
        Origin::Hand => limb(Vec2::ZERO, near_arm)[2],
        Origin::Belly => torso * 0.6,
    };
    let shoulder = at - shoulder_to_origin;
    let hip = shoulder + torso;
    let head = shoulder - along(-12.0) * HEAD_R * 1.25;
    let forward = along(90.0);
    let visor = [head + forward * 0.03, head + forward * 0.1];
    let scarf =
        [shoulder + forward * 0.08, shoulder - forward * 0.1, shoulder - along(75.0) * 0.34];

    // The parts are drawn from the far side to the near one.
    let mut part = |points: &[Vec2], width: f64, paint: Paint| {
        rounded_line(points, width * size, paint.faded(opacity), scene);
    };
    part(&limb(shoulder, far_arm), ARM_W, Ink::Board.tinted(-0.4));
    part(&limb(hip, far_leg), LEG_W, Ink::Violet.tinted(-0.4));
    part(&limb(hip, near_leg), LEG_W, Ink::Violet.into());
    part(&[shoulder, hip], TORSO_W, Ink::Board.into());
    part(&limb(shoulder, near_arm), ARM_W, Ink::Board.tinted(0.25));
    part(&[head], 2.0 * HEAD_R, Ink::Text.into());
    part(&visor, VISOR_W, Ink::Inset.into());
    part(&scarf, SCARF_W, Ink::Velocity.into());
}

/// A line that is `width` metres wide, with a disc on each joint.
fn rounded_line(points: &[Vec2], width: f64, paint: Paint, scene: &mut Scene) {
    for &[from, to] in points.array_windows() {
        scene.line([from, to], paint.stroke((width * scene.scale) as f32));
    }
    for joint in points {
        scene.disc(*joint, width / 2.0, paint);
    }
}
