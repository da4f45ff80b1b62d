//! A rigid-body solver for circles in an open box. y is up, and the floor is at 0.
//!
//! Start reading at [`World::step`] in world.rs. The solver counts in `f32`, so that four contacts
//! fit in one SIMD register.

mod circle;
mod contacts;
pub mod grid;
mod lanes;
mod motion;
pub mod pile;
mod push_apart;
mod settings;
pub mod spoon;
mod spring;
mod world;

#[cfg(test)]
mod plain;
#[cfg(test)]
mod tests;

pub use circle::Circle;
pub use contacts::SearchReport;
pub use glam::{Vec2, vec2};
pub use settings::SolverSettings;
pub use world::World;
