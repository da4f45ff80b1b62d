//! Source code that lessons quote, embedded from src/games by build.rs.

/// Lines of a game's source, between an `ANCHOR` comment and its end.
#[derive(Debug, PartialEq)]
pub struct Excerpt {
    pub name: &'static str,
    pub file: &'static str,
    pub code: &'static str,
}

include!(concat!(env!("OUT_DIR"), "/excerpts.rs"));
