//! Reading what people type and save, and saying why something is refused.

pub mod json;
pub mod names;
mod refusal;
pub mod table;
pub mod text;
mod typed;

pub use refusal::{Hint, NameOf, Place, Refusal};
pub use typed::Typed;
