//! What can be measured of the thrown ball. Heights and `vy` count upward, as in a textbook.

use super::{Swing, constants::Constants};
use crate::sim;

type Probe = sim::Probe<Swing>;

#[rustfmt::skip]
pub const ALL: &[Probe] = &[
    Probe::new("x", "m", "Distance from the throw", |game, _| Some(game.ball.position.x)),
    Probe::new("height", "m", "Height above the ground", |game, _| Some(game.ball.height())),
    Probe::new("height_theory", "m", "The first flight's parabola at this distance", Swing::height_theory),
    Probe::new("vx", "m/s", "Sideways velocity", |game, _| Some(game.ball.velocity.x)),
    Probe::new("vy", "m/s", "Upward velocity", |game, _| Some(0.0 - game.ball.velocity.y)),
    Probe::new("speed", "m/s", "Speed", |game, _| Some(game.ball.velocity.length())),
    Probe::new("kinetic", "J/kg", "Energy of motion", |game, _| Some(game.kinetic())),
    Probe::new("potential", "J/kg", "Energy of height", |game, c| Some(game.potential(c))),
    Probe::new("energy", "J/kg", "The two together", |game, c| Some(game.kinetic() + game.potential(c))),
    Probe::new("bounces", "", "Bounces since the throw", |game, _| Some(game.ball.bounces.into())),
    Probe::new("range", "m", "Length of the first flight", |game, _| Some(game.range()?.measured)),
    Probe::new("range_theory", "m", "v²·sin 2α / g", |game, _| Some(game.range()?.theory)),
    Probe::new("apex_ratio", "", "The last apex's height over the one before", |game, _| game.apex_ratio()),
    Probe::new("apex_theory", "", "RESTITUTION squared", |_, c| Some(c.restitution * c.restitution)),
];

impl Swing {
    pub(super) fn kinetic(&self) -> f64 {
        self.ball.velocity.length_squared() / 2.0
    }

    pub(super) fn potential(&self, c: &Constants) -> f64 {
        c.gravity * self.ball.height()
    }

    fn height_theory(&self, c: &Constants) -> Option<f64> {
        let (x, launch) = (self.ball.position.x, self.ball.launch);
        let is_first_flight = self.ball.bounces == 0 && launch.x > 0.0;
        is_first_flight
            .then(|| x * -launch.y / launch.x - c.gravity * x * x / (2.0 * launch.x * launch.x))
    }
}
