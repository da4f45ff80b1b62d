//! The frictionless pendulum solved exactly, to hold the simulation against.
//!
//! The answer needs elliptic functions. They are worked out from the arithmetic-geometric mean:
//! replace two numbers by their two means, again and again, until they agree.

use std::f64::consts::TAU;

/// Each round doubles the correct digits, so this is plenty.
const ROUNDS: usize = 8;

#[derive(Clone, Copy, Default)]
struct MeanRound {
    /// The arithmetic mean after this round.
    mean: f64,
    /// Half of the gap between the two numbers before it.
    half_gap: f64,
}

/// The rounds that lead to the arithmetic-geometric mean of 1 and cos(amplitude / 2).
fn mean_rounds(amplitude: f64) -> [MeanRound; ROUNDS] {
    let mut rounds = [MeanRound::default(); ROUNDS];
    let mut a = 1.0;
    let mut b = libm::cos(amplitude / 2.0);
    for round in &mut rounds {
        round.half_gap = (a - b) / 2.0;
        round.mean = (a + b) / 2.0;
        b = (a * b).sqrt();
        a = round.mean;
    }
    rounds
}

/// The textbook's 2π√(L / g). `stiffness` is g / L.
pub fn small_angle_period(stiffness: f64) -> f64 {
    TAU / stiffness.sqrt()
}

/// The true period is the textbook's, divided by the arithmetic-geometric mean.
pub fn period(amplitude: f64, stiffness: f64) -> f64 {
    let rounds = mean_rounds(amplitude);
    small_angle_period(stiffness) / rounds[ROUNDS - 1].mean
}

/// θ and ω at `time` after a release from rest.
pub fn state(amplitude: f64, stiffness: f64, time: f64) -> [f64; 2] {
    let rounds = mean_rounds(amplitude);
    // This angle grows evenly, by a whole turn in each period. A release from rest comes a quarter
    // of a period after a pass through the bottom.
    let even_phase = rounds[ROUNDS - 1].mean * stiffness.sqrt() * time + TAU / 4.0;

    // Landen's method doubles it once for each round, and then undoes the rounds from the last to
    // the first. What is left is Jacobi's amplitude, φ.
    let mut phase = f64::from(1 << ROUNDS) * even_phase;
    for round in rounds.iter().rev() {
        phase = (phase + libm::asin(round.half_gap / round.mean * libm::sin(phase))) / 2.0;
    }

    // With k = sin(amplitude / 2), the pendulum has sin(θ / 2) = k·sin φ and ω = 2k·√(g / L)·cos φ.
    let k = libm::sin(amplitude / 2.0);
    let theta = 2.0 * libm::asin(k * libm::sin(phase));
    let omega = 2.0 * k * stiffness.sqrt() * libm::cos(phase);
    [theta, omega]
}
