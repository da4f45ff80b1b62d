//! Four ways of carrying an angle and its rate of change over a step of `h` seconds.

/// θ″, given θ and ω.
pub trait Accel: Fn(f64, f64) -> f64 {}
impl<F: Fn(f64, f64) -> f64> Accel for F {}

/// The pendulum's equation. `stiffness` is g / L.
pub fn pendulum(theta: f64, omega: f64, stiffness: f64, damping: f64) -> f64 {
    // ANCHOR: accel
    let pull = -stiffness * libm::sin(theta);
    pull - damping * omega
    // ANCHOR_END
}

pub fn explicit_euler(theta: f64, omega: f64, h: f64, accel: impl Accel) -> [f64; 2] {
    // ANCHOR: explicit
    let a = accel(theta, omega);
    [theta + omega * h, omega + a * h]
    // ANCHOR_END
}

pub fn semi_implicit_euler(theta: f64, omega: f64, h: f64, accel: impl Accel) -> [f64; 2] {
    // ANCHOR: semi_implicit
    let a = accel(theta, omega);
    let omega = omega + a * h;
    [theta + omega * h, omega]
    // ANCHOR_END
}

pub fn velocity_verlet(theta: f64, omega: f64, h: f64, accel: impl Accel) -> [f64; 2] {
    let half_way = omega + accel(theta, omega) * h / 2.0;
    let theta = theta + half_way * h;
    [theta, half_way + accel(theta, half_way) * h / 2.0]
}

/// Tries the slope at the start, twice in the middle and at the end, and takes a weighted mean.
pub fn rk4(theta: f64, w1: f64, h: f64, accel: impl Accel) -> [f64; 2] {
    let (half, sixth) = (h / 2.0, h / 6.0);
    let a1 = accel(theta, w1);
    let w2 = w1 + a1 * half;
    let a2 = accel(theta + w1 * half, w2);
    let w3 = w1 + a2 * half;
    let a3 = accel(theta + w2 * half, w3);
    let w4 = w1 + a3 * h;
    let a4 = accel(theta + w3 * h, w4);
    [theta + (w1 + 2.0 * (w2 + w3) + w4) * sixth, w1 + (a1 + 2.0 * (a2 + a3) + a4) * sixth]
}
