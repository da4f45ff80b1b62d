//! Every number and choice that shapes the fruit course, in pixels and seconds.

use crate::sim::{
    Constant,
    constant::Slider,
    slips::{Levels, levels},
};
use crate::{choices, constants};

choices! {
    Stage {
        /// One fruit, dropped from high up again and again.
        Bounce = "bounce",
        /// A cherry and a watermelon collide, with no gravity.
        Collide = "collide",
        /// A pile that never merges and never ends the game.
        Heap = "heap",
        /// Thousands of plain circles, with no speed cap and no damping.
        Pile = "pile",
        Game = "game",
    }
}

choices! { Solver { SoftStep = "soft-step", PushApart = "push-apart", } }
choices! { BroadPhase { Grid = "grid", AllPairs = "all-pairs", } }
choices! { Danger { Above = "above", AboveAndSlow = "above-and-slow", } }
choices! { Aim { Clever = "clever", OneColumn = "one-column", } }

#[rustfmt::skip]
const COUNTS: &[f64] = &[
    1.0, 10.0, 20.0, 40.0, 60.0, 80.0, 100.0, 150.0, 200.0, 300.0, 500.0, 1e3, 2e3, 3e3, 5e3, 1e4, 2e4, 5e4, 1e5,
];
const WIDTHS: &[f64] =
    &[10.0, 15.0, 25.0, 40.0, 60.0, 80.0, 120.0, 170.0, 250.0, 500.0, 1000.0, 1700.0];

const DELAYS: Levels = levels(0.4, 0.3, 0.22, 0.16);
const ERRORS: Levels = levels(60.0, 32.0, 16.0, 8.0);

constants! {
    "World" {
        /// Downward acceleration
        gravity: f64 = Constant::number(2200.0, "px/s²", 0.0..=10000.0, Slider::even(0.0, 5000.0, 50.0));
        /// Share of the speed that a bounce returns
        restitution: f64 = Constant::number(0.12, "", 0.0..=1.0, Slider::even(0.0, 1.0, 0.01));
        /// No fruit moves faster, except in the big pile
        speed_cap: f64 = Constant::number(1600.0, "px/s", 50.0..=5000.0, Slider::even(200.0, 3000.0, 50.0));
        /// Mass grows with the radius to this power
        mass_power: f64 = Constant::number(2.0, "", 0.0..=3.0, Slider::even(0.0, 3.0, 0.1)).restarting();
        /// How fast a slow fruit in the pile is brought to rest
        damping: f64 = Constant::number(3.0, "/s", 0.0..=50.0, Slider::even(0.0, 10.0, 0.5));
        /// Below this speed a fruit counts as slow
        rest_speed: f64 = Constant::number(40.0, "px/s", 0.0..=5000.0, Slider::even(0.0, 400.0, 10.0));
        /// Width of the box
        box_w: f64 = Constant::number(440.0, "px", 240.0..=1200.0, Slider::even(240.0, 800.0, 20.0)).restarting();
        /// What is on the board
        stage: Stage = Constant::choice(Stage::Game).restarting();
    }
    "Solver" {
        /// The method that deals with overlaps
        solver: Solver = Constant::choice(Solver::SoftStep);
        /// Times that push-apart goes through the pairs in a step
        passes: u32 = Constant::count(3, 1..=32, 16);
        /// Share of an overlap that one push undoes
        push_share: f64 = Constant::number(0.8, "", 0.0..=1.0, Slider::even(0.05, 1.0, 0.05));
        /// Parts that soft-step cuts a step into
        substeps: u32 = Constant::count(8, 1..=32, 16);
        /// How soft-step finds the pairs that may touch
        broad_phase: BroadPhase = Constant::choice(BroadPhase::Grid).restarting();
        /// Grip between fruit, under soft-step
        friction: f64 = Constant::number(0.3, "", 0.0..=2.0, Slider::even(0.0, 1.0, 0.05));
        /// Game time in one step
        step_h: f64 = Constant::step(1.0 / 120.0);
    }
    "Experiments" {
        /// Height of the fall
        drop_h: f64 = Constant::number(800.0, "px", 10.0..=3000.0, Slider::even(100.0, 1500.0, 20.0)).restarting();
        /// The cherry's speed before it hits
        launch_speed: f64 = Constant::number(400.0, "px/s", 50.0..=1500.0, Slider::even(100.0, 1000.0, 20.0)).restarting();
        /// Circles in the big pile. Other lessons use at most 300
        count: u32 = Constant::whole(60, 1..=100_000, Slider::Stops(COUNTS)).restarting();
        /// The pile's width. It gets more if it would have over 200 rows
        columns: u32 = Constant::whole(60, 1..=2000, Slider::Stops(WIDTHS)).restarting();
        /// How fast the autopilot stirs the pile
        stir_speed: f64 = Constant::number(0.0, "px/s", 0.0..=3000.0, Slider::even(0.0, 2000.0, 50.0));
        /// Radius of the spoon
        spoon_r: f64 = Constant::number(70.0, "px", 10.0..=300.0, Slider::even(20.0, 200.0, 10.0));
    }
    "Game" {
        /// The wait between two drops
        drop_cooldown: f64 = Constant::number(0.55, "s", 0.05..=5.0, Slider::even(0.1, 1.5, 0.05));
        /// A merge this soon after another is a combo
        combo_window: f64 = Constant::number(1.4, "s", 0.0..=10.0, Slider::even(0.0, 4.0, 0.1));
        /// How many of the smallest sizes are used
        drop_sizes: u32 = Constant::count(5, 1..=7, 7);
        /// Height of the line
        line_h: f64 = Constant::number(540.0, "px", 100.0..=1200.0, Slider::even(200.0, 800.0, 20.0)).restarting();
        /// How long a fruit may stay above the line
        grace: f64 = Constant::number(1.0, "s", 0.0..=60.0, Slider::even(0.4, 4.0, 0.1));
        /// When a fruit's timer runs
        danger: Danger = Constant::choice(Danger::Above);
        /// Where the autopilot drops
        aim: Aim = Constant::choice(Aim::Clever);
        /// The autopilot stops after so many drops
        drops: u32 = Constant::count(10_000, 0..=10_000, 200);
    }
    "Fallible autopilot" {
        /// How old the autopilot's view of the box is. Its levels are a model
        pilot_delay: f64 = Constant::pilot_delay(0.5, &DELAYS);
        /// How far beside the best place it drops, typically
        pilot_error: f64 = Constant::pilot_error("px", 100.0, &ERRORS);
    }
}
