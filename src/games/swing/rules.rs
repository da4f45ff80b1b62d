//! The decisions that the lessons are about, and the calls that let a script take one over.

use super::{
    body::Arc,
    constants::{Constants, Grab, Integrator},
    integrators,
};
use crate::sim::{
    Step, Vec2,
    rule::{Argument, BuiltIn, Output, Rule},
    vec2,
};
use libm::{cos, sin};

pub const ALL: &[Rule] = &[INTEGRATE, GRAB, RELEASE];

/// No angle or rate that makes sense comes near this.
const FAR: f64 = 1e12;

const THETA: Argument = Argument::new("theta", "rad", "The rope's angle from straight down", 0.5);
const OMEGA: Argument = Argument::new("omega", "rad/s", "How fast that angle grows", 1.0);
const LENGTH: Argument = Argument::new("length", "m", "The rope's length", 3.0);

const INTEGRATE: Rule = Rule {
    name: "integrate",
    meaning: "A swing one step later. accel(theta, omega) gives how fast omega changes",
    inputs: &[
        THETA,
        OMEGA,
        Argument::new("h", "s", "The length of the step", 0.01),
        Argument::new("stiffness", "/s²", "g / L", 10.0),
        Argument::new("damping", "/s", "How fast the swing dies away", 0.0),
    ],
    results: &[Output::new("theta", "rad", -FAR..=FAR), Output::new("omega", "rad/s", -FAR..=FAR)],
    helpers: "fn accel(theta, omega) { -stiffness * sin(theta) - damping * omega }",
    built_in: &[
        BuiltIn::when(
            "INTEGRATOR",
            "explicit-euler",
            "let a = accel(theta, omega);\n[theta + omega * h, omega + a * h]",
        ),
        BuiltIn::when(
            "INTEGRATOR",
            "semi-implicit-euler",
            "omega += accel(theta, omega) * h;\n[theta + omega * h, omega]",
        ),
        BuiltIn::when(
            "INTEGRATOR",
            "velocity-verlet",
            "let half_way = omega + accel(theta, omega) * h / 2;\ntheta += half_way * h;\n[theta, half_way + accel(theta, half_way) * h / 2]",
        ),
        BuiltIn::always(
            "let a1 = accel(theta, omega);\n\
             let w2 = omega + a1 * (h / 2);\n\
             let a2 = accel(theta + omega * (h / 2), w2);\n\
             let w3 = omega + a2 * (h / 2);\n\
             let a3 = accel(theta + w2 * (h / 2), w3);\n\
             let w4 = omega + a3 * h;\n\
             let a4 = accel(theta + w3 * h, w4);\n\
             [theta + (omega + 2 * (w2 + w3) + w4) * (h / 6),\n omega + (a1 + 2 * (a2 + a3) + a4) * (h / 6)]",
        ),
    ],
};

const GRAB: Rule = Rule {
    name: "grab",
    meaning: "How fast the swing begins when the rope catches",
    inputs: &[
        Argument::new("vx", "m/s", "The body's velocity", 6.0),
        Argument::new("vy", "m/s", "Positive is down", 2.0),
        THETA,
        LENGTH,
    ],
    results: &[Output::new("omega", "rad/s", -FAR..=FAR)],
    helpers: "",
    built_in: &[
        BuiltIn::when("GRAB", "sum-times-sine", "-(vx + vy) * sin(theta) / length * GRAB_BOOST"),
        BuiltIn::always(
            "let along = vx * cos(theta) - vy * sin(theta);\nalong / length * GRAB_BOOST",
        ),
    ],
};

const RELEASE: Rule = Rule {
    name: "release",
    meaning: "The velocity with which the body leaves the rope",
    inputs: &[THETA, OMEGA, LENGTH],
    results: &[Output::new("vx", "m/s", -FAR..=FAR), Output::new("vy", "m/s", -FAR..=FAR)],
    helpers: "",
    built_in: &[BuiltIn::always(
        "let speed = omega * length;\nlet vx = speed * cos(theta);\nlet vy = -speed * sin(theta);\n[vx * RELEASE_BOOST, vy - RELEASE_KICK]",
    )],
};

/// The part of a velocity that lies along the arc, as a rate of turning.
pub fn tangential(velocity: Vec2, theta: f64, length: f64) -> f64 {
    let vx = velocity.x;
    let vy = velocity.y;
    // The arc runs in the direction (cos θ, −sin θ), and a dot product gives the speed along it.
    // ANCHOR: grab
    let kept = vx * cos(theta) - vy * sin(theta);
    // Dividing by the length gives omega.
    kept / length
    // ANCHOR_END
}

/// Gives `arc` as it is `h` seconds later.
pub fn integrate(arc: Arc, h: f64, step: &mut Step<Constants>) -> Arc {
    let c = step.constants;
    let Arc { theta, omega, .. } = arc;
    let stiffness = c.gravity / arc.length;
    let accel = |theta, omega| integrators::pendulum(theta, omega, stiffness, c.damping);
    let built_in = match c.integrator {
        Integrator::ExplicitEuler => integrators::explicit_euler(theta, omega, h, accel),
        Integrator::SemiImplicitEuler => integrators::semi_implicit_euler(theta, omega, h, accel),
        Integrator::VelocityVerlet => integrators::velocity_verlet(theta, omega, h, accel),
        Integrator::Rk4 => integrators::rk4(theta, omega, h, accel),
    };
    let inputs = [theta, omega, h, stiffness, c.damping];
    let [theta, omega] = step.rules.call(&INTEGRATE, inputs, || built_in);
    Arc { theta, omega, ..arc }
}

/// Gives the ω with which a swing begins.
pub fn grab(velocity: Vec2, theta: f64, length: f64, step: &mut Step<Constants>) -> f64 {
    let c = step.constants;
    let unboosted = match c.grab {
        Grab::Tangential => tangential(velocity, theta, length),
        Grab::SumTimesSine => -(velocity.x + velocity.y) * sin(theta) / length,
    };
    let inputs = [velocity.x, velocity.y, theta, length];
    let [omega] = step.rules.call(&GRAB, inputs, || [unboosted * c.grab_boost]);
    omega
}

/// Gives the velocity with which a flight begins.
pub fn release(arc: Arc, step: &mut Step<Constants>) -> Vec2 {
    let c = step.constants;
    // ANCHOR: release
    let honest = arc.velocity();
    let vx = honest.x * c.release_boost;
    // y points down, so a kick upward subtracts.
    let vy = honest.y - c.release_kick;
    // ANCHOR_END
    let [vx, vy] = step.rules.call(&RELEASE, [arc.theta, arc.omega, arc.length], || [vx, vy]);
    vec2(vx, vy)
}
