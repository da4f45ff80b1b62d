//! The decisions that the lessons are about, and the calls that let a script take one over.

use super::{
    constants::{Constants, Danger},
    size::Size,
};
use crate::sim::{
    Step,
    rule::{Argument, BuiltIn, Output, Rule},
};

pub const ALL: &[Rule] = &[MASS, TIMER, MERGE_SCORE];

const MASS: Rule = Rule {
    name: "mass",
    meaning: "A fruit's mass. Only the ratios between masses matter",
    inputs: &[Argument::new("radius", "px", "From 16 for a cherry to 118 for a watermelon", 118.0)],
    results: &[Output::new("mass", "", 1e-6..=1e9)],
    helpers: "",
    built_in: &[BuiltIn::always("(radius / 16) ** MASS_POWER")],
};

const TIMER: Rule = Rule {
    name: "timer",
    meaning: "A fruit's timer one step later. The game ends when one passes GRACE",
    inputs: &[
        Argument::new("timer", "s", "What it reads now", 0.5),
        Argument::new("h", "s", "The length of the step", 0.01),
        Argument::new(
            "above",
            "px",
            "How far its top is above the line. In the air, 0 at most",
            10.0,
        ),
        Argument::new("speed", "px/s", "The fruit's stored speed", 200.0),
    ],
    results: &[Output::new("timer", "s", -1e9..=1e9)],
    helpers: "",
    built_in: &[
        BuiltIn::when(
            "DANGER",
            "above-and-slow",
            "if above > 0 && speed < REST_SPEED {\n    timer + h\n} else {\n    0\n}",
        ),
        BuiltIn::always("if above > 0 { timer + h } else { 0 }"),
    ],
};

const MERGE_SCORE: Rule = Rule {
    name: "merge_score",
    meaning: "The points for a merge",
    inputs: &[
        Argument::new("size", "", "Of the two that merge: 1 for cherries, 10 for watermelons", 3.0),
        Argument::new("combo", "", "1, and 1 more for each merge that follows in time", 2.0),
    ],
    results: &[Output::new("points", "", -1e9..=1e9)],
    helpers: "",
    built_in: &[BuiltIn::always("size * (size + 1) / 2 * combo")],
};

/// A fruit's mass, in cherries.
pub fn mass(radius: f32, step: &mut Step<Constants>) -> f32 {
    let radius = f64::from(radius);
    let cherry_radius = f64::from(Size::CHERRY.radius());
    let built_in = libm::pow(radius / cherry_radius, step.constants.mass_power);
    let [mass] = step.rules.call(&MASS, [radius], || [built_in]);
    mass as f32
}

/// A fruit's timer one step later. `above` is how far its top is above the line.
pub fn timer(timer: f64, above: f64, speed: f64, step: &mut Step<Constants>) -> f64 {
    let c = step.constants;
    let h = c.step_h;
    // ANCHOR: timer
    let is_above = above > 0.0;
    let is_slow = speed < c.rest_speed;
    let runs = match c.danger {
        Danger::Above => is_above,
        Danger::AboveAndSlow => is_above && is_slow,
    };
    let next = if runs { timer + h } else { 0.0 };
    // ANCHOR_END
    let [timer] = step.rules.call(&TIMER, [timer, h, above, speed], || [next]);
    timer
}

pub fn merge_score(size: Size, combo: u32, step: &mut Step<Constants>) -> f64 {
    let size = size.number();
    let combo = f64::from(combo);
    // ANCHOR: points
    // The sizes are worth 1, 3, 6, 10 and so on.
    let worth = size * (size + 1.0) / 2.0;
    let points = worth * combo;
    // ANCHOR_END
    let [points] = step.rules.call(&MERGE_SCORE, [size, combo], || [points]);
    points
}
