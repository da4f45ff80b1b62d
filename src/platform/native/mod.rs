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

/// Turns SVG into pixels. It is asynchronous only because the browser's is.
pub struct SvgPainter(super::png::Painter);

impl SvgPainter {
    pub fn new(fonts: super::PictureFonts) -> Self {
        Self(super::png::Painter::new(fonts))
    }

    pub async fn pixels_of(&self, svg: &str) -> Result<super::Pixels, String> {
        self.0.pixels_of(svg)
    }
}

/// A file's content is made on a thread of its own, so there is nothing to make way for.
pub async fn make_way() {}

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
