//! The overlays that can be switched on.

use crate::sim::Overlay;

pub const VELOCITY: Overlay = Overlay { name: "velocity", title: "Velocity" };
pub const PATH: Overlay = Overlay { name: "path", title: "Path" };
pub const ANGLE: Overlay = Overlay { name: "angle", title: "Bounce angles" };
pub const SPIN: Overlay = Overlay { name: "spin", title: "Push of spin" };
pub const CHECKS: Overlay = Overlay { name: "checks", title: "Checked positions" };
pub const CONTACT: Overlay = Overlay { name: "contact", title: "Overlaps and normal" };
pub const LANDING: Overlay = Overlay { name: "landing", title: "Predicted landing" };
pub const HIT_POINTS: Overlay = Overlay { name: "hit-points", title: "Hit points" };
pub const BLAST: Overlay = Overlay { name: "blast", title: "Reach of bombs" };
pub const HASH: Overlay = Overlay { name: "hash", title: "State hash" };

pub const OVERLAYS: &[Overlay] =
    &[VELOCITY, PATH, ANGLE, SPIN, CHECKS, CONTACT, LANDING, HIT_POINTS, BLAST, HASH];
