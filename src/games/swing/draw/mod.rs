//! How the swing course looks. Nothing here changes the game.

mod character;
pub mod course;
mod layers;
mod parts;
pub mod pendulum;
mod scenery;
pub mod throw;

pub use layers::OVERLAYS;
