//! The whole game: one court, or the same court on three simulated displays.

use super::{
    ball::Ball,
    constants::{Constants, GameLoop},
    court::Court,
    simulated_display::SimulatedDisplay,
};
use crate::sim::StateHash;

/// The displays that a simulated one is compared with, in Hz.
const OTHER_DISPLAYS: [f64; 2] = [60.0, 144.0];

#[derive(Clone, Debug)]
pub struct Breakout {
    pub(super) seed: u64,
    /// The first is the game. Any others run the same game at other display rates.
    pub(super) displays: Vec<SimulatedDisplay>,
}

impl Breakout {
    pub(super) fn start(c: &Constants, seed: u64) -> Self {
        let court = Court::new(c, seed);
        let mut first = SimulatedDisplay::new(court.clone(), c.display_hz);
        first.can_stall = true;
        let mut displays = vec![first];
        if c.game_loop != GameLoop::Direct {
            for hz in OTHER_DISPLAYS {
                displays.push(SimulatedDisplay::new(court.clone(), hz));
            }
        }
        Self { seed, displays }
    }

    pub(super) fn court(&self) -> &Court {
        &self.displays[0].court
    }

    /// The oldest ball, while it flies.
    pub(super) fn ball(&self) -> Option<&Ball> {
        self.court().balls.first().filter(|ball| ball.is_flying())
    }

    /// The latest whole second of game time that every display has reached.
    pub(super) fn shared_second(&self) -> Option<u64> {
        let mut second = u64::MAX;
        for display in &self.displays {
            second = second.min(*display.waypoints.last_key_value()?.0);
        }
        Some(second)
    }

    /// Keeps each display's waypoints for as long as a slower one has yet to reach them.
    pub(super) fn update_waypoints(&mut self) {
        if self.displays.len() == 1 {
            return;
        }
        for display in &mut self.displays {
            display.note_waypoint();
        }
        let Some(second) = self.shared_second() else { return };
        for display in &mut self.displays {
            display.forget_waypoints_before(second);
        }
    }

    pub(super) fn add_to_hash(&self, hash: &mut StateHash) {
        for display in &self.displays {
            display.hash(hash);
        }
    }

    pub(super) fn fingerprint(&self) -> StateHash {
        let mut hash = StateHash::default();
        self.add_to_hash(&mut hash);
        hash
    }
}
