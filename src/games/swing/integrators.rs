//! Four ways of carrying an angle and its rate of change over a step of `h` seconds.
//!
//! Each is handed `accel`, which gives the angular acceleration for any θ and ω, and each returns
//! the new θ and ω.

use libm::sin;

/// The pendulum's equation.
pub fn pendulum(theta: f64, omega: f64, stiffness: f64, damping: f64) -> f64 {
    // ANCHOR: accel
    // stiffness is g / L.
    let pull = -stiffness * sin(theta);
    let slowing = damping * omega;
    pull - slowing
    // ANCHOR_END
}

pub fn explicit_euler(theta: f64, omega: f64, h: f64, accel: impl Fn(f64, f64) -> f64) -> [f64; 2] {
    // ANCHOR: explicit
    let a = accel(theta, omega);
    let new_omega = omega + a * h;
    let new_theta = theta + omega * h; // Old speed.
    // ANCHOR_END
    [new_theta, new_omega]
}

pub fn semi_implicit_euler(
    theta: f64,
    omega: f64,
    h: f64,
    accel: impl Fn(f64, f64) -> f64,
) -> [f64; 2] {
    // ANCHOR: semi_implicit
    let a = accel(theta, omega);
    let new_omega = omega + a * h;
    let new_theta = theta + new_omega * h; // New speed.
    // ANCHOR_END
    [new_theta, new_omega]
}

/// Changes the speed for half a step, moves with that speed, and then changes it for the other half.
pub fn velocity_verlet(
    theta: f64,
    omega: f64,
    h: f64,
    accel: impl Fn(f64, f64) -> f64,
) -> [f64; 2] {
    let half_way = omega + accel(theta, omega) * h / 2.0;
    let new_theta = theta + half_way * h;
    let new_omega = half_way + accel(new_theta, half_way) * h / 2.0;
    [new_theta, new_omega]
}

/// The fourth-order Runge–Kutta method tries the slope at the start, twice in the middle and at the
/// end. It steps with their mean, in which the middle ones count double.
pub fn rk4(theta: f64, omega: f64, h: f64, accel: impl Fn(f64, f64) -> f64) -> [f64; 2] {
    let half = h / 2.0;
    let w1 = omega;
    let a1 = accel(theta, w1);
    let w2 = omega + a1 * half;
    let a2 = accel(theta + w1 * half, w2);
    let w3 = omega + a2 * half;
    let a3 = accel(theta + w2 * half, w3);
    let w4 = omega + a3 * h;
    let a4 = accel(theta + w3 * h, w4);

    let sixth = h / 6.0;
    let new_theta = theta + (w1 + 2.0 * (w2 + w3) + w4) * sixth;
    let new_omega = omega + (a1 + 2.0 * (a2 + a3) + a4) * sixth;
    [new_theta, new_omega]
}
