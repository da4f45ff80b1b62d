//! Turns our own SVG into a PNG, with no display. Letters that our fonts lack come from the system's.

use super::{PNG_SHARPNESS, PictureFonts};
use resvg::{tiny_skia, usvg};

pub fn from_svg(svg: &str, fonts: PictureFonts) -> Result<Vec<u8>, String> {
    let load_fonts = move || {
        let mut database = usvg::fontdb::Database::new();
        for (_, font) in fonts {
            database.load_font_data(font.to_vec());
        }
        database.load_system_fonts();
        database
    };
    let resolvers =
        usvg::Resolvers { font: &usvg::FontdbResolver::new(load_fonts), ..Default::default() };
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
