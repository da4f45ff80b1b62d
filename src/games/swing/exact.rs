//! The frictionless pendulum solved exactly, to hold the simulation against.

use std::f64::consts::TAU;

/// The arithmetic-geometric mean doubles its correct digits each time round, so this is plenty.
const ROUNDS: usize = 8;

/// Replaces `a` and `b` by their two means, again and again. Gives each round's `a`, and half the gap that it closed.
fn means(mut a: f64, mut b: f64) -> [(f64, f64); ROUNDS] {
    std::array::from_fn(|_| {
        let half_gap = (a - b) / 2.0;
        (a, b) = ((a + b) / 2.0, (a * b).sqrt());
        (a, half_gap)
    })
}

/// `stiffness` is g / L.
pub fn small_angle_period(stiffness: f64) -> f64 {
    TAU / stiffness.sqrt()
}

pub fn period(amplitude: f64, stiffness: f64) -> f64 {
    let (agm, _) = means(1.0, libm::cos(amplitude / 2.0))[ROUNDS - 1];
    small_angle_period(stiffness) / agm
}

/// θ and ω at `time` after a release from rest, by Jacobi's elliptic functions (Landen's method).
pub fn state(amplitude: f64, stiffness: f64, time: f64) -> [f64; 2] {
    let (k, rounds) = (libm::sin(amplitude / 2.0), means(1.0, libm::cos(amplitude / 2.0)));
    // A release from rest is a quarter of a period after a pass through the bottom.
    let mut phase =
        f64::from(1 << ROUNDS) * (rounds[ROUNDS - 1].0 * stiffness.sqrt() * time + TAU / 4.0);
    for (a, half_gap) in rounds.into_iter().rev() {
        phase = (phase + libm::asin(half_gap / a * libm::sin(phase))) / 2.0;
    }
    [2.0 * libm::asin(k * libm::sin(phase)), 2.0 * k * stiffness.sqrt() * libm::cos(phase)]
}
