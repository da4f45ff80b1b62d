//! The whole game, which is one of three things.

use super::{
    body::{Body, Flight},
    pendulum::Pendulum,
    runner::Runner,
    throw::Throw,
};

#[derive(Clone, Debug)]
pub enum Swing {
    Throw(Throw),
    Pendulum(Pendulum),
    Runner(Runner),
}

impl Swing {
    pub(super) fn throw(&self) -> Option<&Throw> {
        if let Self::Throw(throw) = self { Some(throw) } else { None }
    }

    pub(super) fn pendulum(&self) -> Option<&Pendulum> {
        if let Self::Pendulum(pendulum) = self { Some(pendulum) } else { None }
    }

    pub(super) fn runner(&self) -> Option<&Runner> {
        if let Self::Runner(runner) = self { Some(runner) } else { None }
    }

    /// The body that can hang on a rope. A thrown ball is not one.
    pub(super) fn body(&self) -> Option<Body> {
        match self {
            Self::Throw(_) => None,
            Self::Pendulum(pendulum) => Some(pendulum.body),
            Self::Runner(runner) => Some(runner.body),
        }
    }

    /// The position and the velocity of whatever moves.
    pub(super) fn flight(&self) -> Flight {
        match self {
            Self::Throw(throw) => throw.ball.flight,
            Self::Pendulum(pendulum) => pendulum.body.flight(),
            Self::Runner(runner) => runner.body.flight(),
        }
    }
}
