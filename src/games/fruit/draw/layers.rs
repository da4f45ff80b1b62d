//! The overlays that can be switched on.

use crate::sim::Overlay;

pub const VELOCITY: Overlay = Overlay { name: "velocity", title: "Stored velocity" };
pub const OVERLAPS: Overlay = Overlay { name: "overlaps", title: "Overlaps as heat" };
pub const PASSES: Overlay = Overlay { name: "passes", title: "Each pass in slow motion" };
pub const TIMERS: Overlay = Overlay { name: "timers", title: "Each fruit's timer" };
pub const SIZES: Overlay = Overlay { name: "sizes", title: "Next fruit, score and sizes" };
pub const WAVE: Overlay = Overlay { name: "wave", title: "The last tone's waveform" };
pub const GRID: Overlay = Overlay { name: "grid", title: "The pile's grid, magnified" };

pub const OVERLAYS: &[Overlay] = &[VELOCITY, OVERLAPS, PASSES, TIMERS, SIZES, WAVE, GRID];
