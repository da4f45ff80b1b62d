//! A physics playground. docs/architecture.md is the map; `games` is the place to start reading.
//!
//! Imports run one way: `ui, cli → lesson → lab → games, script → sim`, and `platform` knows none of them.

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod games;
pub mod lab;
pub mod lesson;
pub mod platform;
pub mod script;
pub mod sim;
#[cfg(feature = "gui")]
pub mod ui;
