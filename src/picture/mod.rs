//! Boards and charts as pictures, for the screen and for files.

pub mod camera;
pub mod chart;
pub mod fonts;
pub mod gif;
pub mod markup;
pub mod svg;
