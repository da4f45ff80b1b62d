//! The overlays that can be switched on.

use crate::sim::Overlay;

pub const PATH: Overlay = Overlay { name: "path", title: "Path" };
pub const PARABOLA: Overlay = Overlay { name: "parabola", title: "Predicted parabola" };
pub const VELOCITY: Overlay = Overlay { name: "velocity", title: "Velocity" };
pub const FORCES: Overlay = Overlay { name: "forces", title: "Forces" };
pub const APEXES: Overlay = Overlay { name: "apexes", title: "Height of each apex" };
pub const ENERGY: Overlay = Overlay { name: "energy", title: "Energy bar" };
pub const PROTRACTOR: Overlay = Overlay { name: "protractor", title: "Protractor" };
pub const EXACT: Overlay = Overlay { name: "exact", title: "The exact answer" };
pub const INSTRUMENTS: Overlay = Overlay { name: "instruments", title: "Photogate and stopwatch" };
pub const GRAB: Overlay = Overlay { name: "grab", title: "Parts of the velocity at a grab" };
pub const FRAMES: Overlay = Overlay { name: "frames", title: "Frames of the clip" };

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
