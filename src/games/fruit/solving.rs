//! Steps circles with the solver and the settings that the constants ask for.

use super::{
    circles::{SolverSettings, World, grid::Reach, pile},
    constants::{BroadPhase, Constants, Solver, Stage},
};

pub fn settings(c: &Constants) -> SolverSettings {
    SolverSettings {
        step_h: c.step_h as f32,
        substeps: c.substeps,
        gravity: if c.stage == Stage::Collide { 0.0 } else { c.gravity as f32 },
        restitution: c.restitution as f32,
        friction: c.friction as f32,
        reach: match c.broad_phase {
            BroadPhase::Grid => Reach::Neighbours,
            BroadPhase::AllPairs => Reach::Everyone,
        },
        ..pile::SETTINGS
    }
}

/// Returns the overlap that each pass found, if the solver has passes.
pub fn step(world: &mut World, settings: &SolverSettings, c: &Constants) -> Vec<f32> {
    match c.solver {
        Solver::PushApart => world.push_apart(settings, c.passes, c.push_share as f32),
        Solver::SoftStep => {
            world.step(settings);
            Vec::new()
        }
    }
}
