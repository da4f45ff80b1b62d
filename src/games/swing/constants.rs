//! Every number that shapes the swing course, in metres and seconds.

use crate::constants;
use crate::sim::{Constant, constant::Slider};

constants! {
    "World" {
        /// Downward acceleration
        gravity: f64 = Constant::number(10.0, "m/s²", 0.1..=300.0, Slider::even(1.0, 25.0, 0.1));
        /// Game time in one step
        step_h: f64 = Constant::step(1.0 / 120.0);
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
}
