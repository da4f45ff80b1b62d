//! The bundled fonts, for the window and for pictures. Their licence is in assets/fonts.

pub const REGULAR: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
pub const BOLD: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");
pub const CODE: &[u8] = include_bytes!("../../assets/fonts/JetBrainsMono-Regular.ttf");
