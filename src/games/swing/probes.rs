//! What can be measured. Heights and `vy` count upward, as in a textbook. Energies and forces are for one kilogram.

use super::{
    body::{Arc, Body},
    constants::{Constants, Integrator},
    exact,
    game::Swing,
    instruments::Stopwatch,
    pendulum::Pendulum,
    runner::Runner,
    track::ABYSS,
};
use crate::sim;

type Probe = sim::Probe<Swing>;

#[rustfmt::skip]
pub const ALL: &[Probe] = &[
    Probe::new("x", "m", "Distance to the right", Swing::x),
    Probe::new("height", "m", "Height above the lowest point", |game, c| Some(game.height(c))),
    Probe::new("vx", "m/s", "Sideways velocity", |game, _| Some(game.flight().velocity.x)),
    Probe::new("vy", "m/s", "Upward velocity", |game, _| Some(0.0 - game.flight().velocity.y)),
    Probe::new("speed", "m/s", "Speed", |game, _| Some(game.flight().velocity.length())),
    Probe::new("kinetic", "J/kg", "Energy of motion", |game, _| Some(game.kinetic())),
    Probe::new("potential", "J/kg", "Energy of height", |game, c| Some(c.gravity * game.height(c))),
    Probe::new("energy", "J/kg", "The two together", |game, c| Some(game.kinetic() + c.gravity * game.height(c))),

    Probe::new("height_theory", "m", "The first flight's parabola at this distance", |game, c| game.throw()?.parabola(c)).theory(),
    Probe::new("bounces", "", "Bounces since the throw", |game, _| Some(game.throw()?.ball.bounces.into())),
    Probe::new("range", "m", "Length of the first flight", |game, _| Some(game.throw()?.range()?.measured)),
    Probe::new("range_theory", "m", "v²·sin 2α / g", |game, _| Some(game.throw()?.range()?.theory)).theory(),
    Probe::new("apex_ratio", "", "The last apex's height over the one before", |game, _| game.throw()?.apex_ratio()),
    Probe::new("apex_theory", "", "RESTITUTION squared", |game, c| game.throw().map(|_| c.restitution * c.restitution)).theory(),

    Probe::new("theta", "°", "The rope's angle from straight down", |game, _| Some(game.arc()?.theta.to_degrees())),
    Probe::new("omega", "°/s", "How fast that angle grows", |game, _| Some(game.arc()?.omega.to_degrees())),
    Probe::new("tension", "N/kg", "The pull of the rope; a rod may push", Swing::tension),
    Probe::new("rope_length", "m", "From the pivot to the body", |game, _| Some(game.flight().position.distance(game.body()?.pivot()?))),
    Probe::new("period", "s", "The time of the last whole swing", |game, _| game.pendulum()?.instruments.period),
    Probe::new("period_theory", "s", "The exact period, with no damping", |game, c| Some(exact::period(game.pendulum()?.release?.amplitude, c.gravity / c.length))).theory(),
    Probe::new("period_ratio", "", "The period over 2π√(L / g)", Swing::period_ratio),
    Probe::new("theta_theory", "°", "The exact angle, with no damping", |game, c| Some(game.pendulum()?.exact(c)?[0].to_degrees())).theory(),
    Probe::new("error", "rad", "How far angle and speed are from the exact ones", Swing::error),
    Probe::new("error_scaled", "", "That over STEP_H to the integrator's order", Swing::error_scaled),
    Probe::new("energy_ratio", "", "Energy over what it started with", |game, c| game.energy_over(game.pendulum()?.start.body, c)),
    Probe::new("step_gain", "", "Energy over what it was a step ago", |game, c| game.energy_over(game.pendulum()?.previous, c)),
    Probe::new("gate_period", "s", "The mean period, by the photogate", |game, _| game.pendulum()?.instruments.gate_period),
    Probe::new("stopwatch", "s", "The stopwatch, once it has been stopped", Swing::stopwatch),
    Probe::new("swings", "", "Whole swings since the first pass", |game, _| Some(game.pendulum()?.instruments.whole_swings().into())),
    Probe::share("g_error", "How far off 4π²L / T² is, as a value for g", Swing::g_error),
    Probe::new("slack_deg", "°", "Where the rope last went slack", |game, _| Some(game.pendulum()?.slack_at?.to_degrees())),
    Probe::new("snap_deg", "°", "Where it last snapped taut", |game, _| Some(game.pendulum()?.snapped_at?.to_degrees())),
    Probe::new("loops", "", "Turns over the top with the rope taut", |game, _| Some(game.pendulum()?.loops.into())),

    Probe::share("kept", "Speed after the last grab over speed before", Swing::kept),
    Probe::new("grab_energy", "J/kg", "Energy that the last grab added", Swing::grab_energy),
    Probe::new("surplus", "J/kg", "The most energy that it has had beyond its start", |game, _| Some(game.runner()?.surplus_max)),
    Probe::new("distance", "m", "How far this attempt has got", |game, _| Some(game.runner()?.distance)),
    Probe::new("coins", "", "Coins picked up", |game, _| Some(game.runner()?.track.coins.into())),
    Probe::new("falls", "", "Times that it has fallen out", |game, _| Some(game.runner()?.falls.into())),
    Probe::new("score", "", "A point for a metre, and five for a coin", |game, _| Some(game.runner()?.score())),
    Probe::new("player_score", "", "The score, while a person plays", |game, _| game.runner().filter(|runner| runner.by_player).map(Runner::score)),
    Probe::new("clip", "", "−1 backward, 0 neutral, 1 forward, 2 spin, 3 fall", |game, _| Some((game.runner()?.animation.clip as i8).into())),
    Probe::new("frame", "", "The frame of that clip, from 0", |game, c| Some(game.runner()?.animation.frame(c) as f64)),
    Probe::new("slowest_lean", "m/s", "The least sideways speed at which it has leant", |game, _| game.runner()?.animation.slowest_lean),
    Probe::new("fastest_neutral", "m/s", "The greatest at which it has not", |game, _| game.runner()?.animation.fastest_neutral),
];

impl Swing {
    fn x(&self, _: &Constants) -> Option<f64> {
        if self.runner().is_some_and(Runner::was_just_put_back)
            || self.pendulum().is_some_and(Pendulum::was_just_put_back)
        {
            return None;
        }
        Some(self.flight().position.x)
    }

    fn arc(&self) -> Option<Arc> {
        self.body()?.arc()
    }

    fn height(&self, c: &Constants) -> f64 {
        let lowest = match self {
            Self::Throw(_) => 0.0,
            Self::Pendulum(_) => c.length,
            Self::Runner(_) => ABYSS,
        };
        lowest - self.flight().position.y
    }

    fn kinetic(&self) -> f64 {
        self.flight().velocity.length_squared() / 2.0
    }

    fn tension(&self, c: &Constants) -> Option<f64> {
        match self.body()? {
            Body::Swinging(arc) => Some(arc.tension(c.gravity)),
            Body::Flying(_) | Body::Slack { .. } => Some(0.0),
        }
    }

    fn energy_over(&self, earlier: Body, c: &Constants) -> Option<f64> {
        let before = earlier.flight().energy(c.length, c.gravity);
        let now = self.flight().energy(c.length, c.gravity);
        if before > 0.0 { Some(now / before) } else { None }
    }

    fn period_ratio(&self, c: &Constants) -> Option<f64> {
        Some(self.pendulum()?.instruments.period? / exact::small_angle_period(c.gravity / c.length))
    }

    fn error(&self, c: &Constants) -> Option<f64> {
        let pendulum = self.pendulum()?;
        let [theta, omega] = pendulum.exact(c)?;
        let arc = pendulum.body.arc()?;
        // Dividing by √(g / L) turns an error of ω into an angle, so that the two can be combined.
        let theta_error = arc.theta - theta;
        let omega_error = (arc.omega - omega) / (c.gravity / c.length).sqrt();
        Some(libm::hypot(theta_error, omega_error))
    }

    /// If the order is right, this hardly changes with the step.
    fn error_scaled(&self, c: &Constants) -> Option<f64> {
        let order = match c.integrator {
            Integrator::ExplicitEuler | Integrator::SemiImplicitEuler => 1.0,
            Integrator::VelocityVerlet => 2.0,
            Integrator::Rk4 => 4.0,
        };
        Some(self.error(c)? / libm::pow(c.step_h, order))
    }

    fn stopwatch(&self, _: &Constants) -> Option<f64> {
        if let Stopwatch::Stopped { reading } = self.pendulum()?.instruments.stopwatch {
            Some(reading)
        } else {
            None
        }
    }

    fn g_error(&self, c: &Constants) -> Option<f64> {
        // g = 4π²L / T², so the measured g over the true one is the square of this ratio.
        let measured = self.pendulum()?.instruments.gate_period?;
        let ratio = exact::small_angle_period(c.gravity / c.length) / measured;
        Some(ratio * ratio - 1.0)
    }

    fn kept(&self, _: &Constants) -> Option<f64> {
        let grab = self.runner()?.last_grab?;
        let before = grab.before.velocity.length();
        let after = grab.after.velocity().length();
        if before > 0.0 { Some(after / before) } else { None }
    }

    fn grab_energy(&self, c: &Constants) -> Option<f64> {
        let grab = self.runner()?.last_grab?;
        Some(grab.after.flight().energy(0.0, c.gravity) - grab.before.energy(0.0, c.gravity))
    }
}
