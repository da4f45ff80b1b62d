//! The swing course: a thrown ball, a pendulum, and a character on a rope. Metres and seconds,
//! with y down. body.rs and integrators.rs are the physics.

mod ball;
mod body;
mod clips;
mod constants;
mod draw;
mod events;
mod exact;
mod instruments;
mod integrators;
mod pendulum;
mod pilot;
mod probes;
mod rules;
mod runner;
mod strobe;
mod throw;
mod track;

#[cfg(test)]
mod tests;

use crate::sim::{
    About, FirstStep, Game, Overlays, Probe, Rect, Rules, Scene, StateHash, Step, Tracked,
};
use body::Flight;
use constants::{Constants, Stage};
use pendulum::Pendulum;
use runner::Runner;
use throw::Throw;

#[derive(Clone, Debug)]
pub enum Swing {
    Throw(Throw),
    Pendulum(Pendulum),
    Runner(Runner),
}

impl Swing {
    fn flight(&self) -> Flight {
        match self {
            Self::Throw(throw) => throw.ball.flight,
            Self::Pendulum(pendulum) => pendulum.body.flight(),
            Self::Runner(runner) => runner.body.flight(),
        }
    }
}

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
            Self::Pendulum(pendulum) => (pendulum.started.0 * 1e3) as u32,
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
            && Runner::is_on_course(c)
        {
            *runner = Runner::new(c, runner.seed);
            runner.by_player = true;
            return FirstStep::Skip;
        }
        FirstStep::Play
    }

    fn step(&mut self, step: &mut Step<Constants>) {
        let input = step.input;
        match self {
            Self::Throw(throw) => throw.step(input, step),
            Self::Pendulum(pendulum) => pendulum.step(input, step),
            Self::Runner(runner) => runner.step(input, step),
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
            Self::Pendulum(pendulum) => format!(
                "a pendulum, let go from {:.0}°",
                pendulum.started.1.arc().map_or(c.start_deg, |arc| arc.theta.to_degrees())
            ),
            Self::Runner(runner) => {
                let place = match runner.body.pivot() {
                    _ if !runner.has_started => "on the ledge",
                    Some(_) => "on the rope",
                    None => "in the air",
                };
                let passed = (runner.distance / 10.0).floor() * 10.0 + 0.0;
                format!(
                    "a runner {place}, past {passed} m, coins {}, falls {}",
                    runner.track.coins, runner.falls
                )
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
