//! The language of worlds, rules and formulas. docs/worlds.md describes it.
//!
//! Rhai's parser reads a text, `compile` checks its types and writes WebAssembly, and `machine` runs that.

mod compile;
pub mod completion;
mod fault;
mod formula;
pub mod indent;
mod interface;
mod linked;
pub mod literal;
mod machine;
mod margin;
pub mod mark;
mod memory;
mod parse;
mod program;
pub mod source;
mod syntax;
mod types;
mod units;
pub mod vocabulary;
mod wording;
mod world_step;

pub use formula::{Formula, Outline};
pub use interface::{DeclaredPlot, Interface, Source};
pub use linked::Linked;
pub use program::{BYTES_MAX, Flaw, Program};
pub use units::{KnownUnits, Units};
pub use world_step::{Kept, Senses, Sight, Stepped};
