//! Turns our own SVG into a PNG, with no display. Letters that our fonts lack come from the system's.

use super::{PNG_SHARPNESS, PictureFonts, Pixels};
use resvg::{tiny_skia, usvg};

/// Draws many pictures with one look at the system's fonts.
pub struct Painter(usvg::FontdbResolver);

impl Painter {
    pub fn new(fonts: PictureFonts) -> Self {
        Self(usvg::FontdbResolver::new(move || {
            let mut database = usvg::fontdb::Database::new();
            for (_, font) in fonts {
                database.load_font_data(font.to_vec());
            }
            database.load_system_fonts();
            database
        }))
    }

    /// With `scale` pixels to a point.
    fn paint(&self, svg: &str, scale: f32) -> Result<tiny_skia::Pixmap, String> {
        let resolvers = usvg::Resolvers { font: &self.0, ..Default::default() };
        let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
            .map_err(|error| error.to_string())?;
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale) as u32);
        let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or("the picture has no area")?;
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        Ok(pixels)
    }

    /// One to a point.
    pub fn pixels_of(&self, svg: &str) -> Result<Pixels, String> {
        let pixels = self.paint(svg, 1.0)?;
        Ok(Pixels {
            size: [pixels.width(), pixels.height()].map(|side| side as usize),
            rgba: pixels.take(),
        })
    }
}

pub fn from_svg(svg: &str, fonts: PictureFonts) -> Result<Vec<u8>, String> {
    Painter::new(fonts).paint(svg, PNG_SHARPNESS)?.encode_png().map_err(|error| error.to_string())
}
