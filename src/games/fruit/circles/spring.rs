//! How contacts answer an overlap during one substep. This is called a soft constraint.

use super::settings::SolverSettings;
use std::f32::consts::TAU;
use wide::f32x4;

/// Each number is put in all lanes just once, since that is slow in the web's build for size.
pub struct Spring {
    pub substeps_per_second: f32x4,
    /// The share of an overlap to undo in a second.
    pub bias_rate: f32x4,
    /// No overlap is undone faster than this.
    pub bias_max: f32x4,
    /// The share of a rigid contact's impulse that the spring gives.
    pub mass_scale: f32x4,
    pub friction: f32x4,
}

impl Spring {
    /// A damped spring, stepped by implicit Euler.
    pub fn soft(settings: &SolverSettings, h: f32) -> Self {
        // With the stiffness mω² and the damping 2mζω, the spring's impulse in a substep is
        //     P = −h·(mω²·(gap + h·v′) + 2mζω·v′), where v′ = v + P/m is the speed after it.
        // Writing d = 2ζ + hω and solving for P gives
        //     P = −m·(v + gap·ω/d) · (1 − 1 / (1 + hωd)).
        let omega = TAU * settings.contact_hz;
        let d = 2.0 * settings.damping_ratio + h * omega;
        Self {
            bias_rate: f32x4::splat(omega / d),
            mass_scale: f32x4::splat(1.0 - 1.0 / (1.0 + h * omega * d)),
            ..Self::rigid(settings, h)
        }
    }

    /// A wall eases an overlap out as a spring does, but no weight makes it give way.
    pub fn firm(settings: &SolverSettings, h: f32) -> Self {
        Self { mass_scale: f32x4::ONE, ..Self::soft(settings, h) }
    }

    /// A contact that stops bodies from closing, and leaves their overlap as it is.
    pub fn rigid(settings: &SolverSettings, h: f32) -> Self {
        Self {
            substeps_per_second: f32x4::splat(1.0 / h),
            bias_rate: f32x4::ZERO,
            bias_max: f32x4::splat(settings.push_speed_max),
            mass_scale: f32x4::ONE,
            friction: f32x4::splat(settings.friction),
        }
    }
}
