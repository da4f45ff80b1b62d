//! The desktop side.

mod dialogs;
pub mod page;
mod picture;
mod speaker;

mod watch;

pub use picture::unpack_picture;
pub use {dialogs::SystemDialogs, speaker::Speaker, watch::Watch};

/// Seconds to leave between saves. Each waits for the disk, and closing the window writes what is left.
pub const SAVE_REST: f64 = 0.5;

/// Asynchronous only because the browser's is.
pub async fn png_from_svg(svg: &str, fonts: super::PictureFonts) -> Result<Vec<u8>, String> {
    super::png::from_svg(svg, fonts)
}

/// A desktop has no address bar.
pub struct Address;

impl Address {
    pub fn watch(_wake: impl Fn() + 'static) -> Self {
        Self
    }

    pub fn changed(&mut self) -> Option<String> {
        None
    }

    pub fn show(&mut self, _fragment: &str) {}
}
