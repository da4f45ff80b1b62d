//! Files, storage, sound and the address bar: a native and a web side behind one face.

#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
#[cfg(feature = "gui")]
pub mod files;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod host;
#[cfg(not(target_arch = "wasm32"))]
pub mod png;
pub mod storage;

#[cfg(not(target_arch = "wasm32"))]
pub use folder::Folder;
pub use host::Host;

#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
mod native;
#[cfg(all(feature = "gui", not(target_arch = "wasm32")))]
pub use native::{
    Address, SAVE_REST, Speaker, SvgPainter, SystemDialogs, Watch, make_way, page, png_from_svg,
    unpack_picture,
};

#[cfg(all(feature = "gui", target_arch = "wasm32"))]
mod web;
#[cfg(all(feature = "gui", target_arch = "wasm32"))]
pub use web::{
    Address, BrowserStorage, SAVE_REST, Speaker, SvgPainter, SystemDialogs, Watch, make_way, page,
    png_from_svg, unpack_picture,
};

/// Samples a second of all sound.
pub const SAMPLE_RATE: u32 = 44_100;
/// Pixels to a point of an exported picture.
pub const PNG_SHARPNESS: f32 = 2.0;

/// The faces that a picture's text uses, each with its weight.
pub type PictureFonts = [(u16, &'static [u8]); 2];

/// A lesson's picture is shrunk to at most so many pixels across and down.
pub const PICTURE_SIDE_MAX: u32 = 1024;

pub struct Pixels {
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
}
