//! Turns our own SVG into a PNG, with no display and no installed fonts.

use super::{PNG_SHARPNESS, PictureFonts};
use resvg::{tiny_skia, usvg};

pub fn from_svg(svg: &str, fonts: PictureFonts) -> Result<Vec<u8>, String> {
    let mut database = usvg::fontdb::Database::new();
    fonts.into_iter().for_each(|(_, font)| database.load_font_data(font.to_vec()));
    let resolvers =
        usvg::Resolvers { font: &usvg::FontdbResolver::new(|| database), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| error.to_string())?;
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * PNG_SHARPNESS) as u32);
    let mut pixels = tiny_skia::Pixmap::new(width, height).ok_or("the picture has no area")?;
    resvg::render(
        &tree,
        tiny_skia::Transform::from_scale(PNG_SHARPNESS, PNG_SHARPNESS),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(|error| error.to_string())
}
