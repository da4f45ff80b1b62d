//! Taking readings from runs: plots, sweeps, rankings, tuning, the notebook and tables.

pub mod compare;
pub mod fit;
pub mod notebook;
pub mod plot;
mod quantity;
pub mod rank;
mod statistics;
pub mod sweep;
pub mod table;
pub mod tune;

pub use quantity::{Gauge, Quantity};
pub use statistics::{Average, Estimate, Statistics};
