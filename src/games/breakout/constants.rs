//! Every number and choice that shapes a game of Breakout.

use super::level::{self, Level};
use crate::sim::{
    Constant,
    constant::Slider,
    slips::{Levels, levels},
};
use crate::{choices, constants};

choices! {
    /// What stands on the court.
    Stage {
        /// A paddle and the wall of bricks in `LEVEL`.
        Level = "level",
        /// The same ball, dropped on the paddle again and again.
        Drill = "drill",
        /// Shots straight up at one thin row.
        ThinRow = "thin-row",
        /// Fans of shots at a pillar between two bars.
        Pillar = "pillar",
    }
}

choices! {
    Mode {
        /// Endless balls, and the same wall comes back.
        Practice = "practice",
        /// Lives, and a new wall after each one cleared.
        Arcade = "arcade",
        /// As practice, but the wall comes back as soon as its bombs have gone off.
        Demolition = "demolition",
    }
}

choices! { Collision { Substeps = "substeps", EndOnly = "end-only", Exact = "exact", } }
choices! { Face { Shallower = "shallower", FlipVy = "flip-vy", NearestPoint = "nearest-point", } }
choices! { Bounce { ByOffset = "by-offset", Mirror = "mirror", } }
choices! { FirstLaunch { Angled = "angled", StraightUp = "straight-up", } }
choices! { PilotStyle { Predict = "predict", Follow = "follow", } }

choices! {
    /// How steps are fitted into the frames of a simulated display.
    GameLoop {
        /// No simulated display.
        Direct = "direct",
        Accumulator = "accumulator",
        PerFrame = "per-frame",
    }
}

const SPEEDS: &[f64] = &[
    60.0, 100.0, 140.0, 190.0, 230.0, 270.0, 300.0, 340.0, 380.0, 420.0, 460.0, 500.0, 550.0,
    600.0, 700.0, 800.0, 900.0, 960.0, 1080.0, 1200.0, 1320.0, 1440.0, 1560.0, 1680.0, 1800.0,
    1920.0, 2040.0, 2160.0, 2280.0, 2400.0, 2520.0, 2640.0, 2760.0, 2880.0, 3000.0, 3200.0, 3400.0,
    3600.0, 3800.0, 4000.0,
];
const NUDGES: &[f64] = &[0.0, 1e-12, 1e-9, 1e-6, 1e-3, 0.01, 0.1, 1.0];
const DISPLAY_RATES: &[f64] =
    &[10.0, 15.0, 20.0, 24.0, 30.0, 50.0, 60.0, 75.0, 90.0, 120.0, 144.0, 240.0];

const DELAYS: Levels = levels(0.4, 0.3, 0.22, 0.16);
const ERRORS: Levels = levels(18.0, 12.0, 8.0, 5.0);

constants! {
    "Ball" {
        /// Ball speed, before any speed-up
        ball_speed: f64 = Constant::number(270.0, "px/s", 1.0..=20_000.0, Slider::Stops(SPEEDS));
        /// Ball radius
        ball_r: f64 = Constant::number(5.0, "px", 0.5..=30.0, Slider::even(1.0, 16.0, 0.5));
        /// Trail dots for each px/s of speed
        trail_len: f64 = Constant::number(0.075, "", 0.0..=0.5, Slider::even(0.0, 0.2, 0.005)).personal();
        /// Whether the first ball leaves at an angle
        first_launch: FirstLaunch = Constant::choice(FirstLaunch::Angled).restarting();
        /// Added to the first launch angle
        nudge: f64 = Constant::number(0.0, "°", -10.0..=10.0, Slider::Stops(NUDGES)).restarting();
    }
    "Paddle" {
        /// Paddle width
        paddle_w: f64 = Constant::number(96.0, "px", 4.0..=384.0, Slider::even(24.0, 200.0, 2.0));
        /// Bounce angle at the paddle's ends
        max_angle: f64 = Constant::number(58.0, "°", 0.0..=89.0, Slider::even(0.0, 78.0, 1.0));
        /// How the paddle sends the ball back
        bounce: Bounce = Constant::choice(Bounce::ByOffset);
        /// Paddle speed under the arrow keys
        paddle_speed: f64 = Constant::number(440.0, "px/s", 1.0..=5000.0, Slider::even(100.0, 1000.0, 10.0));
        /// Where the autopilot goes
        pilot: PilotStyle = Constant::choice(PilotStyle::Predict);
        /// How fast the autopilot closes a gap
        follow_ease: f64 = Constant::number(12.0, "/s", 0.0..=1000.0, Slider::even(0.5, 20.0, 0.5));
    }
    "Fallible autopilot" {
        /// How late the autopilot reacts. Its levels are a model
        pilot_delay: f64 = Constant::pilot_delay(1.0, &DELAYS);
        /// How far off it aims, typically
        pilot_error: f64 = Constant::pilot_error("px", 50.0, &ERRORS);
    }
    "Collisions" {
        /// When the ball is checked against bricks
        collision: Collision = Constant::choice(Collision::Substeps);
        /// Longest piece between two checks
        step_max: f64 = Constant::number(4.0, "px", 0.5..=2000.0, Slider::even(1.0, 45.0, 1.0));
        /// Which way a brick sends the ball
        face: Face = Constant::choice(Face::Shallower);
    }
    "Spin" {
        /// Share of the paddle's speed kept as spin
        spin_gain: f64 = Constant::number(0.0, "", -5.0..=5.0, Slider::even(0.0, 0.6, 0.01));
        /// Sideways push for each px/s of spin
        side_push: f64 = Constant::number(5.0, "/s", 0.0..=100.0, Slider::even(0.0, 15.0, 0.25));
        /// How fast spin fades
        spin_decay: f64 = Constant::number(0.8, "/s", 0.0..=100.0, Slider::even(0.0, 6.0, 0.1));
    }
    "Speed-up" {
        /// Speed added at each speed-up
        speed_step: f64 = Constant::number(0.0, "px/s", 0.0..=5000.0, Slider::even(0.0, 200.0, 5.0));
        /// Bricks to break for a speed-up
        clear_n: u32 = Constant::count(3, 1..=4096, 12);
        /// Top speed, where speed-ups stop
        speed_max: f64 = Constant::number(590.0, "px/s", 1.0..=20_000.0, Slider::even(200.0, 1200.0, 10.0));
    }
    "Bricks" {
        /// The wall, one character a brick
        level: Level = Constant::text(level::FIRST, &level::FORMAT);
        /// Brick thickness
        brick_h: f64 = Constant::number(14.0, "px", 0.5..=60.0, Slider::even(2.0, 30.0, 1.0));
        /// Most hit points that a brick can have
        hp_max: u32 = Constant::count(4, 1..=9, 9).restarting();
        /// Darkness for each spare hit point
        tint_step: f64 = Constant::number(0.17, "", 0.0..=1.0, Slider::even(0.0, 0.25, 0.01)).personal();
        /// Cracks drawn for each hit
        crack_n: u32 = Constant::count(2, 0..=8, 6).personal();
        /// Balls that a + brick releases
        split_n: u32 = Constant::count(2, 0..=200, 8);
        /// Most balls in play at once
        ball_max: u32 = Constant::count(12, 1..=200, 40);
        /// Reach of a bomb, in brick pitches
        blast_r: f64 = Constant::number(1.25, "pitches", 0.0..=8.0, Slider::even(0.0, 3.0, 0.05));
        /// Time for a blast to go half a pitch
        wave_delay: f64 = Constant::number(0.08, "s", 0.0..=5.0, Slider::even(0.0, 0.4, 0.01));
    }
    "Game" {
        /// What stands on the court
        stage: Stage = Constant::choice(Stage::Level).restarting();
        /// When the wall comes back, and if lives count
        mode: Mode = Constant::choice(Mode::Practice).restarting();
        /// Lives in arcade mode
        lives: u32 = Constant::count(3, 1..=99, 9).restarting();
        /// The drill's ball lands this far off centre
        drill_x: f64 = Constant::number(0.0, "px", -150.0..=150.0, Slider::even(-60.0, 60.0, 0.5));
        /// Paddle velocity as the drill's ball lands
        drill_v: f64 = Constant::number(0.0, "px/s", -900.0..=900.0, Slider::even(-500.0, 500.0, 10.0));
    }
    "Time" {
        /// Game time in one step
        step_h: f64 = Constant::step(1.0 / 120.0);
        /// How steps fit into a display's frames
        game_loop: GameLoop = Constant::choice(GameLoop::Direct).restarting();
        /// Frames a second of the simulated display
        display_hz: f64 = Constant::number(30.0, "Hz", 5.0..=500.0, Slider::Stops(DISPLAY_RATES)).restarting();
        /// That display freezes this long every 3 s
        stall: f64 = Constant::number(0.0, "s", 0.0..=2.0, Slider::even(0.0, 1.0, 0.05));
        /// Most time that one frame may save up
        dt_max: f64 = Constant::number(0.05, "s", 0.001..=2.0, Slider::even(0.01, 0.5, 0.01));
    }
}

impl Stage {
    /// The other stages have a gun in its place.
    pub fn has_paddle(self) -> bool {
        matches!(self, Self::Level | Self::Drill)
    }
}
