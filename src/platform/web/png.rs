//! The browser turns SVG into PNG, and pictures into pixels.

use super::{message_of, window};
use crate::platform::{PICTURE_SIDE_MAX, PNG_SHARPNESS, PictureFonts, Pixels};
use base64::prelude::*;
use std::sync::Arc;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

/// Turns SVG into pixels. An SVG shown as an image can use only the fonts that it carries, so this holds those.
pub struct SvgPainter(String);

impl SvgPainter {
    pub fn new(fonts: PictureFonts) -> Self {
        let faces = fonts.map(|(weight, font)| {
            let data = BASE64_STANDARD.encode(font);
            format!("@font-face {{ font-family: Inter; font-weight: {weight}; src: url(data:font/otf;base64,{data}) }}")
        });
        Self(format!("><style>{}</style>", faces.concat()))
    }

    fn address_of(&self, svg: &str) -> String {
        format!(
            "data:image/svg+xml;base64,{}",
            BASE64_STANDARD.encode(svg.replacen('>', &self.0, 1))
        )
    }

    /// One to a point.
    pub async fn pixels_of(&self, svg: &str) -> Result<Pixels, String> {
        pixels_at(&self.address_of(svg), |_| 1.0).await.map_err(message_of)
    }
}

/// Lets the page draw a frame.
pub async fn make_way() {
    let later =
        js_sys::Promise::new(&mut |resolve, _| _ = window().set_timeout_with_callback(&resolve));
    let _ = JsFuture::from(later).await;
}

pub async fn png_from_svg(svg: &str, fonts: PictureFonts) -> Result<Vec<u8>, String> {
    let address = SvgPainter::new(fonts).address_of(svg);
    let (canvas, _) = draw(&address, |_| PNG_SHARPNESS.into()).await.map_err(message_of)?;
    let address = canvas.to_data_url().map_err(message_of)?;
    BASE64_STANDARD
        .decode(address.split_once(',').unwrap_or_default().1)
        .map_err(|error| error.to_string())
}

/// `address` is a `data:` one. `done` gets nothing if the picture is damaged.
pub fn unpack_picture(address: Arc<str>, done: impl FnOnce(Option<Pixels>) + Send + 'static) {
    let scale_for = |side: f64| (f64::from(PICTURE_SIDE_MAX) / side).min(1.0);
    wasm_bindgen_futures::spawn_local(
        async move { done(pixels_at(&address, scale_for).await.ok()) },
    );
}

async fn pixels_at(address: &str, scale_for: fn(f64) -> f64) -> Result<Pixels, JsValue> {
    let (canvas, context) = draw(address, scale_for).await?;
    let size = [canvas.width(), canvas.height()];
    let data = context.get_image_data(0.0, 0.0, size[0].into(), size[1].into())?;
    Ok(Pixels { size: size.map(|side| side as usize), rgba: data.data().0 })
}

/// `scale_for` is given the picture's longer side.
async fn draw(
    address: &str,
    scale_for: fn(f64) -> f64,
) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(address);
    JsFuture::from(image.decode()).await?;
    let canvas: HtmlCanvasElement =
        window().document().ok_or("no page")?.create_element("canvas")?.unchecked_into();
    let scale = scale_for(image.natural_width().max(image.natural_height()).into());
    let [width, height] = [image.natural_width(), image.natural_height()]
        .map(|side| (f64::from(side) * scale).ceil() as u32);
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
    Ok((canvas, context))
}
