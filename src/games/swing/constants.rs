//! Every number and choice that shapes the swing course, in metres and seconds.

use crate::sim::{
    Constant,
    constant::Slider,
    slips::{Levels, levels},
};
use crate::{choices, constants};

choices! {
    Stage {
        /// A thrown, bouncing ball.
        Throw = "throw",
        /// A bob on a fixed pivot.
        Pendulum = "pendulum",
        /// The character, swinging to and fro on one rope.
        Hang = "hang",
        /// The same approach to one pivot, again and again.
        Grab = "grab",
        /// The endless course, with a fresh start after each fall.
        Course = "course",
        /// The course, where a fall ends the game.
        Arcade = "arcade",
    }
}

choices! {
    Integrator {
        ExplicitEuler = "explicit-euler",
        SemiImplicitEuler = "semi-implicit-euler",
        VelocityVerlet = "velocity-verlet",
        Rk4 = "rk4",
    }
}

choices! {
    Update {
        FixedStep = "fixed-step",
        /// Once in each frame of a simulated display, with the frame's time partly left out.
        PerFrame = "per-frame",
    }
}

choices! {
    Rope {
        /// Pushes as well as pulls.
        Rod = "rod",
        /// Goes slack when it would have to push.
        Real = "rope",
        /// Is let go at 90°.
        LetGo = "let-go",
    }
}

choices! { Grab { Tangential = "tangential", SumTimesSine = "sum-times-sine", } }
choices! { Moving { ByAngle = "by-angle", AddVelocity = "add-velocity", } }

const WORLDS: &[(&str, f64)] =
    &[("Moon", 1.62), ("Mars", 3.71), ("Earth", 9.81), ("Jupiter", 24.79)];
const LENGTHS: &[f64] = &[
    0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0,
    3.5, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0,
];
const DISPLAY_RATES: &[f64] =
    &[15.0, 20.0, 24.0, 30.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 240.0];

const DELAYS: Levels = levels(0.12, 0.08, 0.05, 0.02);
const ERRORS: Levels = levels(0.6, 0.4, 0.2, 0.1);

constants! {
    "World" {
        /// Downward acceleration
        gravity: f64 = Constant::number(10.0, "m/s²", 0.1..=300.0, Slider::even(1.0, 25.0, 0.1)).with_named(WORLDS);
        /// What is on the board
        stage: Stage = Constant::choice(Stage::Throw).restarting();
    }
    "Thrown ball" {
        /// Share of the speed that a bounce returns
        restitution: f64 = Constant::number(0.75, "", 0.0..=1.0, Slider::even(0.0, 1.0, 0.01));
        /// Grip of the ground on the ball
        friction: f64 = Constant::number(0.035, "", 0.0..=2.0, Slider::even(0.0, 0.3, 0.005));
        /// Speed of the throw
        launch_speed: f64 = Constant::number(9.0, "m/s", 0.0..=100.0, Slider::even(1.0, 15.0, 0.1)).restarting();
        /// Angle of the throw above the ground
        launch_deg: f64 = Constant::number(75.0, "°", 0.0..=90.0, Slider::even(5.0, 90.0, 1.0)).restarting();
    }
    "Pendulum" {
        /// From the pivot to the centre of the bob
        length: f64 = Constant::number(1.0, "m", 0.05..=100.0, Slider::Stops(LENGTHS)).restarting();
        /// Angle from straight down at the start
        start_deg: f64 = Constant::number(30.0, "°", -179.0..=179.0, Slider::even(0.0, 170.0, 1.0)).restarting();
        /// Starting speed squared, in units of g × L
        start_v2: f64 = Constant::number(0.0, "gL", 0.0..=50.0, Slider::even(0.0, 6.0, 0.05)).restarting();
        /// How fast the air slows the swing
        damping: f64 = Constant::number(0.0, "/s", 0.0..=10.0, Slider::even(0.0, 1.0, 0.01));
        /// What the bob hangs from
        rope: Rope = Constant::choice(Rope::Rod);
    }
    "Instruments" {
        /// Scatter of the photogate's timing
        gate_noise: f64 = Constant::number(0.0, "s", 0.0..=1.0, Slider::even(0.0, 0.02, 0.0005)).restarting();
        /// Scatter of the autopilot's stopwatch thumb
        reaction: f64 = Constant::number(0.0, "s", 0.0..=1.0, Slider::even(0.0, 0.3, 0.01)).restarting();
    }
    "Grab and release" {
        /// How a velocity becomes a swing
        grab: Grab = Constant::choice(Grab::Tangential);
        /// How the body is moved along the arc
        moving: Moving = Constant::choice(Moving::ByAngle);
        /// A grab multiplies the swing's speed by this
        grab_boost: f64 = Constant::number(1.0, "", 0.0..=5.0, Slider::even(0.5, 2.0, 0.05));
        /// A release multiplies vx by this
        release_boost: f64 = Constant::number(1.0, "", 0.0..=5.0, Slider::even(0.5, 2.0, 0.05));
        /// A release adds this, upward
        release_kick: f64 = Constant::number(0.0, "m/s", 0.0..=20.0, Slider::even(0.0, 5.0, 0.1));
        /// Boosts stop at this speed
        speed_max: f64 = Constant::number(9.0, "m/s", 1.0..=50.0, Slider::even(6.0, 24.0, 0.5));
        /// The autopilot lets go at this angle
        release_deg: f64 = Constant::number(32.0, "°", 0.0..=89.0, Slider::even(5.0, 80.0, 1.0));
        /// How long after the best moment the autopilot grabs
        late: f64 = Constant::number(0.0, "s", 0.0..=1.0, Slider::even(0.0, 0.3, 0.01));
        /// The rope's angle at the practice grab
        grab_deg: f64 = Constant::number(0.0, "°", -180.0..=180.0, Slider::even(-80.0, 30.0, 1.0)).restarting();
        /// Direction of that approach, below level
        dive_deg: f64 = Constant::number(0.0, "°", -90.0..=90.0, Slider::even(-45.0, 80.0, 1.0)).restarting();
    }
    "Fallible autopilot" {
        /// How late the autopilot presses. Its levels are a model
        pilot_delay: f64 = Constant::pilot_delay(0.5, &DELAYS);
        /// How far it misjudges its place, typically
        pilot_error: f64 = Constant::pilot_error("m", 2.0, &ERRORS);
    }
    "Course" {
        /// The longest rope that can be thrown
        reach: f64 = Constant::number(8.0, "m", 0.5..=20.0, Slider::even(4.0, 10.0, 0.1));
        /// Mean distance between pivots
        spacing: f64 = Constant::number(7.0, "m", 2.0..=30.0, Slider::even(4.0, 14.0, 0.5)).restarting();
        /// A magnet pulls coins from this far
        magnet_r: f64 = Constant::number(3.0, "m", 0.0..=10.0, Slider::even(0.0, 6.0, 0.1));
        /// Height of the world on the board
        view_h: f64 = Constant::number(10.5, "m", 3.0..=40.0, Slider::even(4.0, 14.0, 0.5));
    }
    "Animation" {
        /// Above this speed the character leans
        lean_speed: f64 = Constant::number(3.0, "m/s", 0.0..=50.0, Slider::even(0.0, 8.0, 0.1)).personal();
        /// How long most frames are shown
        frame_s: f64 = Constant::number(0.05, "s", 0.005..=2.0, Slider::even(0.01, 0.4, 0.01)).personal();
        /// How long each frame of the forward clip is shown
        forward_frame_s: f64 = Constant::number(0.08, "s", 0.005..=2.0, Slider::even(0.01, 0.4, 0.01)).personal();
    }
    "Time" {
        /// Game time in one step
        step_h: f64 = Constant::step(1.0 / 120.0);
        /// How a swing is carried over one step
        integrator: Integrator = Constant::choice(Integrator::Rk4);
        /// When the pendulum is moved
        update: Update = Constant::choice(Update::FixedStep).restarting();
        /// Frames a second of the simulated display
        display_hz: f64 = Constant::number(60.0, "Hz", 5.0..=500.0, Slider::Stops(DISPLAY_RATES)).restarting();
    }
}

impl Stage {
    pub fn is_on_course(self) -> bool {
        matches!(self, Self::Course | Self::Arcade)
    }
}
