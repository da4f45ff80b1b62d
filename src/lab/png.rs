//! Turns our own SVG into a PNG, with no display and no installed fonts.

use super::{Refusal, fonts};
use resvg::{tiny_skia, usvg};

/// Pixels to a point.
const SHARPNESS: f32 = 2.0;

pub fn from_svg(svg: &str) -> Result<Vec<u8>, Refusal> {
    let failed =
        |error: &dyn std::fmt::Display| Refusal(format!("the picture cannot be drawn: {error}"));
    let mut database = usvg::fontdb::Database::new();
    for font in [fonts::REGULAR, fonts::BOLD] {
        database.load_font_data(font.to_vec());
    }
    let resolvers =
        usvg::Resolvers { font: &usvg::FontdbResolver::new(|| database), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| failed(&error))?;
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * SHARPNESS) as u32);
    let mut pixels =
        tiny_skia::Pixmap::new(width, height).ok_or_else(|| failed(&"it has no area"))?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(SHARPNESS, SHARPNESS),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(|error| failed(&error))
}
