//! The decisions that a script can take over, and the calls that let it. physics.rs has the formulas.

use super::{
    constants::{Bounce, Collision, Constants, Face, PilotStyle},
    contact::BrickContact,
    layout::WIDTH,
    physics,
};
use crate::sim::{
    Rules, Step, Vec2,
    rule::{Argument, BuiltIn, Output, Rule},
    vec2,
};

pub const ALL: &[Rule] =
    &[BOUNCE_ANGLE, PIECES, FACE, SPIN_FORCE, SPEED_RAMP, LANDING_X, FUSE_DELAY];

/// No position, push or depth that makes sense comes near this.
const FAR: f64 = 1e9;

pub const BOUNCE_ANGLE: Rule = Rule {
    name: "bounce_angle",
    meaning: "The angle from straight up at which the ball leaves the paddle",
    inputs: &[
        Argument::new("offset", "", "Where it lands: −1 is the left end, 1 the right", 0.5),
        Argument::new("mirrored", "°", "The angle at which a mirror would send it", 20.0),
        Argument::new("paddle_v", "px/s", "The paddle's velocity", 100.0),
    ],
    results: &[Output::new("angle", "°", -90.0..=90.0)],
    helpers: "",
    built_in: &[
        BuiltIn::when("BOUNCE", "mirror", "mirrored"),
        BuiltIn::always("offset * MAX_ANGLE"),
    ],
};

const PIECES: Rule = Rule {
    name: "pieces",
    meaning: "How many pieces a step's move is cut into, rounded up",
    inputs: &[Argument::new("length", "px", "How far the ball moves in this step", 42.0)],
    results: &[Output::new("count", "", 0.0..=5000.0)],
    helpers: "",
    built_in: &[
        BuiltIn::when("COLLISION", "end-only", "1"),
        BuiltIn::always("// 42.000000001 / 21 is still 2.\nceil(length / STEP_MAX - 1e-6)"),
    ],
};

const FACE: Rule = Rule {
    name: "face",
    meaning: "The normal of the face that was hit, and how far to push the ball out along it",
    inputs: &[
        Argument::new("overlap_x", "px", "How deep the ball is, sideways", 1.0),
        Argument::new(
            "overlap_y",
            "px",
            "The same vertically. A way out that the wall shuts is the deeper",
            8.0,
        ),
        Argument::new("side_x", "", "−1 if it came from the left, else 1", -1.0),
        Argument::new("side_y", "", "−1 if it came from above, else 1", 1.0),
        Argument::new("away_x", "px", "From the brick's nearest point to its centre", -4.0),
        Argument::new("away_y", "px", "Both are 0 if its centre got that far", 0.0),
        Argument::new("vx", "px/s", "Its velocity", 200.0),
        Argument::new("vy", "px/s", "Positive is down", -180.0),
    ],
    results: &[
        Output::new("normal_x", "", -FAR..=FAR),
        Output::new("normal_y", "", -FAR..=FAR),
        Output::new("push", "px", -FAR..=FAR),
    ],
    helpers: "",
    built_in: &[
        BuiltIn::when("FACE", "flip-vy", "// Against vy, and no push.\n[0, -sign(vy), 0]"),
        BuiltIn::when(
            "FACE",
            "nearest-point",
            "let gap = sqrt(away_x * away_x + away_y * away_y);\nif gap > 0 {\n    [away_x, away_y, BALL_R - gap]\n} else if overlap_x < overlap_y {\n    [side_x, 0, overlap_x]\n} else {\n    [0, side_y, overlap_y]\n}",
        ),
        BuiltIn::always(
            "if overlap_x < overlap_y {\n    [side_x, 0, overlap_x]\n} else {\n    [0, side_y, overlap_y]\n}",
        ),
    ],
};

const SPIN_FORCE: Rule = Rule {
    name: "spin_force",
    meaning: "The sideways push on the ball in each step",
    inputs: &[
        Argument::new("spin", "px/s", "The ball's spin", -45.0),
        Argument::new("vx", "px/s", "Its velocity", 87.0),
        Argument::new("vy", "px/s", "Positive is down", -256.0),
    ],
    results: &[Output::new("push", "px/s²", -FAR..=FAR)],
    helpers: "",
    built_in: &[BuiltIn::always("spin * SIDE_PUSH")],
};

const SPEED_RAMP: Rule = Rule {
    name: "speed_ramp",
    meaning: "The ball's speed after so many bricks",
    inputs: &[Argument::new("broken", "", "Bricks broken of this wall", 7.0)],
    results: &[Output::new("speed", "px/s", 1.0..=20_000.0)],
    helpers: "",
    built_in: &[BuiltIn::always(
        "let ups = floor(broken / CLEAR_N);\nlet cap = max(SPEED_MAX, BALL_SPEED);\nmin(cap, BALL_SPEED + ups * SPEED_STEP)",
    )],
};

const LANDING_X: Rule = Rule {
    name: "landing_x",
    meaning: "Where the autopilot expects the ball to come down",
    inputs: &[
        Argument::new("x", "px", "The ball's distance from the left", 120.0),
        Argument::new("vx", "px/s", "Its sideways velocity", 300.0),
        Argument::new("time", "s", "Until it reaches the paddle's height", 1.2),
        Argument::new("left", "px", "The least x that it can have", 5.0),
        Argument::new("right", "px", "The greatest", 379.0),
    ],
    results: &[Output::new("place", "px", -FAR..=FAR)],
    helpers: "",
    built_in: &[
        BuiltIn::when("PILOT", "follow", "x"),
        BuiltIn::always(
            "let straight = x + vx * time;\n// Two rooms on, it all repeats.\nlet room = right - left;\nlet along = rem_euclid(straight - left, 2 * room);\nright - abs(along - room)",
        ),
    ],
};

const FUSE_DELAY: Rule = Rule {
    name: "fuse_delay",
    meaning: "How long a blast takes to reach a brick",
    inputs: &[Argument::new("distance", "pitches", "From the bomb to the brick", 1.0)],
    results: &[Output::new("delay", "s", 0.0..=1000.0)],
    helpers: "",
    built_in: &[BuiltIn::always("distance * WAVE_DELAY * 2")],
};

fn built_in_angle(offset: f64, mirrored: f64, c: &Constants) -> f64 {
    match c.bounce {
        Bounce::ByOffset => physics::bounce_angle(offset, c),
        Bounce::Mirror => mirrored,
    }
}

/// How a ball that falls straight down would leave a still paddle. Only drawing asks this.
pub fn preview_angle(offset: f64, c: &Constants, rules: &Rules) -> f64 {
    let built_in = built_in_angle(offset, 0.0, c);
    let [angle] = rules.peek(&BOUNCE_ANGLE, [offset, 0.0, 0.0], || [built_in]);
    angle
}

pub fn bounce_angle(offset: f64, mirrored: f64, paddle_v: f64, step: &mut Step<Constants>) -> f64 {
    let built_in = built_in_angle(offset, mirrored, step.constants);
    let [angle] = step.rules.call(&BOUNCE_ANGLE, [offset, mirrored, paddle_v], || [built_in]);
    angle
}

/// An exact move has no count of pieces, so a script replaces it altogether.
pub fn is_exact(step: &Step<Constants>) -> bool {
    step.constants.collision == Collision::Exact && !step.rules.is_scripted(&PIECES)
}

pub fn pieces(length: f64, step: &mut Step<Constants>) -> u32 {
    let built_in = match step.constants.collision {
        Collision::EndOnly => 1.0,
        Collision::Substeps | Collision::Exact => physics::pieces(length, step.constants),
    };
    let [count] = step.rules.call(&PIECES, [length], || [built_in]);
    // A script may give a fraction, which is rounded up.
    let mut whole = count as u32;
    if count > f64::from(whole) {
        whole += 1;
    }
    whole.max(1)
}

/// Gives a unit normal, or zero for no bounce at all, and the push along it.
pub fn face(contact: &BrickContact, velocity: Vec2, step: &mut Step<Constants>) -> (Vec2, f64) {
    let c = step.constants;
    let BrickContact { overlap, side, away, .. } = *contact;
    let built_in = match c.face {
        Face::FlipVy => [0.0, -velocity.y.signum(), 0.0],
        Face::NearestPoint if away.length() > 0.0 => [away.x, away.y, c.ball_r - away.length()],
        Face::Shallower | Face::NearestPoint => {
            let (normal, push) = physics::face(overlap, side);
            [normal.x, normal.y, push]
        }
    };
    let inputs = [overlap.x, overlap.y, side.x, side.y, away.x, away.y, velocity.x, velocity.y];
    let [x, y, push] = step.rules.call(&FACE, inputs, || built_in);
    (vec2(x, y).normalize_or_zero(), push)
}

pub fn spin_force(spin: f64, velocity: Vec2, step: &mut Step<Constants>) -> f64 {
    let built_in = physics::spin_force(spin, step.constants);
    let [push] = step.rules.call(&SPIN_FORCE, [spin, velocity.x, velocity.y], || [built_in]);
    push
}

pub fn speed_ramp(broken: u32, step: &mut Step<Constants>) -> f64 {
    let built_in = physics::speed_ramp(broken, step.constants);
    let [speed] = step.rules.call(&SPEED_RAMP, [broken.into()], || [built_in]);
    speed
}

pub fn landing_x(position: Vec2, velocity: Vec2, step: &mut Step<Constants>) -> f64 {
    let c = step.constants;
    let time = physics::time_to_land(position, velocity, c);
    let built_in = match c.pilot {
        PilotStyle::Predict => physics::landing_x(position.x, velocity.x, time, c),
        PilotStyle::Follow => position.x,
    };
    let inputs = [position.x, velocity.x, time, c.ball_r, WIDTH - c.ball_r];
    let [place] = step.rules.call(&LANDING_X, inputs, || [built_in]);
    place
}

pub fn fuse_delay(distance: f64, step: &mut Step<Constants>) -> f64 {
    let built_in = physics::fuse_delay(distance, step.constants);
    let [delay] = step.rules.call(&FUSE_DELAY, [distance], || [built_in]);
    delay
}
