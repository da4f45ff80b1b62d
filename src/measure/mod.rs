//! Taking readings from runs: plots, sweeps, the notebook and tables.

pub mod notebook;
pub mod plot;
pub mod sweep;
pub mod table;
