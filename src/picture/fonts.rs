//! The bundled fonts, for the window and for pictures. Their licence is in assets/fonts.

pub static REGULAR: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
pub static BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");
pub static CODE: &[u8] = include_bytes!("../../assets/fonts/JetBrainsMono-Regular.ttf");

/// The faces of an SVG picture, each with its weight.
pub static IN_PICTURES: [(u16, &[u8]); 2] = [(400, REGULAR), (600, BOLD)];
