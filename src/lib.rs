//! A physics playground. docs/architecture.md is the map; `games` is the place to start reading.
//!
//! Imports run one way, and `platform` knows none of these:
//! `ui, cli → workspace → store → document → lesson → measure → picture → run → parse → world → games, script → sim`.

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod document;
pub mod games;
pub mod lesson;
pub mod measure;
pub mod parse;
pub mod picture;
pub mod platform;
pub mod run;
pub mod script;
pub mod sim;
pub mod store;
#[cfg(feature = "gui")]
pub mod ui;
pub mod workspace;
pub mod world;
