//! The swing course: a thrown ball, a pendulum, and a character on a rope. It counts in metres and
//! seconds, with y down. body.rs, rope.rs and integrators.rs are the physics.

mod ball;
mod body;
mod camera;
mod clips;
mod constants;
mod draw;
mod events;
mod exact;
mod game;
mod instruments;
pub mod integrators;
mod pendulum;
mod pilot;
mod practice;
mod probes;
mod rope;
mod rules;
mod runner;
mod strobe;
mod throw;
mod track;

#[cfg(test)]
mod tests;

pub use game::Swing;

use crate::sim::{
    About, Button, FirstStep, Game, Overlays, Probe, Rect, Rules, Scene, StateHash, Step, Tracked,
};
use constants::{Constants, Stage};
use pendulum::Pendulum;
use runner::Runner;
use throw::Throw;

/// Any of these throws the rope, or lets it go.
const ROPE_BUTTONS: &[Button] = &[Button::Action, Button::Pointer, Button::Up];

impl Game for Swing {
    type Constants = Constants;

    const ABOUT: About = About {
        id: "swing",
        title: "Swing",
        summary: "Gravity, pendulums and energy",
        overlays: draw::OVERLAYS,
        events: events::NAMES,
        rules: rules::ALL,
    };
    const PROBES: &'static [Probe<Self>] = probes::ALL;
    const TRACK: Option<fn(&Self) -> Option<Tracked>> = Some(|game| {
        let id = match game {
            Self::Throw(throw) => throw.throws,
            // The millisecond at which a swing began tells it from the others.
            Self::Pendulum(pendulum) => (pendulum.start.time * 1e3) as u32,
            Self::Runner(runner) => runner.attempt,
        };
        Some(Tracked { id, at: game.flight().position })
    });

    fn new(c: &Constants, seed: u64) -> Self {
        match c.stage {
            Stage::Throw => Self::Throw(Throw::new(c)),
            Stage::Pendulum => Self::Pendulum(Pendulum::new(c, seed)),
            Stage::Hang | Stage::Grab | Stage::Course | Stage::Arcade => {
                Self::Runner(Runner::new(c, seed))
            }
        }
    }

    fn take_over(&mut self, c: &Constants, _luck: u64) -> FirstStep {
        // As in an arcade, a player starts the course afresh.
        if let Self::Runner(runner) = self
            && c.stage.is_on_course()
        {
            *runner = Runner::new(c, runner.seed);
            runner.by_player = true;
            return FirstStep::Skip;
        }
        FirstStep::Play
    }

    fn step(&mut self, step: &mut Step<Constants>) {
        match self {
            Self::Throw(throw) => throw.step(step),
            Self::Pendulum(pendulum) => pendulum.step(step),
            Self::Runner(runner) => {
                let is_pressed = if step.input.by_player {
                    step.input.was_any_pressed(ROPE_BUTTONS)
                } else {
                    pilot::presses(runner, step.constants)
                };
                runner.step(is_pressed, step);
            }
        }
    }

    fn retune(&mut self, old: &Constants, new: &Constants) {
        if let Self::Pendulum(pendulum) = self {
            pendulum.retune(old, new);
        }
    }

    fn is_over(&self) -> bool {
        matches!(self, Self::Runner(runner) if runner.is_over)
    }

    fn runs_to_its_end(c: &Constants) -> bool {
        c.stage == Stage::Arcade
    }

    fn hash(&self, hash: &mut StateHash) {
        match self {
            Self::Throw(throw) => throw.hash(hash),
            Self::Pendulum(pendulum) => pendulum.hash(hash),
            Self::Runner(runner) => runner.hash(hash),
        }
    }

    fn view(&self, c: &Constants, _: &Overlays) -> Rect {
        match self {
            Self::Throw(throw) => draw::throw::view(throw, c),
            Self::Pendulum(pendulum) => draw::pendulum::view(pendulum, c),
            Self::Runner(runner) => draw::course::view(runner, c),
        }
    }

    fn draw(&self, c: &Constants, _: &Rules, scene: &mut Scene) {
        match self {
            Self::Throw(throw) => draw::throw::game(throw, c, scene),
            Self::Pendulum(pendulum) => draw::pendulum::game(pendulum, c, scene),
            Self::Runner(runner) => draw::course::game(runner, c, scene),
        }
    }

    fn status(&self, c: &Constants) -> String {
        match self {
            Self::Throw(throw) => format!("a thrown ball that bounces, throw {}", throw.throws + 1),
            Self::Pendulum(pendulum) if pendulum.is_held => "a pendulum, held".into(),
            Self::Pendulum(pendulum) => {
                let arc = pendulum.start.body.arc();
                let degrees = arc.map_or(c.start_deg, |arc| arc.theta.to_degrees());
                format!("a pendulum, let go from {degrees:.0}°")
            }
            Self::Runner(runner) => {
                let place = if !runner.has_started {
                    "on the ledge"
                } else if runner.body.pivot().is_some() {
                    "on the rope"
                } else {
                    "in the air"
                };
                // Whole tens of metres change seldom enough to be read out. Adding zero turns −0 into 0.
                let passed = (runner.distance / 10.0).floor() * 10.0 + 0.0;
                let coins = runner.track.coins;
                format!("a runner {place}, past {passed} m, coins {coins}, falls {}", runner.falls)
            }
        }
    }

    fn controls(c: &Constants) -> &'static str {
        match c.stage {
            Stage::Throw => "Drag to throw · or aim with arrows, then Space",
            Stage::Pendulum => "Drag the bob · ← → push · Space times it",
            _ => "Space or tap throws the rope, and lets go",
        }
    }
}
