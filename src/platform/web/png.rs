//! The browser turns SVG into PNG.

use super::{message_of, window};
use crate::platform::{PNG_SHARPNESS, PictureFonts};
use base64::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

pub async fn png_from_svg(svg: &str, fonts: PictureFonts) -> Result<Vec<u8>, String> {
    // An SVG shown as an image can use only the fonts that it carries.
    let faces = fonts.map(|(weight, font)| {
        let data = BASE64_STANDARD.encode(font);
        format!("@font-face {{ font-family: Inter; font-weight: {weight}; src: url(data:font/otf;base64,{data}) }}")
    });
    let svg = svg.replacen('>', &format!("><style>{}</style>", faces.concat()), 1);
    let address = draw(&format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg)))
        .await
        .map_err(message_of)?;
    BASE64_STANDARD
        .decode(address.split_once(',').unwrap_or_default().1)
        .map_err(|error| error.to_string())
}

/// From the data address of an SVG to that of a PNG.
async fn draw(address: &str) -> Result<String, JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(address);
    JsFuture::from(image.decode()).await?;
    let canvas: HtmlCanvasElement =
        window().document().ok_or("no page")?.create_element("canvas")?.unchecked_into();
    let [width, height] =
        [image.natural_width(), image.natural_height()].map(|side| side * PNG_SHARPNESS as u32);
    canvas.set_width(width);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        width.into(),
        height.into(),
    )?;
    canvas.to_data_url()
}
